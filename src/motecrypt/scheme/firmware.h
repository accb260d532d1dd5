/* Checking a firmware image as MCUboot's imgtool writes it. See docs/guides/signed-firmware.md.
 *
 * Each signed byte is read once, and the copy that is parsed is the one that is hashed. `hash` is
 * the one that imgtool used. Jobs behave as ec_keys.h describes, but the key, the slot and a
 * workspace must last until the finish.
 *
 * MOTE_ERR_FORMAT     the slot holds no image, or a malformed one
 * MOTE_ERR_LENGTH     the image runs past the end of the slot
 * MOTE_ERR_STORAGE    reading failed
 * MOTE_ERR_KEY        the image has no signature under this key and hash
 * MOTE_ERR_DIGEST     it is damaged, or still encrypted
 * MOTE_ERR_SIGNATURE  its signature is wrong */
#ifndef MOTE_FIRMWARE_H
#define MOTE_FIRMWARE_H

#include "motecrypt/scheme/firmware/firmware_layout.h"
#include "motecrypt/scheme/lms.h"
#include "motecrypt/scheme/mldsa.h"
#include "motecrypt/scheme/rsa_signature.h"
#include "motecrypt/scheme/spki.h"

MOTE_BEGIN_DECLS

/* Where an image starts. `read` gets 1 to 128 bytes within `size`, at any offset, or else an RSA
 * signature whole. It returns MOTE_OK, or anything else to fail the check. */
typedef struct mote_firmware_slot {
    mote_status (*read)(void *context, uint32_t offset, uint8_t *out, size_t length);
    void *context;
    uint32_t size;
} mote_firmware_slot;

/* What the signature vouches for. It is all zero unless the image is good. */
typedef struct {
    uint32_t load_address;
    uint32_t payload_offset; /* in the slot */
    uint32_t payload_length;
    uint32_t flags;
    uint8_t major, minor;
    uint16_t revision;
    uint32_t build;
    uint32_t security_counter; /* 0 if the image has none */
} mote_firmware_info;

/* ECDSA: secp256r1 with SHA-256, or secp384r1 with SHA-384. */
#define mote_firmware_ecdsa_verify(info, curve, key, hash, slot)                                   \
    mote_firmware_ecdsa_verify_with(info, MOTE_VERIFY_OPS(curve), MOTE_NAMED_CURVE(curve), key,    \
                                    hash, slot)
MOTE_CHECKED mote_status mote_firmware_ecdsa_verify_with(
    mote_firmware_info *info, const mote_curve_ops *ops, const mote_named_curve *named,
    const mote_ec_public *key, const mote_hash *hash, const mote_firmware_slot *slot);

typedef MOTE_FIRMWARE_JOB(mote_ecdsa_verify_job) mote_firmware_ecdsa_job;

#define mote_firmware_ecdsa_start(job, curve, key, hash, slot)                                     \
    mote_firmware_ecdsa_start_with(job, MOTE_VERIFY_OPS(curve), MOTE_NAMED_CURVE(curve), key,      \
                                   hash, slot)
void mote_firmware_ecdsa_start_with(mote_firmware_ecdsa_job *job, const mote_curve_ops *ops,
                                    const mote_named_curve *named, const mote_ec_public *key,
                                    const mote_hash *hash, const mote_firmware_slot *slot);
MOTE_CHECKED mote_status mote_firmware_ecdsa_step(mote_firmware_ecdsa_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_firmware_ecdsa_finish(mote_firmware_ecdsa_job *job,
                                                    mote_firmware_info *info);

#if MOTE_MAX_BITS >= 256
/* Ed25519 over the image's SHA-256 or SHA-512. The _pure calls are for `imgtool sign --pure`, which
 * signs the image itself and names the key by SHA-512. They never give MOTE_ERR_DIGEST. */
MOTE_CHECKED mote_status mote_firmware_ed25519_verify(mote_firmware_info *info,
                                                      const mote_ed25519_public *key,
                                                      const mote_hash *hash,
                                                      const mote_firmware_slot *slot);
MOTE_CHECKED mote_status mote_firmware_ed25519_pure_verify(mote_firmware_info *info,
                                                           const mote_ed25519_public *key,
                                                           const mote_hash *hash,
                                                           const mote_firmware_slot *slot);

typedef MOTE_FIRMWARE_JOB(mote_ed25519_verify_job) mote_firmware_ed25519_job;

#define mote_firmware_ed25519_start MOTE_LAYOUT_NAME(mote_firmware_ed25519_start)
void mote_firmware_ed25519_start(mote_firmware_ed25519_job *job, const mote_ed25519_public *key,
                                 const mote_hash *hash, const mote_firmware_slot *slot);
#define mote_firmware_ed25519_pure_start MOTE_LAYOUT_NAME(mote_firmware_ed25519_pure_start)
void mote_firmware_ed25519_pure_start(mote_firmware_ed25519_job *job,
                                      const mote_ed25519_public *key, const mote_hash *hash,
                                      const mote_firmware_slot *slot);
MOTE_CHECKED mote_status mote_firmware_ed25519_step(mote_firmware_ed25519_job *job,
                                                    unsigned budget);
MOTE_CHECKED mote_status mote_firmware_ed25519_finish(mote_firmware_ed25519_job *job,
                                                      mote_firmware_info *info);
#endif

/* RSA-PSS with SHA-256, in MOTE_RSA_PUBLIC_WORDS. A key of other than 2,048 or 3,072 bits is
 * MOTE_ERR_UNSUPPORTED. */
MOTE_CHECKED mote_status mote_firmware_rsa_verify(mote_firmware_info *info,
                                                  const mote_rsa_public *key, const mote_hash *hash,
                                                  const mote_firmware_slot *slot, mote_word *work,
                                                  size_t work_size);

typedef MOTE_FIRMWARE_JOB(mote_rsa_verify_job) mote_firmware_rsa_job;

#define mote_firmware_rsa_start MOTE_LAYOUT_NAME(mote_firmware_rsa_start)
void mote_firmware_rsa_start(mote_firmware_rsa_job *job, const mote_rsa_public *key,
                             const mote_hash *hash, const mote_firmware_slot *slot, mote_word *work,
                             size_t work_size);
MOTE_CHECKED mote_status mote_firmware_rsa_step(mote_firmware_rsa_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_firmware_rsa_finish(mote_firmware_rsa_job *job,
                                                  mote_firmware_info *info);

/* HSS with SHA-256, and ML-DSA, over the image's hash. imgtool has neither, so their records are
 * ours. The key has its standard's bytes. The signature is read where it lies, and ML-DSA's several
 * times: MOTE_ERR_FAULT if it changes meanwhile. */
MOTE_CHECKED mote_status mote_firmware_hss_verify(mote_firmware_info *info, const mote_source *key,
                                                  const mote_hash *hash,
                                                  const mote_firmware_slot *slot);

typedef MOTE_FIRMWARE_JOB(mote_lms_verify_job) mote_firmware_hss_job;

#define mote_firmware_hss_start MOTE_LAYOUT_NAME(mote_firmware_hss_start)
void mote_firmware_hss_start(mote_firmware_hss_job *job, const mote_source *key,
                             const mote_hash *hash, const mote_firmware_slot *slot);
MOTE_CHECKED mote_status mote_firmware_hss_step(mote_firmware_hss_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_firmware_hss_finish(mote_firmware_hss_job *job,
                                                  mote_firmware_info *info);

MOTE_CHECKED mote_status mote_firmware_mldsa_verify(mote_firmware_info *info, const mote_mldsa *set,
                                                    const mote_source *key, const mote_hash *hash,
                                                    const mote_firmware_slot *slot);

typedef struct {
    MOTE_FIRMWARE_JOB(mote_mldsa_verify_job) private_job;
    uint8_t private_digest[MOTE_HASH_MAX_BYTES]; /* waits while the key is hashed */
    uint8_t private_digest_length;
} mote_firmware_mldsa_job;

#define mote_firmware_mldsa_start MOTE_LAYOUT_NAME(mote_firmware_mldsa_start)
void mote_firmware_mldsa_start(mote_firmware_mldsa_job *job, const mote_mldsa *set,
                               const mote_source *key, const mote_hash *hash,
                               const mote_firmware_slot *slot);
MOTE_CHECKED mote_status mote_firmware_mldsa_step(mote_firmware_mldsa_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_firmware_mldsa_finish(mote_firmware_mldsa_job *job,
                                                    mote_firmware_info *info);

MOTE_END_DECLS

#endif
