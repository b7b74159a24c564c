/* GBDK's core API. Everything that touches VRAM may be called with the LCD on. */
#ifndef RUNTIME_GB_GB_H
#define RUNTIME_GB_GB_H

#include <types.h>
#include <gbdk/version.h>
#include <gb/hardware.h>

#define NINTENDO
#define GAMEBOY

#include <gb/parts/system.h>
#include <gb/parts/interrupts.h>
#include <gb/parts/banks.h>
#include <gb/parts/joypad.h>
#include <gb/parts/display.h>
#include <gb/parts/tiles.h>
#include <gb/parts/maps.h>
#include <gb/parts/sprites.h>

#endif
