/* OSCORE's messages and its stored record, and the prefix of EDHOC over CoAP. */
#include "../network.h"
#include "motecrypt/net/oscore/oscore_inner.h"

#define TAG_BYTES 8

typedef struct {
    mote_oscore *client, *server;
} peers;

static peers pick_peers(void) {
    bytes ids[2] = {pick_up_to(MOTE_OSCORE_MAX_ID_BYTES), room(1)};
    bytes id_context =
        pick_flag() ? pick_up_to(MOTE_OSCORE_MAX_ID_CONTEXT_BYTES) : (bytes){NULL, 0};
    ids[1].length = ids[0].length == 1 ? 0 : 1;
    bytes secret = room(16);
    mote_oscore *ends[2] = {NEW(mote_oscore), NEW(mote_oscore)};
    for (int i = 0; i < 2; i++) {
        mote_oscore_params params = {SIZED(secret),     NULL, 0, SIZED(ids[i]), SIZED(ids[1 - i]),
                                     SIZED(id_context), true};
        MUST(mote_oscore_derive(ends[i], &params));
    }
    return (peers){ends[0], ends[1]};
}

#define BYTES(text) copy_of(text, sizeof(text) - 1)

/* Uri-Host, Observe, Uri-Path, Hop-Limit, Proxy-Uri, Size1 and an option of number 1,000. */
static bytes plain_request(void) {
    return pick_flag()
               ? BYTES("\x42\1idtk\x31h\x30\x51r\x51\5\xd5\6c://h\xd1\14s\xe0\2\x9f\xff text")
               : BYTES("\x50\2id\xb1r");
}

static bytes protected_request(mote_oscore *client, mote_oscore_exchange *asked, bytes plain) {
    output out = output_of(plain.length + MOTE_OSCORE_MAX_OVERHEAD_BYTES);
    return GOOD(out, mote_oscore_protect_request(INTO(out), asked, client, SIZED(plain)));
}

/* A refusal changes nothing, and has its response. */
static mote_status serve(bytes *plain, mote_oscore *server, mote_oscore_exchange *served,
                         bytes message) {
    bytes before = copy_of(server, sizeof *server);
    output out = output_of(pick(4) == 3 ? pick((uint32_t)message.length + 1) : message.length);
    mote_status status = mote_oscore_unprotect_request(INTO(out), served, server, SIZED(message));
    *plain = result(status, &out);
    if (status != MOTE_OK) {
        CHECK(same(before, copy_of(server, sizeof *server)) && all_zero(served, sizeof *served));
        out = output_of(MOTE_OSCORE_MAX_OVERHEAD_BYTES);
        mote_status answered = mote_oscore_refuse(INTO(out), status, server, SIZED(message));
        (void)result(answered, &out);
        CHECK(answered == MOTE_OK || answered == MOTE_ERR_FORMAT);
    }
    return status;
}

static bool same_tag(bytes a, bytes b) {
    return memcmp(a.at + a.length - TAG_BYTES, b.at + b.length - TAG_BYTES, TAG_BYTES) == 0;
}

/* Whatever can be protected comes back as it was. */
static bool round_trip(void) {
    peers both = pick_peers();
    bytes plain = edited(plain_request());
    mote_oscore_exchange *exchange = NEW(mote_oscore_exchange);
    output out = output_of(plain.length + MOTE_OSCORE_MAX_OVERHEAD_BYTES);
    mote_status status =
        mote_oscore_protect_request(INTO(out), exchange, both.client, SIZED(plain));
    bytes sent = result(status, &out);
    if (status != MOTE_OK) {
        CHECK(status == MOTE_ERR_FORMAT || status == MOTE_ERR_UNSUPPORTED);
        return false;
    }
    out = output_of(plain.length);
    CHECK(same(plain, GOOD(out, mote_oscore_unprotect_request(INTO(out), exchange, both.server,
                                                              SIZED(sent)))));
    return true;
}

/* Only what lies outside can change, and the request counts once. */
static bool request(void) {
    peers both = pick_peers();
    mote_oscore_exchange *exchange = NEW(mote_oscore_exchange);
    bytes sent = protected_request(both.client, exchange, plain_request());
    bytes message = edited(sent);
    bytes plain;
    mote_oscore_origin *origin = NEW(mote_oscore_origin);
    bool is_named = MADE(origin, mote_oscore_identify(origin, SIZED(message)));
    if (is_named) {
        (void)copy_of(origin->kid, origin->kid_length); /* for the sanitizer to check */
    }
    if (serve(&plain, both.server, exchange, message) != MOTE_OK) {
        return false;
    }
    CHECK(is_named && same_tag(message, sent));
    mote_status again = serve(&plain, both.server, exchange, sent);
    CHECK(again == MOTE_ERR_REPLAY || again == MOTE_ERR_BUFFER);
    return true;
}

/* The plaintext is edited, and then encrypted with the client's key. */
static bool plaintext(void) {
    peers both = pick_peers();
    bytes sent = protected_request(both.client, NEW(mote_oscore_exchange), plain_request());
    mote_oscore_binding binding;
    mote_oscore_state *state = &both.client->private_state;
    mote_oscore_call call = {.state = state,
                             .binding = &binding,
                             .is_request = true,
                             .message = sent.at,
                             .length = sent.length};
    MUST(mote_oscore_scan(&call));
    MUST(mote_oscore_decode(&call));
    mote_oscore_set_cipher(&call, &state->record.sender, &state->record.recipient);
    bytes text = edited(BYTES("\1\x31i\x30\x51r\xd2\xe4"
                              "ec\xff text"));
    output out = output_of(text.length + TAG_BYTES);
    bytes sealed = GOOD(out, mote_ccm_encrypt(INTO(out), &call.ccm, SIZED(text)));
    bytes message = joined(copy_of(sent.at, sent.length - call.reader.left), sealed);
    bytes plain;
    mote_status status = serve(&plain, both.server, NEW(mote_oscore_exchange), message);
    CHECK(status == MOTE_OK || status == MOTE_ERR_FORMAT || status == MOTE_ERR_BUFFER);
    return status == MOTE_OK;
}

static bool response(void) {
    peers both = pick_peers();
    mote_oscore_exchange *asked = NEW(mote_oscore_exchange);
    mote_oscore_exchange *served = NEW(mote_oscore_exchange);
    bytes sent = protected_request(both.client, asked, BYTES("\x40\1id\x60"));
    output out = output_of(sent.length);
    MUST(mote_oscore_unprotect_request(INTO(out), served, both.server, SIZED(sent)));
    bytes plain = pick_flag() ? BYTES("\x60\x45id\x61\7\xd1\xe9"
                                      "e\xff text")
                              : BYTES("\x60\x84id");
    out = output_of(plain.length + MOTE_OSCORE_MAX_OVERHEAD_BYTES);
    sent = GOOD(out, mote_oscore_protect_response(INTO(out), served, both.server, SIZED(plain)));

    bytes message = edited(sent);
    bytes before = copy_of(both.client, sizeof *both.client);
    out = output_of(message.length);
    mote_status status =
        mote_oscore_unprotect_response(INTO(out), asked, both.client, SIZED(message));
    (void)result(status, &out);
    CHECK(status == MOTE_OK ? same_tag(message, sent)
                            : same(before, copy_of(both.client, sizeof *both.client)));
    out = output_of(sent.length);
    CHECK(mote_oscore_unprotect_response(INTO(out), asked, both.client, SIZED(sent)) ==
          (status == MOTE_OK ? MOTE_ERR_REPLAY : MOTE_OK));
    return status == MOTE_OK;
}

/* The record is edited under its CRC. What loads is safe to use. */
static bool record(void) {
    peers both = pick_peers();
    memory *storage = erased_memory(MOTE_OSCORE_NVM_BYTES);
    MUST(mote_oscore_store(both.server, &storage->nvm, (uint16_t)pick(3)));
    bytes copy = with_crc(overwritten(copy_of(storage->cells.at, MOTE_OSCORE_NVM_BYTES / 2 - 4)));
    memcpy(storage->cells.at, copy.at, copy.length);
    if (!MADE(both.server, mote_oscore_load(both.server, &storage->nvm, 1))) {
        return false;
    }
    bytes plain = plain_request();
    mote_oscore_exchange *exchange = NEW(mote_oscore_exchange);
    output out = output_of(plain.length + MOTE_OSCORE_MAX_OVERHEAD_BYTES);
    mote_status status =
        mote_oscore_protect_request(INTO(out), exchange, both.server, SIZED(plain));
    CHECK(status == MOTE_OK || status == MOTE_ERR_EXHAUSTED);
    bytes sent = protected_request(both.client, exchange, plain);
    out = output_of(sent.length);
    CHECK(mote_oscore_unprotect_request(INTO(out), exchange, both.server, SIZED(sent)) != MOTE_OK);
    return true;
}

/* Message 3 lies within a combined request. */
static bool combined(void) {
    bytes message = edited(BYTES("\x40\2id\x93\x09\0k\xc0\xff\x43"
                                 "abcnine bytes"));
    mote_oscore_origin *origin = NEW(mote_oscore_origin);
    if (!MADE(origin, mote_oscore_identify(origin, SIZED(message)))) {
        return false;
    }
    CHECK(origin->message_3 == NULL ||
          origin->message_3 + origin->message_3_length + TAG_BYTES < message.at + message.length);
    return true;
}

static bool edhoc_prefix(void) {
    bytes payload = edited(pick_flag() ? BYTES("\xf5text") : BYTES("\x42idtext"));
    mote_edhoc_coap_request *found = NEW(mote_edhoc_coap_request);
    if (!MADE(found, mote_edhoc_coap_parse(found, SIZED(payload)))) {
        return false;
    }
    CHECK(found->message + found->message_length == payload.at + payload.length);
    CHECK(found->connection_id == NULL
              ? payload.at[0] == 0xf5
              : found->connection_id + found->connection_id_length == found->message);
    return true;
}

const fuzz_case fuzz_cases[] = {
    {"round_trip", round_trip},     {"request", request}, {"plaintext", plaintext},
    {"response", response},         {"record", record},   {"combined", combined},
    {"edhoc_prefix", edhoc_prefix}, {NULL, NULL}};
