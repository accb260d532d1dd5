/* FIPS 204, algorithms 3 and 8. Everything here is public.
 *
 * A z - c t1 2^13 is made a row at a time in `sum`, and its high bits go straight into the hash.
 * `factor` holds c, and then each polynomial of z in turn, so z is read once for every row. A's
 * entries are multiplied in as they are sampled. */
#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/core/harden.h"
#include "motecrypt/core/source_read.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/core/words.h"
#include "motecrypt/lattice/mldsa_poly.h"
#include "motecrypt/scheme/mldsa.h"
#include "motecrypt/sym/hash/sponge.h"

/* A phase leads to the next unless it names another. No slice permutes twice. */
enum {
    /* For each row: */
    KEY_READING,
    KEY_HASHING,
    /* Then: */
    KEY_CLOSING,
    CONTEXT_HASHING,
    MESSAGE_CLOSING,
    /* For each row: */
    T1_READING,
    T1_TRANSFORMING,
    C_SAMPLING,
    C_MULTIPLYING,
    Z_READING, /* these three for each column */
    Z_TRANSFORMING,
    A_SAMPLING,
    W_INVERTING,
    W_ROUNDING,
    W_HASHING,
    /* Then: */
    COMMITMENT_COMPARING,
    COMMITMENT_COMPARING_AGAIN
};

#define PACKED_BYTES(bits) ((uint16_t)(MOTE_MLDSA_N / 8 * (bits)))
#define T1_BITS 10
#define T1_SCALE 8192 /* 2^d */
#define TR_BYTES 64   /* and mu's */
#define PIECE_BYTES MOTE_SOURCE_MAX_READ_BYTES
#define SAMPLED_IN_A_SLICE 32

const mote_mldsa mote_mldsa44 MOTE_FLASH = {4, 4, 39, 78, 80, 32, 18, 88};
const mote_mldsa mote_mldsa65 MOTE_FLASH = {6, 5, 49, 196, 55, 48, 20, 32};

static size_t z_offset(const mote_mldsa_work *work, uint8_t column) {
    return work->set.private_challenge_bytes +
           (size_t)column * PACKED_BYTES(work->set.private_z_bits);
}

static size_t t1_offset(uint8_t row) {
    return MOTE_MLDSA_SEED_BYTES + (size_t)row * PACKED_BYTES(T1_BITS);
}

static uint16_t piece_of(uint16_t length) {
    return length < PIECE_BYTES ? length : PIECE_BYTES;
}

static void open_shake256(mote_sponge *sponge, const uint8_t *first, uint8_t length) {
    mote_sponge_start(sponge, MOTE_RATE_SHAKE256);
    mote_sponge_absorb(sponge, first, length);
}

static void close_shake(mote_sponge *sponge, uint8_t *out, uint8_t length) {
    mote_sponge_pad(sponge, MOTE_SUFFIX_SHAKE);
    mote_sponge_squeeze(sponge, out, length);
}

/* Each routine from here on is a slice, or the whole of one: it gives MOTE_OK once it is done. */

/* Reads a packed polynomial. What a callback gives is chained into the digest of this pass. */
static mote_status read_packed(mote_mldsa_work *work, uint8_t *out, bool is_z) {
    const mote_source *source = is_z ? &work->signature : &work->key;
    uint8_t *digest = is_z ? work->z_digests[0] : work->t1_digests[0];
    uint8_t digest_bytes = is_z ? sizeof work->z_digests[0] : sizeof work->t1_digests[0];
    uint16_t done = work->done;
    uint16_t length =
        piece_of((uint16_t)(PACKED_BYTES(is_z ? work->set.private_z_bits : T1_BITS) - done));
    if (length == 0) {
        if (source->read != NULL) {
            close_shake(&work->inner, digest, digest_bytes);
        }
        return MOTE_OK;
    }
    size_t at = is_z ? z_offset(work, work->column) : t1_offset(work->row);
    if (mote_source_read(source, at + done, out + done, length) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    if (source->read != NULL) {
        if (done == 0) {
            open_shake256(&work->inner, digest, digest_bytes);
        }
        mote_sponge_absorb(&work->inner, out + done, length);
    }
    work->done += length;
    return MOTE_PENDING;
}

/* `digests` are that of the pass which has just ended, and that of the first. */
static mote_status end_pass(uint8_t *digests, uint8_t bytes, bool is_first) {
    if (is_first) {
        memcpy(digests + bytes, digests, bytes);
    }
    bool same = mote_ct_equal_bytes(digests, digests + bytes, bytes) != 0;
    memset(digests, 0, bytes);
    return same ? MOTE_OK : MOTE_ERR_FAULT;
}

/* Gives the outer hash the `left` bytes at the start of `factor`. */
static mote_status hash_factor(mote_mldsa_work *work) {
    uint16_t length = piece_of(work->left);
    mote_sponge_absorb(&work->outer, work->factor.bytes + work->done, length);
    work->done += length;
    work->left -= length;
    return work->left != 0 ? MOTE_PENDING : MOTE_OK;
}

/* Goes back to `phase` while there are rows left. */
static mote_status next_row(mote_mldsa_work *work, uint8_t phase) {
    if (++work->row == work->set.private_rows) {
        work->row = 0;
        return end_pass((uint8_t *)work->t1_digests, sizeof work->t1_digests[0],
                        phase == KEY_READING);
    }
    work->job.phase = phase;
    work->done = 0;
    return MOTE_PENDING;
}

/* The context has waited in `sum`, behind its two bytes of M'. */
static void close_key(mote_mldsa_work *work) {
    close_shake(&work->outer, work->factor.bytes, TR_BYTES);
    open_shake256(&work->outer, work->factor.bytes, TR_BYTES);
    work->left = 2U + work->sum.bytes[1];
    memcpy(work->factor.bytes, work->sum.bytes, work->left);
}

/* Algorithm 29, times 2^13. One block nearly always has enough bytes. */
static MOTE_NOINLINE void sample_challenge(mote_mldsa_work *work) {
    uint8_t *c = work->factor.bytes;
    uint8_t signs[8];
    mote_clear_words(c, sizeof work->factor);
    open_shake256(&work->inner, work->challenge, work->set.private_challenge_bytes);
    close_shake(&work->inner, signs, sizeof signs);
    for (uint8_t count = 0; count < work->set.private_tau;) {
        size_t last = (size_t)MOTE_MLDSA_N - work->set.private_tau + count;
        uint8_t drawn;
        mote_sponge_squeeze(&work->inner, &drawn, 1);
        if (drawn <= last) {
            uint8_t *place = c + (size_t)3 * drawn;
            bool is_negative = (signs[count / 8] >> count % 8 & 1) != 0;
            mote_mldsa_store(c + 3 * last, mote_mldsa_load(place));
            mote_mldsa_store(place, is_negative ? MOTE_MLDSA_Q - T1_SCALE : T1_SCALE);
            count++;
        }
    }
}

/* Also opens the hash of the entry that this polynomial is multiplied by. */
static MOTE_NOINLINE mote_status transform_z(mote_mldsa_work *work) {
    uint32_t gamma1 = (uint32_t)1 << (work->set.private_z_bits - 1);
    uint8_t place[2] = {work->column, work->row};
    if (!mote_mldsa_unpack_vartime(&work->factor, work->set.private_z_bits, gamma1,
                                   gamma1 - work->set.private_beta)) {
        return MOTE_ERR_SIGNATURE;
    }
    mote_mldsa_forward_vartime(&work->factor, mote_mldsa_zetas);
    mote_sponge_start(&work->inner, MOTE_RATE_SHAKE128);
    mote_sponge_absorb(&work->inner, work->seed, sizeof work->seed);
    mote_sponge_absorb(&work->inner, place, sizeof place);
    mote_sponge_pad(&work->inner, MOTE_SUFFIX_SHAKE);
    return MOTE_OK;
}

/* Algorithm 30. One candidate in 1,024 is refused, and those behind it then move up. */
static MOTE_NOINLINE mote_status sample_entry(mote_mldsa_work *work) {
    mote_mldsa_batch batch;
    uint8_t *end = batch.bytes + sizeof batch;
    do {
        mote_sponge_squeeze(&work->inner, batch.bytes, sizeof batch);
        for (uint8_t *drawn = batch.bytes; drawn != end;) {
            drawn[2] &= 0x7f;
            if (drawn[2] != 0x7f || mote_mldsa_load(drawn) < MOTE_MLDSA_Q) {
                drawn += 3;
                continue;
            }
            for (uint8_t *to = drawn; to != end - 3; to++) {
                *to = to[3];
                MOTE_KEEP_LOOP();
            }
            mote_sponge_squeeze(&work->inner, end - 3, 3);
        }
        mote_mldsa_accumulate_vartime(work->sum.bytes + work->done, work->factor.bytes + work->done,
                                      batch.bytes, MOTE_MLDSA_BATCH);
        work->done += sizeof batch;
    } while (work->done % SAMPLED_IN_A_SLICE != 0); /* as of done / 3, since 3 is odd */
    return work->done != sizeof work->sum ? MOTE_PENDING : MOTE_OK;
}

static mote_status next_column(mote_mldsa_work *work) {
    if (++work->column == work->set.private_columns) {
        work->column = 0;
        return end_pass((uint8_t *)work->z_digests, sizeof work->z_digests[0], work->row == 0);
    }
    work->job.phase = Z_READING;
    work->done = 0;
    return MOTE_PENDING;
}

/* Algorithms 21 and 40, on the counts of mote_mldsa_round_vartime. Each row reads only its own
 * hints, into `sum`, and the last row the padding too. */
static mote_status use_hints(mote_mldsa_work *work, uint8_t *counts) {
    uint8_t omega = work->set.private_omega;
    uint8_t first = work->hints;
    uint8_t *places = work->sum.bytes;
    size_t at = z_offset(work, work->set.private_columns);
    if (mote_source_read(&work->signature, at + omega + work->row, &work->hints, 1) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    if (work->hints < first || work->hints > omega) {
        return MOTE_ERR_FORMAT;
    }
    uint8_t own = (uint8_t)(work->hints - first);
    uint8_t length = work->row + 1 == work->set.private_rows ? (uint8_t)(omega - first) : own;
    if (length != 0 && mote_source_read(&work->signature, at + first, places, length) != MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    for (uint8_t i = 0; i < length; i++) {
        if (i < own ? i != 0 && places[i] <= places[i - 1] : places[i] != 0) {
            return MOTE_ERR_FORMAT;
        }
        if (i < own) {
            uint8_t *count = counts + places[i];
            *count =
                (uint8_t)(*count % 2 != 0 ? *count + 1
                                          : (*count != 0 ? *count : work->set.private_halves) - 1);
        }
    }
    return MOTE_OK;
}

/* Leaves the row of w1 in `factor`, packed as algorithm 28 has it. */
static MOTE_NOINLINE mote_status round_row(mote_mldsa_work *work) {
    uint8_t halves = work->set.private_halves;
    uint8_t bits = halves > 32 ? 6 : 4;
    uint8_t *counts = work->factor.bytes;
    mote_mldsa_round_vartime(counts, &work->sum, halves);
    mote_status status = use_hints(work, counts);
    uint8_t *out = counts;
    unsigned held = 0;
    uint8_t held_bits = 0;
    for (const uint8_t *count = counts; count != counts + MOTE_MLDSA_N; count++) {
        held |= (*count != halves ? *count / 2U : 0) << held_bits;
        held_bits = (uint8_t)(held_bits + bits);
        if (held_bits >= 8) {
            *out++ = (uint8_t)held;
            held >>= 8;
            held_bits -= 8;
        }
    }
    work->left = PACKED_BYTES(bits);
#if MOTE_HARDEN
    work->rounded++;
#endif
    return status;
}

static mote_status compare_commitment(mote_mldsa_work *work) {
    uint8_t length = work->set.private_challenge_bytes;
    if (!MOTE_HARDEN || work->job.phase == COMMITMENT_COMPARING) {
        close_shake(&work->outer, work->factor.bytes, length);
    }
#if MOTE_HARDEN
    work->job.phase = COMMITMENT_COMPARING_AGAIN;
    if (work->rounded != work->set.private_rows) { /* anyone can commit to no rows */
        return MOTE_ERR_FAULT;
    }
#endif
    return mote_ct_equal_bytes(work->factor.bytes, work->challenge, length) != 0
               ? mote_job_accept(&work->job)
               : MOTE_ERR_SIGNATURE;
}

static mote_status mldsa_slice_vartime(mote_job *head) {
    mote_mldsa_work *work = (mote_mldsa_work *)head;
    mote_status status = MOTE_OK;
    switch (head->phase) {
    case KEY_READING:
        status = read_packed(work, work->factor.bytes, false);
        work->left = PACKED_BYTES(T1_BITS);
        break;
    case KEY_HASHING:
        status = hash_factor(work) == MOTE_OK ? next_row(work, KEY_READING) : MOTE_PENDING;
        break;
    case KEY_CLOSING:
        close_key(work);
        break;
    case CONTEXT_HASHING:
        status = hash_factor(work);
        break;
    case MESSAGE_CLOSING:
        close_shake(&work->outer, work->factor.bytes, TR_BYTES);
        open_shake256(&work->outer, work->factor.bytes, TR_BYTES);
        break;
    case T1_READING:
        status = read_packed(work, work->sum.bytes, false);
        break;
    case T1_TRANSFORMING: /* negated, and within any bound */
        (void)mote_mldsa_unpack_vartime(&work->sum, T1_BITS, 0, 1 << T1_BITS);
        mote_mldsa_forward_vartime(&work->sum, mote_mldsa_zetas);
        break;
    case C_SAMPLING:
        sample_challenge(work);
        break;
    case C_MULTIPLYING:
        mote_mldsa_forward_vartime(&work->factor, mote_mldsa_zetas);
        mote_mldsa_multiply_vartime(&work->sum, &work->factor);
        break;
    case Z_READING:
        status = read_packed(work, work->factor.bytes, true);
        break;
    case Z_TRANSFORMING:
        status = transform_z(work);
        break;
    case A_SAMPLING:
        status = sample_entry(work) == MOTE_OK ? next_column(work) : MOTE_PENDING;
        break;
    case W_INVERTING:
        mote_mldsa_inverse_vartime(&work->sum, mote_mldsa_zetas);
        break;
    case W_ROUNDING:
        status = round_row(work);
        break;
    case W_HASHING:
        status = hash_factor(work) == MOTE_OK ? next_row(work, T1_READING) : MOTE_PENDING;
        break;
    default:
        return compare_commitment(work);
    }
    if (status != MOTE_OK) {
        return status;
    }
    head->phase++;
    work->done = 0;
    return MOTE_PENDING;
}

static mote_status take_inputs(mote_mldsa_work *work, const uint8_t *context, size_t length) {
    const mote_mldsa *set = &work->set;
    size_t hints_at = z_offset(work, set->private_columns);
    if (work->key.length != t1_offset(set->private_rows)) {
        return MOTE_ERR_KEY;
    }
    if (work->signature.length != hints_at + set->private_omega + set->private_rows ||
        length > MOTE_MLDSA_MAX_CONTEXT_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    work->sum.bytes[1] = (uint8_t)length;
    if (length != 0) {
        memcpy(work->sum.bytes + 2, context, length);
    }
    if (mote_source_read(&work->key, 0, work->seed, sizeof work->seed) != MOTE_OK ||
        mote_source_read(&work->signature, 0, work->challenge, set->private_challenge_bytes) !=
            MOTE_OK) {
        return MOTE_ERR_STORAGE;
    }
    open_shake256(&work->outer, work->seed, sizeof work->seed);
    work->takes_message = true;
    return MOTE_PENDING;
}

static inline void begin_mldsa(mote_mldsa_verify_job *job, const mote_mldsa *set,
                               const mote_source *key, const uint8_t *context,
                               size_t context_length, const mote_source *signature) {
    if (job == NULL) {
        return;
    }
    mote_mldsa_work *work = &job->private_work;
    mote_wipe(job, sizeof *job);
    work->job.slice = mldsa_slice_vartime;
    if (set == NULL || mote_source_missing(key) || mote_source_missing(signature) ||
        mote_input_missing(context, context_length)) {
        work->job.status = MOTE_ERR_NULL;
        return;
    }
    mote_flash_copy(&work->set, set, sizeof work->set);
    work->key = *key;
    work->signature = *signature;
    work->job.status = take_inputs(work, context, context_length);
}

void mote_mldsa_verify_start(mote_mldsa_verify_job *job, const mote_mldsa *set,
                             const mote_source *key, const uint8_t *context, size_t context_length,
                             const mote_source *signature) {
    MOTE_START_TWICE(job, offsetof(mote_mldsa_work, t1_digests))
    begin_mldsa(job, set, key, context, context_length, signature);
}

mote_status mote_mldsa_verify_prepare(mote_mldsa_verify_job *job, unsigned budget) {
    mote_job *head = (mote_job *)job;
    while (job != NULL && head->status == MOTE_PENDING) {
        if (head->phase >= MESSAGE_CLOSING) {
            return MOTE_OK;
        }
        mote_status status = mote_job_step(head, 1);
        if (budget <= 1) {
            return status == MOTE_PENDING && head->phase == MESSAGE_CLOSING ? MOTE_OK : status;
        }
        budget -= budget != MOTE_BUDGET_ALL;
    }
    return mote_job_result(head);
}

void mote_mldsa_verify_update(mote_mldsa_verify_job *job, const void *data, size_t data_length) {
    mote_job *head = (mote_job *)job;
    if (job == NULL || (head->status != MOTE_OK && head->status != MOTE_PENDING)) {
        return;
    }
    if (!job->private_work.takes_message) {
        head->status = MOTE_ERR_STATE;
    } else if (mote_input_missing(data, data_length)) {
        head->status = MOTE_ERR_NULL;
    } else if (mote_mldsa_verify_prepare(job, MOTE_BUDGET_ALL) == MOTE_OK && data_length != 0) {
        mote_sponge_absorb(&job->private_work.outer, data, data_length);
    }
}

mote_status mote_mldsa_verify_step(mote_mldsa_verify_job *job, unsigned budget) {
    if (job != NULL) {
        job->private_work.takes_message = false;
    }
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_mldsa_verify_finish(mote_mldsa_verify_job *job) {
    return mote_verify_finish((mote_job *)job, sizeof *job);
}

MOTE_NOINLINE mote_status mote_mldsa_verify(const mote_mldsa *set, const mote_source *key,
                                            const void *message, size_t message_length,
                                            const uint8_t *context, size_t context_length,
                                            const mote_source *signature) {
    mote_mldsa_verify_job job;
    mote_mldsa_verify_start(&job, set, key, context, context_length, signature);
    mote_mldsa_verify_update(&job, message, message_length);
    return mote_verify_run((mote_job *)&job);
}
