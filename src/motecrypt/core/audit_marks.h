/* Tells `motecrypt audit` where something that came from a secret becomes public.
 *
 * A mark is a local symbol that names the registers concerned, so the audit runs the very code that
 * ships. lab/audit/marks.py reads them. */
#ifndef MOTE_AUDIT_MARKS_H
#define MOTE_AUDIT_MARKS_H

#include "motecrypt/core/core_layout.h"

typedef MOTE_PASTE(MOTE_PASTE(uint, MOTE_NATIVE_LIMB_BITS), _t) mote_register;

#if defined(__GNUC__) && defined(__ELF__) &&                                                       \
    (defined(__AVR__) || defined(__MSP430__) || defined(__arm__) || defined(__riscv))

/* GCC takes an asm for long code, and would rather call a function than repeat it. */
#define MOTE_AUDIT_INLINE inline __attribute__((always_inline))

#define MOTE_AUDIT_REGISTER(value) __asm__ volatile("mote_audit_v1_register_%=_%0:" : "+r"(value))
#define MOTE_AUDIT_POINTER(value) __asm__ volatile("mote_audit_v1_pointer_%=_%0:" : "+r"(value))

/* Without an instruction of its own it could share its address with the head of a loop. */
#define MOTE_AUDIT_BYTES(bytes, size)                                                              \
    __asm__ volatile("mote_audit_v1_public_%=_%0_%1: nop" : : "r"(bytes), "r"(size) : "memory")

/* If `value` is secret, it hands that on to `size` bytes at a constant offset from `base`. */
#define MOTE_AUDIT_CHOICE(value, base, offset, size)                                               \
    __asm__ volatile("mote_audit_v1_choice_%=_%0_%1_%c2_%c3:"                                      \
                     : "+r"(value)                                                                 \
                     : "r"(base), "n"(offset), "n"(size))

#else

#define MOTE_AUDIT_INLINE inline
#define MOTE_AUDIT_REGISTER(value) ((void)0)
#define MOTE_AUDIT_POINTER(value) ((void)0)
#define MOTE_AUDIT_BYTES(bytes, size) ((void)(bytes), (void)(size))
#define MOTE_AUDIT_CHOICE(value, base, offset, size) ((void)(base))

#endif

#endif
