/* Suites 2 and 3: the work on secp256r1. Hashing borrows the workspace, so a task sets it up afresh
 * unless its contract says that it goes on from an import. */
#include "motecrypt/curve/prime/comb_build.h"
#include "motecrypt/curve/prime/key_table.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/scheme/ec/point_codec.h"

#if MOTE_MAX_BITS >= 256

#define TYPE_EC2 2
#define CURVE_P256 1
#define TEETH MOTE_EDHOC_TEETH
#define WORK(state) (&(state)->scratch.curve.front.work)

/* The registers' roles. Between tasks all values are plain, and below their modulus. */
enum {
    SCALAR = K,     /* a private key in [1, n), which a multiplication destroys */
    NEW_SECRET = S, /* where key generation leaves the private key */
    POINT_X = PX,   /* the peer's point before a multiplication, and the product after it */
    POINT_Y = PY,
    ENCODED_X = T0, /* the peer's point as bytes, until it is decoded */
    ENCODED_Y = T1
};

/* Both coordinates are copied at once, to the comb and from bytes. */
MOTE_STATIC_ASSERT(a_point_is_two_registers, POINT_Y == POINT_X + 1 && ENCODED_Y == ENCODED_X + 1);

/* The hashing state and key generation's job both lie over the workspace. */
MOTE_STATIC_ASSERT(product_lies_below_the_registers,
                   offsetof(mote_edhoc_hashing, product) + EDHOC_WIDTH <=
                       offsetof(mote_ec_work, machine.file));
MOTE_STATIC_ASSERT(keygen_spares_the_comb, sizeof(mote_ec_keygen_job) <= sizeof(mote_ec_work));

/* Clears the workspace. The operations for decrypting are just what we need: a square root and a
 * variable-base multiplication. */
static void begin(mote_ec_work *work) {
    (void)mote_ec_begin(work, sizeof *work, NULL, &MOTE_PASTE(mote_secp256r1, _decrypt));
}

/* In: SCALAR, and a valid point where `method` reads it. Out: the product's x, as bytes in `out`,
 * which may be the hashing state's `product`. The product is never infinity, as n is prime. */
static mote_status multiply(mote_ec_work *work, mote_ec_step *method, uint8_t *out) {
    mote_status status = mote_ec_multiply(work, method);
    if (status == MOTE_OK) {
        mote_mp_to_bytes(out, REG(work, POINT_X), EDHOC_WIDTH);
    }
    return status;
}

/* Out: our ephemeral key in `ephemeral`, and its x at `ephemeral_x`. */
static mote_status make_ephemeral(mote_edhoc_state *state) {
    mote_ec_work *work = WORK(state);
    if (mote_edhoc_first_slice(state)) {
        mote_ec_keygen_start((mote_ec_keygen_job *)work, &mote_secp256r1, state->config->rng);
    }
    mote_status status = work->job.slice(&work->job);
    if (status == MOTE_OK) {
        memcpy(state->ephemeral.scalar, REG(work, NEW_SECRET), sizeof state->ephemeral.scalar);
        mote_mp_to_bytes(state->ephemeral_x, REG(work, POINT_X), EDHOC_WIDTH);
    }
    return status;
}

/* In: any bytes; a null y is computed. Out: (POINT_X, POINT_Y) on the curve, with the machine on
 * the field. Which of the two y it is does not change the x of a product. */
static mote_status import(mote_edhoc_state *state, const uint8_t *x, const uint8_t *y) {
    mote_ec_work *work = WORK(state);
    if (!mote_edhoc_first_slice(state)) {
        return mote_point_validate(work);
    }
    begin(work);
    uint8_t *point = memcpy(&REG(work, ENCODED_X), x, EDHOC_WIDTH);
    if (y != NULL) {
        memcpy(point + EDHOC_WIDTH, y, EDHOC_WIDTH);
    }
    mote_point_decode(work, y != NULL ? MOTE_POINT_RAW : MOTE_POINT_X, point,
                      y != NULL ? 2 * EDHOC_WIDTH : EDHOC_WIDTH);
    return work->job.status;
}

static mote_status import_ephemeral(mote_edhoc_state *state) {
    return import(state, state->ephemeral_x, NULL);
}

static mote_status import_peer_static(mote_edhoc_state *state) {
    return import(state, state->text.credential.x, state->text.credential.y);
}

/* Goes on from the import of the peer's static key. */
static mote_status multiply_peer_static(mote_edhoc_state *state) {
    mote_ec_work *work = WORK(state);
    if (mote_edhoc_first_slice(state)) {
        SET_REG(work, SCALAR, state->ephemeral.scalar, PLAIN_SCALAR);
    }
    return multiply(work, work->ops.variable_base, state->scratch.hashing.product);
}

/* Goes on from the import of the peer's ephemeral key. Out: its comb, which outlasts hashing. */
static mote_status tabulate(mote_edhoc_state *state) {
    mote_ec_work *work = WORK(state);
    if (TEETH == 1) {
        memcpy(state->scratch.curve.entries, &REG(work, POINT_X), sizeof(mote_affine));
        return MOTE_OK;
    }
    /* As in the curve's own combs of these shapes, only the last addition needs care. */
    mote_comb *comb = &state->scratch.curve.comb;
    comb->points = (const void *)state->scratch.curve.entries;
    comb->teeth = TEETH;
    comb->spacing = (uint8_t)((256 + TEETH - 1) / TEETH);
    comb->blocks = comb->careful = 1;
    comb->kind = MOTE_COMB_IN_RAM;
    work->key_comb = comb;
    return mote_comb_build(work);
}

/* In: the comb. With one tooth its only entry is the point itself, which the usual method takes. */
static mote_status multiply_peer_ephemeral(mote_edhoc_state *state, const mote_limb *scalar,
                                           uint8_t *out) {
    mote_ec_work *work = WORK(state);
    if (mote_edhoc_first_slice(state)) {
        begin(work);
        SET_REG(work, SCALAR, scalar, PLAIN_SCALAR);
        SET_PAIR(work, POINT_X, state->scratch.curve.entries, PLAIN_COORDINATE);
        work->key_comb = &state->scratch.curve.comb;
    }
    return multiply(work, TEETH == 1 ? work->ops.variable_base : mote_table_multiply, out);
}

static mote_status multiply_ephemerals(mote_edhoc_state *state) {
    return multiply_peer_ephemeral(state, state->ephemeral.scalar, state->scratch.hashing.product);
}

static mote_status multiply_own_static(mote_edhoc_state *state) {
    return multiply_peer_ephemeral(state, state->config->key->private_scalar,
                                   state->static_product);
}

static mote_status check_p256_key(const mote_edhoc_config *config) {
    if (config->key == NULL) {
        return MOTE_ERR_NULL;
    }
    return mote_declassify_pointer(config->key->private_curve) == &mote_secp256r1 ? MOTE_OK
                                                                                  : MOTE_ERR_KEY;
}

#define ON_P256                                                                                    \
    .check_key = check_p256_key, .tasks = {[EDHOC_MAKE_EPHEMERAL] = make_ephemeral,                \
                                           [EDHOC_IMPORT_EPHEMERAL] = import_ephemeral,            \
                                           [EDHOC_TABULATE] = tabulate,                            \
                                           [EDHOC_MULTIPLY_EPHEMERALS] = multiply_ephemerals,      \
                                           [EDHOC_MULTIPLY_OWN_STATIC] = multiply_own_static,      \
                                           [EDHOC_IMPORT_PEER_STATIC] = import_peer_static,        \
                                           [EDHOC_MULTIPLY_PEER_STATIC] = multiply_peer_static}

const mote_edhoc_suite mote_edhoc_suite_2 MOTE_FLASH = {
    .kind = {.number = 2, .mac_bytes = 8, .key_type = TYPE_EC2, .curve = CURVE_P256}, ON_P256};
const mote_edhoc_suite mote_edhoc_suite_3 MOTE_FLASH = {
    .kind = {.number = 3, .mac_bytes = 16, .key_type = TYPE_EC2, .curve = CURVE_P256}, ON_P256};

#endif
