/* Private: the types that the caller's keys and jobs are made of. */
#ifndef MOTE_CORE_LAYOUT_H
#define MOTE_CORE_LAYOUT_H

#include "motecrypt/core/config.h"
#include "motecrypt/core/status.h"

#if MOTE_LIMB_BITS == 8
typedef uint8_t mote_limb;
#elif MOTE_LIMB_BITS == 16
typedef uint16_t mote_limb;
#elif MOTE_LIMB_BITS == 32
typedef uint32_t mote_limb;
#else
typedef uint64_t mote_limb;
#endif

#define MOTE_LIMBS(bits) (((bits) + MOTE_LIMB_BITS - 1) / MOTE_LIMB_BITS)

/* The first member of every job. */
typedef struct mote_job {
    mote_status (*slice)(struct mote_job *job); /* null in a wiped job */
    void (*wipe)(void); /* if set, a routine has gone deeper than mote_stack_wipe erases */
    mote_status status;
    uint8_t phase;
#if MOTE_HARDEN
    uint16_t verdict; /* as core/verdict.h says */
#endif
} mote_job;

/* For jobs whose layout depends on little else. A caller and a library that disagree on the size of
 * a limb, or on that of a job's head, fail to link. */
#if MOTE_HARDEN
#define MOTE_JOB_LINK_NAME(name) MOTE_PASTE(name##_layout_1_, MOTE_LIMB_BITS)
#else
#define MOTE_JOB_LINK_NAME(name) MOTE_PASTE(name##_layout_, MOTE_LIMB_BITS)
#endif

#endif
