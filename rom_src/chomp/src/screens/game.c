#include <engine/input.h>
#include <engine/random.h>
#include <engine/scene.h>

#include "records.h"
#include "rules/play.h"
#include "rules/player.h"
#include "rules/score.h"
#include "scenes/play.h"
#include "screens/interludes.h"
#include "screens/screens.h"
#include "screens/stage.h"
#include "view/sounds.h"

// Returns when the player is caught or the maze is clear.
static void play_life(void) {
    scene = SCENE_PLAYING;
    do {
        if (input_pressed & J_START)
            interlude_pause();
        player_steer(input_pressed & INPUT_DPAD, input_held & INPUT_DPAD);
        play_tick();
        if (play_events) {
            if (score > high_score)
                high_score = score;
            sounds_due |= play_events;
        }
        stage_show_tick();
    } while (!(play_events & (EVENT_CAUGHT | EVENT_CLEARED)));
}

// True if the player clears it.
static bool play_level(bool first) {
    scene = SCENE_READY;
    if (level > best_level)
        best_level = level;
    stage_open_level();
    records_save();
    interlude_level(first);
    for (;;) {
        interlude_ready();
        play_life();
        if (play_events & EVENT_CLEARED)
            return true;
        interlude_death();
        if (!lives)
            return false;
        play_reset(true);
    }
}

static void play_game(void) {
    random_seed(sys_time);
    score_reset();
    level = start_level ? start_level : 1;
    for (bool first = true; play_level(first); first = false) {
        interlude_cleared();
        if (level != UINT8_MAX)
            level++;
    }
}

void game_run(void) {
    scene = SCENE_READY;
    sounds_stop();
    scene_load(&play_scene);
    do
        play_game();
    while (interlude_game_over());
}
