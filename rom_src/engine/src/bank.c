#include <gbdk/platform.h>

#include "internal.h"

uint8_t bank_swap(uint8_t bank) {
    if (!bank)
        return 0;
    uint8_t previous = CURRENT_BANK;
    SWITCH_ROM(bank);
    return previous;
}
