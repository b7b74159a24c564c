/* Time since start-up. It stands still while the LCD is off, and wraps after 18 minutes. */
#ifndef RUNTIME_TIME_H
#define RUNTIME_TIME_H

#include <types.h>

#define CLOCKS_PER_SEC 60

typedef uint16_t time_t;

/* In frames. */
clock_t clock(void);
/* In seconds. Also stored in *result, unless that is NULL. */
time_t time(time_t *result);

#endif
