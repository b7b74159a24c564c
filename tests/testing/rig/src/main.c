#include "rig.h"

typedef struct {
    uint8_t speed;
    int16_t bonus;
} Level;

const uint16_t slowest = 300, fastest = 900;
const Level levels[] = {{3, -100}, {5, 2000}};
static const uint8_t solid_tile[16] = {255, 0,   255, 0,   255, 0,   255, 0,
                                       255, 255, 255, 255, 255, 255, 255, 255};

Ghost ghosts[GHOST_COUNT];
Point home = {-3, 4};
Point *nowhere;
const char *greeting = "hello";
char name[6] = "rig";
int32_t score = -70000;
float ratio = 0.5;
uint8_t order, keys, position, splits;
uint16_t ticks, load;
static uint8_t timer = 11;

static void split_screen(void) {
    SCX_REG = position;
    splits++;
}

static void reset_scroll(void) {
    SCX_REG = 0;
}

void update(void) {
    static uint8_t calls;
    calls++;
    keys = joypad();
    if (keys & J_RIGHT)
        position++;
    move_sprite(0, 8 + position, 16 + 40);
    if (load)
        burn(load);
    takes_36();
    obey();
    ticks++;
}

static void draw(void) {
    fill_bkg_rect(0, 0, 32, 32, 0);
    fill_win_rect(0, 0, 20, 2, 0);
    set_bkg_data(1, 1, solid_tile);
    set_sprite_data(1, 1, solid_tile);
    set_sprite_tile(0, 1);
    set_bkg_tile_xy(2, 1, 1);
    set_bkg_tile_xy(2, 12, 1);
    set_win_tile_xy(5, 0, 1);
    move_win(7, 128);
    LCDC_REG |= LCDCF_BGON | LCDCF_OBJON | LCDCF_WINON;
}

void main(void) {
    ghosts[1].target = &home;
    timer++;
    draw();
    CRITICAL {
        LYC_REG = 71;
        STAT_REG = STATF_LYC;
        add_LCD(split_screen);
        add_VBL(reset_scroll);
    }
    set_interrupts(VBL_IFLAG | LCD_IFLAG);
    for (;;) {
        vsync();
        update();
    }
}
