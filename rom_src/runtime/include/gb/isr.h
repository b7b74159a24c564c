/* Handlers placed directly on an interrupt vector, in place of add_LCD and its kind. */
#ifndef RUNTIME_GB_ISR_H
#define RUNTIME_GB_ISR_H

#include <types.h>

#define VECTOR_STAT 0x48
#define VECTOR_TIMER 0x50
#define VECTOR_SERIAL 0x58
#define VECTOR_JOYPAD 0x60

typedef struct isr_vector_t {
    uint8_t opcode;
    void *func;
} isr_vector_t;

typedef struct isr_nested_vector_t {
    uint8_t opcode[2];
    void *func;
} isr_nested_vector_t;

/* `jp handler`, for a function declared CRITICAL INTERRUPT. */
#define ISR_VECTOR(vector, handler)                                                                \
    static const isr_vector_t AT(vector) __ISR_##vector = {0xC3, (void *)&(handler)};

/* `ei` first, so that other interrupts may interrupt the handler. */
#define ISR_NESTED_VECTOR(vector, handler)                                                         \
    static const isr_nested_vector_t AT(vector) __ISR_##vector = {{0xFB, 0xC3}, (void *)&(handler)};

#endif
