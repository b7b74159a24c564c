#include <engine/audio.h>
#include <string.h>

#include "audio_driver.h"
#include "internal.h"

#define SONG_HEADER_BYTES 8
#define EFFECT_HEADER_BYTES 4
#define ALL_CHANNELS_ON_BOTH_SIDES 0xFF
#define FULL_VOLUME_ON_BOTH_SIDES 0x77
#define FIRST_REGISTER 0x10
#define REGISTERS_PER_CHANNEL 5

Channel audio_channels[CHANNELS];
bool audio_paused;
int8_t song_transpose;

// Set while voices are being changed, so that the interrupt leaves them alone.
static volatile bool locked;

// The voice being prepared, and the asset that it will play.
static Voice fresh;
static const uint8_t *sound;

// The header of `sound` when that is an effect.
#define EFFECT_CHANNEL (sound[0])
#define EFFECT_PRIORITY (sound[1])
#define EFFECT_CODE_OFFSET (((const uint16_t *)sound)[1])

static void tick_in_late_frame(void) {
    if (!frame_ending && !locked)
        audio_tick();
}

void audio_init(void) {
    NR52_REG = AUDENA_ON;
    NR51_REG = ALL_CHANNELS_ON_BOTH_SIDES;
    NR50_REG = FULL_VOLUME_ON_BOTH_SIDES;
    fresh.note = SILENT;
    frame_sound = audio_tick;
    CRITICAL { add_VBL(tick_in_late_frame); }
    song_stop();
}

static void start(Voice *voice, uint16_t offset) {
    fresh.next = sound + offset;
    fresh.wait = offset ? 1 : 0;
    memcpy(voice, &fresh, sizeof fresh);
}

static void settle_and_unlock(void) {
    audio_settle(&audio_channels[PULSE1]);
    audio_settle(&audio_channels[PULSE2]);
    audio_settle(&audio_channels[WAVE]);
    audio_settle(&audio_channels[NOISE]);
    locked = false;
}

void song_play(const uint8_t *song, uint8_t bank) {
    locked = true;
    audio_paused = false;
    sound = song;
    fresh.bank = bank;
    fresh.instruments = sound + SONG_HEADER_BYTES;
    fresh.registers = FIRST_REGISTER;
    bank = bank_swap(fresh.bank);
    const uint16_t *offset = (const uint16_t *)sound;
    for (Channel *channel = audio_channels; channel != audio_channels + CHANNELS; channel++) {
        fresh.transpose_mask = channel == &audio_channels[NOISE] ? 0 : 0xFF;
        start(&channel->song, *offset++);
        fresh.registers += REGISTERS_PER_CHANNEL;
    }
    bank_swap(bank);
    settle_and_unlock();
}

void song_stop(void) {
    static const uint8_t no_channels[SONG_HEADER_BYTES] = {0};
    song_play(no_channels, 0);
}

void song_pause(bool paused) {
    bool was_paused = audio_paused;
    audio_paused = paused;
    if (was_paused != audio_paused) {
        locked = true;
        settle_and_unlock();
    }
}

bool song_playing(void) {
    return audio_channels[PULSE1].song.wait || audio_channels[PULSE2].song.wait ||
           audio_channels[WAVE].song.wait || audio_channels[NOISE].song.wait;
}

void effect_play(const uint8_t *effect, uint8_t bank) {
    locked = true;
    sound = effect;
    fresh.bank = bank;
    fresh.instruments = sound + EFFECT_HEADER_BYTES;
    fresh.transpose_mask = 0;
    bank = bank_swap(fresh.bank);
    Channel *channel =
        (Channel *)((uint8_t *)audio_channels + (uint8_t)(EFFECT_CHANNEL * sizeof(Channel)));
    if (!channel->effect.wait || EFFECT_PRIORITY >= channel->priority) {
        channel->priority = EFFECT_PRIORITY;
        fresh.registers = channel->song.registers;
        start(&channel->effect, EFFECT_CODE_OFFSET);
    }
    bank_swap(bank);
    locked = false;
}

void effect_stop_all(void) {
    locked = true;
    for (Channel *channel = audio_channels; channel != audio_channels + CHANNELS; channel++) {
        if (channel->effect.wait) {
            channel->effect.wait = 0;
            audio_settle(channel);
        }
    }
    locked = false;
}
