// Which way a roaming ghost leaves the centre of a cell.
#ifndef ROUTE_H
#define ROUTE_H

#include "rules/steering.h"

extern bool route_frightened, route_turned_back;

// Sets the direction of ghosts[name].
#define ROUTE_CHOOSE(name)                                                                         \
    do {                                                                                           \
        STEERING_FROM(ghosts[name]);                                                               \
        route_frightened = ghosts[name].frightened;                                                \
        route_turned_back = ghosts[name].turned_back;                                              \
        ghosts[name].direction = route_choose(name, ghosts[name].direction);                       \
    } while (0)

uint8_t route_choose(uint8_t name, uint8_t direction);

#endif
