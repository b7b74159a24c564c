// The pause screen's map: the cells seen so far, turned as they are in play.
#ifndef DRAW_CHART_H
#define DRAW_CHART_H

// Draws it on a black background, with a mark on the hatch if that has been seen. It overwrites the
// floor's tiles and takes frames.
void chart_draw(void);

// Blinks the player's mark. Call it in each frame.
void chart_update(void);

#endif
