/* Part of gb/gb.h: interrupts. */

#define EMPTY_IFLAG 0x00U
#define VBL_IFLAG 0x01U
#define LCD_IFLAG 0x02U
#define TIM_IFLAG 0x04U
#define SIO_IFLAG 0x08U
#define JOY_IFLAG 0x10U

/* An ordinary function in bank 0. */
typedef void (*int_handler)(void) NONBANKED;

/* Handlers run in the order added, with interrupts disabled. Each interrupt holds five and
 * ignores more. The runtime's own handler takes the first place for VBlank and the link port. */
void add_VBL(int_handler handler);
void add_LCD(int_handler handler);
void add_TIM(int_handler handler);
void add_SIO(int_handler handler);
void add_JOY(int_handler handler);
/* In place of add_TIM, not beside it: other interrupts may interrupt the timer's handlers. */
void add_low_priority_TIM(int_handler handler);

/* Removing a handler that is not there does nothing. */
void remove_VBL(int_handler handler);
void remove_LCD(int_handler handler);
void remove_TIM(int_handler handler);
void remove_SIO(int_handler handler);
void remove_JOY(int_handler handler);

/* An interrupt returns only when VRAM is free, so that the code it interrupted can finish an
 * access. Adding nowait_int_handler last skips that wait, and makes those accesses unsafe. */
void nowait_int_handler(void);
void wait_int_handler(void);

/* Selects the interrupts, drops the pending ones and enables interrupts. */
void set_interrupts(uint8_t flags) PRESERVES_REGS(b, c, d, e, h, l);

inline void enable_interrupts(void) PRESERVES_REGS(a, b, c, d, e, h, l) {
    __asm__("ei");
}

inline void disable_interrupts(void) PRESERVES_REGS(a, b, c, d, e, h, l) {
    __asm__("di");
}

inline uint8_t cancel_pending_interrupts(void) {
    IF_REG = 0;
    return 0;
}
