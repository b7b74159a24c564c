// Draws the lit cells of the maze on the background, which wraps at its edges.
//
// The picture for the end of a move is worked out over the move's first frames, as a list of the
// tiles that differ. When the light moves, half-way through, the whole list is written ahead of the
// LCD's beam, so every frame shows one whole picture.
#ifndef DRAW_FLOOR_H
#define DRAW_FLOOR_H

// Where the camera keeps the player's feet.
#define CAMERA_X 80
#define CAMERA_Y 72

// Clears the background and draws the floor from nothing. It takes frames, so fade out first.
void floor_redraw(void);

// Moves the camera and works on the next picture. Call it in each frame, after the rules.
void floor_prepare(void);

// Writes the next picture if its time has come. Call it straight after frame_next().
void floor_present(void);

#endif
