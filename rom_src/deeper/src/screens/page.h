// What the screens of pictures and text have in common.
#ifndef SCREENS_PAGE_H
#define SCREENS_PAGE_H

#include <engine/scene.h>
#include <stdint.h>

// Call it once, after frame_init().
void page_init(void);

// Fades out, loads the scene and leaves the screen empty, for the caller to draw on.
void page_open(const Scene *layout);

// Waits a frame, and fades in a little if there is fading left to do. Returns the buttons pressed
// since the last call or since page_open() began, so that no press is lost while a page loads.
uint8_t page_frame(void);

// Blinks `prompt` in the middle of `row`. Call it in each frame.
void page_blink(uint8_t row, const char *prompt);

// Prints ASCII text in the middle of a row of the background.
void page_centre(uint8_t row, const char *text);

#endif
