/* Makes each call that the file PART lists, and notes its status and the stack that it took.
 * A list has STATE(declarations), and CALL(its constant, an expression that gives a status). */
#include "tour.h"

#include "motecrypt/core/memory.h"

#define PAINT 0xa5
#define SPARE_BYTES 300 /* painted beyond a call's constant */

/* Only the simulator reads these, so link-time optimisation would drop them. */
__attribute__((used)) note notes[NOTES];
__attribute__((used)) uint16_t note_count;
__attribute__((used)) char build_text[MOTE_BUILD_TEXT_SIZE];

#if MOTE_MAX_BITS >= 384
#define WIDEST_CURVE mote_secp384r1
#define OUT_BYTES 250
#else
#define WIDEST_CURVE mote_secp256r1
#define OUT_BYTES 170
#endif

static uint8_t out[OUT_BYTES], text[40];
static size_t length;
static uint8_t seed = 1;

static mote_status fill(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    while (size-- > 0) {
        *bytes++ = seed = (uint8_t)(5 * seed + 1);
    }
    return MOTE_OK;
}

static const mote_rng rng = {fill, NULL};

static mote_status read_cells(void *cells, size_t offset, uint8_t *bytes, size_t size) {
    memcpy(bytes, (uint8_t *)cells + offset, size);
    return MOTE_OK;
}

static mote_status write_cells(void *cells, size_t offset, const uint8_t *bytes, size_t size) {
    memcpy((uint8_t *)cells + offset, bytes, size);
    return MOTE_OK;
}

#define STORAGE(cells) {read_cells, write_cells, cells}
#define DONE(statement) ((statement), MOTE_OK)

/* It calls nothing else, and so paints and reads below its own frame. */
static MOTE_NOINLINE void measure(mote_status (*call)(void), size_t limit, uint16_t line) {
    volatile uint8_t *top, *at;
    STACK_POINTER(top);
    volatile uint8_t *bottom = top - limit - SPARE_BYTES;
#ifdef __AVR__
    extern uint8_t __heap_start; /* the end of the variables */
    if (top - &__heap_start < (ptrdiff_t)(limit + SPARE_BYTES)) {
        bottom = &__heap_start;
        limit = limit < (size_t)(top - bottom) ? limit : (size_t)(top - bottom) - 1;
    }
#endif
    for (at = bottom; at != top; at++) {
        *at = PAINT;
    }
    uint8_t status = call();
    for (at = bottom; at != top && *at == PAINT; at++) {
    }
    note *taken = &notes[note_count++];
    *taken = (note){line, status, (uint16_t)(top - at), (uint16_t)limit, 0};
    for (; at != top; at++) {
        taken->leftovers = (uint16_t)((taken->leftovers << 1 | taken->leftovers >> 15) + *at);
    }
}

/* Each call is in a function of its own, so that it cannot be inlined above the painted stack. */
#define STATE(...) __VA_ARGS__
#define CALL(limit, ...)                                                                           \
    static MOTE_NOINLINE mote_status MOTE_PASTE(call_, __LINE__)(void) {                           \
        return (__VA_ARGS__);                                                                      \
    }
#include PART
#undef STATE
#undef CALL

#define STATE(...)
#define CALL(limit, ...) measure(MOTE_PASTE(call_, __LINE__), limit, __LINE__);

#ifndef ROUNDS
#define ROUNDS 1
#endif

/* A function of its own, so that each round starts with the same registers. */
static MOTE_NOINLINE void go_round(void) {
#include PART
}

void tour(void) {
    static volatile uint8_t round; /* in no register, which a call might save on the stack */
    mote_build_text(build_text, sizeof build_text);
    for (round = 0; round < ROUNDS; round++) {
        go_round();
    }
}
