// The status row (score, high score) and the spare column (the level's fruit, lives).
#ifndef PANEL_H
#define PANEL_H

#define SCORE_DIGITS 7
#define SCORE_FORMAT ((uint8_t)(SCORE_DIGITS + TEXT_ZEROS)) // For text_number().

void panel_draw(void);

// Each redraws its part if that has changed. A score that is the high score shows as both.
void panel_refresh_score(void);
void panel_refresh_lives(void);

#endif
