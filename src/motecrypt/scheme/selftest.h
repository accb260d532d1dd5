/* Known-answer tests, by which a device checks its own build at start-up.
 *
 * Each gives MOTE_OK, or MOTE_ERR_FAULT if any result is wrong. Each links only the calls that it
 * tries, so run those that your program uses anyway. They block, and need no generator. */
#ifndef MOTE_SELFTEST_H
#define MOTE_SELFTEST_H

#include "motecrypt/scheme/selftest/selftest_layout.h"
#include "motecrypt/scheme/selftest/signature_answers_layout.h"

MOTE_BEGIN_DECLS

/* SHA-256, and the three curve tests on secp256r1. Under a smaller MOTE_MAX_BITS the curve is the
 * one of that size whose name ends in r1, or in k1 if it is binary. */
MOTE_CHECKED mote_status mote_selftest(void);

/* Making a public key, importing it, and ECDH. */
#define mote_selftest_ecdh(curve)                                                                  \
    mote_answers_check_ecdh(MOTE_PASTE(curve, _answers), MOTE_PASTE(curve, _sign),                 \
                            MOTE_PASTE(curve, _ecdh))

/* ECDSA, and with it RFC 6979, HMAC and SHA-256. */
#define mote_selftest_sign(curve)                                                                  \
    mote_answers_check_sign(MOTE_PASTE(curve, _answers), MOTE_PASTE(curve, _sign))

/* That ECDSA accepts a good signature, and refuses a wrong one. */
#define mote_selftest_verify(curve)                                                                \
    mote_answers_check_verify(MOTE_PASTE(curve, _answers), MOTE_PASTE(curve, _verify))

#if MOTE_MAX_BITS >= 256
/* A public key and a shared secret; a key and a signature; and verification, as for ECDSA. */
MOTE_CHECKED mote_status mote_selftest_x25519(void);
MOTE_CHECKED mote_status mote_selftest_ed25519_sign(void);
MOTE_CHECKED mote_status mote_selftest_ed25519_verify(void);
#endif

/* That LMS on this SHA-256, or ML-DSA, accepts a good signature and refuses a wrong one. */
MOTE_CHECKED mote_status mote_selftest_lms(const mote_hash *hash);
#define mote_selftest_mldsa(set) mote_answers_check_mldsa(MOTE_PASTE(set, _answers), set)

/* SHA-256 or SHA-1, ours or an engine's, and SHA-384 or SHA-512 where the build has room. A digest
 * of another length is MOTE_ERR_UNSUPPORTED. */
MOTE_CHECKED mote_status mote_selftest_hash(const mote_hash *hash);
MOTE_CHECKED mote_status mote_selftest_sha512(void); /* the stream, in any build */
MOTE_CHECKED mote_status mote_selftest_sha3(void);   /* and SHAKE */
MOTE_CHECKED mote_status mote_selftest_ccm(void);
MOTE_CHECKED mote_status mote_selftest_gcm(void);
MOTE_CHECKED mote_status mote_selftest_chacha20_poly1305(void);
MOTE_CHECKED mote_status mote_selftest_skipjack(void);

/* Verification, in a workspace of MOTE_RSA_PUBLIC_WORDS(1024). A private operation needs no test,
 * since it checks each of its results by the same arithmetic. */
MOTE_CHECKED mote_status mote_selftest_rsa(mote_word *work, size_t work_size);

/* A public value and a shared secret, in a workspace of the group's MOTE_DH_WORDS. */
#define mote_selftest_dh(group, work, work_size)                                                   \
    mote_answers_check_dh(MOTE_PASTE(group, _answers), work, work_size)

MOTE_END_DECLS

#endif
