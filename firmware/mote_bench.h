/* Marks for `motecrypt bench --elf` and `audit --elf`, which take any firmware. This header stands
 * alone.
 *
 *     MOTE_BENCH_SECRET(key, sizeof key);
 *     MOTE_BENCH_BEGIN("ecdh");
 *     ok = shared_secret(out, key, peer);
 *     MOTE_BENCH_END();
 *     MOTE_BENCH_CHECK(ok && memcmp(out, expected, sizeof out) == 0);
 *     MOTE_BENCH_DONE();
 *
 * Stretches of the same name are averaged. They must not nest. */
#ifndef MOTE_BENCH_H
#define MOTE_BENCH_H

#ifdef __cplusplus
extern "C" {
#endif

/* Weak, so that any number of files can include this. */
#define MOTE_BENCH_SHARED __attribute__((weak, used))

MOTE_BENCH_SHARED volatile unsigned char mote_bench_event = 0;
MOTE_BENCH_SHARED const char *volatile mote_bench_name = 0;

/* The simulator stops here and reads the two variables. */
void mote_bench_mark_v1(void);
MOTE_BENCH_SHARED __attribute__((noinline)) void mote_bench_mark_v1(void) {
    __asm__ volatile("" : : : "memory");
}

#ifdef __cplusplus
}
#endif

/* The empty statement at the end rules out a tail call, which would hide a stack frame. */
#define MOTE_BENCH_MARK(event)                                                                     \
    do {                                                                                           \
        mote_bench_event = (event);                                                                \
        mote_bench_mark_v1();                                                                      \
        __asm__ volatile("" : : : "memory");                                                       \
    } while (0)

#define MOTE_BENCH_BEGIN(name)                                                                     \
    do {                                                                                           \
        mote_bench_name = (name);                                                                  \
        MOTE_BENCH_MARK(1);                                                                        \
    } while (0)

#define MOTE_BENCH_END() MOTE_BENCH_MARK(2)

/* A false condition gives an error in place of the figures. */
#define MOTE_BENCH_CHECK(condition)                                                                \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            MOTE_BENCH_MARK(3);                                                                    \
        }                                                                                          \
    } while (0)

#define MOTE_BENCH_DONE() MOTE_BENCH_MARK(4)

/* These are local symbols that name two registers, so only the audit sees them. */
#if defined(__AVR__) || defined(__MSP430__) || defined(__arm__) || defined(__riscv)
#define MOTE_BENCH_BYTES(what, memory, size)                                                       \
    __asm__ volatile("mote_audit_v1_" what "_%=_%0_%1: nop"                                        \
                     :                                                                             \
                     : "r"((const volatile void *)(memory)), "r"((__SIZE_TYPE__)(size))            \
                     : "memory")
#else
#define MOTE_BENCH_BYTES(what, memory, size) ((void)(memory), (void)(size))
#endif

/* From here on the audit follows these bytes, and all that is computed from them. */
#define MOTE_BENCH_SECRET(memory, size) MOTE_BENCH_BYTES("secret", memory, size)

/* The same for an AVR's program memory. On other cores there is no difference. */
#define MOTE_BENCH_SECRET_FLASH(memory, size) MOTE_BENCH_BYTES("flash", memory, size)

/* For a result that anyone may see, such as a signature, before the firmware branches on it. */
#define MOTE_BENCH_PUBLIC(memory, size) MOTE_BENCH_BYTES("public", memory, size)

#endif
