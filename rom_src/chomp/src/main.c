// Chomp. rules/ decides what happens and touches no hardware, view/ shows and sounds the result,
// and screens/ takes the player from one scene to the next.
#include <engine/audio.h>
#include <engine/frame.h>

#include "records.h"
#include "screens/screens.h"
#include "view/colors.h"

uint8_t scene;
uint8_t start_level = 1;

void main(void) {
    frame_init();
    audio_init();
    colors_init();
    records_load();
    frame_next();
    for (;;) {
        if (title_run() || demo_run())
            game_run();
    }
}
