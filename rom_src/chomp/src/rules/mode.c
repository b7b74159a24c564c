#include "rules/mode.h"

#include "assets/tuning.h"
#include "assets/waves.h"
#include "rules/ghost.h"
#include "rules/play.h"

bool chasing;
uint16_t wave_frames;
uint16_t fright_frames;

static const waves_row_t *wave;

void mode_reset(void) {
    wave = waves;
    for (const waves_row_t *row = waves; row != waves + waves_COUNT; row++) {
        if (row->from_level <= level && row->from_level != wave->from_level)
            wave = row;
    }
    chasing = false;
    wave_frames = wave->scatter_time;
    fright_frames = 0;
}

static void next_wave(void) {
    if (!chasing) {
        wave_frames = wave->chase_time;
    } else {
        // After a level's last row the chase goes on.
        if (wave == waves + (waves_COUNT - 1) || wave[1].from_level != wave->from_level)
            return;
        wave_frames = (++wave)->scatter_time;
    }
    chasing = !chasing;
    ghosts_reverse();
}

void mode_tick(void) {
    if (fright_frames) {
        if (--fright_frames == 0) {
            ghosts_frighten(false);
            play_events |= EVENT_TIME_UP;
        }
    } else if (wave_frames && --wave_frames == 0) {
        next_wave();
    }
}

void mode_frighten(void) {
    fright_frames = level_rules.fright_time;
    ghosts_frighten(true);
    ghosts_reverse();
}

bool mode_fright_is_ending(void) {
    return fright_frames <= tuning_FLASH_TIME && fright_frames <= level_rules.fright_time / 2;
}
