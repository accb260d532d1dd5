/* Inversion by Stein's binary GCD, one halving a slice: little more code than a power, and no
 * products.
 *
 * With x the input, U x = c A and V x = c B mod m hold throughout. Each step halves whichever of A
 * and B is even, or else takes the smaller off the larger first. So their lengths lose a bit a
 * step, down to B = 1. Neither ever wraps, and the modular kernels serve for them too. */
#include "motecrypt/field/invert.h"

enum {
    A = T0,
    B = T1,
    U = T2,
    V = Z,
    ZERO = T3
};

/* B = m - x. In Montgomery form c is R^2. */
static MOTE_FORMULA(prepare,
    SET(ZERO, 0), COPY(A, Z), SUB(B, ZERO, A),
    SET(U, 1), TEST(A), SELECT(U, ZERO), ENTER(U), ENTER(U), SUB(V, ZERO, U));

#define STEP(a, b, u, v) SUB(a, a, b), HALF(a, a), SUB(u, u, v), HALF(u, u)

/* With a data cache the pairs are exchanged. Without one, the masks pick a formula. */
#if MOTE_DATA_CACHE
static MOTE_FORMULA(exchange, SWAP(A, B), SWAP(U, V));
static MOTE_FORMULA(step,
    SET(ZERO, 0), SET(T4, 0), SELECT(ZERO, B), SELECT(T4, V), STEP(A, ZERO, U, T4));

static const uint8_t *step_for(mote_machine *machine, mote_limb of_b, mote_limb both_odd) {
    machine->mask = of_b;
    (void)mote_machine_run(machine, exchange);
    machine->mask = both_odd;
    return step;
}
#else
static MOTE_FORMULA(steps,
    STEP(A, ZERO, U, ZERO), END, STEP(A, B, U, V), END,
    STEP(B, ZERO, V, ZERO), END, STEP(B, A, V, U));

static const uint8_t *step_for(mote_machine *machine, mote_limb of_b, mote_limb both_odd) {
    mote_register choice = (uint8_t)((of_b & (sizeof steps / 2)) + (both_odd & (sizeof steps / 4)));
    MOTE_CHOOSE_FORMULA(choice, machine, mote_machine, file);
    return steps + choice;
}
#endif

mote_status mote_invert_stein(mote_machine *machine) {
    const uint8_t *formula = prepare;
    if (machine->phase == 0) {
        machine->phase = 1;
        machine->count = (uint16_t)(2 * machine->field.modulus.bits);
    } else if (--machine->count == 0) {
        MOTE_MARK(machine, machine->file.reg[Z], 1, machine->loaded | MOTE_IS_IN_FORM);
        machine->phase = 0;
        return MOTE_OK;
    } else {
        const mote_limb *a = machine->file.reg[A];
        const mote_limb *b = machine->file.reg[B];
        mote_limb less = mote_mp_less(a, b, machine->field.modulus.limbs);
        formula = step_for(machine, mote_ct_mask(a[0] & (mote_limb)(less | ~b[0]) & 1U),
                           mote_ct_mask(a[0] & b[0] & 1U));
    }
    (void)mote_machine_run(machine, formula);
    return MOTE_PENDING;
}
