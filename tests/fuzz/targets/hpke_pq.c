/* The messages of HPKE's post-quantum KEMs. */
#include "../harness.h"

/* Only the very bytes that were sealed may open. */
static bool exchange(const mote_hpke_pq_kem *kem, bytes seed, bytes own, size_t enc_bytes) {
    bytes info = pick_up_to(5), associated = pick_up_to(5), message = pick_up_to(40);
    bytes enc = room(enc_bytes);
    const mote_source key = {NULL, SIZED(seed), MOTE_IN_RAM};
    const mote_source recipient = {NULL, SIZED(own), MOTE_IN_RAM};
    const mote_sink sink = {NULL, SIZED(enc)};
    const mote_hpke_pq_config config = {kem, &mote_hpke_chacha20_poly1305, &recipient, &key,
                                        SIZED(info)};
    output ours = output_of(message.length + MOTE_HPKE_TAG_BYTES), out = output_of(message.length);
    bytes sealed = GOOD(ours, mote_hpke_pq_seal(INTO(ours), &sink, &config, SIZED(associated),
                                                SIZED(message), &steady_rng));
    bool edits_enc = pick_flag();
    bytes first = edits_enc ? edited(enc) : enc, second = edits_enc ? sealed : edited(sealed);
    const mote_source source = {NULL, SIZED(first), MOTE_IN_RAM};
    mote_status status =
        mote_hpke_pq_open(INTO(out), &config, &source, SIZED(associated), SIZED(second));
    bytes opened = result(status, &out);
    CHECK((status == MOTE_OK) == (same(first, enc) && same(second, sealed)));
    CHECK(status != MOTE_OK || same(opened, message));
    return status == MOTE_OK;
}

static bool mlkem768(void) {
    bytes seed = room(MOTE_MLKEM_SEED_BYTES), own = room(MOTE_MLKEM_PUBLIC_BYTES(768));
    const mote_sink sink = {NULL, SIZED(own)};
    MUST(mote_mlkem_keygen(SIZED(seed), NULL, &sink, NULL, &mote_mlkem768, &steady_rng));
    return exchange(&mote_hpke_mlkem768, seed, own, MOTE_HPKE_MLKEM768_ENC_BYTES);
}

static bool xwing(void) {
    bytes seed = room(MOTE_XWING_SEED_BYTES), own = room(MOTE_XWING_PUBLIC_BYTES);
    const mote_sink sink = {NULL, SIZED(own)};
    MUST(mote_xwing_keygen(SIZED(seed), NULL, &sink, &steady_rng));
    return exchange(&mote_hpke_xwing, seed, own, MOTE_HPKE_XWING_ENC_BYTES);
}

const fuzz_case fuzz_cases[] = {{"mlkem768", mlkem768}, {"xwing", xwing}, {NULL, NULL}};
