; A = from, E = to.
        .module hide_sprites_range
        .include "runtime.inc"

        .macro  HIDE_PAIR
        ld      (hl), d
        add     hl, de
        ld      (hl), d
        add     hl, de
        .endm

        .area   _HOME
_hide_sprites_range::
        ld      d, a
        ld      a, e
        cp      #OBJECT_COUNT
        jr      c, 1$
        ld      a, #OBJECT_COUNT
1$:     sub     d
        ret     c
        ret     z
        ld      hl, #___render_shadow_OAM
        ld      h, (hl)
        ld      l, d
        sla     l
        sla     l
        ld      de, #4
        srl     a
        jr      nc, 2$
        ld      (hl), d
        ret     z
        add     hl, de
2$:     inc     a                       ; pairs, rounded up to an even number of them
        srl     a
        jr      nc, 4$
3$:     HIDE_PAIR
4$:     HIDE_PAIR
        dec     a
        jr      nz, 3$
        ret
