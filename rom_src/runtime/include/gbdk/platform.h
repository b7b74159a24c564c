#include <gb/gb.h>
#include <gb/cgb.h>
