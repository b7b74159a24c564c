// Two slots take turns, so the newest record is never the one being overwritten.
#include <engine/save.h>
#include <gbdk/platform.h>
#include <stddef.h>
#include <string.h>

#define WHOLE 'G'
#define FORMAT 'F'

typedef struct Header {
    uint8_t whole; // Cleared first and set last.
    uint8_t format;
    uint16_t checksum; // Of the rest of the header and the data that follows it.
    uint8_t sequence;
    uint8_t version;
    uint16_t size;
} Header;

#define SLOTS_AT 0xA000
#define SLOT_BYTES (sizeof(Header) + SAVE_MAX_BYTES)
#define FIRST_SLOT ((Header *)SLOTS_AT)
#define SECOND_SLOT ((Header *)(SLOTS_AT + SLOT_BYTES))

// Claims this RAM, so that the build refuses a cartridge without it and links nothing else there.
__at(SLOTS_AT) uint8_t engine_save_slots[2 * SLOT_BYTES];

// The slot being worked on, and a copy of its header, which is quicker to reach.
static Header *slot;
static Header header;

static uint8_t sum_high;
static uint8_t sum_low;

// CRC-16 with the polynomial 0x1021.
static void add_to_sum(uint8_t byte) {
    byte ^= sum_high;
    byte ^= byte >> 4;
    sum_high = sum_low ^ (uint8_t)(byte << 4) ^ (byte >> 3);
    sum_low = byte ^ (uint8_t)(byte << 5);
}

static uint16_t checksum(void) {
    sum_high = sum_low = 0xFF;
    const uint8_t *byte = &slot->sequence;
    for (uint16_t left = header.size + (sizeof header - offsetof(Header, sequence)); left; left--)
        add_to_sum(*byte++);
    return ((uint16_t)sum_high << 8) | sum_low;
}

static void turn_to_other_slot(void) {
    slot = slot == FIRST_SLOT ? SECOND_SLOT : FIRST_SLOT;
}

static bool is_whole(void) {
    memcpy(&header, slot, sizeof header);
    return header.whole == WHOLE && header.format == FORMAT && header.size <= SAVE_MAX_BYTES &&
           header.checksum == checksum();
}

// Enables save RAM and turns to the newest record. False when there is none.
static bool open_newest(void) {
    ENABLE_RAM;
    SWITCH_RAM(0);
    slot = (uint8_t)(SECOND_SLOT->sequence - FIRST_SLOT->sequence) == 1 ? SECOND_SLOT : FIRST_SLOT;
    if (is_whole())
        return true;
    turn_to_other_slot();
    return is_whole();
}

uint8_t save_load(void *data, uint16_t size) {
    if (open_newest())
        memcpy(data, slot + 1, header.size < size ? header.size : size);
    else
        header.version = SAVE_NONE;
    DISABLE_RAM;
    return header.version;
}

bool save_store(const void *data, uint16_t size, uint8_t version) {
    if (size > SAVE_MAX_BYTES || version == SAVE_NONE)
        return false;
    if (open_newest()) {
        turn_to_other_slot();
        header.sequence++;
    } else {
        slot = FIRST_SLOT;
        header.sequence = 0;
    }
    header.whole = 0;
    header.format = FORMAT;
    header.version = version;
    header.size = size;

    slot->whole = 0;
    memcpy(slot, &header, sizeof header);
    memcpy(slot + 1, data, header.size);
    slot->checksum = checksum();
    slot->whole = WHOLE;
    DISABLE_RAM;
    return true;
}
