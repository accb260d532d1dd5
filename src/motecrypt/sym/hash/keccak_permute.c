/* Keccak-f[1600] in C (FIPS 202, 3.2), on a state in the plain order. */
#include "motecrypt/arch/keccak_kernels.h"
#include "motecrypt/sym/hash/hash_words.h"

static void iota(uint32_t *state, size_t round) {
    state[0] ^= mote_flash_word(&mote_keccak_rounds[2 * round]);
    state[1] ^= mote_flash_word(&mote_keccak_rounds[2 * round + 1]);
}

#if MOTE_UNROLL > 0 && MOTE_NATIVE_LIMB_BITS >= 32 && defined(__OPTIMIZE__)

/* These are macros, since a compiler that saves flash would call a function and shift by a
 * variable. Where the state's words are in a lane's own order, a 64-bit core takes them at once. */
#if MOTE_NATIVE_LIMB_BITS == 64 && defined(__BYTE_ORDER__) &&                                      \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint64_t __attribute__((may_alias, aligned(4))) word_pair;
#define GET(state, i) (((const word_pair *)(state))[i])
#define PUT(state, i, lane) (((word_pair *)(state))[i] = (lane))
#else
#define GET(state, i) ((uint64_t)(state)[2 * (i) + 1] << 32 | (state)[2 * (i)])
#define PUT(state, i, lane)                                                                        \
    ((state)[2 * (i)] = (uint32_t)(lane), (state)[2 * (i) + 1] = (uint32_t)((lane) >> 32))
#endif
#define LEFT(lane, bits) ((lane) << (bits) | (lane) >> (-(bits) & 63U))
#define SUM(x)                                                                                     \
    (GET(from, x) ^ GET(from, (x) + 5) ^ GET(from, (x) + 10) ^ GET(from, (x) + 15) ^               \
     GET(from, (x) + 20))
#define THETA(x) (b[((x) + 4) % 5] ^ LEFT(b[((x) + 1) % 5], 1U))

/* Lane (x, y) of chi's input was (x + 3y, x) before pi. */
#define TAKE(x, y, rho)                                                                            \
    (lane = GET(from, ((x) + 3 * (y)) % 5 + 5 * (x)) ^ theta[((x) + 3 * (y)) % 5],                 \
     b[x] = LEFT(lane, rho##U))
#define CHI(x, y)                                                                                  \
    (lane = b[x] ^ (~b[((x) + 1) % 5] & b[((x) + 2) % 5]), PUT(to, (x) + 5 * (y), lane))

/* Kept apart, or the compiler would hold all lanes from the sums on, and spill them. */
#define ROW(y, rho0, rho1, rho2, rho3, rho4)                                                       \
    MOTE_KEEP_LOOP();                                                                              \
    TAKE(0, y, rho0), TAKE(1, y, rho1), TAKE(2, y, rho2), TAKE(3, y, rho3), TAKE(4, y, rho4);      \
    CHI(0, y), CHI(1, y), CHI(2, y), CHI(3, y), CHI(4, y)

/* Rounds take turns to write a copy and the state. */
void mote_keccak_permute_portable(uint32_t *state) {
    uint32_t copy[50];
    uint32_t *from = state;
    uint32_t *to = copy;
    for (size_t round = 0; round < 24; round++) {
        uint64_t lane;
        uint64_t b[5] = {SUM(0), SUM(1), SUM(2), SUM(3), SUM(4)};
        const uint64_t theta[5] = {THETA(0), THETA(1), THETA(2), THETA(3), THETA(4)};
        ROW(0, 0, 44, 43, 21, 14);
        ROW(1, 28, 20, 3, 45, 61);
        ROW(2, 1, 6, 25, 8, 18);
        ROW(3, 27, 36, 10, 15, 56);
        ROW(4, 62, 55, 39, 41, 2);
        iota(to, round);
        uint32_t *spent = from;
        from = to;
        to = spent;
    }
}

#else

/* Theta and chi need no whole lanes, and so go by halves. */
static void theta(uint32_t *state) {
    uint32_t sums[10];
    for (size_t i = 0; i < 10; i++) {
        sums[i] = state[i] ^ state[i + 10] ^ state[i + 20] ^ state[i + 30] ^ state[i + 40];
    }
    for (size_t i = 0; i < 10; i++) {
        size_t after = i < 8 ? i + 2 : i - 8;
        uint32_t change = sums[i < 2 ? i + 8 : i - 2] ^ sums[after] << 1 ^ sums[after ^ 1U] >> 31;
        for (size_t at = i; at < 50; at += 10) {
            state[at] ^= change;
        }
    }
}

static void rho_and_pi(uint32_t *state) {
    uint32_t low = state[2];
    uint32_t high = state[3];
    unsigned rho = 0;
    for (unsigned step = 0; step < 24; step++) {
        uint32_t *lane = state + mote_flash_byte(&mote_keccak_cycle[step]) / 4;
        rho += step + 1;
        unsigned bits = rho % 32; /* never 0 */
        unsigned swapped = rho / 32 % 2;
        uint32_t new_low = low << bits | high >> (32 - bits);
        uint32_t new_high = high << bits | low >> (32 - bits);
        low = lane[0];
        high = lane[1];
        lane[swapped] = new_low;
        lane[swapped ^ 1U] = new_high;
    }
}

static void chi(uint32_t *half_row) {
    uint32_t b[7];
    for (size_t x = 0; x < 7; x++) {
        b[x] = half_row[2 * (x < 5 ? x : x - 5)];
    }
    for (size_t x = 0; x < 5; x++) {
        half_row[2 * x] ^= ~b[x + 1] & b[x + 2];
    }
}

void mote_keccak_permute_portable(uint32_t *state) {
    for (size_t round = 0; round < 24; round++) {
        theta(state);
        rho_and_pi(state);
        for (size_t row = 0; row < 50; row += 10) {
            chi(state + row);
            chi(state + row + 1);
        }
        iota(state, round);
    }
}

#endif
