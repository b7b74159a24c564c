        .module remove_vbl

        .area   _HOME
_remove_VBL::
        ld      hl, #.vbl_handlers
        jp      .remove_handler
