; walker_start() and walker_advance() of walker.h, which also has the order of Walker's members. They
; run for up to nine walkers in a frame, and SDCC's code for them takes up to five times as long.
        .module walker_move
        .area _CODE

; DE = walker, BC = move
_walker_start::
        ld h, d
        ld l, e
        ld a, (bc)
        inc bc
        ld (hl+), a             ; frames_left
        srl a
        ld (hl+), a             ; half_way
        ld a, c                 ; path
        ld (hl+), a
        ld a, b
        ld (hl+), a
        inc hl
        inc hl
        ld a, (bc)              ; to += the move's cells
        inc bc
        add (hl)
        ld (hl+), a
        ld a, (bc)
        add (hl)
        ld (hl), a              ; On into its first frame.

; DE = walker
_walker_advance::
        ld h, d
        ld l, e
        dec (hl)
        ld a, (hl+)
        ld b, a                 ; frames_left
        ld a, (hl+)
        ld c, a                 ; half_way

        ld a, (hl)              ; DE = path += 2
        add #2
        ld (hl+), a
        ld e, a
        ld a, (hl)
        adc #0
        ld (hl+), a
        ld d, a

        ld a, (de)              ; px += path[0]
        add (hl)
        ld (hl+), a
        inc de
        ld a, (de)              ; py += path[1]
        add (hl)
        ld (hl+), a

        ld a, c                 ; Until half way, that is all.
        cp b
        ret c
        ld a, (hl+)             ; near = to
        ld e, (hl)
        inc hl
        ld (hl+), a
        ld (hl), e

        inc b                   ; In the last frame, at = to
        dec b
        ret nz
        inc hl
        ld (hl+), a
        ld (hl), e
        ret
