        .module emu_profiler_message

        .area   _HOME
_EMU_profiler_message::
        ld      d, d
        jr      1$
        .dw     0x6464, 0
        .ascii  "PROFILE,%(SP+$0)%,%(SP+$1)%,%A%,%TOTALCLKS%,%ROMBANK%,%WRAMBANK%"
1$:     ret
