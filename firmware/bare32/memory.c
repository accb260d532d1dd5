/* memcpy and memset as C libraries have them: by bytes when built for size, else by words where the
 * alignment allows. */
#include "motecrypt/core/memory.h"

typedef uint32_t __attribute__((may_alias)) word;

/* Keeps the compiler from turning a loop back into a call. */
#define KEEP_LOOP() __asm__ volatile("" : : : "memory")

/* And from counting by this pointer, which a secret index may have chosen. */
#define HIDE(pointer) __asm__ volatile("" : "+r"(pointer) : : "memory")

static inline bool goes_by_words(uintptr_t addresses) {
#ifdef __OPTIMIZE_SIZE__
    (void)addresses;
    return false;
#else
    return addresses % sizeof(word) == 0;
#endif
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    uint8_t *next = to;
    const uint8_t *source = from;
    if (goes_by_words((uintptr_t)to | (uintptr_t)from)) {
        for (uint8_t *end = next + size / 16 * 16; next != end; next += 16, source += 16) {
            word *out = (word *)next;
            const word *in = (const word *)source;
            out[0] = in[0], out[1] = in[1], out[2] = in[2], out[3] = in[3];
            KEEP_LOOP();
        }
        for (size %= 16; size >= sizeof(word); size -= sizeof(word)) {
            *(word *)next = *(const word *)source;
            next += sizeof(word), source += sizeof(word);
            KEEP_LOOP();
        }
    }
    while (size-- > 0) {
        HIDE(source);
#ifndef __OPTIMIZE_SIZE__ /* there it would cost a register */
        HIDE(next);
#endif
        next[size] = source[size];
    }
    return to;
}

void *memset(void *to, int value, size_t size) {
    uint8_t *next = to;
    if (goes_by_words((uintptr_t)to)) {
        word filler = (uint8_t)value * 0x01010101U;
        for (uint8_t *end = next + size / 16 * 16; next != end; next += 16) {
            word *out = (word *)next;
            out[0] = out[1] = out[2] = out[3] = filler;
            KEEP_LOOP();
        }
        for (size %= 16; size >= sizeof(word); size -= sizeof(word), next += sizeof(word)) {
            *(word *)next = filler;
            KEEP_LOOP();
        }
    }
    while (size-- > 0) {
        next[size] = (uint8_t)value;
        KEEP_LOOP();
    }
    return to;
}
