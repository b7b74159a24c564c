// The sound driver's state, and the byte code that gbforge.assets.audio.encode writes for it.
//
// A song starts with four offsets (16 bits; 0 for none) to its channels' code. An effect starts
// with its channel, its priority and one offset. The instruments follow.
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

#define NOTES 84
#define NOISE_NOTES 60

enum {
    OP_NOTE = 0,     // + note
    OP_SLUR = NOTES, // + note, without restarting the envelope
    OP_REST = 2 * NOTES,
    OP_HOLD, // This and all above last for the current length.
    OP_CALL, // times, semitones, offset from the operand's own address
    OP_RETURN,
    OP_JUMP, // offset from the operand's own address
    OP_END,
    OP_LONG_LENGTH,                 // frames
    OP_INSTRUMENT,                  // + number
    OP_LENGTH = OP_INSTRUMENT + 35, // + frames - 1
};

typedef struct Instrument {
    uint8_t extra;    // NR10; on the wave channel, the distance to its shape in Instruments.
    uint8_t length;   // NRx1
    uint8_t envelope; // NRx2
    uint8_t flags;
} Instrument;

#define FLAG_METAL 0x08     // As in NR43.
#define FLAG_CUT 0x40       // As in NRx4.
#define FLAG_SUSTAINED 0x01 // Its notes neither fade nor stop by themselves.

#define SILENT 0xFF

// One stream of code being played.
typedef struct Voice {
    uint8_t wait; // Frames to its next event; 0 when it has ended.
    uint8_t bank;
    const uint8_t *next;
    uint8_t length;
    uint8_t note; // Or SILENT.
    int8_t semitones;
    const Instrument *instrument;
    const Instrument *instruments;
    const uint8_t *call; // The offset of the call being played.
    uint8_t times;
    uint8_t priority;
    uint8_t channel;
} Voice;

#define SONG_VOICE(channel) (&audio_voices[channel])
#define EFFECT_VOICE(channel) (&audio_voices[CHANNELS + (channel)])
extern Voice audio_voices[2 * CHANNELS];

extern bool audio_paused;

// Set while voices are being changed, so that the interrupt leaves them alone.
extern volatile bool audio_locked;

// Advances all voices by a frame.
void audio_tick(void);

// Gives a channel without an effect what the song has for it now: a sustained note, or silence.
void audio_settle(uint8_t channel);

// Plays `note` on a channel: anew with `restart` = RESTART, else as a change of pitch.
#define RESTART 0x80
extern uint8_t sound_channel;
void sound_note(const Instrument *instrument, uint8_t note, uint8_t restart);
void sound_silence(void);

#endif
