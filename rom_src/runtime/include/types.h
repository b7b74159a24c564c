/* GBDK's function attributes and its names for integer types. */
#ifndef RUNTIME_TYPES_H
#define RUNTIME_TYPES_H

#include <stddef.h>
#include <stdint.h>

/* lcc defines these on the command line, and portable programs test them. */
#ifndef __PORT_sm83
#define __PORT_sm83 1
#endif
#ifndef __TARGET_gb
#define __TARGET_gb 1
#endif

/* Called through a trampoline that selects the function's ROM bank. */
#define BANKED __banked
/* Placed in bank 0, whatever the file's bank. */
#define NONBANKED __nonbanked
/* Runs with interrupts disabled, and enables them afterwards. */
#define CRITICAL __critical
#define INTERRUPT __interrupt
#define NAKED __naked
#define NORETURN _Noreturn
#define SFR __sfr
#define AT(address) __at(address)
/* Every argument on the stack, removed by the caller; the result in E or DE. */
#define OLDCALL __sdcccall(0)
#define PRESERVES_REGS(...) __preserves_regs(__VA_ARGS__)
/* These matter only on other processors. */
#define REENTRANT
#define NO_OVERLAY_LOCALS

/* GBDK's is a plain 0, and programs use it as a number. */
#undef NULL
#define NULL 0
#define FALSE 0
#define TRUE 1

typedef int8_t INT8, BYTE, BOOLEAN;
typedef uint8_t UINT8, UBYTE;
typedef int INT16, WORD;
typedef unsigned int UINT16, UWORD;
typedef int32_t INT32, LWORD, DWORD;
typedef uint32_t UINT32, ULWORD, UDWORD;
typedef void *POINTER;
typedef unsigned int clock_t;

/* 8.8 fixed point: w is the whole, h its integer part and l its fraction. */
typedef union _fixed {
    struct {
        uint8_t l, h;
    };
    struct {
        uint8_t l, h;
    } b;
    uint16_t w;
} fixed;

#endif
