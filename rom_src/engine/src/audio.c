#include <engine/audio.h>

#include "audio_driver.h"
#include "internal.h"

#define SONG_HEADER_BYTES 8
#define EFFECT_HEADER_BYTES 4

volatile bool audio_locked;

static void tick_in_late_frame(void) {
    if (!frame_ending && !audio_locked)
        audio_tick();
}

void audio_init(void) {
    NR52_REG = AUDENA_ON;
    NR51_REG = 0xFF;
    NR50_REG = 0x77;
    frame_sound = audio_tick;
    CRITICAL { add_VBL(tick_in_late_frame); }
}

// What start() gives a voice.
static const uint8_t *sound;
static const Instrument *sound_instruments;
static uint8_t sound_bank;

static void start(Voice *voice, uint16_t offset) {
    voice->wait = offset != 0;
    voice->bank = sound_bank;
    voice->next = sound + offset;
    voice->note = SILENT;
    voice->semitones = 0;
    voice->instruments = sound_instruments;
}

static void settle_and_unlock(void) {
    for (uint8_t channel = 0; channel != CHANNELS; channel++)
        audio_settle(channel);
    audio_locked = false;
}

void song_play(const uint8_t *song, uint8_t bank) {
    audio_locked = true;
    audio_paused = false;
    sound = song;
    sound_instruments = (const Instrument *)(song + SONG_HEADER_BYTES);
    sound_bank = bank;
    bank = bank_swap(bank);
    Voice *voice = SONG_VOICE(0);
    for (uint8_t channel = 0; channel != CHANNELS; channel++, voice++) {
        voice->channel = channel;
        start(voice, ((const uint16_t *)sound)[channel]);
    }
    bank_swap(bank);
    settle_and_unlock();
}

void song_stop(void) {
    static const uint8_t no_channels[SONG_HEADER_BYTES] = {0};
    song_play(no_channels, 0);
}

void song_pause(bool paused) {
    if (paused == audio_paused)
        return;
    audio_locked = true;
    audio_paused = paused;
    settle_and_unlock();
}

bool song_playing(void) {
    return SONG_VOICE(PULSE1)->wait || SONG_VOICE(PULSE2)->wait || SONG_VOICE(WAVE)->wait ||
           SONG_VOICE(NOISE)->wait;
}

void effect_play(const uint8_t *effect, uint8_t bank) {
    audio_locked = true;
    sound = effect;
    sound_instruments = (const Instrument *)(effect + EFFECT_HEADER_BYTES);
    sound_bank = bank;
    bank = bank_swap(bank);
    Voice *voice = EFFECT_VOICE(sound[0]);
    if (!voice->wait || sound[1] >= voice->priority) {
        voice->channel = sound[0];
        voice->priority = sound[1];
        start(voice, ((const uint16_t *)sound)[1]);
    }
    bank_swap(bank);
    audio_locked = false;
}

void effect_stop_all(void) {
    audio_locked = true;
    Voice *voice = EFFECT_VOICE(0);
    for (uint8_t channel = 0; channel != CHANNELS; channel++, voice++) {
        if (voice->wait) {
            voice->wait = 0;
            audio_settle(channel);
        }
    }
    audio_locked = false;
}
