#include <types.h>
