; One frame of every ghost; ghosts_act.h has the rules. In C, eight ghosts in the light took over a
; quarter of the CPU.
;
; Throughout, DE is the ghost.
        .module ghosts_act
        .include "ghost.inc"

EVENT_WAKE_BIT = 3              ; As in level.h.
EVENT_CAUGHT_BIT = 4
PLUS_X = 0                      ; As in walker.h.
PLUS_Y = 1
MINUS_X = 2
MINUS_Y = 3
MAZE_STRIDE = 32                ; As in maze.h, where a wall is 0.

        .area _CODE

        .macro FIELD offset
        ld hl, #offset
        add hl, de
        .endm

; Loads the ghost's x and y at `offset` into C and B, and jumps unless they are within the Area.
        .macro UNLESS_WITHIN offset, area, outside
        FIELD offset
        ld a, (hl+)
        ld c, a
        ld b, (hl)
        ld hl, #area
        sub (hl)
        inc hl
        cp (hl)
        jr nc, outside
        inc hl
        ld a, b
        sub (hl)
        inc hl
        cp (hl)
        jr nc, outside
        .endm

; Leaves HL at `awake`.
        .macro WAKE ?awake
        FIELD AWAKE
        bit 0, (hl)
        jr nz, awake
        inc (hl)
        ld a, (_level_events)
        set EVENT_WAKE_BIT, a
        ld (_level_events), a
awake:
        .endm

moving: FIELD WAIT_FRAMES
        ld a, (_ghosts_cooldown)
        ld (hl), a
        push de
        call _walker_advance
        pop de
        ld a, #1
        ld (_ghosts_stirring), a
        UNLESS_WITHIN NEAR, _lit_cells, sleep
        WAKE
        jr capture

sleep:  FIELD AWAKE
        ld (hl), #0
        jr next

; A = the number of ghosts, at least one
_ghosts_act::
        ld de, #_ghosts
ghost:  push af
        ld a, (de)              ; frames_left
        or a
        jr nz, moving
        UNLESS_WITHIN NEAR, _lit_cells, sleep
        ld a, #1
        ld (_ghosts_stirring), a
        WAKE
        inc hl                  ; wait_frames
        ld a, (hl)
        or a
        jr z, hunt
        dec (hl)

capture:
        UNLESS_WITHIN PX, _deadly_pixels, next
        ld hl, #_level_events
        set EVENT_CAUGHT_BIT, (hl)

next:   FIELD GHOST_BYTES
        ld d, h
        ld e, l
        pop af
        dec a
        jr nz, ghost
        ret

; A step shortens the squared distance only if it closes a gap along one axis, and shortens it most
; on the axis with the wider gap. So there are two candidates, and no squares to work out.
; C and B, the ghost's x and y, become the gaps, and E and D the directions that close them.
hunt:   push de
        ld l, b
        ld h, a                 ; A is 0.
        .rept 5                 ; * MAZE_STRIDE
        add hl, hl
        .endm
        ld e, c
        ld d, a
        add hl, de
        ld de, #_maze
        add hl, de              ; The ghost's cell.

        ld a, (_light_x)
        sub c
        jr c, 1$
        ld c, a
        ld e, #PLUS_X
        inc hl
        ld a, (hl-)
        jr 2$
1$:     cpl
        inc a
        ld c, a
        ld e, #MINUS_X
        dec hl
        ld a, (hl+)
2$:     or a
        jr nz, 3$
        ld c, a                 ; A wall is in the way: as if there were no gap.

3$:     ld a, (_light_y)
        sub b
        push de
        ld de, #MAZE_STRIDE
        ld b, #PLUS_Y
        jr nc, 4$
        cpl
        inc a
        ld de, #-MAZE_STRIDE
        ld b, #MINUS_Y
4$:     add hl, de
        pop de
        ld d, b
        ld b, a
        ld a, (hl)
        or a
        jr z, 6$

        ld a, b                 ; y wins with the wider gap, or a tie and the earlier direction.
        cp c
        jr c, 6$
        jr nz, 5$
        ld a, d
        cp e
        jr nc, 6$
5$:     ld c, b
        ld e, d

6$:     ld a, c
        or a
        jr z, 7$
        ld d, #0
        ld hl, #_gait_drift
        add hl, de
        add hl, de
        ld a, (hl+)
        ld c, a
        ld b, (hl)
        pop de
        push de
        call _walker_start
7$:     pop de
        jp capture
