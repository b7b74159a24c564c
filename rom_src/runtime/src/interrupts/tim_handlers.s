; Shared by the timer's two vectors, of which a program links one.
        .module tim_handlers
        .include "runtime.inc"

        .area   _DATA
.tim_handlers::
        .ds     HANDLER_LIST_BYTES
