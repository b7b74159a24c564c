// The level and the stamina bar, on the window at the foot of the screen.
#ifndef DRAW_PANEL_H
#define DRAW_PANEL_H

#define PANEL_TOP 128

// Draws all of it and shows the window. Fade out first.
void panel_open(void);

// Redraws the bar if the stamina has changed.
void panel_update(void);

#endif
