        .module count_blocks
        .include "runtime.inc"

        .area   _HOME
.count_blocks::
        COUNT_BLOCKS
