/* Firmware of a user's, who marks whole keys as secret and checks the results afterwards. */
#include "mote_bench.h"
#include "motecrypt.h"

static uint8_t bytes[32] = {1, 2, 3};
static uint8_t out[64];
static mote_ec_secret key;
static mote_ec_public signer;
static mote_x25519_secret own;
static mote_x25519_public peer;

int main(void) {
    static const uint8_t base[32] = {9};
    MOTE_BENCH_CHECK(mote_ec_secret_import(&key, &mote_secp256r1, bytes, sizeof bytes) == MOTE_OK);
    MOTE_BENCH_CHECK(mote_ec_public_from_secret(&signer, &mote_secp256r1, &key) == MOTE_OK);
    MOTE_BENCH_CHECK(mote_x25519_secret_import(&own, bytes, sizeof bytes) == MOTE_OK);
    MOTE_BENCH_CHECK(mote_x25519_public_import(&peer, base, sizeof base) == MOTE_OK);
    MOTE_BENCH_SECRET(&key, sizeof key);
    MOTE_BENCH_SECRET(&own, sizeof own);

    MOTE_BENCH_BEGIN("agree");
    mote_status status = mote_x25519(out, sizeof out, NULL, &own, &peer);
    MOTE_BENCH_END();
    MOTE_BENCH_CHECK(status == MOTE_OK);

    MOTE_BENCH_BEGIN("sign");
    status =
        mote_ecdsa_sign(out, sizeof out, NULL, &mote_secp256r1, &key, &mote_sha256, "a", 1, NULL);
    MOTE_BENCH_END();
    MOTE_BENCH_CHECK(status == MOTE_OK);

    MOTE_BENCH_PUBLIC(out, sizeof out);
    MOTE_BENCH_CHECK(mote_ecdsa_verify(&mote_secp256r1, &signer, &mote_sha256, "a", 1, out,
                                       sizeof out) == MOTE_OK);
    MOTE_BENCH_DONE();
}
