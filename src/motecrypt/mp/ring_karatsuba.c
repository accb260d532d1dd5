/* Karatsuba's method for any number k of digits, which needs no room for partial products.
 *
 * With B for a digit's base, x_i y_j + x_j y_i = x_i y_i + x_j y_j - (x_i - x_j)(y_i - y_j), so
 *     x y = (1 + B + ... + B^(k-1)) sum x_i y_i B^i - sum over i < j of (x_i - x_j)(y_i - y_j)
 * B^(i+j). That takes k (k + 1) / 2 products in place of k^2. The pairs go by columns i + j. A
 * column's carries are counted, with their sign, and then taken into the digit above its two. */
#include "motecrypt/mp/ring_karatsuba.h"

#include "motecrypt/core/wipe.h"

#ifdef MOTE_DIGIT_LIMBS

#define DIGIT MOTE_DIGIT_LIMBS
#define DIGIT_BLOCKS (DIGIT / MOTE_BLOCK_LIMBS)

static inline size_t at(uint8_t digit) {
    return (size_t)digit * DIGIT;
}

/* Adds the pairs of one column to t, and returns their carries. A frame of its own would deepen
 * the stack's peak. */
static inline __attribute__((always_inline)) int8_t add_pairs(mote_limb *t, const mote_limb *x,
                                                              const mote_limb *y, uint8_t k,
                                                              uint8_t column, bool squares) {
    int8_t carry = 0;
    uint8_t j = column < k ? column : k - 1;
    for (uint8_t i = column - j; i < j; i++, j--) {
        carry += squares ? mote_digit_sqr_pair(t, x + at(i), at(j - i))
                         : mote_digit_mul_pair(t, x + at(i), y + at(i), at(j - i));
    }
    return carry;
}

void mote_digits_mul(mote_limb *t, const mote_limb *x, const mote_limb *y, uint8_t k,
                     bool squares) {
    memset(t, 0, at(2 * k) * sizeof *t);
    for (uint8_t i = 0; i < k; i++) {
        /* The upper of the two digits is still zero, so nothing carries. */
        (void)(squares ? mote_digit_sqr(t + at(i), x + at(i))
                       : mote_digit_mul(t + at(i), x + at(i), y + at(i)));
    }
    /* Modulo B^2k from here on. The sum of B's powers is (1 - B^k) / (1 - B). */
    (void)mote_mp_sub(t + at(k), t + at(k), t, at(k));
    int8_t carry = 0;
    for (uint8_t i = 1; i < 2 * k; i++) {
        carry = mote_digit_add(t + at(i), t + at(i - 1), carry);
    }
    carry = 0;
    for (uint8_t column = 1; column <= 2 * k - 3; column++) {
        carry += add_pairs(t + at(column), x, y, k, column, squares);
        carry = mote_digit_carry(t + at(column + 2), carry);
    }
}

/* t += x (1 + B + ... + B^(count-1)), for one digit x. Returns the carry. */
static int8_t add_repeatedly(mote_limb *t, const mote_limb *x, uint8_t count) {
    int8_t carry = 0;
    for (; count > 0; count--, t += DIGIT) {
        carry = mote_digit_add(t, x, carry);
    }
    return carry;
}

/* The same for the two digits of x y. `carry` goes into digit `count`, and the result into the
 * next. Not inlined, so that the pairs' kernel may use the same stack. */
static MOTE_NOINLINE int8_t spread_product(mote_limb *t, const mote_limb *x, const mote_limb *y,
                                           uint8_t count, int8_t carry) {
    mote_limb product[2 * DIGIT];
    memset(product, 0, sizeof product);
    (void)mote_digit_mul(product, x, y);
    carry = mote_digit_carry(t + at(count), carry + add_repeatedly(t, product, count));
    return carry + add_repeatedly(t + DIGIT, product + DIGIT, count);
}

/* Each digit of the quotient q takes the place of the digit of t that it clears. A pair with digit
 * 0 would fall in the column that finds its other digit, so q_0 and m_0 multiply directly, and only
 * the k - 1 digits above them pair up. */
int8_t mote_digits_quotient(mote_limb *t, const mote_limb *m, uint8_t k, mote_limb inverse) {
    const mote_limb *q = t;
    int8_t carry = 0;
    int8_t spread_carry = 0;
    for (uint8_t column = 0; column <= 2 * k - 3; column++) {
        mote_limb *place = t + at(column);
        if (column > 2) {
            carry += add_pairs(place, q + DIGIT, m + DIGIT, k - 1, column - 2, false);
        }
        if (column < k) {
            if (column > 0) {
                carry += mote_digit_mul(place, q, m + at(column));
            }
            carry += mote_blocks_quotient(place, m, DIGIT_BLOCKS, inverse);
            if (column > 0) {
                spread_carry =
                    spread_product(place + DIGIT, place, m + at(column), k - 1, spread_carry);
            }
        }
        carry = mote_digit_carry(place + 2 * DIGIT, carry);
    }
    return carry + spread_carry;
}

void mote_digits_wipe_stack(void) {
    uint8_t stack[MOTE_STACK_WIPE_BYTES + MOTE_RING_STACK];
    mote_wipe(stack, sizeof stack);
}

#endif
