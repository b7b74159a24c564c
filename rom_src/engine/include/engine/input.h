// The buttons, as masks of GBDK's J_LEFT, J_A and so on. frame_next() updates them.
#ifndef ENGINE_INPUT_H
#define ENGINE_INPUT_H

#include <gb/gb.h>
#include <stdint.h>

#define INPUT_DPAD (J_LEFT | J_RIGHT | J_UP | J_DOWN)

extern uint8_t input_held;     // Down now.
extern uint8_t input_pressed;  // Down now and up in the frame before.
extern uint8_t input_released; // Up now and down in the frame before.

// Reads the buttons. Only a game that does not use frame_next() calls it, once a frame.
void input_poll(void);

// Reads the buttons again within a frame, as if input_poll() had been called this late. A game that
// does its other work first and then calls this reacts to presses made meanwhile a frame sooner.
void input_refresh(void);

#endif
