/* CBOR, EDHOC's credentials, its messages, and the plaintexts inside them. */
#include "../network.h"
#include "motecrypt/net/edhoc/edhoc_inner.h"

/* RFC 8949 with cbor.h's limits, by recursion. Returns false, or moves `at` past one item. */
static bool skip_item(bytes text, size_t *at) { /* NOLINT(misc-no-recursion) */
    static const uint64_t least[] = {24, 0x100, 0x10000, 0x100000000};
    if (*at == text.length) {
        return false;
    }
    uint8_t type = text.at[*at] >> 5;
    uint64_t argument = text.at[(*at)++] & 31U;
    if (argument >= 24) {
        size_t form = argument - 24;
        if (form > 3 || (type == 7 && form == 0) || text.length - *at < 1U << form) {
            return false;
        }
        argument = 0;
        for (size_t i = 0; i < 1U << form; i++) {
            argument = argument << 8 | text.at[(*at)++];
        }
        if ((type != 7 && argument < least[form]) || (form == 3 && type >= 2 && type <= 5)) {
            return false;
        }
    }
    if (type == 2 || type == 3) {
        *at += argument;
        return *at <= text.length;
    }
    uint64_t items = type == 4 ? argument : type == 5 ? 2 * argument : type == 6;
    for (; items > 0; items--) {
        if (!skip_item(text, at)) {
            return false;
        }
    }
    return true;
}

static bytes pick_item(void) {
    bytes text = room(pick(4) == 3 ? pick(100) : 400);
    mote_cbor_writer writer = {SIZED(text), false};
    for (uint32_t owed = 1; owed > 0 && !writer.failed; owed--) {
        uint8_t type = (uint8_t)(pick(8) << 5);
        uint32_t argument = pick_word() >> pick(32);
        if (type == MOTE_CBOR_ARRAY || type == MOTE_CBOR_MAP) {
            argument %= 4;
            owed += type == MOTE_CBOR_MAP ? 2 * argument : argument;
        }
        owed += type == MOTE_CBOR_TAG;
        if (type == MOTE_CBOR_BYTES || type == MOTE_CBOR_TEXT) {
            mote_cbor_put_bytes(&writer, room(argument % 300).at, argument % 300);
        } else {
            mote_cbor_put(&writer, type, type == MOTE_CBOR_SIMPLE ? argument % 24 : argument);
        }
    }
    size_t end = 0;
    text = copy_of(text.at, (size_t)(writer.next - text.at));
    CHECK(writer.failed || (skip_item(text, &end) && end == text.length));
    return text;
}

static bool cbor(void) {
    bytes text = edited(pick_item());
    size_t end = 0;
    bool valid = skip_item(text, &end);
    mote_cbor_reader reader = {SIZED(text), false};
    mote_cbor_skip(&reader);
    CHECK(reader.failed == !valid && reader.left == (valid ? text.length - end : 0));

    reader = (mote_cbor_reader){SIZED(text), false};
    int32_t number = mote_cbor_get_int(&reader);
    if (!reader.failed) {
        bytes again = room(end);
        mote_cbor_writer writer = {SIZED(again), false};
        mote_cbor_put_int(&writer, number);
        CHECK(valid && !writer.failed && writer.left == 0 && memcmp(text.at, SIZED(again)) == 0);
    }
    return valid;
}

static bytes cwt_of(uint16_t id) {
    return image_of(id, 0).items[CWT_ITEM];
}

static bool lies_in(bytes text, const uint8_t *start, size_t length) {
    return start >= text.at && start + length <= text.at + text.length;
}

static bool credential(void) {
    bytes cwt = cwt_of(1);
    bytes claims = {cwt.at + MOTE_CWT_CLAIMS_OFFSET, MOTE_CWT_CLAIMS_BYTES};
    bytes text = pick_flag() ? edited(claims) : edited(cwt);
    mote_edhoc_credential found;
    bool whole = pick(4) == 3;
    if (mote_edhoc_parse_credential(&found, &mote_edhoc_suite_2.kind, SIZED(text), whole) !=
        MOTE_OK) {
        CHECK(!same(text, cwt) && !same(text, claims));
        return false;
    }
    size_t end = 0;
    CHECK(skip_item(text, &end) && end == text.length);
    CHECK(lies_in(text, found.bytes, found.length) && lies_in(text, found.x, EDHOC_WIDTH));
    CHECK(found.y == NULL || lies_in(text, found.y, EDHOC_WIDTH));
    CHECK(found.key_id == NULL || lies_in(text, found.key_id, found.key_id_length));
    CHECK(found.key_id_length <= MOTE_EDHOC_MAX_KEY_ID_BYTES);
    return true;
}

static mote_status find(void *context, uint8_t *out, size_t size, size_t *length,
                        const uint8_t *key_id, size_t key_id_length) {
    (void)context;
    uint32_t id = key_id_length == 2 ? value_of(key_id, 2) : 0;
    if (id == 0 || id > 3) {
        return MOTE_ERR_PEER;
    }
    if (size < MOTE_CWT_CLAIMS_BYTES) {
        return MOTE_ERR_BUFFER;
    }
    *length = MOTE_CWT_CLAIMS_BYTES;
    memcpy(out, cwt_of((uint16_t)id).at + MOTE_CWT_CLAIMS_OFFSET, *length);
    return MOTE_OK;
}

/* An edited credential passes here, and must then fail its MAC. */
static mote_status trust(void *context, const uint8_t *credential, size_t length,
                         const uint8_t *key_id, size_t key_id_length) {
    (void)context;
    CHECK(key_id == NULL || lies_in((bytes){(uint8_t *)credential, length}, key_id, key_id_length));
    return MOTE_OK;
}

static mote_status take_item(void *context, uint8_t message, const mote_edhoc_item *item) {
    (void)context;
    CHECK(message >= 1 && message <= 4 && item->label != 0);
    (void)copy_of(item->value == NULL ? (const void *)item : item->value, item->value_length);
    return item->label % 2 == 0 ? MOTE_OK : MOTE_ERR_UNSUPPORTED;
}

static size_t give_items(void *items, uint8_t message, const mote_edhoc_item **out) {
    (void)message;
    *out = items;
    return 2;
}

static void use_x25519(mote_edhoc_config *config, uint16_t id) {
    const uint8_t start[] = {0xa1, 8, 0xa1,        1,    0xa4, 1,    1,    2,
                             0x42, 0, (uint8_t)id, 0x20, 4,    0x21, 0x58, 32};
    mote_x25519_secret *key = NEW(mote_x25519_secret);
    mote_x25519_public public_key;
    bytes x = room(EDHOC_WIDTH);
    MUST(mote_x25519_keygen(key, &public_key, &steady_rng));
    MUST(mote_x25519_public_export(SIZED(x), NULL, &public_key));
    bytes claims = joined(copy_of(start, sizeof start), x);
    config->x25519_key = key;
    config->credential = claims.at;
    config->credential_length = claims.length;
    config->by_value = true;
}

static const mote_edhoc_suite *pick_suite(void) {
    const mote_edhoc_suite *suites[] = {&mote_edhoc_suite_2, &mote_edhoc_suite_3,
                                        &mote_edhoc_suite_0};
    return suites[pick(COUNT(suites))];
}

static mote_edhoc *session_of(uint16_t id, const mote_edhoc_role *role,
                              const mote_edhoc_suite *suite, bool message_4) {
    static const mote_edhoc_item items[] = {{-2, (const uint8_t *)"ab", 2}, {3, NULL, 0}};
    image mote = image_of(id, 0);
    mote_ec_secret *key = NEW(mote_ec_secret);
    mote_edhoc_config *config = NEW(mote_edhoc_config);
    mote_edhoc_choice *choice = NEW(mote_edhoc_choice);
    mote_edhoc *session = NEW(mote_edhoc);
    bytes connection_id = pick_up_to(MOTE_EDHOC_MAX_CONNECTION_ID_BYTES);
    MUST(mote_identity_secret(key, &mote_secp256r1, &mote.storage->nvm));
    *config = (mote_edhoc_config){&steady_rng,
                                  key,
                                  SIZED(mote.items[CWT_ITEM]),
                                  .message_4 = message_4,
                                  .find = find,
                                  .context = (void *)items,
                                  .verifier = &mote_edhoc_cwt_verifier,
                                  .storage = &mote.storage->nvm,
                                  .connection_id = connection_id.at,
                                  .connection_id_length = connection_id.length,
                                  .trust = trust,
                                  .take_item = take_item};
    config->by_value = pick(4) == 3;
    config->padding = (uint8_t)pick(27);
    config->give_items = pick_flag() ? give_items : NULL;
    if (suite == &mote_edhoc_suite_0) {
        use_x25519(config, id);
    }
    *choice = (mote_edhoc_choice){suite, config};
    mote_edhoc_start_with(session, role, choice, 1);
    return session;
}

static mote_status reply(bytes *answer, mote_edhoc *session, bytes message) {
    output out = output_of(MOTE_EDHOC_MAX_MESSAGE_BYTES);
    mote_status status = mote_edhoc_read(session, SIZED(message));
    if (status == MOTE_OK) {
        status = mote_edhoc_write(session, INTO(out));
        *answer = result(status, &out);
    }
    return status;
}

static bytes written(mote_edhoc *session) {
    output out = output_of(MOTE_EDHOC_MAX_MESSAGE_BYTES);
    return GOOD(out, mote_edhoc_write(session, INTO(out)));
}

/* What a peer with the right keys could send: its plaintext is edited before it is encrypted. The
 * session is put back afterwards. */
static bytes written_dishonestly(mote_edhoc *session) {
    mote_edhoc_state *state = &session->private_state;
    while (*state->tasks != mote_edhoc_write_mac) {
        CHECK(mote_edhoc_step(session, 1) == MOTE_PENDING);
    }
    while (*state->tasks == mote_edhoc_write_mac) {
        CHECK(mote_edhoc_step(session, 1) == MOTE_PENDING);
    }
    bytes honest = copy_of(session, sizeof *session);
    bytes text = edited((bytes){state->text.bytes, state->text.length});
    size_t most = (size_t)(state->buffer + sizeof state->buffer - state->text.bytes) -
                  (state->initiator ? state->kind.mac_bytes : 0);
    state->text.length = text.length < most ? text.length : most;
    memcpy(state->text.bytes, text.at, state->text.length);
    bytes message = written(session);
    memcpy(session, SIZED(honest));
    return message;
}

static bytes exported_key(mote_edhoc *session) {
    bytes key = room(16);
    MUST(mote_edhoc_export(session, SIZED(key), 0, NULL, 0));
    return key;
}

/* A changed message is refused, and the handshake then goes on with the genuine one. */
static bool handshake(uint32_t changed, bool inside) {
    bool message_4 = changed == 4 || pick_flag();
    const mote_edhoc_suite *suite = pick_suite();
    mote_edhoc *sides[] = {session_of(2, &mote_edhoc_responder, suite, message_4),
                           session_of(1, &mote_edhoc_initiator, suite, message_4)};
    bool intact = true;
    for (uint32_t number = 1; number <= (message_4 ? 4 : 3); number++) {
        mote_edhoc *sender = sides[number % 2];
        mote_edhoc *receiver = sides[1 - number % 2];
        bytes text = number == changed && inside ? written_dishonestly(sender) : room(0);
        bytes genuine = written(sender);
        if (number == changed) {
            text = inside ? text : edited(genuine);
            intact = same(text, genuine);
            CHECK(intact || reply(&text, receiver, text) != MOTE_OK);
            CHECK(!mote_edhoc_established(receiver));
            if (mote_edhoc_alive(receiver) != MOTE_OK) {
                CHECK(text.at[0] == 0); /* error code 0 */
                return false;
            }
        }
        MUST(mote_edhoc_read(receiver, SIZED(genuine)));
    }
    CHECK(written(sides[message_4]).length == 0);
    CHECK(same(exported_key(sides[0]), exported_key(sides[1])));
    return intact;
}

static bool later_message(void) {
    return handshake(2 + pick(3), false);
}

static bool plaintext(void) {
    return handshake(2 + pick(2), true);
}

/* Nothing protects it, so a change may pass here, and must then show in message 2. */
static bool first_message(void) {
    const mote_edhoc_suite *suite = pick_suite();
    mote_edhoc *initiator = session_of(1, &mote_edhoc_initiator, suite, false);
    mote_edhoc *responder = session_of(2, &mote_edhoc_responder, suite, false);
    bytes genuine = written(initiator);
    bytes text = edited(pick(4) == 3 ? joined(genuine, pick_item()) : genuine);
    bytes answer;
    mote_status status = reply(&answer, responder, text);
    if (status == MOTE_OK) {
        CHECK((reply(&answer, initiator, answer) == MOTE_OK) == same(text, genuine));
        return true;
    }
    output out = output_of(MOTE_EDHOC_MAX_MESSAGE_BYTES);
    bytes error = GOOD(out, mote_edhoc_abort(responder, INTO(out), status));
    CHECK(!same(text, genuine) && mote_edhoc_read(initiator, SIZED(error)) == MOTE_ERR_REFUSED);
    return false;
}

const fuzz_case fuzz_cases[] = {{"cbor", cbor},
                                {"credential", credential},
                                {"first_message", first_message},
                                {"later_message", later_message},
                                {"plaintext", plaintext},
                                {NULL, NULL}};
