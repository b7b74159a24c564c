// One record in battery RAM that survives losing power at any moment. game.toml needs
// `save_ram = 8` or more; the record takes all of save RAM bank 0. docs/saves.md has the format.
#ifndef ENGINE_SAVE_H
#define ENGINE_SAVE_H

#include <stdbool.h>
#include <stdint.h>

#define SAVE_MAX_BYTES 4088
#define SAVE_NONE 0

// Copies the newest whole record over `data`, which the caller has filled with defaults, and
// returns its version. With blank or damaged RAM it returns SAVE_NONE and leaves `data` alone.
// A shorter record leaves the end of `data` alone, so fields appended in a later release of the
// game keep their defaults; of a longer one, `size` bytes are copied.
uint8_t save_load(void *data, uint16_t size);

// Stores `size` bytes, up to SAVE_MAX_BYTES, as a record of `version` (1-255). If power fails
// before it returns, save_load() gives either the previous record or this one. Returns false, and
// stores nothing, when `size` or `version` is out of range.
bool save_store(const void *data, uint16_t size, uint8_t version);

#endif
