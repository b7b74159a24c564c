#include <gb/gb.h>
#include <time.h>

clock_t clock(void) {
    clock_t frames;
    do /* VBlank may come between the two bytes */
        frames = sys_time;
    while (frames != sys_time);
    return frames;
}
