/* Finite-field Diffie-Hellman with short exponents, in two named groups.
 *
 * Public values and shared secrets are big-endian and as long as p. Put a shared secret through a
 * KDF before use. As with curves, the calls are macros that link only the part of a group that
 * they need; their _with forms take MOTE_DH_OPS(&group) at run time. */
#ifndef MOTE_DH_H
#define MOTE_DH_H

#include "motecrypt/scheme/dh/dh_layout.h"

MOTE_BEGIN_DECLS

typedef struct mote_dh_group mote_dh_group;
typedef struct mote_dh_ops mote_dh_ops;

#define MOTE_DH_OPS(group) MOTE_PASTE(group, _all)

/* RFC 7919's 2048-bit group. */
#define mote_ffdhe2048 MOTE_JOB_LINK_NAME(mote_dh_ffdhe2048)
MOTE_DECLARE_DH_GROUP(mote_ffdhe2048);

/* RFC 5114's 1024-bit group with a 160-bit subgroup. Too weak for new systems. */
#define mote_dh1024_160 MOTE_JOB_LINK_NAME(mote_dh_dh1024_160)
MOTE_DECLARE_DH_GROUP(mote_dh1024_160);

/* The length of a public value and of a shared secret. 0 for a null group. */
size_t mote_dh_bytes(const mote_dh_group *group);
#define MOTE_DH_MAX_BYTES 256

/* How many mote_word a workspace needs for a group of `bits` bits: for the public value alone, and
 * for either call. Calls take it as (work, sizeof work). */
#define MOTE_DH_PUBLIC_WORDS(bits) ((MOTE_RING_RESIDENT + 4) * (size_t)MOTE_LIMBS(bits))
#define MOTE_DH_WORDS(bits)                                                                        \
    ((MOTE_RING_RESIDENT + 4 + (1 << MOTE_DH_WINDOW)) * (size_t)MOTE_LIMBS(bits))

#define MOTE_DH_MAX_SECRET_BYTES 64

typedef struct mote_dh_secret {
    const mote_dh_group *private_group; /* null in an unset key */
    uint8_t private_length;
    uint8_t private_bytes[MOTE_DH_MAX_SECRET_BYTES];
} mote_dh_secret;

/* Draws an exponent of `secret_length` bytes. 0 picks the fewest that the group allows: 20 for
 * mote_dh1024_160 and 29 for mote_ffdhe2048. More cost time and add no strength. */
MOTE_CHECKED mote_status mote_dh_secret_generate(mote_dh_secret *key, const mote_dh_group *group,
                                                 size_t secret_length, const mote_rng *rng);

/* The exponent is big-endian. Its length, but no less than the group's fewest, sets the time that
 * calls take. 0 is MOTE_ERR_RANGE, and so is one of the order's length that is not below it. */
MOTE_CHECKED mote_status mote_dh_secret_import(mote_dh_secret *key, const mote_dh_group *group,
                                               const uint8_t *bytes, size_t bytes_length);
MOTE_CHECKED mote_status mote_dh_secret_export(uint8_t *out, size_t size, size_t *length,
                                               const mote_dh_secret *key);

/* The value to send to the peer. */
#define mote_dh_public(out, size, length, group, key, work, work_size)                             \
    mote_dh_public_with(out, size, length, MOTE_PASTE(group, _public), key, work, work_size)
MOTE_CHECKED mote_status mote_dh_public_with(uint8_t *out, size_t size, size_t *length,
                                             const mote_dh_ops *ops, const mote_dh_secret *key,
                                             mote_word *work, size_t work_size);

/* The shared secret. The peer's value must be as long as p (MOTE_ERR_LENGTH), lie from 2 to p - 2
 * (MOTE_ERR_RANGE) and be in the generator's subgroup (MOTE_ERR_SUBGROUP). It is checked here
 * rather than on import, because the check shares its squarings with the secret power. */
#define mote_dh(out, size, length, group, key, peer, peer_length, work, work_size)                 \
    mote_dh_with(out, size, length, MOTE_PASTE(group, _agree), key, peer, peer_length, work,       \
                 work_size)
MOTE_CHECKED mote_status mote_dh_with(uint8_t *out, size_t size, size_t *length,
                                      const mote_dh_ops *ops, const mote_dh_secret *key,
                                      const uint8_t *peer, size_t peer_length, mote_word *work,
                                      size_t work_size);

typedef struct {
    mote_dh_state private_state;
} mote_dh_job;

/* A job copies the peer's value. The key and the workspace must last until it is finished. To
 * abandon it, wipe both it and its workspace. */
#define mote_dh_public_start(job, group, key, work, work_size)                                     \
    mote_dh_public_start_with(job, MOTE_PASTE(group, _public), key, work, work_size)
void mote_dh_public_start_with(mote_dh_job *job, const mote_dh_ops *ops, const mote_dh_secret *key,
                               mote_word *work, size_t work_size);
#define mote_dh_start(job, group, key, peer, peer_length, work, work_size)                         \
    mote_dh_start_with(job, MOTE_PASTE(group, _agree), key, peer, peer_length, work, work_size)
void mote_dh_start_with(mote_dh_job *job, const mote_dh_ops *ops, const mote_dh_secret *key,
                        const uint8_t *peer, size_t peer_length, mote_word *work, size_t work_size);
MOTE_CHECKED mote_status mote_dh_step(mote_dh_job *job, unsigned budget);
MOTE_CHECKED mote_status mote_dh_finish(mote_dh_job *job, uint8_t *out, size_t size,
                                        size_t *length);

MOTE_END_DECLS

#endif
