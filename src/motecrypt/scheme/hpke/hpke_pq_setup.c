#include "motecrypt/scheme/hpke/hpke_pq_setup.h"

#include "motecrypt/core/wipe.h"

const mote_hpke_pq_kem mote_hpke_mlkem768 MOTE_FLASH = {NULL, NULL, 0x0041, 0};

MOTE_NOINLINE void mote_hpke_pq_wipe_stack(void) {
    mote_limb stack[MOTE_LIMBS(8UL * (MOTE_STACK_WIPE_BYTES + MOTE_HPKE_PQ_DEEPER_BYTES))];
    mote_wipe(stack, sizeof stack);
}

void mote_hpke_pq_begin(mote_hpke_pq *pq, size_t size, void *part, mote_hpke_kem *slice,
                        const mote_hpke_pq_config *config) {
    mote_hpke_setup *setup = &pq->setup;
    if (config == NULL || config->kem == NULL) {
        mote_hpke_begin(setup, size, slice, 0, NULL, NULL, 0); /* which refuses the null AEAD */
        return;
    }
    mote_hpke_begin(setup, size, slice, 0, config->aead, config->info, config->info_length);
    mote_flash_copy(&pq->kem, config->kem, sizeof pq->kem);
    setup->keys.kem_id = pq->kem.private_id;
    setup->job.wipe = mote_hpke_pq_wipe_stack;
    setup->part = part;
}

void mote_hpke_pq_take(mote_hpke_pq *pq, const mote_source *theirs, size_t lattice_bytes) {
    if (mote_source_missing(theirs)) {
        mote_hpke_refuse(&pq->setup, MOTE_ERR_NULL);
    } else if (theirs->length != lattice_bytes + pq->kem.private_curve_bytes) {
        mote_hpke_refuse(&pq->setup, MOTE_ERR_LENGTH);
    } else {
        pq->theirs = theirs;
        pq->lattice_half = *theirs;
        pq->lattice_half.length = lattice_bytes;
    }
}

mote_status mote_hpke_pq_then(mote_hpke_pq *pq, mote_status status) {
    bool is_last = pq->setup.kem_phase++ == PQ_FINISHING && pq->kem.private_combine == NULL;
    return status != MOTE_OK || is_last ? status : MOTE_PENDING;
}

bool mote_hpke_covers_source(const uint8_t *out, size_t size, const mote_source *source) {
    if (source == NULL) {
        return false;
    }
    bool in_ram = source->read == NULL && source->storage == MOTE_IN_RAM;
    return mote_hpke_covers(out, size, source, sizeof *source) ||
           (in_ram && mote_hpke_covers(out, size, source->context, source->length));
}

bool mote_hpke_pq_covers(const uint8_t *out, size_t size, const mote_hpke_pq_config *config) {
    return config != NULL && (mote_hpke_covers(out, size, config, sizeof *config) ||
                              mote_hpke_covers_source(out, size, config->recipient) ||
                              mote_hpke_covers_source(out, size, config->key) ||
                              mote_hpke_covers(out, size, config->info, config->info_length));
}

mote_status mote_hpke_pq_step(mote_hpke_pq_job *job, unsigned budget) {
    return mote_job_step_secret((mote_job *)job, budget);
}

mote_status mote_hpke_pq_finish(mote_hpke_pq_job *job, mote_hpke_context *context) {
    return mote_hpke_finish(SETUP_OF(job), sizeof *job, context);
}
