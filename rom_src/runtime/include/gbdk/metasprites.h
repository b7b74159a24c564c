#include <gb/metasprites.h>
