; 32 bits to decimal digits, by doubling a BCD number and adding one bit at a time.
        .module decimal

        .area _DATA
_decimal_value::
        .ds 4
_decimal_digits::
        .ds 10

        .area _CODE

_decimal_convert::
        xor a
        ld h, a
        ld b, a
        ld c, a
        ld d, a
        ld e, a
        ld a, (_decimal_value + 3)
        call add_byte
        ld a, (_decimal_value + 2)
        call add_byte
        ld a, (_decimal_value + 1)
        call add_byte
        ld a, (_decimal_value)
        call add_byte
        ld a, h
        ld hl, #_decimal_digits
        call store_pair
        ld a, b
        call store_pair
        ld a, c
        call store_pair
        ld a, d
        call store_pair
        ld a, e
; Stores the two digits of A at HL and moves on.
store_pair:
        ld (hl), a
        swap (hl)
        push af
        ld a, (hl)
        and #0x0F
        ld (hl+), a
        pop af
        and #0x0F
        ld (hl+), a
        ret

        .macro DOUBLE pair
        ld a, pair
        adc a
        daa
        ld pair, a
        .endm

; HBCDE = HBCDE * 256 + A
add_byte:
        ld l, a
        or b
        or c
        or d
        or e
        ret z                   ; A leading zero: H is only reached by the last byte.
        scf                     ; Marks the end of the bits in L.
        rl l
1$:     DOUBLE e
        DOUBLE d
        DOUBLE c
        DOUBLE b
        DOUBLE h
        sla l
        jr nz, 1$
        ret
