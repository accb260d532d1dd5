#include "motecrypt/scheme/harden/repetition.h"

#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/core/memory.h"

#if MOTE_HARDEN

/* Every signer draws once, and as many bytes as the hedge has. */
static mote_status replay_hedge(void *context, uint8_t *out, size_t size) {
    mote_repetition *repetition = context;
    mote_status status = MOTE_OK;
    if (!repetition->has_hedge) {
        repetition->has_hedge = true;
        status = mote_rng_fill(repetition->rng, repetition->hedge, size);
    }
    memcpy(out, repetition->hedge, size);
    return status;
}

const mote_rng *mote_repetition_open(mote_repetition *repetition, const mote_rng *rng) {
    repetition->rng = rng;
    repetition->replay.fill = replay_hedge;
    repetition->replay.context = repetition;
    return rng != NULL ? &repetition->replay : NULL;
}

static bool is_the_second(const mote_repetition *repetition, const uint8_t *signature) {
    return mote_declassify(
        mote_ct_equal_bytes(signature, repetition->signatures[1], repetition->length));
}

mote_status mote_repetition_take(mote_job *job, mote_repetition *repetition, size_t length) {
    if (repetition->made++ == 0) {
        job->phase = 0;
        return MOTE_PENDING;
    }
    mote_wipe(job + 1, (size_t)(&repetition->made - (uint8_t *)(job + 1)));
    repetition->length = (uint8_t)length;
    return is_the_second(repetition, repetition->signatures[0]) ? MOTE_OK : MOTE_ERR_FAULT;
}

mote_status mote_repetition_finish(mote_job *job, size_t offset, uint8_t *out, size_t size,
                                   size_t *length) {
    if (job == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    const mote_repetition *repetition = (const mote_repetition *)((uint8_t *)job + offset);
    mote_status status =
        mote_output_open(out, size, length, repetition->length, mote_job_result(job));
    if (status == MOTE_OK) {
        memcpy(out, repetition->signatures[0], repetition->length);
        if (repetition->length == 0 || !is_the_second(repetition, out)) {
            status = mote_output_open(out, size, length, 0, MOTE_ERR_FAULT);
        }
    }
    mote_wipe(job, offset + sizeof *repetition);
    return status;
}

#endif
