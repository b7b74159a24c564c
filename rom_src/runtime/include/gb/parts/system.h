/* Part of gb/gb.h: the model, time and the link port. */

/* The model that the boot ROM reported. */
extern uint8_t _cpu;
#define DMG_TYPE 0x01
#define MGB_TYPE 0xFF
#define CGB_TYPE 0x11
#define DEVICE_SUPPORTS_COLOR (_cpu == CGB_TYPE)

extern uint8_t _is_GBA;
#define GBA_NOT_DETECTED 0x00
#define GBA_DETECTED 0x01

#define SYSTEM_60HZ 0x00
#define SYSTEM_50HZ 0x01
inline uint8_t get_system(void) {
    return SYSTEM_60HZ;
}

/* VBlank interrupts since start-up. */
extern volatile uint16_t sys_time;

/* Spins for this long at single speed. Time spent in interrupts comes on top. */
void delay(uint16_t milliseconds) PRESERVES_REGS(h, l);

/* Starts the program again, with every variable at its initial value. */
void reset(void);

/* Copies to 0xFF00 + offset. The runtime uses HRAM up to 0xFF92. */
void hiramcpy(uint8_t offset, const void *source, uint8_t size) OLDCALL;

/* Send _io_out, or wait for _io_in, in the background. Using them enables SIO_IFLAG. */
void send_byte(void);
void receive_byte(void);
extern volatile uint8_t _io_status, _io_in, _io_out;
#define IO_IDLE 0x00U
#define IO_SENDING 0x01U
#define IO_RECEIVING 0x02U
#define IO_ERROR 0x04U
