/* Part of gb/gb.h: the buttons. */

#define J_RIGHT 0x01U
#define J_LEFT 0x02U
#define J_UP 0x04U
#define J_DOWN 0x08U
#define J_A 0x10U
#define J_B 0x20U
#define J_SELECT 0x40U
#define J_START 0x80U

/* The buttons held now. */
uint8_t joypad(void) PRESERVES_REGS(b, c, h, l);
/* Spins until one of these buttons is held, and returns those that are. */
uint8_t waitpad(uint8_t buttons) PRESERVES_REGS(b, c, h, l);
/* Spins until no button has been held for a few milliseconds. */
void waitpadup(void) PRESERVES_REGS(b, c, h, l);

typedef struct {
    uint8_t npads;
    union {
        struct {
            uint8_t joy0, joy1, joy2, joy3;
        };
        uint8_t joypads[4];
    };
} joypads_t;

/* Asks a Super Game Boy for 1, 2 or 4 pads. Returns the number granted: 1 on any other model. */
uint8_t joypad_init(uint8_t count, joypads_t *pads);
/* Reads every pad that joypad_init granted. */
void joypad_ex(joypads_t *pads);
