/* Reading an image, for every kind of signature. All numbers in one are little-endian:
 *
 *     header, payload, [protected area], trailer
 *
 * The signature covers the first three. An area is a magic number, its own length, and records of a
 * type, a length and a value. The trailer is read first, so that a wrong key costs no hashing. */
#ifndef MOTE_FIRMWARE_READER_H
#define MOTE_FIRMWARE_READER_H

#include "motecrypt/core/harden.h"
#include "motecrypt/scheme/firmware.h"
#include "motecrypt/sym/hash/hash_inner.h"

#define READER_OF(job) ((mote_firmware_reader *)(job))

/* The types of the signatures' records. */
#define MOTE_FIRMWARE_RSA2048 0x20
#define MOTE_FIRMWARE_ECDSA 0x22
#define MOTE_FIRMWARE_RSA3072 0x23
#define MOTE_FIRMWARE_ED25519 0x24
/* These two are ours, from MCUboot's range for vendors. Another format would get other types. */
#define MOTE_FIRMWARE_HSS 0xe0
#define MOTE_FIRMWARE_MLDSA 0xe1

/* Starts a job of any kind, or refuses it. Returns false if so. The caller then sets its slice,
 * its key and the signature's type, and may give the signature another room. */
bool mote_firmware_begin(mote_firmware_reader *reader, const mote_hash *hash,
                         const mote_firmware_slot *slot);

/* Takes the DER by which an image names the key, and lets the job run. None refuses the key. */
void mote_firmware_name_key(mote_firmware_reader *reader, const uint8_t *der, size_t length);

/* Slices that find the signature under that key. */
mote_status mote_firmware_find_signature(mote_firmware_reader *reader);

/* After those, this feeds the header, and the slices feed the rest of what is signed. */
void mote_firmware_rewind(mote_firmware_reader *reader);
mote_status mote_firmware_feed_signed(mote_firmware_reader *reader);

/* Slices that do all of that with the hash, and check its digest against the trailer's. */
mote_status mote_firmware_digest(mote_firmware_reader *reader, uint8_t *digest);

/* Under MOTE_HARDEN a second test, behind that of the status: whether `digest` is what was hashed.
 * What a skip left there could be an earlier image's. */
#if MOTE_HARDEN
bool mote_firmware_has_digest(const mote_firmware_reader *reader, const uint8_t *digest);
#else
#define mote_firmware_has_digest(reader, digest) true
#endif

/* What a slice returns for a step of the signature's own job. */
static inline mote_status mote_firmware_follow(mote_job *head, mote_status status) {
    (void)head;
    return status == MOTE_OK ? mote_job_accept(head) : status;
}

/* For a key that is a mote_source, and a signature that stays in the slot. The first stands for
 * mote_firmware_begin and lets the job run. The second stands for mote_firmware_digest, and at its
 * end also gives the signature, which is good until the job is finished. */
void mote_firmware_begin_in_place(mote_firmware_reader *reader, const mote_source *key,
                                  const mote_hash *hash, const mote_firmware_slot *slot,
                                  uint8_t signature_type);
mote_status mote_firmware_digest_in_place(mote_firmware_reader *reader, uint8_t *digest,
                                          mote_source *signature);

/* What such a signature's job says of it, as the image's status. */
static inline mote_status mote_firmware_verdict(mote_status status) {
    return status == MOTE_ERR_LENGTH || status == MOTE_ERR_FORMAT ? MOTE_ERR_SIGNATURE : status;
}

/* The finish call of a job of `size` bytes. */
#define mote_firmware_finish(reader, size, info)                                                   \
    (MOTE_GUARD_RETURN(), mote_firmware_end(MOTE_IF_SKIPPED reader, size, info))
mote_status mote_firmware_end(MOTE_SKIPPED_RESULT mote_firmware_reader *reader, size_t size,
                              mote_firmware_info *info);

#endif
