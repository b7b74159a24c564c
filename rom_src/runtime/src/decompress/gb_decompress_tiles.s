; A = the first tile, DE = the data. Output addresses run on unwrapped, so that a copy can count
; back along them, and each access wraps its own.
        .module gb_decompress_tiles
        .include "runtime.inc"

        .area   _HOME
        .macro  PUT
        call    .put_tile_byte
        .endm

        .macro  GET
        call    .get_tile_byte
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
        swap    b
        ld      a, b
        and     #0xF0
        ld      e, a
        xor     b
        add     d
        ld      d, a
        .include "gb_decompress.inc"

.put_tile_byte::
        push    de
        push    bc
        ld      b, a
        WRAP_TILE_PAGE d
        WAIT_STAT
        ld      a, b
        ld      (de), a
        pop     bc
        pop     de
        inc     de
        ret

.get_tile_byte::
        push    hl
        WRAP_TILE_PAGE h
        WAIT_STAT
        ld      a, (hl)
        pop     hl
        inc     hl
        ret
