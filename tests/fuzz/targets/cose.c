/* COSE_Sign1 messages, and the protected headers that a signer is given. */
#include "../harness.h"

typedef struct {
    bool is_eddsa;
    mote_ec_secret ec_key;
    mote_ec_public ec_public;
    mote_ed25519_secret ed_key;
    mote_ed25519_public ed_public;
} signer;

static const signer *pick_signer(void) {
    signer *made = NEW(signer);
    made->is_eddsa = pick_flag();
    MUST(made->is_eddsa
             ? mote_ed25519_keygen(&made->ed_key, &made->ed_public, &steady_rng)
             : mote_ec_keygen(&made->ec_key, &made->ec_public, &mote_secp256r1, &steady_rng));
    return made;
}

static mote_status sign(output *out, const signer *by, const mote_cose *cose) {
    return by->is_eddsa ? mote_cose_eddsa_sign(INTO(*out), &by->ed_key, cose, NULL)
                        : mote_cose_es256_sign(INTO(*out), &by->ec_key, cose, NULL);
}

static bool lies_in(bytes text, const uint8_t *start, size_t length) {
    return start == NULL || (start >= text.at && start + length <= text.at + text.length);
}

/* `signed_cose` has what does not travel. */
static bool verifies(mote_cose *found, const signer *by, bytes message,
                     const mote_cose *signed_cose) {
    if (!MADE(found, mote_cose_parse(found, SIZED(message)))) {
        return false;
    }
    CHECK(lies_in(message, found->payload, found->payload_length));
    CHECK(lies_in(message, found->key_id, found->key_id_length));
    CHECK(lies_in(message, found->protected_header, found->protected_header_length));
    CHECK(lies_in(message, found->signature, found->signature_length));
    found->external = signed_cose->external;
    found->external_length = signed_cose->external_length;
    if (found->detached) {
        found->payload = signed_cose->payload;
        found->payload_length = signed_cose->payload_length;
    }
    return (by->is_eddsa ? mote_cose_eddsa_verify(&by->ed_public, found)
                         : mote_cose_es256_verify(&by->ec_public, found)) == MOTE_OK;
}

/* {alg, crit: [content type], content type: 0, "a": [1.0, {}]} */
static bytes rich_header(const signer *by) {
    const uint8_t header[] = {
        0xa4, 1,   by->is_eddsa ? 0x27 : 0x26, 2, 0x81, 3, 3, 0, 0x61, 'a', 0x82, 0xf9, 0x3c,
        0,    0xa0};
    return copy_of(header, sizeof header);
}

static mote_cose pick_content(bytes header) {
    bytes payload = pick_up_to(300), external = pick_up_to(30), key_id = pick_up_to(30);
    mote_cose cose = {SIZED(payload), pick_flag(),   SIZED(external),
                      SIZED(key_id),  SIZED(header), .algorithm = 0};
    if (key_id.length == 0) {
        cose.key_id = NULL;
    }
    return cose;
}

/* An edit may pass only if it is outside what is signed. */
static bool message(void) {
    const signer *by = pick_signer();
    bytes header = rich_header(by);
    mote_cose cose = pick_content(header), found;
    output out = output_of(cose.payload_length + 45 + MOTE_COSE_OVERHEAD_BYTES);
    bytes genuine = GOOD(out, sign(&out, by, &cose));
    bytes text = edited(genuine);
    if (!verifies(&found, by, text, &cose)) {
        CHECK(!same(text, genuine));
        return false;
    }
    CHECK(same(copy_of(found.payload, found.payload_length),
               copy_of(cose.payload, cose.payload_length)));
    CHECK(same(copy_of(found.protected_header, found.protected_header_length), header));
    return true;
}

/* Whatever is signed can be parsed and verified. */
static bool protected_header(void) {
    const signer *by = pick_signer();
    mote_cose cose = pick_content(edited(rich_header(by))), found;
    output out = output_of(pick(4) == 3 ? pick(200) : 1000);
    mote_status status = sign(&out, by, &cose);
    bytes text = result(status, &out);
    CHECK(status != MOTE_OK || verifies(&found, by, text, &cose));
    return status == MOTE_OK;
}

const fuzz_case fuzz_cases[] = {
    {"message", message}, {"protected_header", protected_header}, {NULL, NULL}};
