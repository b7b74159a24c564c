#include <gb/gb.h>
#include <gb/cgb.h>
#include <gb/sgb.h>
