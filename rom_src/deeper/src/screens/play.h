#ifndef SCREENS_PLAY_H
#define SCREENS_PLAY_H

// Loads and draws the level as it stands, and fades in. Fade out first.
void play_open(void);

#endif
