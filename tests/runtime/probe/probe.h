#include <gbdk/platform.h>
#include <gbdk/bcd.h>
#include <gbdk/console.h>
#include <gbdk/emu_debug.h>
#include <gbdk/far_ptr.h>
#include <gbdk/font.h>
#include <gbdk/gbdecompress.h>
#include <gbdk/incbin.h>
#include <gbdk/metasprites.h>
#include <gbdk/rledecompress.h>
#include <rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern uint16_t a[8], result;
extern uint8_t trace[32], traced;

void note_1(void);
void note_2(void);
void note_3(void);

uint32_t far_sum(uint8_t small, uint16_t large) BANKED;
typedef uint32_t (*far_sum_t)(uint8_t, uint16_t) __banked;
uint8_t far_byte(uint8_t value) BANKED;
BANKREF_EXTERN(far_sum)
BANKREF_EXTERN(far_byte)
INCBIN_EXTERN(greeting)
