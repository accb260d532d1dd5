/* The recipient's side of HPKE's post-quantum KEMs. */
#include "motecrypt/scheme/hpke/hpke_pq_setup.h"

static mote_status pq_recipient_slice(mote_hpke_setup *setup) {
    mote_hpke_pq *pq = (mote_hpke_pq *)setup;
    mote_mlkem_decapsulate_job *part = &((mote_hpke_pq_job *)setup)->private_part.decapsulation;
    mote_status status;
    if (setup->kem_phase == PQ_STARTING) {
        status = pq->kem.private_split == NULL ? MOTE_OK : pq->kem.private_split(pq);
        mote_mlkem_decapsulate_start(part, &mote_mlkem768, &pq->side.key, &pq->lattice_half);
    } else if (setup->kem_phase == PQ_FINISHING) {
        status = mote_mlkem_decapsulate_finish(part, setup->secret, sizeof setup->secret, NULL);
    } else {
        return pq->kem.private_combine(pq);
    }
    return mote_hpke_pq_then(pq, status);
}

void mote_hpke_pq_recipient_start(mote_hpke_pq_job *job, const mote_hpke_pq_config *config,
                                  const mote_source *enc) {
    if (job == NULL) {
        return;
    }
    mote_hpke_pq *pq = &job->private_kem;
    mote_hpke_pq_begin(pq, sizeof *job, &job->private_part, pq_recipient_slice, config);
    pq->setup.kem_phase = PQ_STARTING;
    if (config == NULL || mote_source_missing(config->key)) {
        mote_hpke_refuse(&pq->setup, MOTE_ERR_NULL);
    } else {
        pq->side.key = *config->key;
    }
    mote_hpke_pq_take(pq, enc, MOTE_HPKE_MLKEM768_ENC_BYTES);
}

static MOTE_NOINLINE mote_status pq_receive(mote_hpke_context *context, const void *given,
                                            const mote_hpke_text *only) {
    const mote_hpke_pq_call *call = given;
    mote_hpke_pq_job job;
    mote_hpke_pq_recipient_start(&job, call->config, call->enc);
    return mote_hpke_complete(SETUP_OF(&job), sizeof job, context, only);
}

mote_status mote_hpke_pq_recipient(mote_hpke_context *context, const mote_hpke_pq_config *config,
                                   const mote_source *enc) {
    const mote_hpke_pq_call call = {config, enc};
    return pq_receive(context, &call, NULL);
}

mote_status mote_hpke_pq_open(uint8_t *out, size_t size, size_t *length,
                              const mote_hpke_pq_config *config, const mote_source *enc,
                              const uint8_t *associated, size_t associated_length,
                              const uint8_t *ciphertext, size_t ciphertext_length) {
    const mote_hpke_pq_call call = {config, enc};
    bool overlaps =
        mote_hpke_pq_covers(out, size, config) || mote_hpke_covers_source(out, size, enc);
    const mote_hpke_shot shot = {
        {associated, associated_length, ciphertext, ciphertext_length}, &call, 0, overlaps};
    return mote_hpke_open_once(out, size, length, &shot, pq_receive);
}
