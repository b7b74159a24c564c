; walker_advance() of walker.h, which also has the order of Walker's members. It runs for up to nine
; walkers in a frame, and SDCC's code for it takes five times as long.
        .module walker_advance
        .area _CODE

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
