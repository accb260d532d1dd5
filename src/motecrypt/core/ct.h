/* Constant-time helpers. A mask is a limb of all zeros or all ones. */
#ifndef MOTE_CT_H
#define MOTE_CT_H

#include "motecrypt/core/audit_marks.h"

#define MOTE_MASK_ALL ((mote_limb) ~(mote_limb)0)

/* Hides a value from the optimiser, which would otherwise turn masks back into branches. */
static inline mote_limb mote_ct_opaque(mote_limb value) {
#ifdef __GNUC__
    __asm__("" : "+r"(value));
    return value;
#else
    volatile mote_limb hidden = value;
    return hidden;
#endif
}

/* bit is 0 or 1. */
static inline mote_limb mote_ct_mask(mote_limb bit) {
    return mote_ct_opaque((mote_limb)(0U - mote_ct_opaque(bit)));
}

static inline mote_limb mote_ct_negative(mote_limb value) {
    return mote_ct_mask((mote_limb)(value >> (MOTE_LIMB_BITS - 1)));
}

static inline mote_limb mote_ct_zero(mote_limb value) {
    return mote_ct_negative((mote_limb)((mote_limb)~value & (mote_limb)(value - 1U)));
}

/* Not a mask, but 0 just where `word` is. An AVR would compare its bytes by a branch. */
static inline mote_limb mote_ct_fold(uint32_t word) {
    for (unsigned half = 16; half >= MOTE_LIMB_BITS; half /= 2) {
        word |= word >> half;
    }
    return (mote_limb)word;
}

/* Every branch on something derived from a secret goes through this call: a rejected candidate,
 * a failed check. The outcome is public from here on. */
static MOTE_AUDIT_INLINE bool mote_declassify(mote_limb mask) {
    mote_register any = 0;
    for (unsigned shift = 0; shift < MOTE_LIMB_BITS; shift += MOTE_NATIVE_LIMB_BITS) {
        any |= (mote_register)(mask >> shift);
    }
    MOTE_AUDIT_REGISTER(any);
    return any != 0;
}

/* The same for bytes that were computed from secrets and are then parsed, as after decryption. */
static MOTE_AUDIT_INLINE void mote_declassify_bytes(const void *bytes, size_t size) {
    MOTE_AUDIT_BYTES(bytes, size);
}

/* For the descriptor that a key names, since a user may well mark the whole key as secret. */
static MOTE_AUDIT_INLINE const void *mote_declassify_pointer(const void *pointer) {
    MOTE_AUDIT_POINTER(pointer);
    return pointer;
}

/* A checker defines these two, and builds with MOTE_WATCH_DECLASSIFY to learn what is made public.
 */
bool mote_watch_decision(mote_limb mask);
void mote_watch_bytes(const void *bytes, size_t size);
#ifdef MOTE_WATCH_DECLASSIFY
#define mote_declassify mote_watch_decision
#define mote_declassify_bytes mote_watch_bytes
#endif

/* The mask of a == b. */
mote_limb mote_ct_equal_bytes(const uint8_t *a, const uint8_t *b, size_t size);

#endif
