; The contracts are in engine/zx0.h, and the format in gbforge/assets/zx0.py.
;
; Throughout: hl is the stream, de the destination, bc a length, and a the bits not yet used with
; a 1 after them. The top of the stack is the last offset, negated. Bits come in pairs of which
; the first is a length's stop bit, so only that one can find register a empty.

        .module zx0

STAT              = 0xFF41
STAT_VRAM_BUSY    = 0x02
LY                = 0xFF44
LATE_LINE         = 120                 ; YIELD_LINE in frame.c
VBLANK_LINE       = 144
SIGNED_TILES_LOW  = 0x88                ; pages where background tiles 128 and 0 start,
SIGNED_TILES_ZERO = 0x90
TILES_END         = 0x98                ; and where tile 127 ends
VRAM_END          = 0xA0

        .area   _DATA
; A match that seems to start in this page or a lower one really lies before the step from
; background tile 127 to tile 128. It is 0 when the destination makes no such step.
page_before_tiles:
        .ds     1
_zx0_late_in_frame::
        .ds     2

        .area   _HOME
_zx0_set_sprite_data::
        call    tile_offset
        set     7, b
        jr      _zx0_decompress

_zx0_set_bkg_data::
        xor     #0x80
        call    tile_offset
        ld      a, #SIGNED_TILES_LOW
        add     b
        ld      b, a

_zx0_decompress::
        ld      a, b
        sub     #SIGNED_TILES_ZERO
        cp      #TILES_END - SIGNED_TILES_ZERO
        sbc     a
        and     #SIGNED_TILES_LOW - 1
        ld      (page_before_tiles), a

        ld      h, d
        ld      l, e
        ld      d, b
        ld      e, c
        ld      bc, #-1
        push    bc
        ld      a, #0x80

literals:
        call    read_length
        call    copy
        add     a
        jr      c, new_offset
        call    read_length

match:
        push    hl
        push    af
        ldhl    sp, #4
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        add     hl, de
        ld      a, (page_before_tiles)
        cp      h
        jr      c, 1$
        ld      a, h
        add     #TILES_END - SIGNED_TILES_LOW
        ld      h, a
1$:     pop     af
        call    copy
        pop     hl
        add     a
        jr      nc, literals

new_offset:
        pop     bc
        ld      c, #~1                  ; the bits are stored inverted, so c ends as ~high
        call    read_bits
        inc     c
        jr      z, finish
        ld      b, c
        ld      c, (hl)
        inc     hl
        scf
        rr      b
        rr      c                       ; the bit that falls out is the length's first stop bit
        push    bc
        ld      bc, #1
        call    nc, read_more
        inc     bc
        jr      match

finish:
        ld      b, d
        ld      c, e
        ret

; bc = 16 * a
tile_offset:
        swap    a
        ld      b, a
        and     #0xF0
        ld      c, a
        xor     b
        ld      b, a
        ret

; Shifts an interlaced Elias gamma code into bc.
read_length:
        ld      bc, #1
read_bits:
        add     a
        jr      nz, 1$
        ld      a, (hl+)
        rla
1$:     ret     c
read_more:
        add     a
        rl      c
        rl      b
        jr      read_bits

; Copies bc bytes from hl to de, keeping a.
copy:
        push    af
        dec     bc
        inc     b
        inc     c
        ld      a, d
        cp      #VRAM_END
        jr      c, 2$
0$:     ldh     a, (LY)
        cp      #LATE_LINE
        call    nc, late
1$:     ld      a, (hl+)
        ld      (de), a
        inc     de
        dec     c
        jr      nz, 1$
        dec     b
        jr      nz, 0$
        pop     af
        ret

7$:     ldh     a, (LY)
        cp      #LATE_LINE
        call    nc, late
2$:     ldh     a, (STAT)
        and     #STAT_VRAM_BUSY
        jr      nz, 7$
        ld      a, (hl)
        ld      (de), a
        inc     l
        jr      z, 5$
3$:     inc     e
        jr      z, 6$
4$:     dec     c
        jr      nz, 2$
        dec     b
        jr      nz, 2$
        pop     af
        ret

5$:     ld      a, h
        call    next_page
        ld      h, a
        jr      3$
6$:     ld      a, d
        call    next_page
        ld      d, a
        jr      4$

; Calls zx0_late_in_frame, if it is set, unless line a is in VBlank. Keeps bc, de and hl.
late:
        cp      #VBLANK_LINE
        ret     nc
        push    hl
        push    de
        push    bc
        ld      hl, #_zx0_late_in_frame
        ld      a, (hl+)
        ld      h, (hl)
        ld      l, a
        or      h
        call    nz, .call_hl
        pop     bc
        pop     de
        pop     hl
        ret

next_page:
        inc     a
        cp      #TILES_END
        ret     nz
        ld      a, #SIGNED_TILES_LOW
        ret
