/* ML-KEM's keys and ciphertexts. */
#include "../harness.h"

#include <openssl/evp.h>

typedef struct {
    const mote_mlkem *set;
    size_t level;
    bytes seed, public_key, expanded;
} kem_keys;

static kem_keys pick_kem(void) {
    static const mote_mlkem *const sets[] = {&mote_mlkem512, &mote_mlkem768, &mote_mlkem1024};
    size_t which = pick(3), level = 512 + 256 * which;
    kem_keys keys = {sets[which], level, pick_bytes(MOTE_MLKEM_SEED_BYTES),
                     room(MOTE_MLKEM_PUBLIC_BYTES(level)), room(MOTE_MLKEM_EXPANDED_BYTES(level))};
    keys.seed.at[0] = (uint8_t)~keys.seed.at[1];
    mote_sink first = {NULL, SIZED(keys.public_key)}, second = {NULL, SIZED(keys.expanded)};
    MUST(mote_mlkem_keygen_from_seed(&first, &second, keys.set, SIZED(keys.seed)));
    return keys;
}

static mote_status encapsulate(output *out, bytes sent, const mote_mlkem *set, bytes key) {
    mote_sink sink = {NULL, SIZED(sent)};
    mote_source source = {NULL, SIZED(key), MOTE_IN_RAM};
    return mote_mlkem_encapsulate(INTO(*out), &sink, set, &source, &steady_rng);
}

static mote_status decapsulate(output *out, const mote_mlkem *set, bytes key, bytes sent) {
    mote_source first = {NULL, SIZED(key), MOTE_IN_RAM}, second = {NULL, SIZED(sent), MOTE_IN_RAM};
    return mote_mlkem_decapsulate(INTO(*out), set, &first, &second);
}

static bytes hashed(const EVP_MD *hash, bytes text) {
    bytes digest = room(32);
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    CHECK(EVP_DigestInit(state, hash) && EVP_DigestUpdate(state, SIZED(text)));
    CHECK(hash == EVP_shake256() ? EVP_DigestFinalXOF(state, SIZED(digest))
                                 : EVP_DigestFinal(state, digest.at, NULL));
    EVP_MD_CTX_free(state);
    return digest;
}

static bool public_key(void) {
    kem_keys keys = pick_kem();
    bytes key = edited(keys.public_key), sent = room(MOTE_MLKEM_CIPHERTEXT_BYTES(keys.level));
    bool valid = key.length == keys.public_key.length;
    for (size_t i = 0; valid && i < keys.level; i++) {
        const uint8_t *at = key.at + 3 * i / 2;
        valid = ((at[0] | at[1] << 8) >> (4 * (i % 2)) & 0xfff) < 3329;
    }
    output out = output_of(MOTE_MLKEM_SHARED_BYTES);
    mote_status status = encapsulate(&out, sent, keys.set, key);
    (void)result(status, &out);
    CHECK((status == MOTE_OK) == valid && all_zero(SIZED(sent)) != valid);
    return valid;
}

static bool ciphertext(void) {
    kem_keys keys = pick_kem();
    bytes key = pick(4) == 3 ? keys.seed : keys.expanded;
    bytes sent = room(MOTE_MLKEM_CIPHERTEXT_BYTES(keys.level)), z = {keys.seed.at + 32, 32};
    output theirs = output_of(MOTE_MLKEM_SHARED_BYTES), ours = output_of(MOTE_MLKEM_SHARED_BYTES);
    bytes shared = GOOD(theirs, encapsulate(&theirs, sent, keys.set, keys.public_key));
    bytes text = edited(sent);
    mote_status status = decapsulate(&ours, keys.set, key, text);
    bytes found = result(status, &ours);
    CHECK(status == (text.length == sent.length ? MOTE_OK : MOTE_ERR_LENGTH));
    CHECK(status != MOTE_OK ||
          same(found, same(text, sent) ? shared : hashed(EVP_shake256(), joined(z, text))));
    return same(text, sent);
}

static bool expanded_key(void) {
    kem_keys keys = pick_kem();
    bytes key = overwritten(keys.expanded), sent = room(MOTE_MLKEM_CIPHERTEXT_BYTES(keys.level));
    bytes inside = {key.at + keys.level / 2 * 3, keys.public_key.length};
    bool valid = same(hashed(EVP_sha3_256(), inside), (bytes){inside.at + inside.length, 32});
    output out = output_of(MOTE_MLKEM_SHARED_BYTES);
    mote_status status = decapsulate(&out, keys.set, key, sent);
    (void)result(status, &out);
    CHECK(status == (valid ? MOTE_OK : MOTE_ERR_KEY));
    return valid;
}

const fuzz_case fuzz_cases[] = {{"public_key", public_key},
                                {"ciphertext", ciphertext},
                                {"expanded_key", expanded_key},
                                {NULL, NULL}};
