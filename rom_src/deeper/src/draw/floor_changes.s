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

3$:     ld a, b
        ld hl, #_floor_left_pairs
        call put_pair
        ld hl, #place
        inc (hl)
        ld a, c
        ld hl, #_floor_right_pairs
        call put_pair

        ld hl, #place
        ld a, (hl)
        add #PAIRS_A_ROW
        ld (hl+), a
        inc (hl)                ; map_row
        inc hl
        dec (hl)                ; cells_left
        pop hl
        jr nz, 1$
        ret

; HL = table of pairs, A = the neighbour's look, E = the cell's. Keeps C and E.
put_pair:
        add a
        add a
        add a
        or e
        add l
        ld l, a
        adc h
        sub l
        ld h, a
        ld a, (place)
        ld d, a
        ld a, (hl)
        ld h, #>(shown + 255)
        ld l, d
        cp (hl)
        ret z
        ld (hl), a

        push bc
        add a                   ; BC = its two tiles. There are fewer than 128 pairs.
        add #<_floor_pair_tiles
        ld c, a
        adc #>_floor_pair_tiles
        sub c
        ld b, a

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
        sla d                   ; The column in tiles is the low five bits.
        push af
        xor d
        and #0xE0
        xor d
        ld (hl+), a
        pop af
        and #0x03
        or #MAP_PAGE
        ld (hl+), a
        ld a, (bc)
        ld (hl+), a
        inc bc
        ld a, (bc)
        ld (hl+), a
        ld a, l
        ld (next_change), a
        ld a, h
        ld (next_change + 1), a
        pop bc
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
