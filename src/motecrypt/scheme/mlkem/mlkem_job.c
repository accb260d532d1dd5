/* The parameter sets, and the start and end of every job. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/flash.h"
#include "motecrypt/core/job.h"
#include "motecrypt/core/scratch.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/mlkem/mlkem_work.h"

const mote_mlkem mote_mlkem512 MOTE_FLASH = {2};
const mote_mlkem mote_mlkem768 MOTE_FLASH = {3};
const mote_mlkem mote_mlkem1024 MOTE_FLASH = {4};

MLKEM_STACK_WIPE(wipe_mlkem_stack, MOTE_MLKEM_WIPE_BYTES)

void mote_mlkem_begin(mote_mlkem_work *work, mote_status (*slice)(mote_job *job),
                      const mote_mlkem *set) {
    mote_wipe(work, offsetof(mote_mlkem_work, matrix_seed));
    work->job.slice = slice;
    work->job.wipe = wipe_mlkem_stack;
    if (set == NULL) {
        work->job.status = MOTE_ERR_NULL;
        return;
    }
    work->rank = mote_flash_byte(&set->private_rank);
    work->job.status = work->rank >= 2 && work->rank <= 4 ? MOTE_PENDING : MOTE_ERR_UNSUPPORTED;
    mote_mlkem_use_slots(work, MOTE_MLKEM_SLOTS);
}

void mote_mlkem_use_slots(mote_mlkem_work *work, uint8_t slots) {
    work->last_slot = (uint8_t)((slots < work->rank ? slots : work->rank) - 1);
}

void mote_mlkem_admit(mote_mlkem_work *work, mote_status status) {
    if (work->job.status == MOTE_PENDING && status != MOTE_OK) {
        work->job.status = status;
    }
}

mote_status mote_mlkem_then(mote_mlkem_work *work, mote_status status) {
    if (status != MOTE_OK) {
        return status;
    }
    work->job.phase++;
    return MOTE_PENDING;
}

mote_status mote_mlkem_next_column(mote_mlkem_work *work) {
    if (++work->column < work->rank) {
        return MOTE_PENDING;
    }
    work->column = 0;
    return MOTE_OK;
}

/* By bytes: a wider copy would go through registers that the next call saves on the stack. */
MOTE_NOINLINE void mote_mlkem_copy_secret(uint8_t *to, const uint8_t *from) {
    for (uint8_t i = 0; i < MLKEM_HASH_BYTES; i++) {
        to[i] = ((const volatile uint8_t *)from)[i];
    }
    MOTE_FORGET_SCRATCH();
}

mote_status mote_mlkem_finish(mote_mlkem_work *work, size_t job_size, uint8_t *out, size_t size,
                              size_t *length) {
    mote_status status = mote_job_result((mote_job *)work);
    status = mote_output_open(out, size, length, MOTE_MLKEM_SHARED_BYTES, status);
    if (status == MOTE_OK) {
        mote_mlkem_copy_secret(out, work->secret);
    }
    mote_wipe(work, job_size);
    return status;
}

void mote_mlkem_digest(mote_sponge *sponge, uint8_t suffix, uint8_t *out) {
    mote_sponge_pad(sponge, suffix);
    mote_sponge_squeeze(sponge, out, MLKEM_HASH_BYTES);
}

void mote_mlkem_derive(mote_mlkem_work *work, uint8_t *out, const uint8_t *tail, size_t length) {
    mote_sponge_start(&work->sponge, MOTE_RATE_SHA3_512);
    mote_sponge_absorb(&work->sponge, work->message, MLKEM_HASH_BYTES);
    mote_sponge_absorb(&work->sponge, tail, length);
    mote_mlkem_digest(&work->sponge, MOTE_SUFFIX_SHA3, out);
    mote_sponge_squeeze(&work->sponge, work->noise_seed, MLKEM_HASH_BYTES);
}
