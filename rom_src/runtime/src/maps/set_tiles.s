        .module set_tiles
        .include "runtime.inc"

        .area   _HOME
_set_tiles::
        ldhl    sp, #7
        ld      a, (hl+)
        jr      .write_whole_map

_set_win_tiles::
        WIN_MAP_PAGE
        ldhl    sp, #6
        jr      .write_whole_map

_set_bkg_tiles::
        BKG_MAP_PAGE
        ldhl    sp, #6
; A = the map's high byte, and HL points at the argument `tiles`.
.write_whole_map::
        ld      c, (hl)
        inc     hl
        ld      b, (hl)
        push    bc
        ld      c, a
        ldhl    sp, #4
        ld      a, (hl+)
        ld      d, a                    ; x
        ld      e, (hl)                 ; y
        inc     hl
        ld      b, (hl)                 ; w
        dec     b
        add     b
        inc     b
        jr      c, 5$
        and     #0xE0                   ; is the last column past 31?
        ld      hl, #__map_tile_offset
        or      (hl)
        jr      nz, 5$
; The usual case, with no offset and no row that wraps, needs less work for each row.
        ld      a, c
        call    .map_cell
        ldhl    sp, #7
        ld      c, (hl)                 ; h
        pop     hl
1$:     push    bc
        ldh     a, (.LCDC)
        add     a
        jr      nc, 4$
        ld      c, #.STAT
2$:     ldh     a, (c)
        and     #STATF_BUSY
        jr      nz, 2$
        ld      a, (hl+)
        ld      (de), a
        inc     e
        dec     b
        jr      nz, 2$
3$:     pop     bc
        dec     c
        ret     z
        ld      a, e
        sub     b
        NEXT_MAP_ROW d, e
        jr      1$

4$:     ld      a, (hl+)
        ld      (de), a
        inc     e
        dec     b
        jr      nz, 4$
        jr      3$

5$:     ld      a, (__map_tile_offset)
        ld      d, c
        ld      c, a
        ld      a, d
        pop     de
        jp      .write_map

        .area   _DATA
__map_tile_offset::
        .ds     1
