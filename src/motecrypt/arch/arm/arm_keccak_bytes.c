/* The bytes of a state that is in the order of arm_keccak.h. */
#include "motecrypt/arch/keccak_kernels.h"
#include "motecrypt/core/words.h"

#ifdef MOTE_ARM_KECCAK_INTERLEAVED

/* Where a half of a lane is, in bytes. In Thumb-2 it also owes a rotation to the right. */
#ifdef MOTE_ARM_THUMB2
typedef struct {
    uint8_t debt, at;
} half_place;
#define HALF(slot, x, left) {32 - (left), 20 * (slot) + 4 * (x)}
#else
typedef uint8_t half_place;
#define HALF(slot, x, left) (20 * (slot) + 4 * (x))
#endif

typedef struct __attribute__((aligned(2 * sizeof(half_place)))) {
    half_place even, odd;
} place;

#define LANE(slot, x, rho) {HALF(slot, x, ((rho) + 1) / 2), HALF(((slot) + 5) % 10, x, (rho) / 2)}
#define ROW(slot, a, b, c, d, e)                                                                   \
    LANE(slot, 0, a), LANE(slot, 1, b), LANE(slot, 2, c), LANE(slot, 3, d), LANE(slot, 4, e)

static const place places[21] = {ROW(0, 0, 44, 43, 0, 14), ROW(7, 28, 20, 3, 45, 61),
                                 ROW(8, 1, 6, 25, 8, 18), ROW(4, 27, 36, 10, 15, 56),
                                 LANE(1, 0, 62)};

/* In arm_keccak_lanes.S. They take at least one lane, at any alignment. */
void MOTE_ARM_KECCAK_ADD_LANES(uint32_t *state, const place *first, const void *data, size_t lanes);
void MOTE_ARM_KECCAK_READ_LANES(const uint32_t *state, const place *first, void *out, size_t lanes);

/* Copies as much as the lane that `at` is in has left, and returns how much that was. */
static size_t copy_part(uint8_t *to, const uint8_t *from, size_t at, size_t length) {
    size_t count = 0;
    do {
        to[count] = from[count];
        MOTE_KEEP_LOOP();
    } while (++count < length && (at + count) % 8 != 0);
    return count;
}

static MOTE_NOINLINE void add_any(uint32_t *state, size_t at, const uint8_t *data, size_t length) {
    do {
        size_t count = length / 8 * 8;
        if (at % 8 == 0 && count != 0) {
            MOTE_ARM_KECCAK_ADD_LANES(state, &places[at / 8], data, count / 8);
        } else {
            uint32_t lane[2] = {0, 0};
            count = copy_part((uint8_t *)lane + at % 8, data, at, length);
            MOTE_ARM_KECCAK_ADD_LANES(state, &places[at / 8], lane, 1);
        }
        at += count, data += count, length -= count;
    } while (length != 0);
}

static MOTE_NOINLINE void read_any(const uint32_t *state, size_t at, uint8_t *out, size_t length) {
    do {
        size_t count = length / 8 * 8;
        if (at % 8 == 0 && count != 0) {
            MOTE_ARM_KECCAK_READ_LANES(state, &places[at / 8], out, count / 8);
        } else {
            uint8_t lane[8];
            MOTE_ARM_KECCAK_READ_LANES(state, &places[at / 8], lane, 1);
            count = copy_part(out, lane + at % 8, at, length);
        }
        at += count, out += count, length -= count;
    } while (length != 0);
}

/* Whole lanes need no frame. */
void mote_arm_keccak_add(uint32_t *state, size_t at, const uint8_t *data, size_t length) {
    if ((at | length) % 8 == 0) {
        MOTE_ARM_KECCAK_ADD_LANES(state, &places[at / 8], data, length / 8);
    } else {
        add_any(state, at, data, length);
    }
}

void mote_arm_keccak_read(const uint32_t *state, size_t at, uint8_t *out, size_t length) {
    if ((at | length) % 8 == 0) {
        MOTE_ARM_KECCAK_READ_LANES(state, &places[at / 8], out, length / 8);
    } else {
        read_any(state, at, out, length);
    }
}

#endif
