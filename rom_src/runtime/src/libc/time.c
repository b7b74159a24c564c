#include <gb/gb.h>
#include <time.h>

time_t time(time_t *result) {
    time_t seconds = clock() / CLOCKS_PER_SEC;
    if (result)
        *result = seconds;
    return seconds;
}
