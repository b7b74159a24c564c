/* Pictures made of several hardware sprites. */
#ifndef RUNTIME_GB_METASPRITES_H
#define RUNTIME_GB_METASPRITES_H

#include <gb/hardware.h>

/* One sprite, placed relative to the one before. A metasprite ends with METASPR_TERM. */
typedef struct metasprite_t {
    int8_t dy, dx;
    uint8_t dtile, props;
} metasprite_t;

#define metasprite_end -128
#define METASPR_ITEM(dy, dx, dtile, props) {(dy), (dx), (dtile), (props)}
#define METASPR_TERM {metasprite_end}

/* The high byte of the shadow OAM that this header's calls write to. */
extern uint8_t __render_shadow_OAM;

/* Hides sprites from `from` up to, but not including, `to`. */
void hide_sprites_range(uint8_t from, uint8_t to);
void hide_metasprite(const metasprite_t *metasprite, uint8_t first_sprite);

/* Arguments that do not fit in registers travel in HRAM, which is quicker than the stack. So an
 * interrupt handler must not draw a metasprite while the main program may be drawing one. */
__REG _metasprite_tile, _metasprite_prop, _metasprite_first;
uint8_t _draw_metasprite_plain(uint16_t yx, const metasprite_t *metasprite);
uint8_t _draw_metasprite(uint16_t yx, const metasprite_t *metasprite);
uint8_t _draw_metasprite_flipx(uint16_t yx, const metasprite_t *metasprite);
uint8_t _draw_metasprite_flipy(uint16_t yx, const metasprite_t *metasprite);
uint8_t _draw_metasprite_flipxy(uint16_t yx, const metasprite_t *metasprite);

/* Each call draws from first_sprite on, stops at the last of the 40, and returns the number used.
 * base_tile and base_prop are added to every sprite's own. The flips mirror about (x, y). */
inline uint8_t move_metasprite(const metasprite_t *metasprite, uint8_t base_tile,
                               uint8_t first_sprite, uint8_t x, uint8_t y) {
    _metasprite_tile = base_tile;
    _metasprite_first = first_sprite;
    return _draw_metasprite_plain(y << 8 | x, metasprite);
}

#define RUNTIME_DEFINE_MOVE(name, draw)                                                            \
    inline uint8_t name(const metasprite_t *metasprite, uint8_t base_tile, uint8_t base_prop,      \
                        uint8_t first_sprite, uint8_t x, uint8_t y) {                              \
        _metasprite_tile = base_tile;                                                              \
        _metasprite_prop = base_prop;                                                              \
        _metasprite_first = first_sprite;                                                          \
        return draw(y << 8 | x, metasprite);                                                       \
    }

RUNTIME_DEFINE_MOVE(move_metasprite_ex, _draw_metasprite)
RUNTIME_DEFINE_MOVE(move_metasprite_flipx, _draw_metasprite_flipx)
RUNTIME_DEFINE_MOVE(move_metasprite_flipy, _draw_metasprite_flipy)
RUNTIME_DEFINE_MOVE(move_metasprite_flipxy, _draw_metasprite_flipxy)

/* The older names give the axis of the mirror, so vflip swaps left and right. */
#define move_metasprite_vflip(metasprite, tile, first, x, y)                                       \
    move_metasprite_flipx(metasprite, tile, 0, first, x, y)
#define move_metasprite_hflip(metasprite, tile, first, x, y)                                       \
    move_metasprite_flipy(metasprite, tile, 0, first, x, y)
#define move_metasprite_hvflip(metasprite, tile, first, x, y)                                      \
    move_metasprite_flipxy(metasprite, tile, 0, first, x, y)

#endif
