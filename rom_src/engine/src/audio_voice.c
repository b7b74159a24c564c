// Runs the voices' code.
#include <engine/audio.h>

#include "audio_driver.h"
#include "internal.h"

Voice audio_voices[2 * CHANNELS];
bool audio_paused;
int8_t song_transpose;

static Voice *voice;

static const uint8_t *follow(const uint8_t *offset) {
    return offset + *(const uint16_t *)offset;
}

// Runs an instruction that takes no time, and returns the address of the next.
static const uint8_t *control(const uint8_t *next, uint8_t op) {
    if (op == OP_LONG_LENGTH) {
        voice->length = *next++;
        return next;
    }
    if (op == OP_CALL) {
        voice->times = *next++;
        voice->semitones = *next++;
        voice->call = next;
    } else if (op == OP_RETURN) {
        next = voice->call;
        if (!--voice->times) {
            voice->semitones = 0;
            return next + 2;
        }
    }
    return follow(next);
}

// Returns the next instruction that takes time, or OP_END.
static uint8_t fetch(void) {
    const uint8_t *next = voice->next;
    uint8_t op;
    while ((op = *next++) > OP_HOLD && op != OP_END) {
        if (op >= OP_LENGTH)
            voice->length = op - (OP_LENGTH - 1);
        else if (op >= OP_INSTRUMENT)
            voice->instrument = voice->instruments + (uint8_t)(op - OP_INSTRUMENT);
        else
            next = control(next, op);
    }
    voice->next = next;
    return op;
}

static void play_note(uint8_t op, bool is_effect, bool heard) {
    uint8_t restart = RESTART;
    if (op >= OP_SLUR) {
        op -= OP_SLUR;
        if (voice->note != SILENT)
            restart = 0;
    }
    op += voice->semitones;
    if (!is_effect && sound_channel != NOISE) {
        op += song_transpose;
        if (op >= NOTES)
            op = song_transpose < 0 ? 0 : NOTES - 1;
    }
    voice->note = op;
    if (heard)
        sound_note(voice->instrument, op, restart);
}

static void advance(Voice *due) {
    voice = due;
    sound_channel = due->channel;
    bool is_effect = due >= EFFECT_VOICE(0);
    bool heard = is_effect || !due[CHANNELS].wait;
    uint8_t bank = bank_swap(due->bank);
    uint8_t op = fetch();
    if (op != OP_END)
        voice->wait = voice->length;
    if (op < OP_REST) {
        play_note(op, is_effect, heard);
    } else if (op != OP_HOLD) {
        voice->note = SILENT;
        if (is_effect && op == OP_END)
            audio_settle(sound_channel);
        else if (heard)
            sound_silence();
    }
    bank_swap(bank);
}

void audio_settle(uint8_t channel) {
    const Voice *song = SONG_VOICE(channel);
    if (song[CHANNELS].wait)
        return;
    sound_channel = channel;
    uint8_t bank = bank_swap(song->bank);
    if (song->wait && !audio_paused && song->note != SILENT &&
        (song->instrument->flags & FLAG_SUSTAINED))
        sound_note(song->instrument, song->note, RESTART);
    else
        sound_silence();
    bank_swap(bank);
}

#define TICK(voice)                                                                                \
    if ((voice)->wait && !--(voice)->wait)                                                         \
    advance(voice)

// Effects go first, so that a note due as an effect ends is heard.
void audio_tick(void) {
    TICK(EFFECT_VOICE(PULSE1));
    TICK(EFFECT_VOICE(PULSE2));
    TICK(EFFECT_VOICE(WAVE));
    TICK(EFFECT_VOICE(NOISE));
    if (audio_paused)
        return;
    TICK(SONG_VOICE(PULSE1));
    TICK(SONG_VOICE(PULSE2));
    TICK(SONG_VOICE(WAVE));
    TICK(SONG_VOICE(NOISE));
}
