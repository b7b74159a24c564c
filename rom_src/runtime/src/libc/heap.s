; The heap of SDCC's malloc, at GBDK's size.
        .module heap

        .area   _GSINIT
        call    ___sdcc_heap_init

        .area   _HEAP
___sdcc_heap::
        .ds     2047

        .area   _HEAP_END
___sdcc_heap_end::
        .ds     1
