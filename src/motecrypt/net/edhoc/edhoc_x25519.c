/* Suite 0: the work on Curve25519, by X25519's own jobs. */
#include "motecrypt/core/ct.h"
#include "motecrypt/core/job.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

#if MOTE_MAX_BITS >= 256

#define TYPE_OKP 1
#define CURVE_X25519 4
#define SCRATCH(state) (&(state)->scratch.x25519)

static mote_status check_x25519_key(const mote_edhoc_config *config) {
    if (config->x25519_key == NULL) {
        return MOTE_ERR_NULL;
    }
    return mote_declassify(config->x25519_key->private_key.is_set) ? MOTE_OK : MOTE_ERR_KEY;
}

/* The finishing is apart, so that its objects do not lie on the stack above every slice. */
static MOTE_NOINLINE mote_status keep_ephemeral(mote_edhoc_state *state) {
    mote_x25519_public own;
    mote_status status =
        mote_x25519_keygen_finish(&SCRATCH(state)->front.keygen, &state->ephemeral.x25519, &own);
    memcpy(state->ephemeral_x, own.private_key.bytes, EDHOC_WIDTH);
    return status;
}

static mote_status make_x25519_ephemeral(mote_edhoc_state *state) {
    mote_x25519_keygen_job *job = &SCRATCH(state)->front.keygen;
    if (mote_edhoc_first_slice(state)) {
        mote_x25519_keygen_start(job, state->config->rng);
    }
    return mote_job_step((mote_job *)job, 1) == MOTE_PENDING ? MOTE_PENDING : keep_ephemeral(state);
}

static mote_status import_x25519_ephemeral(mote_edhoc_state *state) {
    return mote_x25519_public_import(&SCRATCH(state)->peer, state->ephemeral_x, EDHOC_WIDTH);
}

static mote_status import_x25519_static(mote_edhoc_state *state) {
    return mote_x25519_public_import(&SCRATCH(state)->peer, state->text.credential.x, EDHOC_WIDTH);
}

/* The finish wipes the job, on which `out` may lie. */
static MOTE_NOINLINE mote_status keep_product(mote_x25519_job *job, uint8_t *out) {
    uint8_t product[EDHOC_WIDTH];
    mote_status status = mote_x25519_finish(job, product, sizeof product, NULL);
    memcpy(out, product, sizeof product);
    return status;
}

/* With the key that was imported last. */
static mote_status agree(mote_edhoc_state *state, const mote_x25519_secret *key, uint8_t *out) {
    mote_x25519_job *job = &SCRATCH(state)->front.agree;
    if (mote_edhoc_first_slice(state)) {
        mote_x25519_start(job, key, &SCRATCH(state)->peer);
    }
    return mote_job_step((mote_job *)job, 1) == MOTE_PENDING ? MOTE_PENDING
                                                             : keep_product(job, out);
}

static mote_status agree_by_ephemeral(mote_edhoc_state *state) {
    return agree(state, &state->ephemeral.x25519, state->scratch.hashing.product);
}

static mote_status agree_by_static(mote_edhoc_state *state) {
    return agree(state, state->config->x25519_key, state->static_product);
}

const mote_edhoc_suite mote_edhoc_suite_0 MOTE_FLASH = {
    .kind = {.number = 0, .mac_bytes = 8, .key_type = TYPE_OKP, .curve = CURVE_X25519},
    .check_key = check_x25519_key,
    .tasks = {[EDHOC_MAKE_EPHEMERAL] = make_x25519_ephemeral,
              [EDHOC_IMPORT_EPHEMERAL] = import_x25519_ephemeral,
              [EDHOC_MULTIPLY_EPHEMERALS] = agree_by_ephemeral,
              [EDHOC_MULTIPLY_OWN_STATIC] = agree_by_static,
              [EDHOC_IMPORT_PEER_STATIC] = import_x25519_static,
              [EDHOC_MULTIPLY_PEER_STATIC] = agree_by_ephemeral}};

#endif
