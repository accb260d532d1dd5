/* The secret bits of a processor and its memory, and the instructions that they have steered.
 * The lab owns this state; lab/audit/taint.py has its twin. */
#ifndef TAINT_STATE_H
#define TAINT_STATE_H

#include "bits.h"

#include <stddef.h>
#include <string.h>

enum {
    TAINT_REGISTERS = 72, /* the first 32 are the processor's; a driver uses the rest as it likes */
    TAINT_MEMORIES = 3,   /* RAM, flash and EEPROM */
    TAINT_FLASH = 1,
    TAINT_LEAKS = 256
};

typedef enum {
    LEAK_OPERAND,
    LEAK_ADDRESS,
    LEAK_BRANCH,
    LEAK_UNKNOWN_INSTRUCTION, /* this and the next are no leaks: they make the run worthless */
    LEAK_MARK_OUTSIDE_MEMORY
} leak_kind;

typedef struct {
    uint32_t kind, instruction;
    uint32_t caller; /* the last instruction outside the compiler's helpers */
} taint_leak;

typedef enum {
    MARK_PUBLIC_REGISTERS, /* `size` of them, from `other` on */
    MARK_PUBLIC_MEMORY,    /* as many bytes as `other` holds */
    MARK_SECRET_MEMORY,
    MARK_CHOICE, /* `other` becomes public. If it was secret, `size` bytes become so */
    MARK_STEADY  /* its operand is made to take the longest time, in a way that bits do not show */
} mark_kind;

/* It acts before the instruction at its address. */
typedef struct {
    uint32_t address, kind;
    uint32_t pointer, other; /* registers */
    uint32_t offset;         /* is added to the pointer */
    uint32_t size;
} taint_mark;

enum {
    CODE_MARKED = 1,
    CODE_HELPER = 2
};

typedef struct sim_taint {
    uint32_t registers[TAINT_REGISTERS];
    struct {
        uint32_t start, size;
        uint8_t *secret;
    } memories[TAINT_MEMORIES];
    const uint8_t *code; /* CODE_ flags, for every two bytes of flash */
    const taint_mark *marks;
    uint32_t mark_count;
    uint32_t has_cache;
    uint32_t marked_bytes; /* as secret, so far */
    uint32_t instruction, caller, is_steady;
    uint32_t leak_count;
    taint_leak leaks[TAINT_LEAKS]; /* each is there once */
} sim_taint;

/* Null unless all those bytes lie in one memory. */
static inline uint8_t *taint_of(const sim_taint *taint, uint32_t address, uint32_t size) {
    for (size_t i = 0; i < TAINT_MEMORIES; i++) {
        uint32_t offset = address - taint->memories[i].start;
        if ((uint64_t)offset + size <= taint->memories[i].size) {
            return taint->memories[i].secret + offset;
        }
    }
    return NULL;
}

static void taint_report(sim_taint *taint, leak_kind kind) {
    taint_leak leak = {kind, taint->instruction, taint->caller};
    for (uint32_t i = taint->leak_count; i-- > 0;) {
        if (memcmp(&taint->leaks[i], &leak, sizeof leak) == 0) {
            return;
        }
    }
    if (taint->leak_count < TAINT_LEAKS) {
        taint->leak_count++;
    } else if (kind < LEAK_UNKNOWN_INSTRUCTION) {
        return;
    }
    taint->leaks[taint->leak_count - 1] = leak;
}

static inline void taint_forbid(sim_taint *taint, uint32_t secret, leak_kind kind) {
    if (secret != 0) {
        taint_report(taint, kind);
    }
}

/* Of up to four bytes. What a secret has chosen is secret. */
static inline uint32_t taint_load(sim_taint *taint, tainted address, unsigned size) {
    const uint8_t *bytes = taint_of(taint, address.value, size);
    uint32_t secret = all_if_any(address.secret) & ones(8 * size);
    taint_forbid(taint, taint->has_cache ? address.secret : 0, LEAK_ADDRESS);
    for (unsigned i = 0; bytes != NULL && i < size; i++) {
        secret |= (uint32_t)bytes[i] << 8 * i;
    }
    return secret;
}

static inline void taint_store(sim_taint *taint, tainted address, unsigned size, uint32_t secret) {
    uint8_t *bytes = taint_of(taint, address.value, size);
    taint_forbid(taint, taint->has_cache ? address.secret : 0, LEAK_ADDRESS);
    for (unsigned i = 0; bytes != NULL && i < size; i++) {
        bytes[i] = (uint8_t)((secret | all_if_any(address.secret)) >> 8 * i);
    }
}

/* The pointer or size that starts in that register. */
typedef uint32_t taint_reader(const void *processor, uint32_t reg);

static void taint_fill(sim_taint *taint, uint32_t address, uint32_t size, bool is_secret) {
    uint8_t *bytes = taint_of(taint, address, size);
    if (bytes != NULL) {
        memset(bytes, is_secret ? 0xff : 0, size);
    } else if (size != 0) {
        taint_report(taint, LEAK_MARK_OUTSIDE_MEMORY);
    }
}

static void taint_obey(sim_taint *taint, const taint_mark *mark, taint_reader *read,
                       const void *processor) {
    uint32_t address = read(processor, mark->pointer) + mark->offset;
    uint32_t *other = taint->registers + mark->other;
    if (mark->kind == MARK_STEADY) {
        taint->is_steady = true;
    } else if (mark->kind == MARK_PUBLIC_REGISTERS) {
        memset(other, 0, mark->size * sizeof *other);
    } else if (mark->kind == MARK_CHOICE) {
        taint_fill(taint, address, *other != 0 ? mark->size : 0, true);
        *other = 0;
    } else {
        uint32_t size = read(processor, mark->other);
        taint_fill(taint, address, size, mark->kind == MARK_SECRET_MEMORY);
        taint->marked_bytes += mark->kind == MARK_SECRET_MEMORY ? size : 0;
    }
}

/* Comes first for each instruction. */
static inline void taint_arrive(sim_taint *taint, uint32_t address, taint_reader *read,
                                const void *processor) {
    uint32_t offset = address - taint->memories[TAINT_FLASH].start;
    uint8_t flags = offset < taint->memories[TAINT_FLASH].size ? taint->code[offset / 2] : 0;
    taint->instruction = address;
    taint->caller = flags & CODE_HELPER ? taint->caller : address;
    taint->is_steady = false;
    for (uint32_t i = 0; (flags & CODE_MARKED) && i < taint->mark_count; i++) {
        if (taint->marks[i].address == address) {
            taint_obey(taint, &taint->marks[i], read, processor);
        }
    }
}

#endif
