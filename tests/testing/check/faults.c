// Runs correctly until a test sets `fault`. The comments mark the lines that findings must name.
#include <gb/cgb.h>
#include <gb/gb.h>
#include <stdint.h>
#include <string.h>

enum {
    NONE,
    STORE,
    LOAD,
    COPY,
    FILL,
    OAM,
    PALETTE,
    LCD_OFF,
    ILLEGAL,
    NULL_CALL,
    SMASH,
    BANK_SWITCH,
    RECURSE,
    NO_INTERRUPTS,
    CROWD,
    CROWD_OFF_SCREEN,
    CROWD_TALL,
    CROWD_UNDER_PANEL,
    SLOW,
    WILD_READ,
    RARE_READ,
    UNSET_LOCAL,
    TRUSTED_SAVE,
    CHECKED_SAVE,
};

#define SAVE ((volatile uint8_t *)0xA000)

uint8_t fault;
uint8_t scene;
uint8_t result;
uint8_t heap[6000];
void (*callback)(void);

void switch_bank(void) BANKED;

static void wait_for_drawing(void) {
    while ((STAT_REG & 3) != 2 || LY_REG < 10) {
    }
    while ((STAT_REG & 3) != 3) {
    }
}

static void smash(void) {
    uint8_t small[2];
    memset(small, 0x11, fault);
} // SMASH

uint8_t recurse(uint8_t depth) {
    volatile uint8_t locals[40];
    locals[0] = depth;
    return depth ? recurse(depth - 1) + locals[0] : 0;
}

static uint8_t unset_local(void) {
    volatile uint8_t locals[100];
    return locals[0]; // UNSET_LOCAL
}

static void line_up(uint8_t count, uint8_t last_x, uint8_t last_y) {
    for (uint8_t i = 0; i < count; i++)
        shadow_OAM[i].y = 40, shadow_OAM[i].x = 8 + 8 * i;
    shadow_OAM[count].y = last_y, shadow_OAM[count].x = last_x; // CROWD
}

static void show_sprites_below_panel(void) {
    HIDE_SPRITES;
    while (LY_REG != 60) {
    }
    SHOW_SPRITES;
}

static void touch_video(void) {
    if (fault == STORE)
        wait_for_drawing(), *(volatile uint8_t *)0x9800 = 1; // STORE
    if (fault == LOAD)
        wait_for_drawing(), result = *(volatile uint8_t *)0x8000; // LOAD
    if (fault == COPY)
        wait_for_drawing(), memcpy((void *)0x9800, heap, 64); // COPY
    if (fault == FILL)
        wait_for_drawing(), memset((void *)0x8000, 0, 64); // FILL
    if (fault == OAM)
        wait_for_drawing(), *(volatile uint8_t *)0xFE00 = 0; // OAM
    if (fault == PALETTE)
        wait_for_drawing(), BCPD_REG = 0; // PALETTE
    if (fault == LCD_OFF)
        wait_for_drawing(), LCDC_REG &= ~LCDCF_ON; // LCD_OFF
}

static void crash(void) {
    if (fault == ILLEGAL)
        __asm__(".db 0xD3"); // ILLEGAL
    if (fault == NULL_CALL)
        callback(); // NULL_CALL
    if (fault == SMASH)
        smash();
    if (fault == BANK_SWITCH)
        switch_bank();
    if (fault == RECURSE)
        result = recurse(100);
    if (fault == NO_INTERRUPTS) {
        disable_interrupts();
        while (*(volatile uint8_t *)&fault) { // NO_INTERRUPTS
        }
    }
}

static void load_sprites(void) {
    if (fault == CROWD_TALL)
        SPRITES_8x16;
    line_up(10, fault == CROWD_OFF_SCREEN ? 0 : 100, fault == CROWD_TALL ? 52 : 47);
    if (fault == CROWD_UNDER_PANEL)
        show_sprites_below_panel();
}

static uint8_t save_is_whole(void) {
    uint8_t sum = 0x5A;
    // Slower for some contents than for others, as a CRC is.
    for (uint8_t i = 1; i < 200; i++)
        for (uint8_t bits = SAVE[i]; bits; bits >>= 1)
            sum++;
    return SAVE[0] == sum && SAVE[1] == 'G' && SAVE[2] == 'B';
}

static void read_memory(void) {
    ENABLE_RAM;
    if (fault == WILD_READ)
        result = *(volatile uint8_t *)0xD900;               // WILD_READ
    if (fault == RARE_READ && !*(volatile uint8_t *)0xFFC0) // RARE_READ
        BGP_REG = 0;
    if (fault == UNSET_LOCAL)
        SCX_REG = unset_local();
    if (fault == TRUSTED_SAVE && SAVE[7] == 0xFF) // TRUSTED_SAVE
        BGP_REG = 0xFF;
    if (fault == CHECKED_SAVE) {
        set_bkg_tile_xy(0, 0, save_is_whole() ? SAVE[3] : 0);
        BGP_REG = 0xFF;
    }
}

static void work_correctly(void) {
    static const palette_color_t colors[] = {RGB_WHITE, RGB_RED, RGB_BLUE, RGB_BLACK};
    memcpy(heap + 16, heap, 16);
    set_bkg_data(1, 1, heap);
    set_bkg_tiles(0, 0, 4, 2, heap);
    result = get_bkg_tile_xy(0, 0);
    if (_cpu == CGB_TYPE)
        set_sprite_palette(0, 1, colors);
}

void main(void) {
    SHOW_BKG;
    SHOW_SPRITES;
    for (;;) {
        vsync();
        work_correctly();
        if (fault == NONE)
            line_up(9, 100, 40);
        else if (fault <= LCD_OFF)
            touch_video();
        else if (fault <= NO_INTERRUPTS)
            crash();
        else if (fault <= CROWD_UNDER_PANEL)
            load_sprites();
        else if (fault == SLOW)
            delay(20);
        else
            read_memory();
        if (fault != CROWD_UNDER_PANEL)
            fault = NONE;
    }
}
