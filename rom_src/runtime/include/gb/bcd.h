/* Numbers of eight decimal digits, four bits each. Sums wrap round. */
#ifndef RUNTIME_GB_BCD_H
#define RUNTIME_GB_BCD_H

#include <types.h>

typedef uint32_t BCD;

#define BCD_HEX(value) ((BCD)(value))
#define MAKE_BCD(digits) BCD_HEX(0x##digits)

void uint2bcd(uint16_t value, BCD *result);
void bcd_add(BCD *total, const BCD *value);
void bcd_sub(BCD *total, const BCD *value);
/* Writes all eight digits, each plus zero_tile, and a 0 after them. Returns 8. */
uint8_t bcd2text(const BCD *value, uint8_t zero_tile, uint8_t *buffer);

#endif
