; Tiles are 16-byte aligned, so only a tile's last byte can carry into D.
        .module set_tile_data
        .include "runtime.inc"

        .area   _HOME
_set_tile_data::
        ldhl    sp, #6
        ld      a, (hl)
        jr      .write_tiles

_set_sprite_data::
        ld      a, #0x80
        jr      .write_tiles

_set_win_data::
_set_bkg_data::
        BKG_TILE_PAGE
.write_tiles::
        call    .tile_arguments
        ldh     a, (.LCDC)
        add     a
        jr      c, 3$
1$:     WRAP_TILE_PAGE d
2$:
        .rept   15
        ld      a, (hl+)
        ld      (de), a
        inc     e
        .endm
        ld      a, (hl+)
        ld      (de), a
        dec     b
        ret     z
        inc     e
        jr      nz, 2$
        inc     d
        jr      1$

3$:     ld      c, #.STAT
4$:     WRAP_TILE_PAGE d
        push    bc
        ld      b, #STATF_BUSY
5$:
        .rept   4
        COPY_BYTE_WHEN_FREE
        inc     e
        .endm
        ld      a, e
        and     #15
        jr      nz, 5$
        pop     bc
        dec     b
        ret     z
        or      e
        jr      nz, 4$
        inc     d
        jr      4$
