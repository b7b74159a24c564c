#include <engine/audio.h>
#include <engine/frame.h>
#include <engine/screen.h>
#include <engine/sprite.h>
#include <engine/text.h>

#include "assets/finale_music.h"
#include "draw/actors.h"
#include "game.h"
#include "scenes/finale.h"
#include "screens/page.h"
#include "screens/screens.h"

#define VERSE_ROW 14
#define VERSE_FRAMES 250
#define VERSES (sizeof verses / sizeof *verses)

// From this verse on, a ghost rises in the shadow of the body.
#define RISING_VERSE 3
#define BODY_X 132
#define BODY_Y 80
#define RISEN_Y 52
#define FRAMES_A_PIXEL_RISEN 8

static const char *const verses[][2] = {
    {"THE LADDER BREAKS.", "THERE IS NO HATCH."},
    {"SOMEONE WAITS HERE", "WEARING YOUR COAT."},
    {"YOU FELL LONG AGO.", "YOU NEVER GOT OUT."},
    {"NOW SLEEP. WAIT.", "A LIGHT WILL COME."},
    {"THE END", ""},
};

static Sprite spirit = finale_ghost_art_SPRITE(0);

static void draw_verse(uint8_t verse) {
    for (uint8_t line = 0; line != 2; ++line) {
        uint8_t row = VERSE_ROW + (uint8_t)(line << 1);
        text_erase(BKG_AT(0, row), DEVICE_SCREEN_WIDTH);
        page_centre(row, verses[verse][line]);
    }
}

static void raise_spirit(void) {
    if (spirit.y != RISEN_Y && frame_count % FRAMES_A_PIXEL_RISEN == 0)
        --spirit.y;
    sprite_draw(&spirit, ghost_art_metasprites[GHOST_RESTING_FRAME]);
}

uint8_t finale_run(void) {
    uint8_t verse = 0;
    uint8_t frames = 0;
    page_open(&finale_scene);
    SCREEN_DRAW(BKG_AT(0, 0), finale_art);
    draw_verse(verse);
    SONG_PLAY(finale_music);
    spirit.x = BODY_X;
    spirit.y = BODY_Y;
    while (!(page_frame() & J_START)) {
        if (verse >= RISING_VERSE)
            raise_spirit();
        if (verse == VERSES - 1) {
            page_blink(VERSE_ROW + 2, "PRESS START");
        } else if (++frames == VERSE_FRAMES) {
            frames = 0;
            draw_verse(++verse);
        }
    }
    return SCENE_TITLE;
}
