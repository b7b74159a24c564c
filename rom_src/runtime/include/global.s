; Constants and macros for assembly, under the names that GBDK's global.s uses.

; Registers, as operands of ldh.
.P1 = 0x00
.SB = 0x01
.SC = 0x02
.DIV = 0x04
.TIMA = 0x05
.TMA = 0x06
.TAC = 0x07
.IF = 0x0F
.NR10 = 0x10
.NR11 = 0x11
.NR12 = 0x12
.NR13 = 0x13
.NR14 = 0x14
.NR21 = 0x16
.NR22 = 0x17
.NR23 = 0x18
.NR24 = 0x19
.NR30 = 0x1A
.NR31 = 0x1B
.NR32 = 0x1C
.NR33 = 0x1D
.NR34 = 0x1E
.NR41 = 0x20
.NR42 = 0x21
.NR43 = 0x22
.NR44 = 0x23
.NR50 = 0x24
.NR51 = 0x25
.NR52 = 0x26
.LCDC = 0x40
.STAT = 0x41
.SCY = 0x42
.SCX = 0x43
.LY = 0x44
.LYC = 0x45
.DMA = 0x46
.BGP = 0x47
.OBP0 = 0x48
.OBP1 = 0x49
.WY = 0x4A
.WX = 0x4B
.KEY1 = 0x4D
.VBK = 0x4F
.HDMA1 = 0x51
.HDMA2 = 0x52
.HDMA3 = 0x53
.HDMA4 = 0x54
.HDMA5 = 0x55
.RP = 0x56
.BCPS = 0x68
.BCPD = 0x69
.OCPS = 0x6A
.OCPD = 0x6B
.SVBK = 0x70
.PCM12 = 0x76
.PCM34 = 0x77
.IE = 0xFF

LCDCF_BGON = 0x01
LCDCF_OBJON = 0x02
LCDCF_OBJ16 = 0x04
LCDCF_BG9C00 = 0x08
LCDCF_BG8000 = 0x10
LCDCF_WINON = 0x20
LCDCF_WIN9C00 = 0x40
LCDCF_ON = 0x80
LCDCF_BGOFF = 0x00
LCDCF_OBJOFF = 0x00
LCDCF_OBJ8 = 0x00
LCDCF_BG9800 = 0x00
LCDCF_BG8800 = 0x00
LCDCF_WINOFF = 0x00
LCDCF_WIN9800 = 0x00
LCDCF_OFF = 0x00
STATF_BUSY = 0x02
OAMF_XFLIP = 0x20
OAMF_YFLIP = 0x40
P1F_GET_BTN = 0x10
P1F_GET_DPAD = 0x20
P1F_GET_NONE = 0x30
.VBL_IFLAG = 0x01
.LCD_IFLAG = 0x02
.TIM_IFLAG = 0x04
.SIO_IFLAG = 0x08
.JOY_IFLAG = 0x10
.RIGHT = 0x01
.LEFT = 0x02
.UP = 0x04
.DOWN = 0x08
.A = 0x10
.B = 0x20
.SELECT = 0x40
.START = 0x80
.SCREENWIDTH = 160
.SCREENHEIGHT = 144
.MINWNDPOSX = 7
.MINWNDPOSY = 0
.MAXWNDPOSX = 166
.MAXWNDPOSY = 143
.CGB_TYPE = 0x11
rROMB0 = 0x2000

; Waits until VRAM and the palettes are free. Clobbers A.
;
; They stay free for the 20 cycles of the next OAM scan. An interrupt may come in between: its
; dispatcher waits in the same way and takes 11 of those cycles to return, and this macro takes 4.
; So the access must be complete within 5 cycles of the macro's end.
        .macro  WAIT_STAT ?busy
busy:   ldh     a, (.STAT)
        and     #STATF_BUSY
        jr      nz, busy
        .endm
