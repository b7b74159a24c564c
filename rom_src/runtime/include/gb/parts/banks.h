/* Part of gb/gb.h: ROM banks and save RAM. */

/* The bank at 0x4000. It is 1 at start-up. */
__REG _current_bank;
#define CURRENT_BANK _current_bank

/* BANKREF(name) in a file lets BANK(name) give that file's bank, and BANKREF_EXTERN(name) lets
 * other files ask too. The bank is the address of a symbol, so it is known only when linking. */
#define BANK(name) ((uint8_t)&__bank_##name)
#define BANKREF_EXTERN(name) extern const void __bank_##name;
/* clang-format off */
#define BANKREF(name) void __func_##name(void) __banked __naked { \
    __asm \
        .local b___func_##name \
        ___bank_##name = b___func_##name \
        .globl ___bank_##name \
    __endasm; }
/* clang-format on */

/* Call this from bank 0 only: it takes the switchable bank away. */
#define SWITCH_ROM(bank) (_current_bank = (bank), rROMB0 = _current_bank)
#define SWITCH_RAM(bank) (rRAMB = (bank))
#define ENABLE_RAM (rRAMG = 0x0A)
#define DISABLE_RAM (rRAMG = 0x00)

#define SWITCH_ROM_MBC1(bank) SWITCH_ROM(bank)
#define SWITCH_RAM_MBC1(bank) SWITCH_RAM(bank)
#define ENABLE_RAM_MBC1 ENABLE_RAM
#define DISABLE_RAM_MBC1 DISABLE_RAM
#define SWITCH_16_8_MODE_MBC1 (*(volatile uint8_t *)0x6000 = 0)
#define SWITCH_4_32_MODE_MBC1 (*(volatile uint8_t *)0x6000 = 1)

#define SWITCH_ROM_MBC5(bank) (rROMB1 = 0, SWITCH_ROM(bank))
/* Reaches banks past 255, which CURRENT_BANK and BANKED calls know nothing of. */
#define SWITCH_ROM_MBC5_8M(bank) (rROMB1 = (uint16_t)(bank) >> 8, rROMB0 = (bank))
#define SWITCH_RAM_MBC5(bank) SWITCH_RAM(bank)
#define ENABLE_RAM_MBC5 ENABLE_RAM
#define DISABLE_RAM_MBC5 DISABLE_RAM
