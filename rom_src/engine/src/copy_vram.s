; The runtime's vmemcpy() under a name of the engine's, for games that link real GBDK's.
        .module copy_vram
        .include "../../runtime/include/global.s"
        .include "../../runtime/include/copy_vram.inc"

        .area _CODE
_engine_copy_vram::
        COPY_VRAM
.count_blocks:
        COUNT_BLOCKS
