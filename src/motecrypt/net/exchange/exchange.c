#include "motecrypt/net/exchange.h"

#include "motecrypt/codec/bytes.h"
#include "motecrypt/codec/copy_out.h"
#include "motecrypt/core/stack.h"
#include "motecrypt/scheme/ec/point_codec.h"
#include "motecrypt/sym/kdf.h"

#if MOTE_MAX_BITS >= 163

#define VERSION 1

/* The phases, in order, and the member of `as` that each uses. */
enum {
    GENERATING,         /* keygen */
    AWAITING_OFFER,     /* none: ours is ready */
    IMPORTING_OFFER,    /* import */
    STARTING_AGREEMENT, /* ECDH starts its job here, and skips the next phase */
    IMPORTING_PEER_KEY, /* import, and then ECMQV starts its job */
    MULTIPLYING,        /* ecdh or ecmqv */
    DERIVING,           /* done */
    DONE
};

/* So one phase steps and finishes either job. */
MOTE_STATIC_ASSERT(ecmqv_starts_with_an_ecdh_job, offsetof(mote_ecmqv_job, private_job) == 0);

/* The KDF reads the one and writes the other as plain bytes. */
MOTE_STATIC_ASSERT(the_transcript_has_no_padding,
                   sizeof(mote_exchange_transcript) == 4 + 2 * (2 + MOTE_EXCHANGE_OFFER_BYTES));
MOTE_STATIC_ASSERT(the_result_has_no_padding,
                   sizeof(mote_exchange_result) ==
                       MOTE_EXCHANGE_KEY_BYTES + 2 * MOTE_EXCHANGE_CONFIRMATION_BYTES);

static mote_status fail(mote_exchange_state *state, mote_status error) {
    mote_wipe(state, sizeof *state);
    return state->error = error;
}

static mote_status in_phase(const mote_exchange *exchange, uint8_t first, uint8_t last) {
    if (exchange == NULL) {
        return MOTE_ERR_NULL;
    }
    const mote_exchange_state *state = &exchange->private_state;
    if (state->error != MOTE_OK) {
        return state->error;
    }
    return state->agree != NULL && state->phase >= first && state->phase <= last ? MOTE_OK
                                                                                 : MOTE_ERR_STATE;
}

static void start_import(mote_exchange_state *state, const uint8_t *point) {
    mote_ec_import_start(&state->as.import, &mote_sect163k1, MOTE_POINT_COMPRESSED, point,
                         MOTE_EXCHANGE_OFFER_BYTES);
}

/* The secret goes where the job was, so it passes through the stack. */
static mote_status multiply(mote_exchange_state *state, unsigned budget) {
    mote_status status = mote_ecdh_step(&state->as.ecdh, budget);
    if (status == MOTE_OK) {
        uint8_t secret[sizeof state->as.done.secret];
        status = mote_ecdh_finish(&state->as.ecdh, secret, sizeof secret, NULL);
        mote_wipe(&state->as, sizeof state->as);
        memcpy(state->as.done.secret, secret, sizeof secret);
        mote_wipe(secret, sizeof secret);
        mote_wipe(&state->ephemeral, sizeof state->ephemeral);
        mote_wipe(&state->key, sizeof state->key);
    }
    return status;
}

static mote_status agree_plainly(mote_exchange_state *state, unsigned budget) {
    (void)budget;
    mote_ecdh_start(&state->as.ecdh, &mote_sect163k1, &state->ephemeral, &state->peer_ephemeral);
    state->phase = IMPORTING_PEER_KEY; /* there is none, so that phase is over too */
    return MOTE_OK;
}

static mote_status agree_by_mqv(mote_exchange_state *state, unsigned budget) {
    if (state->phase == STARTING_AGREEMENT) {
        start_import(state, state->peer_key);
        return MOTE_OK;
    }
    mote_status status = mote_ec_import_step(&state->as.import, budget);
    if (status == MOTE_OK) {
        mote_ec_public peer;
        status = mote_ec_import_finish(&state->as.import, &peer);
        mote_ecmqv_start(&state->as.ecmqv, &mote_sect163k1, &state->key, &state->ephemeral,
                         &state->ephemeral_public, &peer, &state->peer_ephemeral);
    }
    return status;
}

static mote_status generate(mote_exchange_state *state, unsigned budget) {
    mote_status status = mote_ec_keygen_step(&state->as.keygen, budget);
    if (status != MOTE_OK) {
        return status;
    }
    /* From the job, which still has the point's sign bit. An export would take another inversion.
     */
    mote_point_write(state->transcript.offers[state->side], WORK_OF(&state->as.keygen),
                     MOTE_POINT_COMPRESSED);
    return mote_ec_keygen_finish(&state->as.keygen, &state->ephemeral, &state->ephemeral_public);
}

/* MOTE_OK when the phase is over. */
static MOTE_NOINLINE mote_status run_phase(mote_exchange_state *state, unsigned budget) {
    mote_status status;
    switch (state->phase) {
    case GENERATING:
        return generate(state, budget);
    case IMPORTING_OFFER:
        status = mote_ec_import_step(&state->as.import, budget);
        return status == MOTE_OK ? mote_ec_import_finish(&state->as.import, &state->peer_ephemeral)
                                 : status;
    case MULTIPLYING:
        return multiply(state, budget);
    case DERIVING:
        status = mote_x963_kdf((uint8_t *)&state->as.done.result, sizeof state->as.done.result,
                               &mote_sha256, state->as.done.secret, sizeof state->as.done.secret,
                               (const uint8_t *)&state->transcript, sizeof state->transcript);
        mote_wipe(state->as.done.secret, sizeof state->as.done.secret);
        return status;
    default: /* STARTING_AGREEMENT or IMPORTING_PEER_KEY */
        return state->agree(state, budget);
    }
}

static bool begin(mote_exchange *exchange, uint16_t address, uint16_t peer, const mote_rng *rng,
                  char form) {
    if (exchange == NULL) {
        return false;
    }
    mote_exchange_state *state = &exchange->private_state;
    if (fail(state, address == peer ? MOTE_ERR_PEER : MOTE_OK) != MOTE_OK) {
        return false;
    }
    state->side = address > peer;
    state->transcript.label[0] = 'M';
    state->transcript.label[1] = 'X';
    state->transcript.label[2] = VERSION;
    state->transcript.label[3] = (uint8_t)form;
    mote_store_be(state->transcript.addresses[state->side], 2, address);
    mote_store_be(state->transcript.addresses[!state->side], 2, peer);
    mote_ec_keygen_start(&state->as.keygen, &mote_sect163k1, rng);
    return true;
}

void mote_exchange_start(mote_exchange *exchange, uint16_t address, uint16_t peer,
                         const mote_rng *rng) {
    if (begin(exchange, address, peer, rng, 'D')) {
        exchange->private_state.agree = agree_plainly;
        exchange->private_state.may_finish = true;
    }
}

void mote_exchange_start_mqv(mote_exchange *exchange, uint16_t address, uint16_t peer,
                             const mote_rng *rng, const mote_ec_secret *key,
                             const uint8_t *peer_key, size_t peer_key_length) {
    if (!begin(exchange, address, peer, rng, 'Q')) {
        return;
    }
    mote_exchange_state *state = &exchange->private_state;
    if (key == NULL || mote_input_missing(peer_key, peer_key_length)) {
        (void)fail(state, MOTE_ERR_NULL);
    } else if (peer_key_length != sizeof state->peer_key) {
        (void)fail(state, MOTE_ERR_LENGTH);
    } else if (mote_declassify_pointer(key->private_curve) != &mote_sect163k1) {
        (void)fail(state, MOTE_ERR_KEY);
    } else {
        state->agree = agree_by_mqv;
        memcpy(&state->key, key, sizeof *key);
        memcpy(state->peer_key, peer_key, sizeof state->peer_key);
    }
}

mote_status mote_exchange_step(mote_exchange *exchange, unsigned budget) {
    mote_status status = in_phase(exchange, GENERATING, DONE);
    if (status != MOTE_OK) {
        return status;
    }
    mote_exchange_state *state = &exchange->private_state;
    for (bool first = true; state->phase != AWAITING_OFFER && state->phase != DONE; first = false) {
        if (!first && budget != MOTE_BUDGET_ALL) {
            return MOTE_PENDING;
        }
        status = run_phase(state, budget);
        if (status == MOTE_PENDING) {
            return status;
        }
        mote_stack_wipe();
        if (status != MOTE_OK) {
            return fail(state, status);
        }
        state->phase++;
    }
    return MOTE_OK;
}

/* Copies a part of the exchange out, if `status` allows it. */
static mote_status give(uint8_t *out, size_t size, size_t *length, const mote_exchange *exchange,
                        mote_status status, const uint8_t *part, size_t part_length) {
    return mote_copy_out(out, size, length, exchange, sizeof *exchange, part, part_length, status);
}

mote_status mote_exchange_offer(uint8_t *out, size_t size, size_t *length,
                                const mote_exchange *exchange) {
    const uint8_t *offer = NULL;
    if (exchange != NULL) {
        offer = exchange->private_state.transcript.offers[exchange->private_state.side];
    }
    return give(out, size, length, exchange, in_phase(exchange, AWAITING_OFFER, DONE), offer,
                MOTE_EXCHANGE_OFFER_BYTES);
}

static mote_status may_take(const mote_exchange *exchange, uint8_t phase, const uint8_t *bytes,
                            size_t length, size_t expected) {
    mote_status status = in_phase(exchange, phase, phase);
    if (status == MOTE_OK && length != expected) {
        return MOTE_ERR_LENGTH;
    }
    return status == MOTE_OK && bytes == NULL ? MOTE_ERR_NULL : status;
}

mote_status mote_exchange_accept(mote_exchange *exchange, const uint8_t *offer,
                                 size_t offer_length) {
    mote_status status =
        may_take(exchange, AWAITING_OFFER, offer, offer_length, MOTE_EXCHANGE_OFFER_BYTES);
    if (status == MOTE_OK) {
        mote_exchange_state *state = &exchange->private_state;
        start_import(state, memcpy(state->transcript.offers[!state->side], offer, offer_length));
        state->phase = IMPORTING_OFFER;
    }
    return status;
}

mote_status mote_exchange_confirmation(uint8_t *out, size_t size, size_t *length,
                                       const mote_exchange *exchange) {
    const uint8_t *ours = NULL;
    if (exchange != NULL) {
        ours = exchange->private_state.as.done.result.confirmations[exchange->private_state.side];
    }
    return give(out, size, length, exchange, in_phase(exchange, DONE, DONE), ours,
                MOTE_EXCHANGE_CONFIRMATION_BYTES);
}

mote_status mote_exchange_check(mote_exchange *exchange, const uint8_t *confirmation,
                                size_t confirmation_length) {
    mote_status status = may_take(exchange, DONE, confirmation, confirmation_length,
                                  MOTE_EXCHANGE_CONFIRMATION_BYTES);
    if (status != MOTE_OK) {
        return status;
    }
    mote_exchange_state *state = &exchange->private_state;
    state->may_finish = mote_declassify(mote_ct_equal_bytes(
        state->as.done.result.confirmations[!state->side], confirmation, confirmation_length));
    mote_stack_wipe();
    return state->may_finish ? MOTE_OK : fail(state, MOTE_ERR_TAG);
}

mote_status mote_exchange_finish(mote_exchange *exchange, uint8_t *out, size_t size,
                                 size_t *length) {
    mote_status status = in_phase(exchange, DONE, DONE);
    const uint8_t *key = NULL;
    if (status == MOTE_OK) {
        key = exchange->private_state.as.done.result.key;
        status = exchange->private_state.may_finish ? MOTE_OK : MOTE_ERR_STATE;
    }
    status = give(out, size, length, exchange, status, key, MOTE_EXCHANGE_KEY_BYTES);
    mote_wipe(exchange, sizeof *exchange);
    return status;
}

#endif
