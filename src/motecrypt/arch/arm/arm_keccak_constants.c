/* Hands Keccak's tables to a kernel, which may hold no data and no absolute address. */
#include "motecrypt/arch/keccak_kernels.h"

#if defined(MOTE_ARM_KECCAK_LOOPED)

void MOTE_ARM_KECCAK_LOOPED(uint32_t *state, const uint32_t *constants, const uint8_t *cycle);

void mote_arm_keccak_permute(uint32_t *state) {
    MOTE_ARM_KECCAK_LOOPED(state, mote_keccak_rounds, mote_keccak_cycle);
}

#elif defined(MOTE_ARM_KECCAK_INTERLEAVED)

void MOTE_ARM_KECCAK_INTERLEAVED(uint32_t *state, const uint32_t *constants);

void mote_arm_keccak_permute(uint32_t *state) {
    /* Iota's even and odd bits, and the mark of their end. */
    static const uint32_t constants[] = {
        1, 0x00000000, 0, 0x00000089, 0, 0x8000008b, 0, 0x80008080, 1, 0x0000008b,
        1, 0x00008000, 1, 0x80008088, 1, 0x80000082, 0, 0x0000000b, 0, 0x0000000a,
        1, 0x00008082, 0, 0x00008003, 1, 0x0000808b, 1, 0x8000000b, 1, 0x8000008a,
        1, 0x80000081, 0, 0x80000081, 0, 0x80000008, 0, 0x00000083, 0, 0x80008003,
        1, 0x80008088, 0, 0x80000088, 1, 0x00008000, 0, 0x80008082, 2};
    MOTE_ARM_KECCAK_INTERLEAVED(state, constants);
}

#endif
