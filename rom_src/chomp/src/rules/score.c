#include "rules/score.h"

#include "assets/tuning.h"
#include "rules/play.h"

uint32_t score;
uint8_t lives;

static bool extra_life_given;

void score_reset(void) {
    score = 0;
    lives = tuning_LIVES;
    extra_life_given = false;
}

void score_add(uint16_t points) {
    score += points;
    if (score < points)
        score = UINT32_MAX;
    if (!extra_life_given && score >= tuning_EXTRA_LIFE_POINTS) {
        extra_life_given = true;
        if (lives != UINT8_MAX)
            lives++;
        play_events |= EVENT_EXTRA_LIFE;
    }
}
