/* The workspace of a curve job, whatever the family of the curve. */
#ifndef MOTE_WORK_H
#define MOTE_WORK_H

#include "motecrypt/curve/curves.h"
#include "motecrypt/field/machine.h"

#define REG(work, name) ((work)->machine.file.reg[name])

/* C says what it has written into a register, or into it and the next, and what it is about to take
 * out. field/verify.h has the kinds. */
#define MARK(work, name, what) MOTE_MARK(&(work)->machine, REG(work, name), 1, what)
#define MARK_PAIR(work, name, what) MOTE_MARK(&(work)->machine, REG(work, name), 2, what)
#define EXPECT(work, name, what) MOTE_EXPECT(&(work)->machine, REG(work, name), what)

/* These copy an element or a mote_affine from RAM, which must not overlap the registers written. */
#define SET_REG(work, name, from, what)                                                            \
    (mote_copy_words(REG(work, name), from, sizeof(mote_element)), MARK(work, name, what))
#define SET_PAIR(work, name, from, what)                                                           \
    (mote_copy_words(&REG(work, name), from, sizeof(mote_affine)), MARK_PAIR(work, name, what))

MOTE_STATIC_ASSERT(neighbouring_registers_are_a_point,
                   Y == X + 1 && Z == Y + 1 && PY == PX + 1 &&
                       sizeof(mote_affine) == 2 * sizeof(mote_element));
MOTE_STATIC_ASSERT(a_workspace_starts_with_its_job, offsetof(mote_ec_work, job) == 0);

/* Zeroes a job of `size` bytes that starts with `work`, and sets it pending, with the machine on
 * the order. Returns false if the job or the descriptor is null. */
bool mote_ec_begin(mote_ec_work *work, size_t size, mote_status (*slice)(mote_job *),
                   const mote_curve_ops *ops);
/* The same with a curve alone, for a job that is not null. */
bool mote_ec_begin_curve(mote_ec_work *work, size_t size, mote_status (*slice)(mote_job *),
                         const mote_curve *curve);

/* The start of both: zeroes the job, unless it is null. */
static inline bool mote_ec_clear(mote_ec_work *work, size_t size) {
    if (work != NULL) {
        mote_clear_words(work, size);
    }
    return work != NULL;
}

/* The end of both, for a zeroed job that has its slice and its ops. */
bool mote_ec_load_curve(mote_ec_work *work);

/* These load p or n as the machine's modulus. The registers stay as they are. */
void mote_ec_use_field(mote_ec_work *work);
void mote_ec_use_order(mote_ec_work *work);

/* Moves the machine to the order, and sets `position` to its number of bits. */
void mote_ec_start_scalar(mote_ec_work *work);

/* Runs a formula. Returns the machine's mask. */
mote_limb mote_ec_run(mote_ec_work *work, const uint8_t *formula);

/* Formulas for (X, Y, Z) on any family of curve, where Z = 0 is infinity. */
extern const uint8_t mote_point_is_infinity[]; /* sets the mask */
extern const uint8_t mote_point_has_zero_x[];  /* sets the mask */
extern const uint8_t mote_point_set_aside[];   /* into T2 to T4 */
extern const uint8_t mote_point_take_back[];   /* from there, where the mask is set */
extern const uint8_t mote_point_clear[];       /* to (0, 0, 0) */

#define mote_point_set_infinity(work) (void)mote_ec_run(work, mote_point_clear)

/* A chain that leaves infinity forgets all that came before, which verification must know. */
#if MOTE_HARDEN
#define mote_chain_restarts(work) ((work)->walked = 0)
#else
#define mote_chain_restarts(work) ((void)0)
#endif

/* Calls a member of the ops. A null one gives MOTE_ERR_UNSUPPORTED. */
mote_status mote_ec_call(mote_ec_work *work, mote_ec_step *step);

/* Slices of two routines, one after the other. Neither may itself be a sequence. */
mote_status mote_ec_sequence(mote_ec_work *work, mote_ec_step *first, mote_ec_step *second);

/* Slices of a multiplication that end with the plain result in (PX, PY). */
static inline mote_status mote_ec_multiply(mote_ec_work *work, mote_ec_step *method) {
    return mote_ec_sequence(work, method, work->curve.normalize);
}

#endif
