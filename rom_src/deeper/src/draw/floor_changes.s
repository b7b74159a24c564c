; floor_changes.h has the contracts. In C the listing alone took a running frame past half of the
; CPU, and the writing has to outrun the LCD's beam.
        .module floor_changes

STAT = 0x41
STAT_BUSY = 0x02
MAP_PAGE = 0x98
PAIRS_A_ROW = 16

LOOKS_SIDE = 11
LOOK_PIT = 1
LOOK_UNDER = 6                  ; With a floor's look, these bits give that of the pit under it.
MAX_CHANGES = 2 * 8 * 6

        .area _DATA
; The pair at each place, in whichever page lies wholly in here. Places repeat after 16 rows; one
; redraw covers fewer, and all round it is black.
shown:          .ds 511
place:          .ds 1           ; PAIRS_A_ROW * row + column
map_row:        .ds 1
cells_left:     .ds 1
changes:        .ds 4 * MAX_CHANGES     ; Each is an address in the map and two tiles.
next_change:    .ds 2
_floor_change_count::
                .ds 1

        .area _CODE
_floor_changes_forget::
        ld h, #>(shown + 255)
        xor a                   ; Pair 0 is black.
        ld l, a
1$:     ld (hl), a
        inc l
        jr nz, 1$
        ret

_floor_changes_clear::
        ld hl, #next_change
        ld a, #<changes
        ld (hl+), a
        ld a, #>changes
        ld (hl+), a
        ld (hl), #0
        ret

; A = row, E = column
_floor_changes_seek::
        ld (map_row), a
        swap a
        and #0xF0
        add e
        ld (place), a
        ret

; Turns a neighbour's look into the pair that it shares with the cell, whose look is E.
        .macro PAIR neighbour, pairs
        ld a, neighbour
        add a
        add a
        add a
        or e
        add #<pairs
        ld l, a
        adc #>pairs
        sub l
        ld h, a
        ld neighbour, (hl)
        .endm

; DE = behind, A = count
_floor_changes_add::
        ld (cells_left), a
        ld h, d
        ld l, e
1$:     ld a, (hl+)             ; A = behind, C = -y neighbour, B = -x neighbour, E = the cell
        push hl
        ld c, (hl)
        ld de, #LOOKS_SIDE - 1
        add hl, de
        ld b, (hl)
        inc hl
        ld e, (hl)

        cp #LOOK_PIT + 1
        jr c, 3$
        or #LOOK_UNDER
        ld d, a
        ld a, #LOOK_PIT
        cp b
        jr nz, 2$
        ld b, d
2$:     cp c
        jr nz, 3$
        ld c, d

3$:     PAIR b, _floor_left_pairs
        PAIR c, _floor_right_pairs
        ld a, (place)
        ld l, a
        ld h, #>(shown + 255)
        ld a, b
        cp (hl)
        call nz, list_change
        inc l
        ld a, c
        cp (hl)
        call nz, list_change

        ld a, l
        add #PAIRS_A_ROW
        ld hl, #place
        ld (hl+), a
        inc (hl)                ; map_row
        inc hl
        dec (hl)                ; cells_left
        pop hl
        jr nz, 1$
        ret

; A = the pair, HL = its place in `shown`. Keeps C and HL.
list_change:
        ld (hl), a
        push hl
        ld b, l
        add a                   ; DE = its two tiles. There are fewer than 128 pairs.
        add #<_floor_pair_tiles
        ld e, a
        adc #>_floor_pair_tiles
        sub e
        ld d, a

        ld hl, #_floor_change_count
        inc (hl)
        dec hl
        ld a, (hl-)
        ld l, (hl)
        ld h, a
        ld a, (map_row)         ; Its low three bits go in the low byte, and two more in the high.
        rrca
        rrca
        rrca
        sla b                   ; The column in tiles is the low five bits.
        push af
        xor b
        and #0xE0
        xor b
        ld (hl+), a
        pop af
        and #0x03
        or #MAP_PAGE
        ld (hl+), a
        ld a, (de)
        ld (hl+), a
        inc de
        ld a, (de)
        ld (hl+), a
        ld a, l
        ld (next_change), a
        ld a, h
        ld (next_change + 1), a
        pop hl
        ret

_floor_changes_write::
        ld a, (_floor_change_count)
        or a
        ret z
        ld b, a
        ld hl, #changes
1$:     ld a, (hl+)
        ld e, a
        ld a, (hl+)
        ld d, a
2$:     ldh a, (STAT)           ; VRAM stays free for 20 M-cycles after this passes.
        and #STAT_BUSY
        jr nz, 2$
        ld a, (hl+)
        ld (de), a
        inc e
        ld a, (hl+)
        ld (de), a
        dec b
        jr nz, 1$
        jp _floor_changes_clear
