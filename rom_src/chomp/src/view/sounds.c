#include "view/sounds.h"

#include <engine/audio.h>

#include "assets/bite.h"
#include "assets/bonus.h"
#include "assets/chew.h"
#include "assets/gulp.h"
#include "assets/pellet.h"
#include "assets/retreat_tune.h"
#include "assets/scared_tune.h"
#include "assets/siren_tune.h"
#include "assets/snack.h"
#include "rules/ghost.h"
#include "rules/mode.h"
#include "rules/play.h"

#define SIREN_STEPS 4 // Over a whole maze.
#define SIREN_STEP_SEMITONES 3

static const uint8_t *loop;

uint8_t sounds_due;

void sounds_start_effect(void) {
    uint8_t events = sounds_due;
    sounds_due = 0;
    if (events & EVENT_EXTRA_LIFE) {
        sounds_due = events & ~EVENT_EXTRA_LIFE;
        EFFECT_PLAY(bonus);
    } else if (events & EVENT_GHOST_EATEN) {
        EFFECT_PLAY(gulp);
    } else if (events & EVENT_FRUIT) {
        EFFECT_PLAY(snack);
    } else if (events & EVENT_PELLET) {
        EFFECT_PLAY(pellet);
    } else if (events & EVENT_DOT) {
        effect_play(dots_left & 1 ? bite_effect : chew_effect, 0);
    }
}

#define OR_IS_EYES(name) || ghosts[name].state == GHOST_EYES

static const uint8_t *wanted_loop(void) {
    if (false FOR_EACH_GHOST(OR_IS_EYES))
        return retreat_tune_song;
    return fright_frames ? scared_tune_song : siren_tune_song;
}

// A step higher each time that the dots left are halved.
static int8_t siren_rise(void) {
    int8_t semitones = 0;
    uint8_t threshold = maze_plan->dots;
    for (uint8_t step = SIREN_STEPS; step && dots_left <= (threshold >>= 1); step--)
        semitones += SIREN_STEP_SEMITONES;
    return semitones;
}

void sounds_refresh(void) {
    const uint8_t *wanted = wanted_loop();
    song_transpose = wanted == siren_tune_song ? siren_rise() : 0;
    if (wanted != loop) {
        loop = wanted;
        song_play(loop, 0);
    }
}

void sounds_stop(void) {
    loop = 0;
    sounds_due = 0;
    song_transpose = 0;
    song_stop();
    effect_stop_all();
}
