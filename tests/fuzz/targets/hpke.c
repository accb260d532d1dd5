/* GCM, ChaCha20-Poly1305, and the messages of HPKE. */
#include <openssl/evp.h>

#include "../harness.h"

static bytes sealed_by_openssl(bool gcm, const mote_aead_params *params, bytes message) {
    bytes sealed = room(message.length + params->tag_length);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int written;
    CHECK(EVP_EncryptInit(context, gcm ? EVP_aes_128_gcm() : EVP_chacha20_poly1305(), NULL, NULL) &&
          EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, (int)params->nonce_length, NULL) &&
          EVP_EncryptInit(context, NULL, params->key, params->nonce) &&
          EVP_EncryptUpdate(context, NULL, &written, params->associated,
                            (int)params->associated_length) &&
          EVP_EncryptUpdate(context, sealed.at, &written, message.at, (int)message.length) &&
          EVP_EncryptFinal(context, sealed.at, &written) &&
          EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, (int)params->tag_length,
                              sealed.at + message.length));
    EVP_CIPHER_CTX_free(context);
    return sealed;
}

/* Only the very bytes that were sealed may open, into a buffer that holds the message. */
static bool judge(mote_status status, const output *out, bytes text, bytes sealed, bytes message) {
    bytes opened = result(status, out);
    CHECK((status == MOTE_OK) == (same(text, sealed) && out->buffer.length >= message.length));
    CHECK(status != MOTE_OK || same(opened, message));
    return status == MOTE_OK;
}

static output room_for(bytes message) {
    return output_of(pick(4) == 3 ? pick(200) : message.length);
}

static bool aead(void) {
    bool gcm = pick_flag();
    const mote_aead *cipher = gcm ? &mote_aes128_gcm : &mote_chacha20_poly1305;
    bytes key = pick_bytes(cipher->key_bytes);
    bytes nonce = pick_bytes(gcm && pick_flag() ? 1 + pick(40) : 12);
    bytes associated = pick_up_to(40);
    mote_aead_params params = {SIZED(key), SIZED(nonce), SIZED(associated),
                               gcm ? 16 - pick(5) : 16};
    bytes message = pick_up_to(140);
    output ours = output_of(message.length + params.tag_length);
    bytes sealed = GOOD(ours, mote_aead_seal(INTO(ours), cipher, &params, SIZED(message)));
    CHECK(same(sealed, sealed_by_openssl(gcm, &params, message)));
    bytes text = edited(sealed);
    output out = room_for(message);
    return judge(mote_aead_open(INTO(out), cipher, &params, SIZED(text)), &out, text, sealed,
                 message);
}

static const mote_hpke_aead *pick_aead(void) {
    return pick_flag() ? &mote_hpke_chacha20_poly1305 : &mote_hpke_aes128_gcm;
}

/* From a key to itself. The edited message goes to the single-shot call, or to a context. */
#define SINGLE_SHOT(kem, enc_bytes)                                                                \
    bytes info = pick_up_to(5), associated = pick_up_to(5), message = pick_up_to(40);              \
    mote_hpke_##kem##_config config = {pick_aead(), &own, NULL, NULL, SIZED(info)};                \
    if (pick(4) == 3) {                                                                            \
        config.sender = &own, config.key = &key;                                                   \
    }                                                                                              \
    output ours = output_of(message.length + (enc_bytes) + MOTE_HPKE_TAG_BYTES);                   \
    bytes sealed = GOOD(ours, mote_hpke_##kem##_seal(INTO(ours), &config, SIZED(associated),       \
                                                     SIZED(message), &steady_rng));                \
    bytes text = edited(sealed);                                                                   \
    output out = room_for(message);                                                                \
    config.key = &key;                                                                             \
    mote_hpke_context *context = NEW(mote_hpke_context);                                           \
    if (text.length < (enc_bytes) || pick_flag()) {                                                \
        return judge(mote_hpke_##kem##_open(INTO(out), &config, SIZED(associated), SIZED(text)),   \
                     &out, text, sealed, message);                                                 \
    }                                                                                              \
    (void)MADE(context, mote_hpke_##kem##_recipient(context, &config, text.at, enc_bytes));        \
    return judge(mote_hpke_open(INTO(out), context, SIZED(associated), text.at + (enc_bytes),      \
                                text.length - (enc_bytes)),                                        \
                 &out, text, sealed, message)

static bool p256(void) {
    mote_ec_secret key;
    mote_ec_public own;
    MUST(mote_ec_keygen(&key, &own, &mote_secp256r1, &steady_rng));
    SINGLE_SHOT(p256, MOTE_HPKE_P256_ENC_BYTES);
}

static bool x25519(void) {
    mote_x25519_secret key;
    mote_x25519_public own;
    MUST(mote_x25519_keygen(&key, &own, &steady_rng));
    SINGLE_SHOT(x25519, MOTE_HPKE_X25519_ENC_BYTES);
}

const fuzz_case fuzz_cases[] = {{"aead", aead}, {"p256", p256}, {"x25519", x25519}, {NULL, NULL}};
