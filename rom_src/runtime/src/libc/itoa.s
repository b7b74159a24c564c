; DE = the value, BC = the buffer, and the radix is on the stack. Each digit is counted by
; subtracting its power of ten, because the processor cannot divide.
        .module itoa

        .area   _HOME
_itoa::
        push    bc
        bit     7, d
        jr      z, .write_decimal
        ld      a, #"-"
        ld      (bc), a
        inc     bc
        xor     a
        sub     e
        ld      e, a
        sbc     a
        sub     d
        ld      d, a
        jr      .write_decimal

_uitoa::
        push    bc
.write_decimal::
        ld      h, d
        ld      l, e
        .irp    power, 10000, 1000, 100, 10
        ld      a, l
        sub     #<power
        ld      a, h
        sbc     #>power
        jr      nc, power'$
        .endm
        jr      1$
        .irp    power, 10000, 1000, 100, 10
power'$:
        ld      de, #-power
        call    .write_digit
        .endm
1$:     ld      a, l
        add     #"0"
        ld      (bc), a
        inc     bc
        xor     a
        ld      (bc), a
        pop     bc
        pop     hl
        inc     sp
        jp      (hl)

; Takes as many of -DE from HL as it holds, and appends their count at BC.
.write_digit::
        ld      a, #"0" - 1
1$:     inc     a
        add     hl, de
        jr      c, 1$
        ld      (bc), a
        inc     bc
        ld      a, l
        sub     e
        ld      l, a
        ld      a, h
        sbc     d
        ld      h, a
        ret
