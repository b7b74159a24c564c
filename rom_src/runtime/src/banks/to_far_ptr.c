#include <gbdk/far_ptr.h>

FAR_PTR to_far_ptr(void *address, uint16_t bank) {
    return TO_FAR_PTR(address, bank);
}
