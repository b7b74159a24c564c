        .module remove_sio

        .area   _HOME
_remove_SIO::
        ld      hl, #.sio_handlers
        jp      .remove_handler
