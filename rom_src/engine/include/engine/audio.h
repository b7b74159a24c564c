// Plays [songs] and [effects] assets on the four channels. An effect borrows its channel from the
// song, which keeps time in silence and gets the channel back when the effect ends.
// Sound advances once a frame, also through frames in which the game does not reach frame_next().
#ifndef ENGINE_AUDIO_H
#define ENGINE_AUDIO_H

#include <gbdk/platform.h>
#include <stdbool.h>
#include <stdint.h>

// Semitones added to the song's notes from the next one on, noise aside. song_play() leaves it.
// A siren is a short looping song: raise this as the danger grows.
extern int8_t song_transpose;

// Powers the sound hardware. Call it once, before any other function here.
void audio_init(void);

// Starts a song in place of the current one, and ends a pause. `bank` is BANK(name), or 0 for an
// asset that is not banked.
void song_play(const uint8_t *song, uint8_t bank);
#define SONG_PLAY(name) song_play(name##_song, BANK(name))

void song_stop(void);

// Silences the song and holds its place, or lets it go on. Effects still play during a pause.
void song_pause(bool paused);

// True until a song without `loop` ends. NAME_FRAMES is the length of a song or effect.
bool song_playing(void);

// Starts an effect, unless one of a higher priority is playing on its channel.
void effect_play(const uint8_t *effect, uint8_t bank);
#define EFFECT_PLAY(name) effect_play(name##_effect, BANK(name))

// Ends all effects, looping ones too.
void effect_stop_all(void);

#endif
