// The maze on the background, with its fruit and the words laid over it.
#ifndef SCENERY_H
#define SCENERY_H

#include <stdint.h>

#define SCENERY_TOP_ROW 1
#define SCENERY_TOP_PX (SCENERY_TOP_ROW * 8)

// Draws the level's maze with all its dots. This takes a few frames.
void scenery_draw(void);

// Shows what `play_events` says was eaten. Call it after a play_tick() that had any.
void scenery_show_events(void);

// Catches up with the fruit, blinks the pellets and takes old points away. Call it about every
// fourth frame of play.
void scenery_refresh(void);

// Shows the pellets and the fruit as they are, for a scene in which nothing is refreshed.
void scenery_settle(void);

// Lays up to 11 characters across the fruit's row, in the colour of an icon.
void banner_show(const char *text, uint8_t icon);
void banner_show_level(void);
void banner_hide(void);

#endif
