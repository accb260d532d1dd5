/* The ladder of RFC 7748, section 5: 5 products and 4 squares a bit.
 *
 * A rung adds its two points and doubles one. The sum does not depend on their order, so they are
 * never exchanged: the double takes the first place, and the sum the second. The next rung doubles
 * the sum where its bit differs from this one's. The last bit is 0, so the result is a double. */
#include "motecrypt/curve/c25519/c25519_ladder.h"

#if MOTE_MAX_BITS >= 256

enum {
    BASE_U = PX,
    SUM_X = Y,
    SUM_Z = PY,
    FIRST_PLUS = T0, /* X + Z, and so on */
    FIRST_MINUS = T1,
    SECOND_PLUS = T2,
    SECOND_MINUS = T3
};

static MOTE_FORMULA(open_ladder, SET(X, 1), SET(Z, 0), COPY(SUM_X, BASE_U), SET(SUM_Z, 1));

/* clang-format off */
#define ADD_BOTH                                                                                   \
    ADD(FIRST_PLUS, X, Z), SUB(FIRST_MINUS, X, Z),                                                 \
    ADD(SECOND_PLUS, SUM_X, SUM_Z), SUB(SECOND_MINUS, SUM_X, SUM_Z),                               \
    MUL(X, SECOND_MINUS, FIRST_PLUS), MUL(Z, SECOND_PLUS, FIRST_MINUS),                            \
    ADD(SUM_X, X, Z), SQR(SUM_X, SUM_X),                                                           \
    SUB(SUM_Z, X, Z), SQR(SUM_Z, SUM_Z), MUL(SUM_Z, SUM_Z, BASE_U)

#define DOUBLE_ONE(plus, minus)                                                                    \
    SQR(plus, plus), SQR(minus, minus), MUL(X, plus, minus),                                       \
    SUB(minus, plus, minus), SCALE(Z, minus), ADD(Z, Z, plus), MUL(Z, Z, minus)
/* clang-format on */

#ifdef MOTE_P25519_FORMULA

/* The rungs down to the next whole byte. Their choices go in from the top bit. */
static void climb_25519(mote_25519_work *work) {
    unsigned count = (work->position - 1U) % 8 + 1;
    unsigned below = work->position - count;
    uint32_t bits = mote_mp_bit_inline(REG(work, K), work->position) << count |
                    (uint8_t)(REG(work, K)[below / MOTE_LIMB_BITS] >> below % MOTE_LIMB_BITS);
    MOTE_P25519_FORMULA(rung)(REG(work, K), count, (bits ^ bits >> 1) << (32 - count));
    work->position = (uint16_t)below;
}

#else

/* Without a data cache, the choice may pick a formula. */
#if MOTE_DATA_CACHE
static MOTE_FORMULA(rung_25519,
    ADD_BOTH, SELECT(FIRST_PLUS, SECOND_PLUS), SELECT(FIRST_MINUS, SECOND_MINUS),
    DOUBLE_ONE(FIRST_PLUS, FIRST_MINUS));
#else
static MOTE_FORMULA(rung_25519,
    ADD_BOTH, DOUBLE_ONE(FIRST_PLUS, FIRST_MINUS), END,
    ADD_BOTH, DOUBLE_ONE(SECOND_PLUS, SECOND_MINUS));
#endif

static void climb_25519(mote_25519_work *work) {
    mote_limb last = mote_mp_bit(REG(work, K), work->position);
    mote_limb differs = mote_ct_mask(last ^ mote_mp_bit(REG(work, K), --work->position));
    work->machine.mask = differs;
    mote_register choice = 0;
    if (!MOTE_DATA_CACHE) {
        choice = (mote_register)(differs & sizeof rung_25519 / 2);
        MOTE_CHOOSE_FORMULA(choice, work, mote_25519_work, machine.file);
    }
    (void)mote_25519_run(work, rung_25519 + choice);
}

#endif

mote_status mote_25519_ladder(mote_25519_work *work) {
    if (work->phase == 0) {
        work->phase = 1;
        work->position = 255;
        (void)mote_25519_run(work, open_ladder);
    }
    climb_25519(work);
    if (work->position != 0) {
        return MOTE_PENDING;
    }
    work->phase = 0;
    return MOTE_OK;
}

#endif
