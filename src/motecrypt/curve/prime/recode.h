/* The digits of a scalar, read from the top with no buffer. Their time depends on the scalar. */
#ifndef MOTE_RECODE_H
#define MOTE_RECODE_H

#include "motecrypt/curve/work.h"

/* Any bit of an element. Below bit 0 the index wraps, and so reads as 0. */
bool mote_bit_vartime(const mote_limb *k, unsigned index);

/* The `width` bits from `position` up if that is a multiple of the width, else 0. The width is
 * at most 8. */
uint8_t mote_window_digit_vartime(const mote_limb *k, unsigned position, uint8_t width);

/* A digit of the non-adjacent form, which is one longer than k. */
int8_t mote_naf_digit_vartime(const mote_limb *k, unsigned position);

/* Digit `index` of the mutual opposite form of `length` bits from `start`: the bit below less this
 * one. The form is one longer than the bits. */
static inline int8_t mote_opposite_digit_vartime(const mote_limb *k, unsigned start,
                                                 unsigned length, unsigned index) {
    return (int8_t)((index != 0 && mote_bit_vartime(k, start + index - 1)) -
                    (index < length && mote_bit_vartime(k, start + index)));
}

/* Takes the next position of an open window. Its value is due where that leaves it odd. */
static inline int8_t mote_due_digit_vartime(int8_t *open, uint8_t *left) {
    --*left;
    int8_t due = (int8_t)(*open >> *left);
    if (due * (1 << *left) != *open) {
        return 0;
    }
    *open = 0;
    return due;
}

/* The windowed form of that, with odd digits below 2^(width - 1), as sparse as a width-w NAF. Ask
 * for every position in turn, from `length` down. `open` holds the open window's value and `left`
 * how many of its positions remain; both start and end as 0. Inline, so that constants fold. */
static inline int8_t mote_mof_digit_vartime(int8_t *open, uint8_t *left, const mote_limb *k,
                                            unsigned start, unsigned length, unsigned position,
                                            uint8_t width) {
    for (bool opening = *left == 0; opening && *left < width && *left <= position; ++*left) {
        int8_t digit = mote_opposite_digit_vartime(k, start, length, position - *left);
        *open = (int8_t)(2 * *open + digit);
        if (*open == 0) {
            return 0;
        }
    }
    return mote_due_digit_vartime(open, left);
}

/* Bits `index` - 8 to `index` - 1 of an element, with zeros beyond its ends. */
uint8_t mote_bits_below_vartime(const mote_limb *k, unsigned index);

/* The same digits for a whole element, with each window read at once: it is the bits below less the
 * bits themselves. */
static inline int8_t mote_next_digit_vartime(int8_t *open, uint8_t *left, const mote_limb *k,
                                             unsigned position, uint8_t width) {
    /* A skip that counted on below 0 would otherwise drop all the other digits. */
    if (MOTE_HARDEN ? (uint8_t)(*left - 1) >= width : *left == 0) {
        uint8_t bits = mote_bits_below_vartime(k, position + 1) >> (7 - width);
        if (((bits ^ bits >> 1) >> (width - 1) & 1) == 0) {
            return 0;
        }
        *open = (int8_t)((bits & ((1 << width) - 1)) - (bits >> 1));
        *left = width;
    }
    return mote_due_digit_vartime(open, left);
}

/* Where a signed odd digit's magnitude stands in a table of odd multiples. */
static inline uint8_t mote_odd_index(int8_t digit) {
    return (uint8_t)((digit < 0 ? -digit : digit) >> 1);
}

#endif
