// Two slots take turns, so the newest record is never the one being overwritten.
#include <engine/save.h>
#include <gbdk/platform.h>
#include <stddef.h>
#include <string.h>

#define WHOLE 'G'
#define FORMAT 'F'

typedef struct Slot {
    volatile uint8_t whole; // Cleared first and set last.
    uint8_t format;
    uint16_t checksum; // Of everything that follows it.
    uint8_t sequence;
    uint8_t version;
    uint16_t size;
    uint8_t data[SAVE_MAX_BYTES];
} Slot;

#define FIRST_SLOT ((Slot *)0xA000)
#define SECOND_SLOT ((Slot *)0xB000)

// CRC-16 with the polynomial 0x1021, starting from 0xFFFF.
static uint16_t checksum(const Slot *slot) {
    const uint8_t *byte = &slot->sequence;
    const uint8_t *end = slot->data + slot->size;
    uint8_t high = 0xFF, low = 0xFF;
    do {
        uint8_t mixed = high ^ *byte++;
        mixed ^= mixed >> 4;
        high = low ^ (uint8_t)(mixed << 4) ^ (mixed >> 3);
        low = mixed ^ (uint8_t)(mixed << 5);
    } while (byte != end);
    return ((uint16_t)high << 8) | low;
}

static bool is_whole(const Slot *slot) {
    return slot->whole == WHOLE && slot->format == FORMAT && slot->size <= SAVE_MAX_BYTES &&
           slot->checksum == checksum(slot);
}

// Enables save RAM and returns the slot of the newest record, or NULL.
static Slot *open_newest(void) {
    ENABLE_RAM;
    SWITCH_RAM(0);
    Slot *newer = FIRST_SLOT, *older = SECOND_SLOT;
    if ((uint8_t)(SECOND_SLOT->sequence - FIRST_SLOT->sequence) == 1) {
        newer = SECOND_SLOT;
        older = FIRST_SLOT;
    }
    if (is_whole(newer))
        return newer;
    return is_whole(older) ? older : NULL;
}

uint8_t save_load(void *data, uint16_t size) {
    uint8_t version = SAVE_NONE;
    const Slot *slot = open_newest();
    if (slot) {
        memcpy(data, slot->data, slot->size < size ? slot->size : size);
        version = slot->version;
    }
    DISABLE_RAM;
    return version;
}

bool save_store(const void *data, uint16_t size, uint8_t version) {
    if (size > SAVE_MAX_BYTES || version == SAVE_NONE)
        return false;
    const Slot *newest = open_newest();
    Slot *slot = newest == FIRST_SLOT ? SECOND_SLOT : FIRST_SLOT;
    slot->whole = 0;
    slot->format = FORMAT;
    slot->sequence = newest ? newest->sequence + 1 : 0;
    slot->version = version;
    slot->size = size;
    memcpy(slot->data, data, size);
    slot->checksum = checksum(slot);
    slot->whole = WHOLE;
    DISABLE_RAM;
    return true;
}
