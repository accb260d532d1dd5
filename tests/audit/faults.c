/* One small fault in each function. The tests find a line by the name in its comment. */
#include "motecrypt/core/ct.h"

#define SECRET_BYTES 8

uint8_t fault_secret[SECRET_BYTES];
volatile uint8_t fault_job[4];
static volatile uint8_t sink;
static volatile uint32_t word, table[8];

/* Long enough that the fault after it is not in the first stretches. */
static MOTE_NOINLINE void work(void) {
    for (unsigned i = 0; i < 3000; i++) {
        sink = 0;
    }
}

/* Rejects about half of all secrets, whatever their kind. */
static MOTE_NOINLINE void decide(void) {
    uint8_t bits = 0;
    for (unsigned i = 0; i < SECRET_BYTES; i++) {
        bits ^= fault_secret[i];
    }
    bits ^= bits >> 4;
    if (mote_declassify((bits ^ bits >> 1) & 1U)) {
        work();
    }
}

static uint32_t secret_word(void) {
    return *(volatile uint8_t *)&fault_secret[0] | (uint32_t)fault_secret[1] << 8;
}

mote_status fault_none(void) {
    decide();
    return MOTE_OK;
}

mote_status fault_branch(void) {
    work();
    if (fault_secret[SECRET_BYTES - 1] & 1U) { /* branch */
        work();
    }
    return MOTE_OK;
}

/* A random secret would hardly ever show it, and the decision before it does not excuse it. */
mote_status fault_short(void) {
    decide();
    if ((fault_secret[0] | fault_secret[1] | fault_secret[2]) == 0) { /* short */
        work();
    }
    return MOTE_OK;
}

/* Only a run that was rejected comes here. */
mote_status fault_rejected(void) {
    if (mote_declassify(fault_secret[3] & 1U)) {
        for (volatile uint8_t i = fault_secret[4]; i > 0; i--) { /* rejected */
        }
    }
    return MOTE_OK;
}

/* One secret in 256 takes the branch, and none of the extreme ones. */
mote_status fault_rare(void) {
    if ((uint8_t)(fault_secret[2] + fault_secret[5]) == 0x5a) { /* rare */
        work();
    }
    return MOTE_OK;
}

/* These two do no harm unless `given` is refused. */
mote_status fault_refused(const uint8_t *given) {
    if (*given == 0 && fault_secret[1] == 0x5a) { /* refused */
        work();
    }
    return *given == 0 ? MOTE_ERR_TAG : MOTE_OK;
}

mote_status fault_left(const uint8_t *given) {
    volatile uint8_t copy[2];
    copy[1] = fault_secret[0]; /* left */
    if (*given == 0) {
        return MOTE_ERR_TAG;
    }
    copy[1] = 0;
    return (mote_status)copy[1];
}

mote_status fault_declassified(void) {
    for (unsigned i = 0; i < 8 * SECRET_BYTES; i++) {
        if (mote_declassify(fault_secret[i / 8] >> i % 8 & 1U)) {
            work();
        }
    }
    return MOTE_OK;
}

mote_status fault_lookup(void) {
    word = table[fault_secret[0] % 8]; /* lookup */
    return MOTE_OK;
}

mote_status fault_multiply(void) {
    word = (uint32_t)((uint64_t)word * secret_word() >> 32); /* multiply */
    return MOTE_OK;
}

mote_status fault_divide(void) {
    word = secret_word() / (word | 3U); /* divide */
    return MOTE_OK;
}

mote_status fault_stack(void) {
    volatile uint8_t copy[2];
    copy[1] = fault_secret[0]; /* stack */
    work();
    sink = copy[1];
    return MOTE_OK;
}

mote_status fault_in_job(void) {
    fault_job[2] = fault_secret[0]; /* in_job */
    return MOTE_OK;
}

#ifdef __AVR__
/* A branch to the next instruction leaves the trace as it is, and takes a cycle more. */
mote_status fault_cycles(void) {
    __asm__ volatile("lsr %0\n brcs .+0" : "+r"(fault_secret[SECRET_BYTES - 1]));
    return MOTE_OK;
}
#endif

#ifdef __thumb2__
mote_status fault_conditional(void) {
    __asm__ volatile("tst %0, #1; it ne; strne %0, [%1]" /* conditional */
                     :
                     : "r"(fault_secret[SECRET_BYTES - 1]), "r"(&word)
                     : "cc", "memory");
    return MOTE_OK;
}
#endif
