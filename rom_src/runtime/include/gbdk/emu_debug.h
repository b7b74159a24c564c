/* Messages and breakpoints for emulators such as BGB and Emulicious. Hardware ignores them. */
#ifndef RUNTIME_GBDK_EMU_DEBUG_H
#define RUNTIME_GBDK_EMU_DEBUG_H

#include <types.h>

#define EMU_MESSAGE(text) EMU_MESSAGE_SUFFIX(text, "")
#define EMU_MESSAGE_SUFFIX(text, suffix) RUNTIME_EMU_NUMBERED(__COUNTER__, text, suffix)
#define RUNTIME_EMU_NUMBERED(number, text, suffix) RUNTIME_EMU_MESSAGE(number, text, suffix)
/* The text follows `ld d, d`, a jump over it and the words 0x6464 and 0. It is wrapped in an
 * assembler macro because only a macro can make a label that clashes with none of the compiler's.
 */
/* clang-format off */
#define RUNTIME_EMU_MESSAGE(number, text, suffix) __asm__( \
    ".macro EMU_MESSAGE_" #number " ?past_text\n" \
    "ld d, d\n jr past_text\n .dw 0x6464, 0\n .ascii " #text "\n .ascii " #suffix "\n" \
    "past_text:\n .endm\n EMU_MESSAGE_" #number)
/* clang-format on */

#define EMU_TEXT(text) EMU_MESSAGE(text)
/* The second prints the clocks since the first. */
#define EMU_PROFILE_BEGIN(text) EMU_MESSAGE_SUFFIX(text, "%ZEROCLKS%");
#define EMU_PROFILE_END(text) EMU_MESSAGE_SUFFIX(text, "%-8+LASTCLKS%");
#define EMU_BREAKPOINT __asm__("ld b, b");

/* The emulator does the formatting. EMU_fmtbuf takes the arguments from memory. */
void EMU_printf(const char *format, ...);
void EMU_fmtbuf(const unsigned char *format, void *arguments);
/* Prints the caller's address, the clock and the banks. */
void EMU_profiler_message(void);

#define BGB_MESSAGE EMU_MESSAGE
#define BGB_TEXT EMU_TEXT
#define BGB_PROFILE_BEGIN EMU_PROFILE_BEGIN
#define BGB_PROFILE_END EMU_PROFILE_END
#define BGB_BREAKPOINT EMU_BREAKPOINT
#define BGB_printf EMU_printf
#define BGB_profiler_message EMU_profiler_message()

#endif
