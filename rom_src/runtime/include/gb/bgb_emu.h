#include <gbdk/emu_debug.h>
