/* One byte at a time over the link cable, in GBDK's protocol: the side that waits offers a byte
 * which tells the sender whether it was listening. */
#include <gb/gb.h>

#define OFFER_IDLE 0x66
#define OFFER_LISTENING 0x55

volatile uint8_t _io_status, _io_in, _io_out;

static void start_transfer(uint8_t clock, uint8_t value) {
    SC_REG = clock;
    SB_REG = value;
    SC_REG = clock | SIOF_XFER_START;
}

static void finish_transfer(void) {
    if (_io_status == IO_RECEIVING) {
        _io_in = SB_REG;
        _io_status = IO_IDLE;
    } else if (_io_status == IO_SENDING) {
        _io_status = SB_REG == OFFER_LISTENING ? IO_IDLE : IO_ERROR;
    }
    start_transfer(SIOF_CLOCK_EXT, OFFER_IDLE);
}

/* Runs before main, from serial_start.s. */
void _serial_open(void) {
    __asm__(".globl __serial_start");
    add_SIO(finish_transfer);
    IE_REG |= SIO_IFLAG;
    start_transfer(SIOF_CLOCK_EXT, OFFER_IDLE);
}

void send_byte(void) {
    _io_status = IO_SENDING;
    start_transfer(SIOF_CLOCK_INT, _io_out);
}

void receive_byte(void) {
    _io_status = IO_RECEIVING;
    start_transfer(SIOF_CLOCK_EXT, OFFER_LISTENING);
}
