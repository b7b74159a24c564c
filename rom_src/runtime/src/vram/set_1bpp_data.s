        .module set_1bpp_data
        .include "runtime.inc"

        .area   _HOME
_set_sprite_1bpp_data::
        ld      a, #0x80
        jr      .write_1bpp_tiles

_set_win_1bpp_data::
_set_bkg_1bpp_data::
        BKG_TILE_PAGE
.write_1bpp_tiles::
        call    .tile_arguments
1$:     WRAP_TILE_PAGE d
        push    bc
        ld      b, #1                   ; the plane, as a bit of a colour
2$:     ld      c, #0
        ld      a, (__current_1bpp_colors)
        and     b
        jr      z, 3$
        ld      c, (hl)
3$:     ld      a, (__current_1bpp_colors + 1)
        and     b
        jr      z, 4$
        ld      a, (hl)
        cpl
        or      c
        ld      c, a
4$:     WAIT_STAT
        ld      a, c
        ld      (de), a
        inc     de
        ld      a, b
        xor     #3
        ld      b, a
        rrca
        jr      nc, 2$
        inc     hl
        ld      a, e
        and     #15
        jr      nz, 2$
        pop     bc
        dec     b
        jr      nz, 1$
        ret

        .area   _INITIALIZED
__current_1bpp_colors::
        .ds     2

        .area   _INITIALIZER
        .db     3, 0
