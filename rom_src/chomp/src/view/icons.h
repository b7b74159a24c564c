// The cells of icons.png: the fruit for the maze, the same for the panel, a life, the bare panel.
// Those for the panel do not use colour 0, so that they hide an actor in the tunnel.
#ifndef ICONS_H
#define ICONS_H

#include <stdint.h>

#define FRUIT_KINDS 8
#define ICON_FRUIT(kind) (kind)
#define ICON_PANEL_FRUIT(kind) (FRUIT_KINDS + (kind))
#define ICON_LIFE (2 * FRUIT_KINDS)
#define ICON_PANEL (ICON_LIFE + 1)

void icon_put(uint8_t *at, uint8_t icon);

// Text borrows its colours from the icons.
#define ICON_YELLOW ICON_LIFE
#define ICON_RED ICON_FRUIT(0)
uint8_t icon_palette(uint8_t icon);

// Queues a tile and, on Color, its palette.
void tile_put(uint8_t *at, uint8_t tile, uint8_t palette);

#endif
