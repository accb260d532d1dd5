/* Verifying the hash-based signatures LMS and HSS (RFC 8554), with SHA-256 and with SP 800-208's
 * SHA-256/192. See docs/reference/ml-dsa-and-lms.md.
 *
 * `hash` is SHA-256, ours or an engine's. No byte of the key or of the signature is read twice.
 *
 * MOTE_ERR_UNSUPPORTED  the key's types are not those of one such set, or the hash is no SHA-256
 * MOTE_ERR_KEY          the key has the wrong length, or not 1 to 8 levels
 * MOTE_ERR_LENGTH       the signature has the wrong length
 * MOTE_ERR_FORMAT       a type, a leaf's number or the count of levels in it does not suit its key
 * MOTE_ERR_STORAGE      reading failed
 * MOTE_ERR_SIGNATURE    the signature is wrong */
#ifndef MOTE_LMS_H
#define MOTE_LMS_H

#include "motecrypt/scheme/lms/lms_layout.h"

MOTE_BEGIN_DECLS

#define MOTE_HSS_MAX_PUBLIC_BYTES 60

/* HSS is what most tools write, also for a single tree. Its key and its signature start with a
 * count of levels, which those of bare LMS lack. */
MOTE_CHECKED mote_status mote_hss_verify(const mote_source *key, const mote_hash *hash,
                                         const void *message, size_t message_length,
                                         const mote_source *signature);
MOTE_CHECKED mote_status mote_lms_verify(const mote_source *key, const mote_hash *hash,
                                         const void *message, size_t message_length,
                                         const mote_source *signature);

typedef struct {
    mote_lms_work private_work;
} mote_lms_verify_job;

/* Start the job in either way, give it the message in any number of pieces, and then step it. A
 * piece after the first step fails it with MOTE_ERR_STATE. It copies the two sources, and reads
 * through them until it is finished. */
#define mote_hss_verify_start MOTE_LAYOUT_NAME(mote_hss_verify_start)
void mote_hss_verify_start(mote_lms_verify_job *job, const mote_source *key, const mote_hash *hash,
                           const mote_source *signature);
#define mote_lms_verify_start MOTE_LAYOUT_NAME(mote_lms_verify_start)
void mote_lms_verify_start(mote_lms_verify_job *job, const mote_source *key, const mote_hash *hash,
                           const mote_source *signature);
void mote_lms_verify_update(mote_lms_verify_job *job, const void *data, size_t data_length);
MOTE_CHECKED mote_status mote_lms_verify_step(mote_lms_verify_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_lms_verify_finish(mote_lms_verify_job *job);

MOTE_END_DECLS

#endif
