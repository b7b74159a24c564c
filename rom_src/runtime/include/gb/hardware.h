/* The Game Boy's memory map, registers and their bits. The addresses are in registers.s. */
#ifndef RUNTIME_GB_HARDWARE_H
#define RUNTIME_GB_HARDWARE_H

#include <types.h>

#define __REG extern volatile __sfr
#define __BYTE_REG extern volatile uint8_t
#define __BYTES extern uint8_t

extern uint8_t _VRAM[], _VRAM8000[], _VRAM8800[], _VRAM9000[], _SCRN0[], _SCRN1[];
extern uint8_t _SRAM[], _RAM[], _RAMBANK[], _OAMRAM[];
extern volatile uint8_t _IO[], _HRAM[], _AUD3WAVERAM[], AUD3WAVE[16], PCM_SAMPLE[16];

/* The mapper's write-only registers. */
extern volatile uint8_t rRAMG, rROMB0, rROMB1, rRAMB;

/* MBC7's tilt sensor. */
extern volatile uint8_t rMBC7_SRAM_ENABLE_1, rMBC7_SRAM_ENABLE_2, rMBC7_LATCH_1, rMBC7_LATCH_2;
extern volatile uint8_t rMBC7_ACCEL_X_LO, rMBC7_ACCEL_X_HI, rMBC7_ACCEL_Y_LO, rMBC7_ACCEL_Y_HI;
#define MBC7_SRAM_ENABLE_KEY_1 0x0AU
#define MBC7_SRAM_ENABLE_KEY_2 0x40U
#define MBC7_LATCH_ERASE 0x55U
#define MBC7_LATCH_CAPTURE 0xAAU

/* Joypad. */
__REG P1_REG;
#define rP1 P1_REG
#define P1F_0 0x01
#define P1F_1 0x02
#define P1F_2 0x04
#define P1F_3 0x08
#define P1F_4 0x10
#define P1F_5 0x20
#define P1F_GET_DPAD 0x20
#define P1F_GET_BTN 0x10
#define P1F_GET_NONE 0x30

/* Link port. */
__REG SB_REG, SC_REG;
#define rSB SB_REG
#define rSC SC_REG
#define SIOF_CLOCK_EXT 0x00
#define SIOF_CLOCK_INT 0x01
#define SIOF_SPEED_1X 0x00
#define SIOF_SPEED_32X 0x02
#define SIOF_XFER_START 0x80
#define SIOF_B_CLOCK 0
#define SIOF_B_SPEED 1
#define SIOF_B_XFER_START 7
#define SCF_SOURCE 0x01
#define SCF_SPEED 0x02
#define SCF_START 0x80

/* Timer. */
__REG DIV_REG, TIMA_REG, TMA_REG, TAC_REG;
#define rDIV DIV_REG
#define rTIMA TIMA_REG
#define rTMA TMA_REG
#define rTAC TAC_REG
#define TACF_4KHZ 0x00
#define TACF_262KHZ 0x01
#define TACF_65KHZ 0x02
#define TACF_16KHZ 0x03
#define TACF_STOP 0x00
#define TACF_START 0x04

/* Interrupts: requested and enabled. */
__REG IF_REG, IE_REG;
#define rIF IF_REG
#define rIE IE_REG
#define IEF_VBLANK 0x01
#define IEF_STAT 0x02
#define IEF_TIMER 0x04
#define IEF_SERIAL 0x08
#define IEF_HILO 0x10

/* Sound channels. */
__REG NR10_REG, NR11_REG, NR12_REG, NR13_REG, NR14_REG, NR21_REG, NR22_REG, NR23_REG, NR24_REG,
    NR30_REG, NR31_REG, NR32_REG, NR33_REG, NR34_REG, NR41_REG, NR42_REG, NR43_REG, NR44_REG;
#define rAUD1SWEEP NR10_REG
#define rAUD1LEN NR11_REG
#define rAUD1ENV NR12_REG
#define rAUD1LOW NR13_REG
#define rAUD1HIGH NR14_REG
#define rAUD2LEN NR21_REG
#define rAUD2ENV NR22_REG
#define rAUD2LOW NR23_REG
#define rAUD2HIGH NR24_REG
#define rAUD3ENA NR30_REG
#define rAUD3LEN NR31_REG
#define rAUD3LEVEL NR32_REG
#define rAUD3LOW NR33_REG
#define rAUD3HIGH NR34_REG
#define rAUD4LEN NR41_REG
#define rAUD4ENV NR42_REG
#define rAUD4POLY NR43_REG
#define rAUD4GO NR44_REG
#define AUD1SWEEP_UP 0x00
#define AUD1SWEEP_DOWN 0x08
#define AUD1SWEEP_TIME(pace) ((pace) << 4)
#define AUD1SWEEP_LENGTH(shift) (shift)
#define AUDLEN_DUTY_12_5 0x00
#define AUDLEN_DUTY_25 0x40
#define AUDLEN_DUTY_50 0x80
#define AUDLEN_DUTY_75 0xC0
#define AUDLEN_LENGTH(length) (length)
#define AUDENV_DOWN 0x00
#define AUDENV_UP 0x08
#define AUDENV_VOL(volume) ((volume) << 4)
#define AUDENV_LENGTH(pace) (pace)
#define AUDHIGH_LENGTH_OFF 0x00
#define AUDHIGH_LENGTH_ON 0x40
#define AUDHIGH_RESTART 0x80
#define AUD4POLY_WIDTH_15BIT 0x00
#define AUD4POLY_WIDTH_7BIT 0x08

/* Sound mixer. */
__REG NR50_REG, NR51_REG, NR52_REG;
#define rAUDVOL NR50_REG
#define rAUDTERM NR51_REG
#define rAUDENA NR52_REG
#define AUDVOL_VOL_RIGHT(volume) (volume)
#define AUDVOL_VOL_LEFT(volume) ((volume) << 4)
#define AUDVOL_VIN_RIGHT 0x08
#define AUDVOL_VIN_LEFT 0x80
#define AUDTERM_1_RIGHT 0x01
#define AUDTERM_2_RIGHT 0x02
#define AUDTERM_3_RIGHT 0x04
#define AUDTERM_4_RIGHT 0x08
#define AUDTERM_1_LEFT 0x10
#define AUDTERM_2_LEFT 0x20
#define AUDTERM_3_LEFT 0x40
#define AUDTERM_4_LEFT 0x80
#define AUDENA_OFF 0x00
#define AUDENA_ON 0x80

/* LCD control. */
__REG LCDC_REG;
#define rLCDC LCDC_REG
#define LCDCF_BGOFF 0x00
#define LCDCF_BGON 0x01
#define LCDCF_OBJOFF 0x00
#define LCDCF_OBJON 0x02
#define LCDCF_OBJ8 0x00
#define LCDCF_OBJ16 0x04
#define LCDCF_BG9800 0x00
#define LCDCF_BG9C00 0x08
#define LCDCF_BG8800 0x00
#define LCDCF_BG8000 0x10
#define LCDCF_WINOFF 0x00
#define LCDCF_WINON 0x20
#define LCDCF_WIN9800 0x00
#define LCDCF_WIN9C00 0x40
#define LCDCF_OFF 0x00
#define LCDCF_ON 0x80
#define LCDCF_B_BGON 0
#define LCDCF_B_OBJON 1
#define LCDCF_B_OBJ16 2
#define LCDCF_B_BG9C00 3
#define LCDCF_B_BG8000 4
#define LCDCF_B_WINON 5
#define LCDCF_B_WIN9C00 6
#define LCDCF_B_ON 7

/* LCD status: the mode, then the sources of the LCD interrupt. */
__REG STAT_REG, LY_REG, LYC_REG;
#define rSTAT STAT_REG
#define rLY LY_REG
#define rLYC LYC_REG
#define STATF_HBL 0x00
#define STATF_VBL 0x01
#define STATF_OAM 0x02
#define STATF_LCD 0x03
#define STATF_BUSY 0x02
#define STATF_LYCF 0x04
#define STATF_MODE00 0x08
#define STATF_MODE01 0x10
#define STATF_MODE10 0x20
#define STATF_LYC 0x40
#define STATF_B_VBL 0
#define STATF_B_OAM 1
#define STATF_B_BUSY 1
#define STATF_B_LYCF 2
#define STATF_B_MODE00 3
#define STATF_B_MODE01 4
#define STATF_B_MODE10 5
#define STATF_B_LYC 6

/* Scrolling, the window, shades and OAM DMA. */
__REG SCY_REG, SCX_REG, WY_REG, WX_REG, BGP_REG, OBP0_REG, OBP1_REG, DMA_REG;
#define rSCY SCY_REG
#define rSCX SCX_REG
#define rWY WY_REG
#define rWX WX_REG
#define rBGP BGP_REG
#define rOBP0 OBP0_REG
#define rOBP1 OBP1_REG
#define rDMA DMA_REG

/* An object's attributes. */
#define OAMF_PALMASK 0x07
#define OAMF_BANK0 0x00
#define OAMF_BANK1 0x08
#define OAMF_PAL0 0x00
#define OAMF_PAL1 0x10
#define OAMF_XFLIP 0x20
#define OAMF_YFLIP 0x40
#define OAMF_PRI 0x80
#define OAMF_CGB_PAL0 0
#define OAMF_CGB_PAL1 1
#define OAMF_CGB_PAL2 2
#define OAMF_CGB_PAL3 3
#define OAMF_CGB_PAL4 4
#define OAMF_CGB_PAL5 5
#define OAMF_CGB_PAL6 6
#define OAMF_CGB_PAL7 7

/* Color: a map cell's attributes. */
#define BKGF_BANK0 0x00
#define BKGF_BANK1 0x08
#define BKGF_XFLIP 0x20
#define BKGF_YFLIP 0x40
#define BKGF_PRI 0x80
#define BKGF_CGB_PAL0 0
#define BKGF_CGB_PAL1 1
#define BKGF_CGB_PAL2 2
#define BKGF_CGB_PAL3 3
#define BKGF_CGB_PAL4 4
#define BKGF_CGB_PAL5 5
#define BKGF_CGB_PAL6 6
#define BKGF_CGB_PAL7 7

/* Color: speed and memory banks. */
__REG KEY1_REG, VBK_REG, SVBK_REG;
#define rKEY1 KEY1_REG
#define rVBK VBK_REG
#define rSVBK SVBK_REG
#define rSPD KEY1_REG
#define rSMBK SVBK_REG
#define KEY1F_PREPARE 0x01
#define KEY1F_DBLSPEED 0x80
#define VBK_BANK_0 0
#define VBK_BANK_1 1
#define VBK_TILES 0
#define VBK_ATTRIBUTES 1

/* Color: palettes and VRAM DMA. */
__REG BCPS_REG, BCPD_REG, OCPS_REG, OCPD_REG, HDMA1_REG, HDMA2_REG, HDMA3_REG, HDMA4_REG, HDMA5_REG;
#define rBCPS BCPS_REG
#define rBCPD BCPD_REG
#define rOCPS OCPS_REG
#define rOCPD OCPD_REG
#define rHDMA1 HDMA1_REG
#define rHDMA2 HDMA2_REG
#define rHDMA3 HDMA3_REG
#define rHDMA4 HDMA4_REG
#define rHDMA5 HDMA5_REG
#define BCPSF_AUTOINC 0x80
#define OCPSF_AUTOINC 0x80
#define HDMA5F_MODE_GP 0x00
#define HDMA5F_MODE_HBL 0x80
#define HDMA5F_BUSY 0x80

/* Color: infrared and channel levels. */
__REG RP_REG, PCM12_REG, PCM34_REG;
#define rRP RP_REG
#define rPCM12 PCM12_REG
#define rPCM34 PCM34_REG
#define RPF_WRITE_LO 0x00
#define RPF_WRITE_HI 0x01
#define RPF_DATAIN 0x02
#define RPF_ENREAD 0xC0

/* The screen, in tiles unless marked PX. */
#define DEVICE_SCREEN_X_OFFSET 0
#define DEVICE_SCREEN_Y_OFFSET 0
#define DEVICE_SCREEN_WIDTH 20
#define DEVICE_SCREEN_HEIGHT 18
#define DEVICE_SCREEN_BUFFER_WIDTH 32
#define DEVICE_SCREEN_BUFFER_HEIGHT 32
#define DEVICE_SCREEN_MAP_ENTRY_SIZE 1
#define DEVICE_SCREEN_PX_WIDTH 160
#define DEVICE_SCREEN_PX_HEIGHT 144
#define DEVICE_SPRITE_PX_OFFSET_X 8
#define DEVICE_SPRITE_PX_OFFSET_Y 16
#define DEVICE_WINDOW_PX_OFFSET_X 7
#define DEVICE_WINDOW_PX_OFFSET_Y 0

#endif
