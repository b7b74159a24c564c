; text_spell_number(): 32 bits to digits, by doubling a BCD number and adding one bit at a time.
        .module text_spell

DIGITS = 10
ZEROS_BIT = 6
ZERO = 0x10                     ; Where '0' is in text_tiles.

        .area _DATA
value:  .ds 4
digits: .ds DIGITS              ; Least significant first.

        .area _CODE

        .macro SPLIT pair
        ld a, pair
        call store_pair
        .endm

; DE = tiles, A = width, the value on the stack
_text_spell_number::
        ld b, a
        ldhl sp, #2
        push de
        push bc
        .irp byte, 0, 1, 2, 3
        ld a, (hl+)
        ld (value + byte), a
        .endm
        xor a
        ld h, a
        ld b, a
        ld c, a
        ld d, a
        ld e, a
        .irp byte, 3, 2, 1, 0
        ld a, (value + byte)
        call add_byte
        .endm
        ld a, e
        ld e, h
        ld hl, #digits
        call store_pair
        SPLIT d
        SPLIT c
        SPLIT b
        SPLIT e
        pop bc
        pop de

        ; HL runs down the digits. C = the width, and A = whether any digit left of it is set.
        dec hl
        ld c, b
        res ZEROS_BIT, c
        push bc
        ld a, #DIGITS + 1
        sub c
        ld b, a
        xor a
        jr 2$
1$:     or (hl)
        dec hl
2$:     dec b
        jr nz, 1$
        pop bc
        or a
        jr nz, nines
        bit ZEROS_BIT, b
        jr nz, digit

padding:
        ld a, c
        dec a
        jr z, digit
        ld a, (hl)
        or a
        jr nz, digit
        ld a, (_text_tiles)
        ld (de), a
        inc de
        dec hl
        dec c
        jr padding

digit:  ld a, (hl-)
        push hl
        add #<(_text_tiles + ZERO)
        ld l, a
        adc #>(_text_tiles + ZERO)
        sub l
        ld h, a
        ld a, (hl)
        pop hl
        ld (de), a
        inc de
        dec c
        jr nz, digit
done:   pop hl
        add sp, #4
        jp (hl)

nines:  ld a, (_text_tiles + ZERO + 9)
1$:     ld (de), a
        inc de
        dec c
        jr nz, 1$
        jr done

; Stores the two digits of A at HL and moves on.
store_pair:
        push af
        and #0x0F
        ld (hl+), a
        pop af
        swap a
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
        ld a, b                 ; H is only reached by the last byte.
        or c
        or d
        or e
        jr nz, 3$
        or l                    ; Leading zeros change nothing.
        ret z
        scf
2$:     rl l
        jr nc, 2$
        jr 1$
3$:     scf                     ; Marks the end of the bits in L.
        rl l
1$:     DOUBLE e
        DOUBLE d
        DOUBLE c
        DOUBLE b
        DOUBLE h
        sla l
        jr nz, 1$
        ret
