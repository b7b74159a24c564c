; What the runtime's own assembly shares.
        .include "global.s"
        .include "copy_vram.inc"

OBJECT_COUNT = 40
OAM_BYTES = OBJECT_COUNT * 4
METASPRITE_END = 0x80

; A handler list is the addresses of the handlers, high byte first, then a zero.
HANDLER_SLOTS = 5
HANDLER_LIST_BYTES = 2 * HANDLER_SLOTS + 2

; An interrupt vector that runs a handler list. It fills the vector's eight bytes.
        .macro  DISPATCH list
        push    af
        push    hl
        ld      hl, #list
        jp      .dispatch_interrupt
        .endm

; The end of a dispatcher. It waits because the interrupted code may be about to touch VRAM.
        .macro  LEAVE_INTERRUPT
        pop     de
        pop     bc
        pop     hl
        WAIT_STAT
        pop     af
        reti
        .endm

; Holds interrupts back until UNMASK_INTERRUPTS, with one word on the stack. Unlike di and ei, the
; pair is safe inside a handler or a critical section. Both clobber A.
        .macro  MASK_INTERRUPTS
        ldh     a, (.IE)
        push    af
        xor     a
        ldh     (.IE), a
        .endm

        .macro  UNMASK_INTERRUPTS
        pop     af
        ldh     (.IE), a
        .endm

; A = the high byte of the background's map.
        .macro  BKG_MAP_PAGE
        ldh     a, (.LCDC)
        and     #LCDCF_BG9C00
        rrca
        or      #0x98
        .endm

; A = the high byte of the window's map.
        .macro  WIN_MAP_PAGE
        ldh     a, (.LCDC)
        and     #LCDCF_WIN9C00
        swap    a
        or      #0x98
        .endm

; A = the high byte of background tile 0.
        .macro  BKG_TILE_PAGE
        ldh     a, (.LCDC)
        and     #LCDCF_BG8000
        xor     #0x90
        .endm

; With tile 0 at 0x9000, tiles 128 to 255 lie at 0x8800. Folds a high byte of 0x98 or more back.
        .macro  WRAP_TILE_PAGE page, ?inside
        bit     3, page
        jr      z, inside
        res     4, page
inside:
        .endm

; Moves a map address down a row, from the last row to the first. A holds its low byte on entry.
        .macro  NEXT_MAP_ROW high, low, ?done
        add     #32
        ld      low, a
        jr      nc, done
        ld      a, high
        inc     a
        xor     high
        and     #3
        xor     high
        ld      high, a
done:
        .endm

; Moves a map address right a cell, from the last column to the first. Clobbers A.
        .macro  NEXT_MAP_COLUMN low
        ld      a, low
        inc     a
        xor     low
        and     #31
        xor     low
        ld      low, a
        .endm
