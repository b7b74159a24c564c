// Notes as writes to the sound registers.
#include <gb/gb.h>

#include "audio_driver.h"

#define REGISTERS_PER_CHANNEL 5
#define SOUND_REGISTERS ((volatile uint8_t *)0xFF10)
#define WAVE_RAM ((volatile uint8_t *)0xFF30)
#define WAVE_BYTES 16

// Volume 0 with the DAC left on: turning it off would click.
#define QUIET_ENVELOPE 0x08

// 2048 - 131072 / Hz, from C2 up in equal temperament. The wave channel sounds an octave lower.
static const uint16_t periods[NOTES] = {
    44,   157,  263,  363,  457,  547,  631,  711,  786,  856,  923,  986,  1046, 1102,
    1155, 1205, 1253, 1297, 1339, 1379, 1417, 1452, 1486, 1517, 1547, 1575, 1602, 1627,
    1650, 1673, 1694, 1714, 1732, 1750, 1767, 1783, 1798, 1812, 1825, 1837, 1849, 1860,
    1871, 1881, 1890, 1899, 1907, 1915, 1923, 1930, 1936, 1943, 1949, 1954, 1959, 1964,
    1969, 1974, 1978, 1982, 1985, 1989, 1992, 1995, 1998, 2001, 2004, 2006, 2009, 2011,
    2013, 2015, 2017, 2018, 2020, 2022, 2023, 2025, 2026, 2027, 2028, 2029, 2030, 2031,
};

uint8_t sound_channel;
static const uint8_t *loaded_shape;
static uint8_t loaded_bank;

static volatile uint8_t *registers(void) {
    return SOUND_REGISTERS + (uint8_t)(sound_channel * REGISTERS_PER_CHANNEL);
}

static void load_shape(const uint8_t *shape) {
    // Restarting a playing wave channel corrupts its shape on DMG.
    NR30_REG = 0;
    if (shape != loaded_shape || CURRENT_BANK != loaded_bank) {
        loaded_shape = shape;
        loaded_bank = CURRENT_BANK;
        volatile uint8_t *to = WAVE_RAM;
        do
            *to++ = *shape++;
        while ((uint8_t)(uint16_t)to & (WAVE_BYTES - 1));
    }
    NR30_REG = 0x80;
}

// NR43's clock shift and divider for pitches that rise in steps of about three semitones.
static uint8_t noise_clock(uint8_t note) {
    uint8_t slowness = NOISE_NOTES - 1 - note;
    if (slowness < 8)
        return slowness;
    return (uint8_t)(((slowness & 0x3C) - 4) << 2) | 4 | (slowness & 3);
}

void sound_note(const Instrument *instrument, uint8_t note, uint8_t restart) {
    volatile uint8_t *at = registers() + 1;
    if (restart) {
        if (sound_channel == PULSE1)
            NR10_REG = instrument->extra;
        else if (sound_channel == WAVE)
            load_shape((const uint8_t *)(instrument + instrument->extra));
        at[0] = instrument->length;
        at[1] = instrument->envelope;
    }
    uint8_t flags = instrument->flags;
    restart |= flags & FLAG_CUT;
    if (sound_channel == NOISE) {
        NR43_REG = noise_clock(note) | (flags & FLAG_METAL);
        NR44_REG = restart;
    } else {
        const uint8_t *period = (const uint8_t *)periods + (uint8_t)(note * 2);
        at[2] = period[0];
        at[3] = period[1] | restart;
    }
}

void sound_silence(void) {
    if (sound_channel == WAVE) {
        NR32_REG = 0;
        return;
    }
    if (sound_channel == PULSE1)
        NR10_REG = 0;
    volatile uint8_t *at = registers();
    at[2] = QUIET_ENVELOPE;
    at[4] = RESTART;
}
