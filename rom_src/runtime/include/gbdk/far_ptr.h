/* Pointers that carry their ROM bank. */
#ifndef RUNTIME_GBDK_FAR_PTR_H
#define RUNTIME_GBDK_FAR_PTR_H

#include <types.h>

typedef uint32_t FAR_PTR;

union __far_ptr {
    FAR_PTR ptr;
    struct {
        void *ofs;
        uint16_t seg;
    } segofs;
};

#define TO_FAR_PTR(address, bank) ((FAR_PTR)(bank) << 16 | (uint16_t)(address))
FAR_PTR to_far_ptr(void *address, uint16_t bank);

#define FAR_SEG(pointer) (((union __far_ptr *)&(pointer))->segofs.seg)
#define FAR_OFS(pointer) (((union __far_ptr *)&(pointer))->segofs.ofs)
#define FAR_FUNC(pointer, type) ((type)FAR_OFS(pointer))

/* Calls a BANKED function. `type` is the type of a pointer to it. Not for interrupt handlers. */
#define FAR_CALL(pointer, type, ...)                                                               \
    (__call_banked_ptr = (pointer), ((type) & __call__banked)(__VA_ARGS__))
extern volatile FAR_PTR __call_banked_ptr;
void __call__banked(void);

#endif
