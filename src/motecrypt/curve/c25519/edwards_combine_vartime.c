/* K B - S A on one chain of doublings, as curve/prime/interleave.h has it for the prime curves: the
 * comb joins in over the last columns, and S is read in the windowed mutual opposite form. */
#include "motecrypt/curve/c25519/edwards_comb.h"
#include "motecrypt/curve/prime/recode.h"

#if MOTE_MAX_BITS >= 256

enum {
    COMBINE_START,
    COMBINE_TABULATING,
    COMBINE_SCANNING
};

enum {
    LAST_ADDEND = MOTE_EDWARDS_ADDENDS - 1,
    DIGITS_OF_S = 254, /* one more than L has bits */
    DOUBLINGS_A_SLICE = MOTE_UNROLL == 0 ? 2 : 6
};

static MOTE_FORMULA(extend_affine, SET(Z, 1), COPY(FACTOR_E, X), COPY(FACTOR_H, Y));
static MOTE_FORMULA(start_neutral, SET(X, 0), SET(Y, 1));
static MOTE_FORMULA(point_to_addend,
    ADD(ADDEND_PLUS, Y, X), SUB(ADDEND_MINUS, Y, X), ADD(ADDEND_SCALE, Z, Z),
    LOAD(ADDEND_PRODUCT, EDWARDS_D), ADD(ADDEND_PRODUCT, ADDEND_PRODUCT, ADDEND_PRODUCT),
    MUL(ADDEND_PRODUCT, ADDEND_PRODUCT, FACTOR_E), MUL(ADDEND_PRODUCT, ADDEND_PRODUCT, FACTOR_H));
static MOTE_FORMULA(negate_product, SET(T4, 0), SUB(ADDEND_PRODUCT, T4, ADDEND_PRODUCT));
static MOTE_FORMULA(take_in_scale, MUL(Z, Z, ADDEND_SCALE));

static void store_addend(mote_25519_work *work, mote_edwards_addend *entry) {
    (void)mote_25519_run(work, point_to_addend);
    mote_copy_words(entry, &REG(work, ADDEND_PLUS), sizeof *entry);
}

static void add_or_subtract(mote_25519_work *work, bool subtracts) {
    if (subtracts) {
        mote_edwards_exchange_sums(work, MOTE_MASK_ALL);
        (void)mote_25519_run(work, negate_product);
    }
    mote_edwards_add(work);
}

static void add_stored(mote_25519_work *work, const mote_edwards_addend *entry, bool subtracts) {
    mote_copy_words(&REG(work, ADDEND_PLUS), entry, sizeof *entry);
    MOTE_MARK(&work->machine, REG(work, ADDEND_PLUS), 4, PLAIN_COORDINATE);
    (void)mote_25519_run(work, take_in_scale);
    add_or_subtract(work, subtracts);
}

/* Entry i is (2i + 1) A. Until it is made, the last holds 2 A. */
static void tabulate_addend(mote_25519_work *work, mote_edwards_addend *table) {
    if (LAST_ADDEND > 0 && work->lane == 1) {
        mote_edwards_double(work, 1);
        store_addend(work, &table[LAST_ADDEND]);
        add_stored(work, table, false);
    } else if (LAST_ADDEND > 1 && work->lane > 1) {
        add_stored(work, &table[LAST_ADDEND], false);
    }
    store_addend(work, &table[work->lane++]);
}

/* Doubles until an addition is due or the slice is long enough, and adds S's digit there. */
static void descend_edwards(mote_25519_work *work, const mote_edwards_addend *table) {
    uint8_t doublings = 0;
    int8_t digit;
    do {
        doublings++;
        digit = mote_next_digit_vartime(&work->window, &work->window_left, REG(work, S),
                                        --work->position, MOTE_EDWARDS_WIDTH);
        work->lane = work->position < MOTE_EDWARDS_SPACING ? MOTE_EDWARDS_BLOCKS : 0;
    } while (digit == 0 && work->lane == 0 && doublings < DOUBLINGS_A_SLICE);
    mote_edwards_double(work, doublings);
    if (digit != 0) {
        add_stored(work, &table[LAST_ADDEND > 0 ? mote_odd_index(digit) : 0], digit > 0);
    }
}

mote_status mote_edwards_combine_vartime(mote_25519_work *work, mote_edwards_addend *table) {
    if (work->phase == COMBINE_START) {
        mote_25519_use_field(work);
        mote_edwards_make_odd(work);
        (void)mote_25519_run(work, extend_affine);
        work->lane = 0;
        work->phase = COMBINE_TABULATING;
    }
    if (work->phase == COMBINE_TABULATING) {
        tabulate_addend(work, table);
        if (work->lane == MOTE_EDWARDS_ADDENDS) {
            (void)mote_25519_run(work, start_neutral);
            (void)mote_25519_run(work, extend_affine);
            work->position = MOTE_LARGER(DIGITS_OF_S, MOTE_EDWARDS_SPACING);
            work->lane = 0;
            work->phase = COMBINE_SCANNING;
        }
    } else if (work->lane != 0) {
        work->lane--;
        mote_comb_choice choice = mote_edwards_choose(work);
        mote_edwards_read_entry(work, (uint8_t)(choice.first + choice.entry));
        add_or_subtract(work, choice.negate != 0);
    } else if (work->position != 0) {
        descend_edwards(work, table);
    } else {
        work->window_left = 0; /* the last window may reach below bit 0 */
        work->phase = COMBINE_START;
        return MOTE_OK;
    }
    return MOTE_PENDING;
}

#endif
