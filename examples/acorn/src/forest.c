#include "forest.h"

#include <engine/frame.h>

#include "assets/acorn.h"
#include "assets/beetle.h"
#include "assets/squirrel.h"
#include "hero.h"

#define FLAT_FRAMES 240

// Whether two hitboxes overlap along one axis, given how far the other's pivot is past hers.
#define OVERLAP(distance, other, START, SIZE)                                                      \
    ((uint16_t)((distance) + other##START + other##SIZE - squirrel##START - 1) <                   \
     other##SIZE + squirrel##SIZE - 1)
#define TOUCHES(other, at)                                                                         \
    (OVERLAP((at)->x - hero.x, other, _HITBOX_X, _HITBOX_W) &&                                     \
     OVERLAP((at)->y - hero.y, other, _HITBOX_Y, _HITBOX_H))

Beetle beetles[BEETLES];
bool acorn_gathered[ACORNS];
uint8_t acorn_columns[ACORNS];
uint8_t acorns_left;
uint8_t sign_in_reach;

static const MapObject *checkpoint;

static bool hero_is_in(const MapObject *area) {
    return (uint16_t)(hero.x - area->x) < area->width &&
           (uint16_t)(hero.y - 1 - area->y) < area->height;
}

static bool gather(uint8_t i) {
    if (acorn_gathered[i] || !TOUCHES(acorn, &level_acorns_objects[i]))
        return false;
    acorn_gathered[i] = true;
    acorns_left--;
    return true;
}

static uint8_t gather_acorns(void) {
    uint8_t column_behind = (uint16_t)hero.x / 8 - 1;
    for (uint8_t i = 0; i < ACORNS; i++) {
        if ((uint8_t)(acorn_columns[i] - column_behind) < 3 && gather(i))
            return EVENT_GATHER;
    }
    return 0;
}

static void walk(Beetle *beetle) {
    if (beetle->x <= beetle->left_end)
        beetle->faces_left = false;
    else if (beetle->x >= beetle->right_end)
        beetle->faces_left = true;
    beetle->x += beetle->faces_left ? -1 : 1;
}

static uint8_t update_beetle(Beetle *beetle) {
    if (beetle->flat_frames) {
        beetle->flat_frames--;
        return 0;
    }
    if (frame_count & 1)
        walk(beetle);
    if (!TOUCHES(beetle, beetle))
        return 0;
    if (hero.y_speed <= 0)
        return EVENT_TUMBLE;
    beetle->flat_frames = FLAT_FRAMES;
    hero_bounce();
    return EVENT_STOMP;
}

static void read_signs(void) {
    const MapObject *sign = level_signs_objects;
    sign_in_reach = NO_SIGN;
    for (uint8_t i = 0; i < level_signs_OBJECT_COUNT; i++, sign++) {
        if (hero_is_in(sign)) {
            sign_in_reach = i;
            checkpoint = sign;
        }
    }
}

static void place_beetle(Beetle *beetle, const MapObject *path) {
    beetle->x = beetle->left_end = path->x + beetle_HITBOX_W / 2;
    beetle->right_end = path->x + path->width - beetle_HITBOX_W / 2;
    beetle->y = path->y + path->height;
    beetle->flat_frames = 0;
}

void forest_start(void) {
    for (uint8_t i = 0; i < ACORNS; i++) {
        acorn_gathered[i] = false;
        acorn_columns[i] = level_acorns_objects[i].x >> 3;
    }
    acorns_left = ACORNS;
    for (uint8_t i = 0; i < BEETLES; i++)
        place_beetle(&beetles[i], &level_beetles_objects[i]);
    checkpoint = &level_places_objects[level_places_INDEX_start];
    forest_recover();
}

uint8_t forest_update(void) {
    uint8_t events = hero_move() ? EVENT_JUMP : 0;
    events |= gather_acorns();
    for (Beetle *beetle = beetles; beetle != beetles + BEETLES; beetle++)
        events |= update_beetle(beetle);
    read_signs();
    if (hero_in_water())
        events |= EVENT_TUMBLE;
    if (!acorns_left && !hero.air_frames &&
        hero_is_in(&level_places_objects[level_places_INDEX_door]))
        events |= EVENT_HOME;
    return events;
}

void forest_recover(void) {
    hero_place(checkpoint->x + checkpoint->width / 2, checkpoint->y + checkpoint->height);
    read_signs();
}
