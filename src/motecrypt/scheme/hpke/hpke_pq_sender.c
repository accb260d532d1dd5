/* The sender's side of HPKE's post-quantum KEMs. */
#include "motecrypt/scheme/hpke/hpke_pq_setup.h"

/* ML-KEM's generator, which gives the m that we have chosen. */
static mote_status give_message(void *message, uint8_t *out, size_t size) {
    memcpy(out, message, size);
    return MOTE_OK;
}

/* The seed depends on all of the key. A recipient learns m, and could otherwise publish a key that
 * gets the same m as another's from a generator that repeats. */
static mote_status hash_recipient(mote_hpke_pq *pq) {
    mote_hash_core *hash = &pq->setup.kdf.hash;
    uint8_t *piece = PQ_PART(pq)->scratch.as.piece;
    size_t done = pq->side.sender.hashed, left = pq->theirs->length - done;
    size_t length = left < MOTE_SOURCE_MAX_READ_BYTES ? left : MOTE_SOURCE_MAX_READ_BYTES;
    if (done == 0) {
        mote_hash_open(hash, &mote_sha256);
    }
    mote_status status = mote_source_read(pq->theirs, done, piece, length);
    mote_hash_feed(hash, piece, length);
    pq->side.sender.hashed += length;
    return status == MOTE_OK && length < left ? MOTE_PENDING : mote_hpke_pq_then(pq, status);
}

static mote_status start_encapsulation(mote_hpke_pq *pq) {
    bool is_hybrid = pq->kem.private_split != NULL;
    mote_status status = is_hybrid ? pq->kem.private_split(pq) : MOTE_OK;
    mote_rng *message = &pq->side.sender.message;
    message->fill = give_message;
    message->context = is_hybrid ? pq->held.seeds.lattice : pq->setup.secret;
    mote_mlkem_encapsulate_start(&PQ_PART(pq)->encapsulation, pq->side.sender.enc, &mote_mlkem768,
                                 &pq->lattice_half, message);
    return status;
}

static mote_status pq_sender_slice(mote_hpke_setup *setup) {
    mote_hpke_pq *pq = (mote_hpke_pq *)setup;
    uint8_t *digest = PQ_PART(pq)->scratch.as.piece;
    switch (setup->kem_phase) {
    case PQ_HASHING_KEY:
        return hash_recipient(pq);
    case PQ_SEEDING:
        (void)mote_hash_close(&setup->kdf.hash, digest);
        return mote_hpke_pq_then(pq, mote_hpke_seed(setup, digest, MOTE_SHA256_BYTES));
    case PQ_STARTING:
        return mote_hpke_pq_then(pq, start_encapsulation(pq));
    case PQ_FINISHING:
        return mote_hpke_pq_then(pq, mote_mlkem_encapsulate_finish(&PQ_PART(pq)->encapsulation,
                                                                   setup->secret,
                                                                   sizeof setup->secret, NULL));
    default:
        return pq->kem.private_combine(pq);
    }
}

/* The sink's buffer, or null and 0. */
static mote_sink buffer_of(const mote_sink *sink) {
    return sink != NULL && sink->write == NULL ? *sink : (mote_sink){NULL, NULL, 0};
}

static void begin_sending(mote_hpke_pq *pq, size_t size, void *part, const mote_sink *enc,
                          const mote_hpke_pq_config *config, const mote_rng *rng) {
    mote_hpke_pq_begin(pq, size, part, pq_sender_slice, config);
    mote_hpke_pq_take(pq, config == NULL ? NULL : config->recipient, MOTE_MLKEM_PUBLIC_BYTES(768));
    pq->side.sender.enc = enc;
    mote_status status =
        mote_sink_check(enc, (size_t)MOTE_HPKE_MLKEM768_ENC_BYTES + pq->kem.private_curve_bytes);
    if (status != MOTE_OK) {
        mote_hpke_refuse(&pq->setup, status);
    }
    const mote_sink buffer = buffer_of(enc);
    mote_hpke_send(&pq->setup, buffer.context, buffer.size, 0,
                   mote_hpke_pq_covers(buffer.context, buffer.size, config), rng);
}

void mote_hpke_pq_sender_start(mote_hpke_pq_job *job, const mote_sink *enc,
                               const mote_hpke_pq_config *config, const mote_rng *rng) {
    if (job != NULL) {
        begin_sending(&job->private_kem, sizeof *job, &job->private_part, enc, config, rng);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is a mote_hpke_sending */
static MOTE_NOINLINE mote_status pq_send(mote_hpke_context *context, const void *given,
                                         uint8_t *out, const mote_hpke_text *only,
                                         const mote_rng *rng) {
    const mote_hpke_pq_call *call = given;
    mote_hpke_pq_sending job;
    (void)out;
    begin_sending(&job.kem, sizeof job, &job.part, call->enc, call->config, rng);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

mote_status mote_hpke_pq_sender(mote_hpke_context *context, const mote_sink *enc,
                                const mote_hpke_pq_config *config, const mote_rng *rng) {
    const mote_hpke_pq_call call = {config, enc};
    return pq_send(context, &call, NULL, NULL, rng);
}

static bool outputs_overlap(const uint8_t *out, size_t size, const mote_hpke_pq_call *call,
                            const mote_hpke_text *text) {
    const mote_sink enc = buffer_of(call->enc);
    return mote_hpke_pq_covers(out, size, call->config) ||
           mote_hpke_covers(out, size, call->enc, sizeof enc) ||
           mote_hpke_covers(out, size, enc.context, enc.size) ||
           mote_hpke_pq_covers(enc.context, enc.size, call->config) ||
           mote_hpke_covers(enc.context, enc.size, text->bytes, text->length) ||
           mote_hpke_covers(enc.context, enc.size, text->associated, text->associated_length);
}

mote_status mote_hpke_pq_seal(uint8_t *out, size_t size, size_t *length, const mote_sink *enc,
                              const mote_hpke_pq_config *config, const uint8_t *associated,
                              size_t associated_length, const void *message, size_t message_length,
                              const mote_rng *rng) {
    const mote_hpke_pq_call call = {config, enc};
    mote_hpke_shot shot = {
        {associated, associated_length, message, message_length}, &call, 0, false};
    shot.overlaps = outputs_overlap(out, size, &call, &shot.text);
    mote_status status = mote_hpke_seal_once(out, size, length, &shot, pq_send, rng);
    if (status != MOTE_OK && status != MOTE_ERR_OVERLAP) {
        mote_sink_wipe(enc);
    }
    return status;
}
