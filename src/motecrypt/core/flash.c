#include "motecrypt/core/flash.h"

/* Where there are kernels, their own file has it. */
#if MOTE_PAGED_CONSTANTS && MOTE_KERNELS != MOTE_KERNELS_AVR
__attribute__((used)) const uint8_t mote_flash_anchor MOTE_FLASH = 0;
#endif

#ifdef __AVR__
void mote_flash_copy(void *to, const void *from, size_t size) {
    uint8_t byte;
    /* In a loop of C, GCC moves both pointers in and out for each byte. */
    __asm__ volatile(MOTE_ASM_PAGE "rjmp 2f\n"
                                   "1: " MOTE_ASM_LPM " %0, Z+\n"
                                   "st X+, %0\n"
                                   "2: subi %A3, 1\n"
                                   "sbci %B3, 0\n"
                                   "brcc 1b"
                     : MOTE_ASM_FIRST("=&r")(byte), "+z"(from), "+x"(to), "+d"(size)
                     :
                     : "memory");
}
#endif
