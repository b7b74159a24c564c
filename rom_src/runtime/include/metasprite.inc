; The body of the metasprite routines: BC = the metasprite, D = y, E = x, the rest in HRAM.
; Returns the number of objects written in A.
;
; `flips` is a set of OAM flip flags, and `add_prop` says whether there is a base property.
; A mirrored axis keeps the complement of its position, so that adding an offset subtracts it.
        .include "runtime.inc"

BOTH_FLIPS = OAMF_XFLIP | OAMF_YFLIP

        .macro  PLACE_AXIS position, mirrored
        add     position
        ld      position, a
        .ifne   mirrored
        cpl
        .endif
        ld      (bc), a
        inc     c
        .endm

        .macro  DRAW_METASPRITE flips, add_prop
        .ifne   flips & OAMF_XFLIP
        ld      a, #7                   ; ~(x - 8)
        sub     e
        ld      e, a
        .endif
        .ifne   flips & OAMF_YFLIP
        ldh     a, (.LCDC)              ; ~(y - the objects' height)
        and     #LCDCF_OBJ16
        add     a
        add     #7
        sub     d
        ld      d, a
        .endif
        ld      h, b
        ld      l, c
        ld      a, (___render_shadow_OAM)
        ld      b, a
        ldh     a, (__metasprite_first)
        cp      #OBJECT_COUNT
        jr      nc, 3$
        add     a
        add     a
        ld      c, a
1$:     ld      a, (hl+)
        cp      #METASPRITE_END
        jr      z, 2$
        PLACE_AXIS d, flips&OAMF_YFLIP
        ld      a, (hl+)
        PLACE_AXIS e, flips&OAMF_XFLIP
        ldh     a, (__metasprite_tile)
        add     (hl)
        inc     hl
        ld      (bc), a
        inc     c
        .ifne   add_prop
        ldh     a, (__metasprite_prop)
        add     (hl)
        inc     hl
        .else
        ld      a, (hl+)
        .endif
        .ifne   flips
        xor     #flips
        .endif
        ld      (bc), a
        inc     c
        ld      a, c
        cp      #OAM_BYTES
        jr      c, 1$
2$:     ld      a, c
        rrca
        rrca
        ld      hl, #__metasprite_first
        sub     (hl)
        ret
3$:     xor     a
        ret
        .endm
