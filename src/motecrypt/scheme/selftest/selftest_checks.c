/* Every key here is public, so nothing is wiped. */
#include "motecrypt/scheme/ecdh.h"
#include "motecrypt/scheme/rsa_signature.h"
#include "motecrypt/scheme/selftest/selftest_answers.h"
#include "motecrypt/sym/ccm.h"
#include "motecrypt/sym/cipher/skipjack.h"
#include "motecrypt/sym/sha3.h"
#include "motecrypt/sym/sha512.h"

MOTE_NOINLINE bool mote_selftest_matches(const uint8_t *found, const uint8_t *answer,
                                         size_t length) {
    while (length > 0 && *found++ == mote_flash_byte(answer++)) {
        length--;
    }
    return length == 0;
}

/* Writes first, first + 1 and so on, of which the published inputs are made. */
static MOTE_NOINLINE void count_up(uint8_t *out, uint8_t length, uint8_t first) {
    while (length-- > 0) {
        *out++ = first++;
    }
}

/* FIPS 180's "abcdefghbcdefghi...nopqrstu", which takes two blocks of SHA-512. */
#define WIDE_MESSAGE_BYTES 112
static void write_wide_message(uint8_t *out) {
    for (size_t i = 0; i < WIDE_MESSAGE_BYTES / 8; i++) {
        count_up(out + 8 * i, 8, (uint8_t)('a' + i));
    }
}

mote_status mote_selftest_sha512(void) {
    uint8_t bytes[WIDE_MESSAGE_BYTES];
    mote_sha512_stream stream;
    write_wide_message(bytes);
    mote_sha512_start(&stream);
    mote_sha512_update(&stream, bytes, sizeof bytes);
    return mote_selftest_verdict(
        mote_sha512_finish(&stream, bytes, sizeof bytes, NULL) == MOTE_OK &&
        mote_selftest_matches(bytes, mote_answer_sha512, MOTE_SHA512_BYTES));
}

/* A whole block goes into SHAKE128 and one comes out, which SHA3-256 sums up. */
mote_status mote_selftest_sha3(void) {
    uint8_t bytes[168];
    count_up(bytes, sizeof bytes, 0);
    return mote_selftest_verdict(
        mote_shake128(bytes, sizeof bytes, bytes, sizeof bytes) == MOTE_OK &&
        mote_sha3(bytes, sizeof bytes, NULL, MOTE_SHA3_256, bytes, sizeof bytes) == MOTE_OK &&
        mote_selftest_matches(bytes, mote_answer_sha3, sizeof mote_answer_sha3));
}

static mote_status check_wide_hash(const mote_hash *hash, size_t length) {
    uint8_t bytes[WIDE_MESSAGE_BYTES];
    write_wide_message(bytes);
    return mote_selftest_verdict(
        mote_digest(bytes, length, NULL, hash, bytes, sizeof bytes) == MOTE_OK &&
        mote_selftest_matches(
            bytes, length == MOTE_SHA384_BYTES ? mote_answer_sha384 : mote_answer_sha512, length));
}

/* FIPS 180's "abcdbcdecdef...nopq", which takes two blocks. */
mote_status mote_selftest_hash(const mote_hash *hash) {
    uint8_t bytes[56];
    for (size_t i = 0; i < sizeof bytes / 4; i++) {
        count_up(bytes + 4 * i, 4, (uint8_t)('a' + i));
    }
    if (hash == NULL) {
        return MOTE_ERR_NULL;
    }
    size_t length = mote_hash_bytes(hash);
    if ((MOTE_HASH_MAX_BYTES >= MOTE_SHA384_BYTES && length == MOTE_SHA384_BYTES) ||
        (MOTE_HASH_MAX_BYTES >= MOTE_SHA512_BYTES && length == MOTE_SHA512_BYTES)) {
        return check_wide_hash(hash, length);
    }
    if (length != MOTE_SHA1_BYTES && length != MOTE_SHA256_BYTES) {
        return MOTE_ERR_UNSUPPORTED;
    }
    return mote_selftest_verdict(
        mote_digest(bytes, length, NULL, hash, bytes, sizeof bytes) == MOTE_OK &&
        mote_selftest_matches(
            bytes, length == MOTE_SHA1_BYTES ? mote_answer_sha1 : mote_answer_sha256, length));
}

/* Packet vector 1 of RFC 3610. */
mote_status mote_selftest_ccm(void) {
    enum {
        HEADER = 8,
        TAG = 8,
        SEALED = sizeof mote_answer_ccm
    };
    uint8_t key[MOTE_CCM_KEY_BYTES], nonce[13], packet[HEADER + SEALED], *text = packet + HEADER;
    count_up(key, sizeof key, 0xc0);
    for (uint8_t i = 0; i < 7; i++) {
        nonce[i] = i < 3 ? 0 : (uint8_t)(6 - i);
    }
    count_up(nonce + 7, 6, 0xa0);
    count_up(packet, sizeof packet, 0);
    mote_ccm ccm = {key, sizeof key, nonce, sizeof nonce, packet, HEADER, TAG};

    /* Only the right plaintext has the right tag. */
    bool right = mote_ccm_encrypt(text, SEALED, NULL, &ccm, text, SEALED - TAG) == MOTE_OK &&
                 mote_selftest_matches(text, mote_answer_ccm, SEALED) &&
                 mote_ccm_decrypt(text, SEALED, NULL, &ccm, text, SEALED) == MOTE_OK;
    mote_flash_copy(text, mote_answer_ccm, SEALED);
    text[SEALED - 1] ^= 1;
    return mote_selftest_verdict(
        right && mote_ccm_decrypt(text, SEALED, NULL, &ccm, text, SEALED) == MOTE_ERR_TAG);
}

/* The example of the specification, as the one block of a CBC message whose IV is its answer. */
mote_status mote_selftest_skipjack(void) {
    enum {
        BLOCK = MOTE_SKIPJACK_BLOCK_BYTES
    };
    /* clang-format off */
    static const uint8_t example[] MOTE_FLASH = {
        0x33, 0x22, 0x11, 0x00, 0xdd, 0xcc, 0xbb, 0xaa,             /* the plaintext */
        0x16, 0xa5, 0xdb, 0xe2, 0xa7, 0xde, 0x68, 0xaa,             /* that XOR the ciphertext */
        0x00, 0x99, 0x88, 0x77, 0x66, 0x55, 0x44, 0x33, 0x22, 0x11, /* the key */
    };
    static const uint8_t ciphertext[] MOTE_FLASH = {0x25, 0x87, 0xca, 0xe2, 0x7a, 0x12, 0xd3, 0x00};
    /* clang-format on */
    uint8_t bytes[sizeof example];
    mote_flash_copy(bytes, example, sizeof bytes);
    mote_skipjack_cbc_encrypt(bytes, BLOCK, bytes + 2 * BLOCK);
    bool right = mote_selftest_matches(bytes + BLOCK, ciphertext, BLOCK);
    mote_skipjack_cbc_decrypt(bytes, BLOCK, bytes + 2 * BLOCK);
    return mote_selftest_verdict(right &&
                                 mote_selftest_matches(bytes + BLOCK, example + BLOCK, BLOCK));
}

/* These two import the keys of `answers`, which is in flash and must belong to `curve`. They are
 * not inlined, so that their buffers are off the stack while a curve operation runs. */
static MOTE_NOINLINE bool load_secret(mote_ec_secret *key, const mote_curve_answers *answers,
                                      const mote_curve *curve) {
    uint8_t bytes[sizeof answers->secret];
    mote_flash_copy(bytes, answers->secret, sizeof bytes);
    return mote_ec_secret_import(key, curve, bytes, mote_curve_order_bytes(curve)) == MOTE_OK;
}

static MOTE_NOINLINE bool load_public(mote_ec_public *key, const mote_curve_answers *answers,
                                      const mote_curve *curve) {
    uint8_t bytes[sizeof answers->point];
    mote_flash_copy(bytes, answers->point, sizeof bytes);
    size_t length = 1 + 2 * mote_curve_field_bytes(curve);
    return mote_ec_public_import_uncompressed(key, curve, bytes, length) == MOTE_OK;
}

mote_status mote_answers_check_ecdh(const mote_curve_answers *answers, const mote_curve_ops *making,
                                    const mote_curve_ops *agreeing) {
    const mote_curve *curve = mote_curve_of(making);
    size_t width = mote_curve_field_bytes(curve);
    mote_ec_secret key;
    mote_ec_public point;
    uint8_t bytes[MOTE_EC_MAX_PUBLIC_BYTES];
    return mote_selftest_verdict(
        load_secret(&key, answers, curve) &&
        mote_ec_public_from_secret_with(&point, making, &key) == MOTE_OK &&
        mote_ec_public_export(bytes, sizeof bytes, NULL, &point, MOTE_POINT_SEC1) == MOTE_OK &&
        mote_selftest_matches(bytes, answers->point, 1 + 2 * width) &&
        load_public(&point, answers, curve) &&
        mote_ecdh_with(bytes, sizeof bytes, NULL, agreeing, &key, &point) == MOTE_OK &&
        mote_selftest_matches(bytes, answers->shared, width));
}

mote_status mote_answers_check_sign(const mote_curve_answers *answers, const mote_curve_ops *ops) {
    const mote_curve *curve = mote_curve_of(ops);
    mote_ec_secret key;
    uint8_t bytes[MOTE_ECDSA_MAX_BYTES]; /* the digest, and then its signature */
    mote_flash_copy(bytes, mote_answer_digest, sizeof mote_answer_digest);
    return mote_selftest_verdict(
        load_secret(&key, answers, curve) &&
        mote_ecdsa_sign_digest_with(bytes, sizeof bytes, NULL, ops, &key, &mote_sha256, bytes,
                                    sizeof mote_answer_digest, NULL) == MOTE_OK &&
        mote_selftest_matches(bytes, answers->signature, 2 * mote_curve_order_bytes(curve)));
}

mote_status mote_answers_check_verify(const mote_curve_answers *answers,
                                      const mote_curve_ops *ops) {
    const mote_curve *curve = mote_curve_of(ops);
    mote_ec_public key;
    uint8_t digest[sizeof mote_answer_digest], signature[sizeof answers->signature];
    mote_flash_copy(digest, mote_answer_digest, sizeof digest);
    mote_flash_copy(signature, answers->signature, sizeof signature);
    bool right = load_public(&key, answers, curve);
    for (uint8_t spoilt = 0; spoilt < 2 && right; spoilt++, digest[0] ^= 1) {
        right = mote_ecdsa_verify_digest_with(ops, &key, digest, sizeof digest, signature,
                                              2 * mote_curve_order_bytes(curve)) ==
                (spoilt ? MOTE_ERR_SIGNATURE : MOTE_OK);
    }
    return mote_selftest_verdict(right);
}

mote_status mote_selftest(void) {
    return mote_selftest_verdict(mote_selftest_hash(&mote_sha256) == MOTE_OK &&
                                 mote_selftest_ecdh(&MOTE_SELFTEST_CURVE) == MOTE_OK &&
                                 mote_selftest_sign(&MOTE_SELFTEST_CURVE) == MOTE_OK &&
                                 mote_selftest_verify(&MOTE_SELFTEST_CURVE) == MOTE_OK);
}

/* A missing or short workspace is the caller's fault, and not the build's. */
static mote_status verdict_in_workspace(mote_status status, bool right) {
    return status == MOTE_ERR_NULL || status == MOTE_ERR_BUFFER ? status
                                                                : mote_selftest_verdict(right);
}

mote_status mote_selftest_rsa(mote_word *work, size_t work_size) {
    mote_rsa_public key;
    uint8_t digest[sizeof mote_answer_digest], signature[sizeof mote_answer_rsa_signature];
    mote_flash_copy(digest, mote_answer_digest, sizeof digest);
    mote_flash_copy(signature, mote_answer_rsa_signature, sizeof signature);
    mote_status status = mote_rsa_public_import(
        &key, mote_answer_rsa_modulus, sizeof mote_answer_rsa_modulus, MOTE_IN_FLASH, 65537);
    bool right = status == MOTE_OK;
    for (uint8_t spoilt = 0; spoilt < 2 && right; spoilt++, digest[0] ^= 1) {
        status = mote_rsa_pkcs1_verify_digest(&key, &mote_sha256, digest, sizeof digest, signature,
                                              sizeof signature, work, work_size);
        right = status == (spoilt ? MOTE_ERR_SIGNATURE : MOTE_OK);
    }
    return verdict_in_workspace(status, right);
}

mote_status mote_answers_check_dh(const mote_dh_answers *answers, mote_word *work,
                                  size_t work_size) {
    mote_dh_answers known;
    mote_dh_ops ops;
    mote_dh_secret key;
    uint8_t bytes[MOTE_DH_MAX_BYTES];
    mote_flash_copy(&known, answers, sizeof known);
    mote_flash_copy(&ops, known.ops, sizeof ops);
    mote_flash_copy(bytes, mote_answer_digest, sizeof mote_answer_digest);
    size_t width = mote_dh_bytes(ops.group);
    mote_status status =
        mote_dh_secret_import(&key, ops.group, bytes, mote_flash_byte(&ops.group->secret_bytes));
    if (status == MOTE_OK) {
        status = mote_dh_public_with(bytes, width, NULL, known.ops, &key, work, work_size);
    }
    if (status == MOTE_OK) {
        status = mote_dh_with(bytes, width, NULL, known.ops, &key, bytes, width, work, work_size);
    }
    return verdict_in_workspace(status, status == MOTE_OK &&
                                            mote_selftest_matches(bytes, known.shared, width));
}
