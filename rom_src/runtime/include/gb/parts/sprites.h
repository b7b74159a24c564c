/* Part of gb/gb.h: hardware sprites. The calls change shadow_OAM, which each VBlank copies to OAM.
 * The screen's top left corner is (8, 16). */

#define MAX_HARDWARE_SPRITES 40
#define HARDWARE_SPRITE_CAN_FLIP_X 1
#define HARDWARE_SPRITE_CAN_FLIP_Y 1

#define S_PAL(palette) (palette)
#define S_BANK 0x08U
#define S_PALETTE 0x10U
#define S_FLIPX 0x20U
#define S_FLIPY 0x40U
#define S_PRIORITY 0x80U

typedef struct OAM_item_t {
    uint8_t y, x, tile, prop;
} OAM_item_t;

extern volatile OAM_item_t shadow_OAM[];

/* The high byte of the address that VBlank copies from, or 0 for no copy. */
__REG _shadow_OAM_base;
/* The address must be a multiple of 256. */
#define SET_SHADOW_OAM_ADDRESS(address) (_shadow_OAM_base = (uint8_t)((uint16_t)(address) >> 8))
#define ENABLE_OAM_DMA SET_SHADOW_OAM_ADDRESS(shadow_OAM)
#define DISABLE_OAM_DMA (_shadow_OAM_base = 0)
#define ENABLE_VBL_TRANSFER ENABLE_OAM_DMA
#define DISABLE_VBL_TRANSFER DISABLE_OAM_DMA

/* Copies shadow_OAM now. Outside VBlank, sprites vanish from two scanlines. */
void refresh_OAM(void) PRESERVES_REGS(b, c, d, e, h, l);

inline void set_sprite_tile(uint8_t sprite, uint8_t tile) {
    shadow_OAM[sprite].tile = tile;
}

inline uint8_t get_sprite_tile(uint8_t sprite) {
    return shadow_OAM[sprite].tile;
}

inline void set_sprite_prop(uint8_t sprite, uint8_t prop) {
    shadow_OAM[sprite].prop = prop;
}

inline uint8_t get_sprite_prop(uint8_t sprite) {
    return shadow_OAM[sprite].prop;
}

inline void move_sprite(uint8_t sprite, uint8_t x, uint8_t y) {
    uint8_t *position = (uint8_t *)&shadow_OAM[sprite];
    *position++ = y;
    *position = x;
}

inline void scroll_sprite(uint8_t sprite, int8_t dx, int8_t dy) {
    uint8_t *position = (uint8_t *)&shadow_OAM[sprite];
    position[0] += dy;
    position[1] += dx;
}

inline void hide_sprite(uint8_t sprite) {
    shadow_OAM[sprite].y = 0;
}
