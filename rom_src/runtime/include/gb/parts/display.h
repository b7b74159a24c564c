/* Part of gb/gb.h: the LCD, its layers and their positions. */

#define SCREENWIDTH DEVICE_SCREEN_PX_WIDTH
#define SCREENHEIGHT DEVICE_SCREEN_PX_HEIGHT
#define MINWNDPOSX 7
#define MINWNDPOSY 0
#define MAXWNDPOSX 166
#define MAXWNDPOSY 143

#define DMG_WHITE 0
#define DMG_LITE_GRAY 1
#define DMG_DARK_GRAY 2
#define DMG_BLACK 3
/* A value for BGP_REG, OBP0_REG or OBP1_REG from the shades of colours 0 to 3. */
#define DMG_PALETTE(c0, c1, c2, c3) COMPAT_PALETTE((c0) & 3, (c1) & 3, (c2) & 3, (c3) & 3)
#define COMPAT_PALETTE(c0, c1, c2, c3) ((uint8_t)((c0) | (c1) << 2 | (c2) << 4 | (c3) << 6))

/* Sleeps until the next VBlank's handlers have run. Returns at once if the LCD is off. */
void vsync(void) PRESERVES_REGS(b, c, d, e, h, l);
void wait_vbl_done(void) PRESERVES_REGS(b, c, d, e, h, l);
/* Set by every VBlank interrupt and cleared by vsync. */
__REG _vbl_done;
#define VBL_DONE _vbl_done

/* Waits for VBlank, the only time at which this does the hardware no harm. */
void display_off(void) PRESERVES_REGS(b, c, d, e, h, l);

#define DISPLAY_ON LCDC_REG |= LCDCF_ON
/* GBDK's has the semicolon, and programs rely on it. */
#define DISPLAY_OFF display_off();
#define SHOW_BKG LCDC_REG |= LCDCF_BGON
#define HIDE_BKG LCDC_REG &= ~LCDCF_BGON
#define SHOW_WIN LCDC_REG |= LCDCF_WINON
#define HIDE_WIN LCDC_REG &= ~LCDCF_WINON
#define SHOW_SPRITES LCDC_REG |= LCDCF_OBJON
#define HIDE_SPRITES LCDC_REG &= ~LCDCF_OBJON
#define SPRITES_8x16 LCDC_REG |= LCDCF_OBJ16
#define SPRITES_8x8 LCDC_REG &= ~LCDCF_OBJ16
/* These matter only on other consoles. */
#define SHOW_LEFT_COLUMN
#define HIDE_LEFT_COLUMN
#define SET_BORDER_COLOR(color)

inline void move_bkg(uint8_t x, uint8_t y) {
    SCX_REG = x;
    SCY_REG = y;
}

inline void scroll_bkg(int8_t dx, int8_t dy) {
    SCX_REG += dx;
    SCY_REG += dy;
}

/* The screen's top left corner is (7, 0). */
inline void move_win(uint8_t x, uint8_t y) {
    WX_REG = x;
    WY_REG = y;
}

inline void scroll_win(int8_t dx, int8_t dy) {
    WX_REG += dx;
    WY_REG += dy;
}

#define M_DRAWING 0x01U
#define M_TEXT_OUT 0x02U
#define M_TEXT_INOUT 0x03U
/* With a text mode: go back to the top instead of scrolling. */
#define M_NO_SCROLL 0x04U
/* With a text mode: draw '\n' like any other character. */
#define M_NO_INTERP 0x08U

/* Sets the console's flags. M_TEXT_OUT also clears the screen. Other modes need full GBDK. */
void mode(uint8_t flags);
uint8_t get_mode(void);
