/* Part of gb/gb.h: the background's and the window's maps.
 *
 * Positions and sizes are in tiles, and sizes are at least 1. A rectangle wraps round the edges
 * of the 32x32 map. LCDC says which of the two maps each layer uses. */

/* tiles holds w * h bytes, row by row. */
void set_bkg_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *tiles) OLDCALL;
void set_win_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *tiles) OLDCALL;
void get_bkg_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t *tiles) OLDCALL;
void get_win_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t *tiles) OLDCALL;
/* map is _SCRN0 or _SCRN1. */
void set_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t *map, const uint8_t *tiles)
    OLDCALL;
void get_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t *map, uint8_t *tiles) OLDCALL;

/* Copies a rectangle of a larger map, map_w tiles wide, to the same position modulo 32. */
void set_bkg_submap(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *map, uint8_t map_w)
    OLDCALL;
void set_win_submap(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *map, uint8_t map_w)
    OLDCALL;

void fill_bkg_rect(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t tile) OLDCALL;
void fill_win_rect(uint8_t x, uint8_t y, uint8_t w, uint8_t h, uint8_t tile) OLDCALL;
/* Fill the whole map. */
void init_bkg(uint8_t tile);
void init_win(uint8_t tile);

/* Return the cell's address. */
uint8_t *set_bkg_tile_xy(uint8_t x, uint8_t y, uint8_t tile);
uint8_t *set_win_tile_xy(uint8_t x, uint8_t y, uint8_t tile);
uint8_t *get_bkg_xy_addr(uint8_t x, uint8_t y);
uint8_t *get_win_xy_addr(uint8_t x, uint8_t y);

uint8_t get_bkg_tile_xy(uint8_t x, uint8_t y);
uint8_t get_win_tile_xy(uint8_t x, uint8_t y);

#define set_tile_map set_bkg_tiles
#define set_tile_submap set_bkg_submap
#define set_tile_xy set_bkg_tile_xy
#define set_attribute_xy set_bkg_attribute_xy
#define fill_rect fill_bkg_rect

/* Added to every tile that the _tiles and the _submap calls write. */
extern uint8_t _map_tile_offset, _submap_tile_offset;

inline void set_bkg_based_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *tiles,
                                uint8_t base) {
    _map_tile_offset = base;
    set_bkg_tiles(x, y, w, h, tiles);
    _map_tile_offset = 0;
}

inline void set_win_based_tiles(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *tiles,
                                uint8_t base) {
    _map_tile_offset = base;
    set_win_tiles(x, y, w, h, tiles);
    _map_tile_offset = 0;
}

inline void set_bkg_based_submap(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *map,
                                 uint8_t map_w, uint8_t base) {
    _submap_tile_offset = base;
    set_bkg_submap(x, y, w, h, map, map_w);
    _submap_tile_offset = 0;
}

inline void set_win_based_submap(uint8_t x, uint8_t y, uint8_t w, uint8_t h, const uint8_t *map,
                                 uint8_t map_w, uint8_t base) {
    _submap_tile_offset = base;
    set_win_submap(x, y, w, h, map, map_w);
    _submap_tile_offset = 0;
}

/* The attribute calls are for Color only: on other models they overwrite the tiles. */
inline void set_bkg_attributes(uint8_t x, uint8_t y, uint8_t w, uint8_t h,
                               const uint8_t *attributes) {
    VBK_REG = VBK_ATTRIBUTES;
    set_bkg_tiles(x, y, w, h, attributes);
    VBK_REG = VBK_TILES;
}

inline void set_bkg_submap_attributes(uint8_t x, uint8_t y, uint8_t w, uint8_t h,
                                      const uint8_t *map, uint8_t map_w) {
    VBK_REG = VBK_ATTRIBUTES;
    set_bkg_submap(x, y, w, h, map, map_w);
    VBK_REG = VBK_TILES;
}

inline uint8_t *set_bkg_attribute_xy(uint8_t x, uint8_t y, uint8_t attribute) {
    VBK_REG = VBK_ATTRIBUTES;
    uint8_t *cell = set_bkg_tile_xy(x, y, attribute);
    VBK_REG = VBK_TILES;
    return cell;
}
