        .module add_sio
        .include "runtime.inc"

        .area   _HEADER_SIO (ABS)
        .org    0x58
        DISPATCH .sio_handlers

        .area   _HOME
_add_SIO::
        ld      hl, #.sio_handlers
        jp      .add_handler

        .area   _DATA
.sio_handlers::
        .ds     HANDLER_LIST_BYTES
