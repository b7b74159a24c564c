/* Binary files as arrays. */
#ifndef RUNTIME_GBDK_INCBIN_H
#define RUNTIME_GBDK_INCBIN_H

#include <types.h>

#include <gb/gb.h>

/* INCBIN(name, "path") defines `const uint8_t name[]` in the file's bank, and
 * INCBIN_EXTERN(name) declares it, with INCBIN_SIZE(name) and BANK(name). */
#define INCBIN_EXTERN(name)                                                                        \
    extern const uint8_t name[];                                                                   \
    extern const void __size_##name;                                                               \
    BANKREF_EXTERN(name)
#define INCBIN_SIZE(name) ((uint16_t)&__size_##name)
/* clang-format off */
#define INCBIN(name, path) BANKREF(name) \
    void __data_##name(void) __naked { \
    __asm \
        _##name:: \
        .incbin path \
        ___size_##name == . - _##name \
    __endasm; }
/* clang-format on */

#endif
