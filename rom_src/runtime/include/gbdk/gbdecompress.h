#include <gb/gbdecompress.h>
