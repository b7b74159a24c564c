// The sprites of the player and the ghosts.
#ifndef DRAW_ACTORS_H
#define DRAW_ACTORS_H

#include <engine/frame.h>

// The frames of player.png in each direction's row, and those of ghost.png and marks.png.
enum {
    POSE_STAND,
    POSE_STRIDE,
    POSE_OTHER_STRIDE,
    POSES
};
enum {
    GHOST_HOVER,
    GHOST_SWAY,
    GHOST_LUNGE
};
enum {
    MARK_SHADOW,
    MARK_PLAYER,
    MARK_HATCH
};

// The frame of a ghost at rest.
#define GHOST_RESTING_FRAME (frame_count & 16 ? GHOST_SWAY : GHOST_HOVER)

// Draws the player under the camera. The second does so only if the picture would change.
void actors_draw_player(void);
void actors_update_player(void);

// Draws the ghosts that are in the light and on screen.
void actors_draw_ghosts(void);

#endif
