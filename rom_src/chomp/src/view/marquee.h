// The title's picture, and the chase along the corridor at its foot.
#ifndef MARQUEE_H
#define MARQUEE_H

// Draws the picture and starts the chase afresh. This takes a few frames.
void marquee_draw(void);

// Moves the chase on by a frame.
void marquee_animate(void);

#endif
