/* Tells `motecrypt audit` where something that came from a secret becomes public.
 *
 * A mark is a local symbol that names the registers concerned, so the audit runs the very code that
 * ships. A program that is stripped loses them. lab/audit/marks.py reads them. */
#ifndef MOTE_AUDIT_MARKS_H
#define MOTE_AUDIT_MARKS_H

#if defined(__GNUC__) && defined(__ELF__) &&                                                       \
    (defined(__AVR__) || defined(__MSP430__) || defined(__arm__) || defined(__riscv))

#define MOTE_AUDIT_MARKS 1
#define MOTE_AUDIT_REGISTER(value) __asm__ volatile("mote_audit_v1_register_%=_%0:" : "+r"(value))
#define MOTE_AUDIT_POINTER(value) __asm__ volatile("mote_audit_v1_pointer_%=_%0:" : "+r"(value))

/* Without an instruction of its own it could share its address with the head of a loop. */
#define MOTE_AUDIT_BYTES(bytes, size)                                                              \
    __asm__ volatile("mote_audit_v1_public_%=_%0_%1: nop" : : "r"(bytes), "r"(size) : "memory")

#else

#define MOTE_AUDIT_MARKS 0
#define MOTE_AUDIT_POINTER(value) ((void)0)
#define MOTE_AUDIT_BYTES(bytes, size) ((void)(bytes), (void)(size))

#endif

#endif
