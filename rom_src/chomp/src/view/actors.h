// Draws the player and the ghosts in the maze.
#ifndef ACTORS_H
#define ACTORS_H

#include <stdint.h>

void actors_draw_player(void);
void actors_draw_ghosts(void);

// After a play_tick(), and at half the cost: moves all four ghosts, but gives only one its next
// picture, unless `play_events` changes how they look. They must have been drawn before.
void actors_follow_ghosts(void);

// Draws a frame of the death animation in place of the player.
void actors_draw_death(uint8_t frame);

void actors_hide_ghosts(void);

#endif
