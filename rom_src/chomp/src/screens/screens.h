// Each *_run() shows its screens until the player or the clock ends them, and returns faded out.
#ifndef SCREENS_H
#define SCREENS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SCENE_TITLE,
    SCENE_READY,
    SCENE_PLAYING,
    SCENE_DYING,
    SCENE_CLEARED,
    SCENE_GAME_OVER,
    SCENE_PAUSED,
    SCENE_DEMO = 8
};

extern uint8_t scene;
extern uint8_t start_level;

// Both return true when START was pressed.
bool title_run(void);
bool demo_run(void);

// Plays games from `start_level` for as long as START answers GAME OVER.
void game_run(void);

#endif
