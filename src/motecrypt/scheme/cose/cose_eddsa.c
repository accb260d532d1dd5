/* EdDSA (RFC 9053, 2.2) with Ed25519. */
#include "motecrypt/scheme/c25519/ed25519_job.h"
#include "motecrypt/scheme/cose/cose_message.h"

#if MOTE_MAX_BITS >= 256

MOTE_STATIC_ASSERT(a_cose_eddsa_job_starts_with_its_head,
                   offsetof(mote_cose_eddsa_job, private_job) == 0);
MOTE_STATIC_ASSERT(the_job_has_room_for_a_piece,
                   sizeof(((mote_cose_eddsa_job *)0)->private_room) == MOTE_COSE_ROOM_BYTES);

/* Ed25519 reads its message twice. Whenever a reading comes to the end, the next piece takes the
 * message's place. Behind the last, an empty one lets the reading close. */
static mote_status sign_pieces_slice(mote_job *head) {
    mote_cose_eddsa_job *job = (mote_cose_eddsa_job *)head;
    mote_ed25519_signing *state = &job->private_job.private_state;
    if (mote_ed25519_has_read_all(state)) {
        state->done = state->message_length = 0;
        if (job->private_pieces < MOTE_COSE_PIECES) {
            state->message_length = mote_cose_piece(&job->private_cose, job->private_pieces++,
                                                    job->private_room, &state->message);
            return MOTE_PENDING;
        }
        job->private_pieces = 0;
    }
    return mote_ed25519_sign_slice(head);
}

void mote_cose_eddsa_sign_start(mote_cose_eddsa_job *job, const mote_ed25519_secret *key,
                                const mote_cose *cose, const mote_rng *rng) {
    if (job != NULL) {
        mote_wipe(job, sizeof *job);
        mote_status status = mote_cose_admit(&job->private_cose, cose, MOTE_COSE_EDDSA);
        mote_ed25519_sign_start(&job->private_job, key, NULL, 0, rng);
        HEAD_25519(job)->slice = sign_pieces_slice;
        (void)mote_25519_admit(WORK_25519(job), status);
    }
}

mote_status mote_cose_eddsa_step(mote_cose_eddsa_job *job, unsigned budget) {
    return mote_job_step_secret(HEAD_25519(job), budget);
}

mote_status mote_cose_eddsa_finish(mote_cose_eddsa_job *job, uint8_t *out, size_t size,
                                   size_t *length) {
    if (job == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    uint8_t signature[MOTE_ED25519_SIGNATURE_BYTES];
    mote_cose *cose = &job->private_cose;
    mote_status status = mote_ed25519_sign_finish(&job->private_job, signature, sizeof signature,
                                                  &cose->signature_length);
    cose->signature = signature;
    status = mote_cose_write(out, size, length, cose, status);
    mote_wipe(job, sizeof *job);
    mote_wipe(signature, sizeof signature);
    return status;
}

MOTE_NOINLINE mote_status mote_cose_eddsa_sign(uint8_t *out, size_t size, size_t *length,
                                               const mote_ed25519_secret *key,
                                               const mote_cose *cose, const mote_rng *rng) {
    mote_cose_eddsa_job job;
    mote_cose_eddsa_sign_start(&job, key, cose, rng);
    (void)mote_job_step_secret(HEAD_25519(&job), MOTE_BUDGET_ALL);
    return mote_cose_eddsa_finish(&job, out, size, length);
}

void mote_cose_eddsa_verify_start(mote_ed25519_verify_job *job, const mote_ed25519_public *key,
                                  const mote_cose *cose) {
    if (!mote_cose_admit_job(job, sizeof *job, cose, MOTE_COSE_EDDSA)) {
        return;
    }
    mote_ed25519_verify_start(job, key, cose->signature, cose->signature_length);
    for (uint8_t index = 0; index < MOTE_COSE_PIECES; index++) {
        uint8_t room[MOTE_COSE_ROOM_BYTES];
        const uint8_t *bytes;
        size_t length = mote_cose_piece(cose, index, room, &bytes);
        mote_ed25519_verify_update(job, bytes, length);
    }
}

MOTE_NOINLINE mote_status mote_cose_eddsa_verify(const mote_ed25519_public *key,
                                                 const mote_cose *cose) {
    mote_ed25519_verify_job job;
    mote_cose_eddsa_verify_start(&job, key, cose);
    return mote_verify_run(HEAD_25519(&job));
}

#endif
