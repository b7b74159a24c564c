; draw_ghost_objects() of actors.c. With sprite_draw() from C, eight ghosts took twice as long.
        .module ghost_objects
        .include "../rules/ghost.inc"

SCREEN_WIDTH = 160
GHOST_WIDTH = 16
OAM_BYTES_A_GHOST = 2 * 4

; Offsets in actors.c's GhostView.
LEFT = 0
TOP = 1
TILE = 2
PROPS = 3
RESTING = 4
LUNGING = 6
FIRST_BYTE = 8
END_BYTE = 9

        .area _CODE

; Copies a metasprite's object from HL to DE, moving on from B and C as its y and x.
        .macro OBJECT
        ld a, (hl+)
        add b
        ld b, a
        ld (de), a
        inc e
        ld a, (hl+)
        add c
        ld c, a
        ld (de), a
        inc e
        ld a, (_ghost_view + TILE)
        add (hl)
        inc hl
        ld (de), a
        inc e
        ld a, (_ghost_view + PROPS)
        add (hl)
        inc hl
        ld (de), a
        inc e
        .endm

; A = the number of ghosts, at least one; E = the first one's offset in the shadow OAM
_draw_ghost_objects::
        ld d, #>_shadow_OAM
        ld hl, #_ghosts + AWAKE
ghost:  push af
        push hl
        bit 0, (hl)
        jr z, skip
        ld bc, #PY - AWAKE
        add hl, bc
        ld a, (_ghost_view + TOP)
        add (hl)
        ld b, a
        dec hl
        ld a, (_ghost_view + LEFT)
        add (hl)
        ld c, a
        dec a                   ; OAM counts from 8 pixels to the left: half a ghost.
        cp #SCREEN_WIDTH + GHOST_WIDTH - 1
        jr nc, skip

        .rept PX
        dec hl
        .endm
        ld a, (hl)              ; frames_left
        or a
        ld hl, #_ghost_view + RESTING
        jr z, 1$
        ld hl, #_ghost_view + LUNGING
1$:     ld a, (hl+)
        ld h, (hl)
        ld l, a
        OBJECT
        OBJECT

next:   ld a, (_ghost_view + END_BYTE)
        cp e
        jr nz, 2$
        ld a, (_ghost_view + FIRST_BYTE)
        ld e, a
2$:     pop hl
        ld bc, #GHOST_BYTES
        add hl, bc
        pop af
        dec a
        jr nz, ghost
        ret

skip:   ld a, e
        add #OAM_BYTES_A_GHOST
        ld e, a
        jr next
