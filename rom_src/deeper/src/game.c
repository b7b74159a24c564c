#include "game.h"

#include <engine/save.h>

#include "assets/levels.h"

#define SAVE_VERSION 1

uint8_t scene;
uint8_t level = 1;
uint8_t start_level = 1;
Progress progress = {1, 0};

void progress_load(void) {
    save_load(&progress, sizeof progress);
    // The record may come from a build with more levels.
    if (progress.deepest_level > levels_COUNT)
        progress.deepest_level = levels_COUNT;
}

void progress_save(void) {
    if (level > progress.deepest_level)
        progress.deepest_level = level;
    save_store(&progress, sizeof progress, SAVE_VERSION);
}
