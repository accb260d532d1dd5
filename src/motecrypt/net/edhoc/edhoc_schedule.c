/* The key schedule (4.1), the transcript and the MACs (5.3.2, 5.4.2). */
#include "motecrypt/core/ct.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"
#include "motecrypt/sym/hash/hash_inner.h"

#define HASHING(state) (&(state)->scratch.hashing)

static void extract(mote_edhoc_state *state, const uint8_t *salt, const uint8_t *product) {
    mote_edhoc_hashing *hashing = HASHING(state);
    mote_edhoc_set_key(hashing, salt);
    mote_hmac_open(&hashing->core, &hashing->key);
    mote_hash_feed(&hashing->core, product, EDHOC_WIDTH);
    (void)mote_hmac_close(&hashing->core, &hashing->key, state->next.key);
}

/* TH_2 and PRK_2e, from G_Y and the hash of message 1. */
mote_status mote_edhoc_begin_schedule(mote_edhoc_state *state) {
    mote_edhoc_hashing *hashing = HASHING(state);
    uint8_t *transcript = state->next.transcript;
    mote_hash_open(&hashing->core, &mote_sha256);
    mote_edhoc_feed_string(hashing, state->ephemeral_x, EDHOC_WIDTH);
    mote_edhoc_feed_string(hashing, transcript, EDHOC_WIDTH);
    (void)mote_hash_close(&hashing->core, transcript);
    extract(state, transcript, hashing->product);
    return MOTE_OK;
}

static mote_status mix(mote_edhoc_state *state, bool of_initiator, const uint8_t *product) {
    mote_edhoc_derive(HASHING(state), &state->next,
                      of_initiator ? LABEL_SALT_4E3M : LABEL_SALT_3E2M, EDHOC_WIDTH);
    extract(state, HASHING(state)->block, product);
    return MOTE_OK;
}

mote_status mote_edhoc_mix_own_static(mote_edhoc_state *state) {
    return mix(state, state->initiator, state->static_product);
}

mote_status mote_edhoc_mix_peer_static(mote_edhoc_state *state) {
    return mix(state, !state->initiator, HASHING(state)->product);
}

/* The context is ([C_R], ID_CRED_x, TH, CRED_x, EAD), with a key id in full, as {4: id}. The heads
 * of that map, its label and the id take a byte each. */
static const uint8_t *find_mac(mote_edhoc_state *state, bool of_initiator) {
    mote_edhoc_hashing *hashing = HASHING(state);
    const mote_edhoc_text *text = &state->text;
    size_t ead_length = (size_t)(text->bytes + text->length - text->items);
    size_t length = text->verbatim + (text->key_id != NULL ? 3 + text->key_id_length : 0) + 2 +
                    EDHOC_WIDTH + text->credential.length + ead_length;

    mote_edhoc_set_key(hashing, state->next.key);
    mote_edhoc_kdf_open(hashing, of_initiator ? LABEL_MAC_3 : LABEL_MAC_2, length, 1);
    mote_hash_feed(&hashing->core, text->bytes, text->verbatim);
    if (text->key_id != NULL) {
        mote_edhoc_feed_head(hashing, MOTE_CBOR_MAP, 1);
        mote_edhoc_feed_head(hashing, MOTE_CBOR_UNSIGNED, HEADER_KID);
        mote_edhoc_feed_string(hashing, text->key_id, text->key_id_length);
    }
    mote_edhoc_feed_string(hashing, state->next.transcript, EDHOC_WIDTH);
    mote_hash_feed(&hashing->core, text->credential.bytes, text->credential.length);
    mote_hash_feed(&hashing->core, text->items, ead_length);
    mote_edhoc_kdf_close(hashing, state->kind.mac_bytes, 1);
    return hashing->block;
}

mote_status mote_edhoc_write_mac(mote_edhoc_state *state) {
    uint8_t length = state->kind.mac_bytes;
    memcpy(state->text.items - length, find_mac(state, state->initiator), length);
    return MOTE_OK;
}

mote_status mote_edhoc_check_mac(mote_edhoc_state *state) {
    const uint8_t *mac = find_mac(state, !state->initiator);
    uint8_t length = state->kind.mac_bytes;
    state->authenticated =
        mote_declassify(mote_ct_equal_bytes(mac, state->text.items - length, length));
    return state->authenticated ? MOTE_OK : MOTE_ERR_TAG;
}

/* Due once the peer's message is accepted. Until then the genuine one may still need the key. */
mote_status mote_edhoc_forget_ephemeral(mote_edhoc_state *state) {
    mote_wipe(&state->ephemeral, sizeof state->ephemeral);
    return MOTE_OK;
}

mote_status mote_edhoc_extend_transcript(mote_edhoc_state *state) {
    mote_edhoc_hashing *hashing = HASHING(state);
    const mote_edhoc_text *text = &state->text;
    mote_hash_open(&hashing->core, &mote_sha256);
    mote_edhoc_feed_string(hashing, state->next.transcript, EDHOC_WIDTH);
    mote_hash_feed(&hashing->core, text->bytes, text->length);
    mote_hash_feed(&hashing->core, text->credential.bytes, text->credential.length);
    (void)mote_hash_close(&hashing->core, state->next.transcript);
    return MOTE_OK;
}

mote_status mote_edhoc_commit(mote_edhoc_state *state) {
    memcpy(&state->kept, &state->next, sizeof state->kept);
    return MOTE_OK;
}

mote_status mote_edhoc_resume(mote_edhoc_state *state) {
    memcpy(&state->next, &state->kept, sizeof state->next);
    return MOTE_OK;
}

mote_status mote_edhoc_establish(mote_edhoc_state *state) {
    mote_edhoc_derive(HASHING(state), &state->kept, LABEL_PRK_OUT, EDHOC_WIDTH);
    memcpy(state->kept.key, HASHING(state)->block, EDHOC_WIDTH);
    state->established = true;
    return MOTE_OK;
}
