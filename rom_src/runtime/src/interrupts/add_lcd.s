; The LCD's dispatcher is unrolled: a raster effect has 114 cycles for everything, every line.
        .module add_lcd
        .include "runtime.inc"

        .area   _HEADER_LCD (ABS)
        .org    0x48
        push    af
        push    hl
        push    bc
        push    de
        jp      .dispatch_lcd_interrupt

        .area   _HOME
.dispatch_lcd_interrupt::
        push    hl                      ; the word that wait_int_handler and nowait_int_handler drop
slot = 0
        .rept   HANDLER_SLOTS
        ld      hl, #.lcd_handlers + 2 * slot
        ld      a, (hl+)
        or      a
        jr      z, 1$
        ld      l, (hl)
        ld      h, a
        rst     0x20                    ; call hl
slot = slot + 1
        .endm
1$:     pop     hl
        LEAVE_INTERRUPT

_add_LCD::
        ld      hl, #.lcd_handlers
        jp      .add_handler

        .area   _DATA
.lcd_handlers::
        .ds     HANDLER_LIST_BYTES
