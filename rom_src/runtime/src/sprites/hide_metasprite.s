; DE = the metasprite, A = its first sprite.
        .module hide_metasprite
        .include "runtime.inc"

        .area   _HOME
_hide_metasprite::
        cp      #OBJECT_COUNT
        ret     nc
        ld      h, d
        ld      l, e
        add     a
        add     a
        ld      e, a
        ld      a, (___render_shadow_OAM)
        ld      d, a
        ld      bc, #4
1$:     ld      a, (hl)
        cp      #METASPRITE_END
        ret     z
        add     hl, bc
        xor     a
        ld      (de), a
        ld      a, e
        add     c
        ld      e, a
        cp      #OAM_BYTES
        jr      c, 1$
        ret
