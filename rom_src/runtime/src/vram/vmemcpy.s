        .module vmemcpy
        .include "runtime.inc"

        .area   _HOME
_set_data::
_get_data::
_vmemcpy::
        COPY_VRAM
