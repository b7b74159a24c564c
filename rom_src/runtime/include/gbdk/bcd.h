#include <gb/bcd.h>
