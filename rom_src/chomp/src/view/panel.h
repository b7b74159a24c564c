// The status row (score, high score) and the spare column (the level's fruit, lives).
#ifndef PANEL_H
#define PANEL_H

#define SCORE_FORMAT ((uint8_t)(7 + TEXT_ZEROS)) // For text_number().

void panel_draw(void);

// Each redraws its part if that has changed.
void panel_refresh_score(void);
void panel_refresh_high_score(void);
void panel_refresh_lives(void);

#endif
