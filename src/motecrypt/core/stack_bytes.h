/* The most stack that each call takes, for sizing a thread. See docs/reference/stack.md.
 *
 * Add your own frames, those of your callbacks, and what an interrupt or a thread switch needs.
 * The constants hold for a file that is compiled with the same optimisation as the library. */
#ifndef MOTE_STACK_BYTES_H
#define MOTE_STACK_BYTES_H

#include "motecrypt/core/stack_layout.h"

/* Add this on a binary curve. */
#define MOTE_BINARY_CURVE_STACK_BYTES MOTE_BINARY_PRODUCT_STACK(MOTE_MAX_BITS < 233 ? 163 : 233)

/* The start, a step or the finish of a job, and any call that has no constant below. */
#define MOTE_STEP_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_hash_core), 5)

#define MOTE_HASH_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_hmac_stream) + 2 * MOTE_HASH_MAX_BYTES, 5)
#define MOTE_SHA3_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_shake_stream), 4)
#define MOTE_CIPHER_STACK_BYTES MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES + 64, 8)

#define MOTE_EC_KEYGEN_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ec_keygen_job), 3)
#define MOTE_EC_IMPORT_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ec_import_job), 2)
#define MOTE_EC_TABLE_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ec_table_job), 2)
#define MOTE_ECDH_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ecdh_job), 3)
#define MOTE_ECMQV_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ecmqv_job), 5)
#define MOTE_ECDSA_SIGN_STACK_BYTES                                                                \
    MOTE_STACK_FOR(sizeof(mote_ecdsa_sign_job) + MOTE_ECDSA_HASHING_STACK, 6)
#define MOTE_ECDSA_VERIFY_STACK_BYTES                                                              \
    MOTE_STACK_FOR(sizeof(mote_ecdsa_verify_job) + MOTE_ECDSA_HASHING_STACK, 3)
#define MOTE_SCHNORR_SIGN_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_schnorr_sign_job), 5)
#define MOTE_SCHNORR_VERIFY_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_schnorr_verify_job), 3)
#define MOTE_ECIES_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ecies_job), 5)
#define MOTE_ELGAMAL_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_elgamal_job), 4)
#define MOTE_ELGAMAL_ADD_STACK_BYTES                                                               \
    MOTE_STACK_FOR(                                                                                \
        sizeof(mote_elgamal_job) + sizeof(mote_elgamal_sum) + sizeof(mote_elgamal_ciphertext), 5)

#define MOTE_X25519_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_x25519_job), 3)
#define MOTE_ED25519_KEYGEN_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ed25519_keygen_job), 3)
#define MOTE_ED25519_IMPORT_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ed25519_import_job), 2)
#define MOTE_ED25519_SIGN_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ed25519_sign_job), 4)
#define MOTE_ED25519_VERIFY_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_ed25519_verify_job), 3)

#define MOTE_COSE_ECDSA_STACK_BYTES                                                                \
    MOTE_STACK_FOR(MOTE_LARGER(sizeof(mote_cose_ecdsa_job), sizeof(mote_ecdsa_verify_job)) +       \
                       MOTE_ECDSA_MAX_BYTES,                                                       \
                   6)
#define MOTE_COSE_EDDSA_STACK_BYTES                                                                \
    MOTE_STACK_FOR(MOTE_LARGER(sizeof(mote_cose_eddsa_job), sizeof(mote_ed25519_verify_job)) + 64, \
                   4)

#define MOTE_AEAD_STACK_BYTES                                                                      \
    MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES + (MOTE_DATA_CACHE ? 112 : 352), 10)
#define MOTE_SELFTEST_AEAD_STACK_BYTES (MOTE_AEAD_STACK_BYTES + 192)
#define MOTE_HPKE_STEP_STACK_BYTES MOTE_STACK_FOR(MOTE_HPKE_DEEPER_BYTES, 4)
#define MOTE_HPKE_P256_STACK_BYTES                                                                 \
    MOTE_STACK_FOR(                                                                                \
        sizeof(mote_hpke_p256_job) + sizeof(mote_hpke_context) + MOTE_HPKE_DEEPER_BYTES, 9)
#define MOTE_HPKE_X25519_STACK_BYTES                                                               \
    MOTE_STACK_FOR(                                                                                \
        sizeof(mote_hpke_x25519_job) + sizeof(mote_hpke_context) + MOTE_HPKE_DEEPER_BYTES, 9)
#define MOTE_MLKEM_KEYGEN_STACK_BYTES MOTE_MLKEM_STACK(sizeof(mote_mlkem_keygen_job))
#define MOTE_MLKEM_ENCAPSULATE_STACK_BYTES MOTE_MLKEM_STACK(sizeof(mote_mlkem_encapsulate_job))
#define MOTE_MLKEM_DECAPSULATE_STACK_BYTES MOTE_MLKEM_STACK(sizeof(mote_mlkem_decapsulate_job))
#define MOTE_SELFTEST_MLKEM_STACK_BYTES MOTE_MLKEM_STACK(sizeof(mote_mlkem_encapsulate_job) + 1760)
#define MOTE_HPKE_PQ_STEP_STACK_BYTES MOTE_STACK_FOR(MOTE_HPKE_PQ_DEEPER_BYTES, 4)
#define MOTE_HPKE_PQ_SENDER_STACK_BYTES MOTE_HPKE_PQ_STACK(sizeof(mote_hpke_pq_sending))
#define MOTE_HPKE_PQ_RECIPIENT_STACK_BYTES MOTE_HPKE_PQ_STACK(sizeof(mote_hpke_pq_job))
#define MOTE_XWING_KEYGEN_STACK_BYTES                                                              \
    MOTE_STACK_FOR(sizeof(mote_xwing_keygen_job) + MOTE_HPKE_PQ_DEEPER_BYTES, 5)

#define MOTE_RSA_SIGN_STACK_BYTES                                                                  \
    MOTE_STACK_FOR(sizeof(mote_rsa_sign_job) + sizeof(mote_hash_core) + MOTE_HASH_MAX_BYTES, 6)
#define MOTE_RSA_VERIFY_STACK_BYTES                                                                \
    MOTE_STACK_FOR(sizeof(mote_rsa_verify_job) + sizeof(mote_hash_core), 4)
#define MOTE_RSA_ENCRYPT_STACK_BYTES                                                               \
    MOTE_STACK_FOR(sizeof(mote_rsa_encrypt_job) + sizeof(mote_hash_core), 8)
#define MOTE_RSA_DECRYPT_STACK_BYTES                                                               \
    MOTE_STACK_FOR(sizeof(mote_rsa_decrypt_job) + sizeof(mote_hash_core), 7)
#define MOTE_DH_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_dh_job) + MOTE_RING_STACK, 4)

#define MOTE_FIRMWARE_ECDSA_STACK_BYTES MOTE_FIRMWARE_STACK(sizeof(mote_firmware_ecdsa_job), 6)
#define MOTE_FIRMWARE_ED25519_STACK_BYTES MOTE_FIRMWARE_STACK(sizeof(mote_firmware_ed25519_job), 6)
#define MOTE_FIRMWARE_RSA_STACK_BYTES                                                              \
    MOTE_FIRMWARE_STACK(sizeof(mote_firmware_rsa_job) + sizeof(mote_hash_core), 6)
#define MOTE_FIRMWARE_STEP_STACK_BYTES MOTE_FIRMWARE_STACK(0, 3)

#define MOTE_LMS_VERIFY_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_lms_verify_job), 3)
#define MOTE_COSE_HSS_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_lms_verify_job) + 32, 4)
#define MOTE_MLDSA_VERIFY_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_mldsa_verify_job), 3)
#define MOTE_FIRMWARE_HSS_STACK_BYTES MOTE_FIRMWARE_STACK(sizeof(mote_firmware_hss_job), 6)
#define MOTE_FIRMWARE_MLDSA_STACK_BYTES MOTE_FIRMWARE_STACK(sizeof(mote_firmware_mldsa_job), 6)
#define MOTE_SELFTEST_LMS_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_lms_verify_job), 5)
#define MOTE_SELFTEST_MLDSA_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_mldsa_verify_job), 5)

#define MOTE_LINK_STACK_BYTES MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES + 64, 9)
#define MOTE_CREDENTIAL_STACK_BYTES                                                                \
    MOTE_STACK_FOR(sizeof(mote_credential_job) + sizeof(mote_hash_core), 7)
#define MOTE_REVOCATION_STACK_BYTES                                                                \
    MOTE_STACK_FOR(sizeof(mote_revocation_job) + sizeof(mote_hash_core), 7)
#define MOTE_EDHOC_STACK_BYTES MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES, 9)
#define MOTE_OSCORE_STACK_BYTES MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES + 192, 12)
#define MOTE_EXCHANGE_STACK_BYTES MOTE_STACK_FOR(MOTE_BINARY_PRODUCT_STACK(163), 7)
#define MOTE_PAIRING_STACK_BYTES MOTE_STACK_FOR(MOTE_CIPHER_STATE_BYTES + 96, 14)
#define MOTE_PEDS_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_elgamal_job) + sizeof(mote_elgamal_sum), 7)

#define MOTE_SELFTEST_STACK_BYTES                                                                  \
    MOTE_STACK_FOR(sizeof(mote_ecdsa_verify_job) + 5 * MOTE_EC_MAX_BYTES, 4)
#define MOTE_SELFTEST_25519_STACK_BYTES                                                            \
    MOTE_STACK_FOR(MOTE_ED25519_LARGEST_JOB + sizeof(mote_ed25519_secret) + 64, 5)
#define MOTE_SELFTEST_RSA_STACK_BYTES MOTE_STACK_FOR(sizeof(mote_rsa_verify_job) + 160, 4)
#define MOTE_SELFTEST_DH_STACK_BYTES                                                               \
    MOTE_STACK_FOR(                                                                                \
        sizeof(mote_dh_job) + sizeof(mote_dh_secret) + MOTE_DH_MAX_BYTES + MOTE_RING_STACK, 6)

#endif
