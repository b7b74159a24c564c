// The sounds of play.
#ifndef SOUNDS_H
#define SOUNDS_H

// Starts the effects for `play_events`. Call it after every play_tick().
void sounds_play_events(void);

// Keeps the right loop going: retreating eyes, else fright, else the siren at its pitch.
void sounds_refresh(void);

// Silences everything.
void sounds_stop(void);

#endif
