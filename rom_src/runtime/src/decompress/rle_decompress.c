/* A run starts with a signed byte n: n literal bytes, or one byte -n times. 0 ends the stream. */
#include <gbdk/rledecompress.h>
#include <string.h>

static const uint8_t *next;
static uint8_t run_left, repeats;

uint8_t rle_init(void *data) {
    next = data;
    run_left = 0;
    return 1;
}

static uint8_t start_run(void) {
    uint8_t header = *next;
    if (header) {
        next++;
        repeats = header & 0x80;
        run_left = repeats ? -header : header;
    }
    return header;
}

uint8_t rle_decompress(void *to, uint8_t size) {
    uint8_t *out = to;
    if (!next)
        return RLE_STOP;
    do {
        if (!run_left && !start_run())
            return RLE_STOP;
        *out++ = *next;
        if (!--run_left || !repeats)
            next++;
    } while (--size);
    return 1;
}
