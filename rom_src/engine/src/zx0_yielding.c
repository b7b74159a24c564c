#include <engine/frame.h>
#include <engine/zx0.h>

// zx0.s calls this, when it is set, from the last lines of the picture. A pointer keeps the frame
// loop out of games that only unpack.
extern void (*zx0_late_in_frame)(void);

uint8_t *zx0_decompress_yielding(const uint8_t *source, uint8_t *destination) {
    zx0_late_in_frame = frame_yield;
    destination = zx0_decompress(source, destination);
    zx0_late_in_frame = 0;
    return destination;
}
