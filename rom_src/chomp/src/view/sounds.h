// The sounds of play.
#ifndef SOUNDS_H
#define SOUNDS_H

#include <stdint.h>

// Events from `play_events` that have yet to be heard. A busy frame leaves them to the next.
extern uint8_t sounds_due;

// Starts an effect for `sounds_due`.
void sounds_start_effect(void);

// Keeps the right loop going: retreating eyes, else fright, else the siren at its pitch.
void sounds_refresh(void);

// Silences everything.
void sounds_stop(void);

#endif
