/* Messages and breakpoints for emulators such as BGB and Emulicious. Hardware ignores them. */
#ifndef RUNTIME_GBDK_EMU_DEBUG_H
#define RUNTIME_GBDK_EMU_DEBUG_H

#include <types.h>

/* The text follows `ld d, d`, a jump over it and the words 0x6464 and 0. */
#define EMU_MESSAGE_SUFFIX(text, suffix) RUNTIME_EMU_MESSAGE(#text, #suffix)
#define EMU_MESSAGE(text) EMU_MESSAGE_SUFFIX(text, "")
/* clang-format off */
#define RUNTIME_EMU_MESSAGE(text, suffix) __asm__( \
    ".ifndef .emu_message_defined\n.emu_message_defined = 1\n" \
    ".macro EMU_MESSAGE_BYTES head, tail, ?after\n" \
    "ld d, d\njr after\n.dw 0x6464, 0\n.ascii head\n.ascii tail\nafter:\n.endm\n.endif\n" \
    "EMU_MESSAGE_BYTES ^\x7F" text "\x7F, ^\x7F" suffix "\x7F")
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
