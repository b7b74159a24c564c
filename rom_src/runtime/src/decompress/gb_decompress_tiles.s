; A = the first tile, DE = the data.
        .module gb_decompress_tiles
        .include "runtime.inc"

        .area   _HOME
        .macro  PUT
        push    af
        WRAP_TILE_PAGE d
        WAIT_STAT
        pop     af
        ld      (de), a
        inc     de
        .endm

        .macro  GET
        WRAP_TILE_PAGE h
        WAIT_STAT
        ld      a, (hl+)
        .endm

; Counting back from the background's tile 128 leads up to tile 127, at the end of the tiles.
        .macro  UNWRAP_SOURCE ?inside
        ld      a, (lowest_page)
        cp      h
        jr      z, inside
        jr      c, inside
        ld      a, h
        add     #0x10
        ld      h, a
inside:
        .endm

_gb_decompress_sprite_data::
        ld      b, a
        ld      a, #0x80
        jr      .decompress_tiles

_gb_decompress_win_data::
_gb_decompress_bkg_data::
        ld      b, a
        BKG_TILE_PAGE
.decompress_tiles::
        ld      h, d
        ld      l, e
        ld      d, a
        rrca
        add     #0x40                   ; 0x80 stays, and 0x90 becomes 0x88
        ld      (lowest_page), a
        swap    b
        ld      a, b
        and     #0xF0
        ld      e, a
        xor     b
        add     d
        ld      d, a
        .include "gb_decompress.inc"

        .area   _DATA
lowest_page:
        .ds     1
