#include "records.h"

#include <engine/save.h>

#define RECORD_VERSION 1

uint32_t high_score;
uint8_t best_level;

// Players keep these: only ever append to it.
static struct {
    uint32_t high_score;
    uint8_t best_level;
} saved = {0, 1};

void records_load(void) {
    save_load(&saved, sizeof saved);
    high_score = saved.high_score;
    best_level = saved.best_level ? saved.best_level : 1;
}

void records_save(void) {
    if (high_score == saved.high_score && best_level == saved.best_level)
        return;
    saved.high_score = high_score;
    saved.best_level = best_level;
    save_store(&saved, sizeof saved, RECORD_VERSION);
}
