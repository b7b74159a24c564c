#include <engine/audio.h>
#include <engine/text.h>

#include "draw/chart.h"
#include "draw/panel.h"
#include "game.h"
#include "rules/level.h"
#include "scenes/pause.h"
#include "screens/dusk.h"
#include "screens/page.h"
#include "screens/play.h"
#include "screens/screens.h"

#define SEED_DIGITS 5

uint8_t pause_run(void) {
    song_pause(true);
    page_open(&pause_scene);
    page_centre(1, "PAUSED");
    text_print(BKG_AT(5, 14), "SEED");
    text_number(BKG_AT(10, 14), (uint8_t)(SEED_DIGITS + TEXT_ZEROS), level_seed);
    chart_draw();
    panel_open();
    do
        chart_update();
    while (!(page_frame() & J_START));
    dusk_finish();
    play_open();
    song_pause(false);
    return SCENE_PLAYING;
}
