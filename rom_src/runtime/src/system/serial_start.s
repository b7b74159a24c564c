; Start-up code for serial.c, which has this module linked by naming _serial_start.
        .module serial_start

        .area   _GSINIT
__serial_start::
        call    __serial_open
