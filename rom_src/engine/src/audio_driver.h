// The state that audio.c shares with the player in audio_voice.s, which describes the byte code.
#ifndef ENGINE_AUDIO_DRIVER_H
#define ENGINE_AUDIO_DRIVER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PULSE1,
    PULSE2,
    WAVE,
    NOISE,
    CHANNELS
};

#define SILENT 0xFF

// One stream of code being played. audio_voice.s repeats the offsets.
typedef struct Voice {
    uint8_t wait; // Frames to its next event; 0 when it has ended.
    uint8_t bank;
    const uint8_t *next;
    uint8_t length;
    uint8_t note; // Or SILENT.
    int8_t semitones;
    uint8_t transpose_mask; // 0xFF where song_transpose applies, else 0.
    uint8_t registers;      // The low byte of the address of the channel's NRx0.
    const uint8_t *instrument;
    const uint8_t *instruments;
    uint8_t times;
    const uint8_t *call; // The offset operand of the call being played.
} Voice;

// A voice is heard unless the byte after it is set: the effect's `wait` mutes the song, and `zero`
// never mutes the effect.
typedef struct Channel {
    Voice song;
    Voice effect;
    uint8_t zero;
    uint8_t priority;
} Channel;

extern Channel audio_channels[CHANNELS];
extern bool audio_paused;

// Advances all voices by a frame.
void audio_tick(void);

// Gives a channel without an effect what the song has for it now: a sustained note, or silence.
void audio_settle(Channel *channel);

#endif
