; The addresses of the tilt sensor's registers in gb/hardware.h.
        .module mbc7_registers

_rMBC7_SRAM_ENABLE_1 == 0x0000
_rMBC7_SRAM_ENABLE_2 == 0x4000
_rMBC7_LATCH_1 == 0xA000
_rMBC7_LATCH_2 == 0xA010
_rMBC7_ACCEL_X_LO == 0xA020
_rMBC7_ACCEL_X_HI == 0xA030
_rMBC7_ACCEL_Y_LO == 0xA040
_rMBC7_ACCEL_Y_HI == 0xA050
