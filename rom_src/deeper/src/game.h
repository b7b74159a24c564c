// Where the player is in the game, and what survives power-off.
#ifndef GAME_H
#define GAME_H

#include <stdint.h>

// The values of `scene`. Emulators and bots follow the game by 0-7, so those never change.
enum {
    SCENE_TITLE,
    SCENE_LOADING,
    SCENE_PLAYING,
    SCENE_CAUGHT,
    SCENE_DESCENT,
    SCENE_DEATH,
    SCENE_PAUSED,
    SCENE_FINALE,
    SCENE_HELP,
};

extern uint8_t scene;
extern uint8_t level;       // From 1.
extern uint8_t start_level; // The level that START on the title begins.

// The save record. New fields go at the end, where older records leave them at their defaults.
typedef struct {
    uint8_t deepest_level;
    uint16_t last_seed; // So that the first maze after power-on is not always one of the same few.
} Progress;

extern Progress progress;

void progress_load(void);

// Records that the player has reached `level`.
void progress_save(void);

#endif
