// What a game and the demo share.
#ifndef STAGE_H
#define STAGE_H

#include <stdint.h>

#define DEATH_STILL_FRAMES 40
#define DEATH_FRAMES 160

// Sets up and draws `level`, while faded out.
void stage_open_level(void);

// Call it once a frame to fade in while buttons work and things move.
void stage_fade_in(void);

// Draws the actors and ends the frame.
void stage_next_frame(void);

// Shows the outcome of a play_tick() and ends the frame. If the frame was light, it first does one
// of the chores that can wait: the panel, the fruit, the siren or the save.
void stage_show_tick(void);

// Brings the panel and the maze up to date at once, when play stops.
void stage_settle(void);

// Draws the player's death as it looks `frame` frames in.
void stage_draw_death(uint8_t frame);

#endif
