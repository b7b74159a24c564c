#include "hero.h"

#include <engine/input.h>

#include "assets/level.h"
#include "assets/squirrel.h"

// In 16ths of a pixel and frames. A full jump clears three cells up or six across.
#define RUN_SPEED 24
#define RUN_GAIN 3
#define JUMP_SPEED 66
#define BOUNCE_SPEED 48
#define LET_GO_SPEED 24
#define FALL_SPEED 64
#define GRAVITY 4

// A jump pressed just after running off an edge still counts.
#define LATE_JUMP_FRAMES 5

#define CELL_PIXELS 8
#define SOLID level_collision_CELL_solid
#define BRANCH level_collision_CELL_branch
#define WATER level_collision_CELL_water

// Her hitbox, from her feet.
#define LEFT squirrel_HITBOX_X
#define RIGHT (squirrel_HITBOX_X + squirrel_HITBOX_W - 1)
#define TOP squirrel_HITBOX_Y

Hero hero;

// The map has walls at its sides, open sky above and water below.
static uint8_t cell_at(int16_t x, int16_t y) {
    if ((uint16_t)x >= level_WIDTH)
        return SOLID;
    if ((uint16_t)y >= level_HEIGHT)
        return y < 0 ? 0 : WATER;
    return level_collision_cells[(uint16_t)y / CELL_PIXELS * level_collision_COLUMNS +
                                 (uint16_t)x / CELL_PIXELS];
}

static bool wall_at(int16_t x) {
    return cell_at(x, hero.y - 1) == SOLID || cell_at(x, hero.y + TOP / 2) == SOLID ||
           cell_at(x, hero.y + TOP) == SOLID;
}

static bool spans(uint8_t cell, int16_t y) {
    return cell_at(hero.x + LEFT, y) == cell || cell_at(hero.x + RIGHT, y) == cell;
}

// Adds a frame's travel to a part of a pixel, and takes out the whole pixels.
static int8_t whole_pixels(uint8_t *sixteenths, int8_t speed) {
    int8_t sum = *sixteenths + speed;
    *sixteenths = sum & 15;
    return sum >> 4;
}

static void steer(void) {
    int8_t wanted = 0;
    if (input_held & (J_LEFT | J_RIGHT)) {
        hero.faces_left = input_held & J_LEFT;
        wanted = hero.faces_left ? -RUN_SPEED : RUN_SPEED;
    }
    if (hero.x_speed < wanted)
        hero.x_speed += RUN_GAIN;
    else if (hero.x_speed > wanted)
        hero.x_speed -= RUN_GAIN;
}

static void move_across(void) {
    int8_t pixels = whole_pixels(&hero.x_16ths, hero.x_speed);
    while (pixels && wall_at(hero.x + pixels + (pixels < 0 ? LEFT : RIGHT))) {
        pixels += pixels < 0 ? 1 : -1;
        hero.x_speed = 0;
    }
    hero.x += pixels;
}

static void rise(void) {
    int16_t y = hero.y + whole_pixels(&hero.y_16ths, hero.y_speed);
    if (spans(SOLID, y + TOP))
        hero.y_speed = 0;
    else
        hero.y = y;
}

// Only the top edge of a cell holds her, so she can jump up through a branch.
static void fall(void) {
    int16_t y = hero.y + whole_pixels(&hero.y_16ths, hero.y_speed);
    int16_t edge = y & -CELL_PIXELS;
    if (edge >= hero.y && (spans(SOLID, edge) || spans(BRANCH, edge))) {
        y = edge;
        hero.y_speed = hero.y_16ths = hero.air_frames = 0;
    }
    hero.y = y;
}

void hero_place(int16_t x, int16_t y) {
    static const Hero at_rest;
    hero = at_rest;
    hero.x = x;
    hero.y = y;
}

bool hero_move(void) {
    bool jumps = input_pressed & J_A && hero.air_frames < LATE_JUMP_FRAMES;
    if (jumps) {
        hero.y_speed = -JUMP_SPEED;
        hero.air_frames = LATE_JUMP_FRAMES;
    } else if (input_released & J_A && hero.y_speed < -LET_GO_SPEED) {
        hero.y_speed = -LET_GO_SPEED;
    } else if (hero.y_speed < FALL_SPEED) {
        hero.y_speed += GRAVITY;
    }
    hero.air_frames += hero.air_frames < UINT8_MAX;
    steer();
    move_across();
    if (hero.y_speed < 0)
        rise();
    else
        fall();
    return jumps;
}

void hero_bounce(void) {
    hero.y_speed = -BOUNCE_SPEED;
}

bool hero_in_water(void) {
    return cell_at(hero.x, hero.y) == WATER;
}
