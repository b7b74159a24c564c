        .module hiramcpy

        .area   _HOME
_hiramcpy::
        ldhl    sp, #5
        ld      a, (hl-)
        or      a
        ret     z
        ld      c, a
        ld      a, (hl-)
        ld      d, a
        ld      a, (hl-)
        ld      e, a
        ld      l, (hl)
        ld      h, #0xFF
        jp      .MemcpySmall
