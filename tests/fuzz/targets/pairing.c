/* Fragments, Malan's exchange, and two pairing managers on a radio that spoils packets. */
#include "../network.h"

static bytes fragment_of(bytes message, uint8_t tag, size_t index) {
    output out = output_of(MOTE_FRAGMENT_MAX_BYTES);
    return GOOD(out, mote_fragment_write(INTO(out), tag, index, SIZED(message)));
}

/* Whatever came before, all fragments of a new message give that message. */
static bool fragments(void) {
    bytes message = pick_bytes(1 + pick(pick_flag() ? MOTE_FRAGMENT_MAX_MESSAGE_BYTES : 60));
    bytes space = room(pick(4) == 3 ? pick(400) : message.length);
    uint32_t count = (uint32_t)MOTE_FRAGMENT_COUNT(message.length);
    mote_reassembly *reassembly = NEW(mote_reassembly);
    mote_reassembly_start(reassembly, SIZED(space));
    size_t length;
    mote_status status = MOTE_PENDING;
    uint8_t last_tag = 0;
    for (uint32_t left = pick(20); left > 0; left--) {
        bytes text = edited(fragment_of(message, (uint8_t)pick(2), pick(count)));
        bytes before = joined(copy_of(reassembly, sizeof *reassembly), space);
        status = mote_reassembly_add(reassembly, &length, SIZED(text));
        CHECK(status == MOTE_OK ? length != 0 && length <= space.length : length == 0);
        CHECK(status <= MOTE_PENDING ||
              same(before, joined(copy_of(reassembly, sizeof *reassembly), space)));
        last_tag = status <= MOTE_PENDING ? text.at[0] : last_tag;
    }
    for (uint32_t i = 0, first = pick(count); i < count; i++) {
        bytes text = fragment_of(message, last_tag ^ 1U, (first + i) % count);
        status = mote_reassembly_add(reassembly, &length, SIZED(text));
        CHECK(message.length > space.length ? status != MOTE_OK
                                            : status == (i + 1 < count ? MOTE_PENDING : MOTE_OK));
    }
    CHECK(status != MOTE_OK || same((bytes){space.at, length}, message));
    return status == MOTE_OK;
}

static mote_exchange *exchange_of(uint16_t id, uint16_t peer, bool mqv) {
    mote_exchange *exchange = NEW(mote_exchange);
    if (mqv) {
        mote_ec_secret key;
        MUST(mote_identity_secret(&key, &mote_sect163k1, &image_of(id, 0).storage->nvm));
        bytes point = copy_of(image_of(peer, 0).items[COMPACT_ITEM].at + 3, 22);
        mote_exchange_start_mqv(exchange, id, peer, &steady_rng, &key, SIZED(point));
    } else {
        mote_exchange_start(exchange, id, peer, &steady_rng);
    }
    MUST(mote_exchange_step(exchange, MOTE_BUDGET_ALL));
    return exchange;
}

static bool agrees(mote_exchange *exchange, bytes offer) {
    return mote_exchange_accept(exchange, SIZED(offer)) == MOTE_OK &&
           mote_exchange_step(exchange, MOTE_BUDGET_ALL) == MOTE_OK;
}

/* The confirmation shows any change to an offer, or to itself. */
static bool exchange(void) {
    bool mqv = pick_flag();
    mote_exchange *first = exchange_of(1, 2, mqv);
    mote_exchange *second = exchange_of(2, 1, mqv);
    output out = output_of(MOTE_EXCHANGE_KEY_BYTES);
    bytes offer = GOOD(out, mote_exchange_offer(INTO(out), first));
    CHECK(agrees(first, GOOD(out, mote_exchange_offer(INTO(out), second))));
    bytes confirmation = GOOD(out, mote_exchange_confirmation(INTO(out), first));
    bytes offer_text = edited(offer);
    bytes text = edited(confirmation);
    bool intact = same(offer_text, offer) && same(text, confirmation);
    CHECK((agrees(second, offer_text) && mote_exchange_check(second, SIZED(text)) == MOTE_OK) ==
          intact);
    if (intact) {
        text = GOOD(out, mote_exchange_confirmation(INTO(out), second));
        MUST(mote_exchange_check(first, SIZED(text)));
        bytes key = GOOD(out, mote_exchange_finish(second, INTO(out)));
        CHECK(same(GOOD(out, mote_exchange_finish(first, INTO(out))), key));
    }
    return intact;
}

enum {
    ECDH,
    ECMQV,
    ECMQV_BY_VALUE,
    EDHOC,
    EDHOC_BY_VALUE,
    PROTOCOLS
};
#define CAPACITY 16

typedef struct {
    uint16_t id;
    mote_link *link;
    mote_pairing *pairing;
    bool paired;
    mote_status cause; /* of its latest handshake's end */
} node;

static node node_of(uint16_t id, uint16_t peer, uint32_t protocol) {
    node mote = {id, NEW(mote_link), NEW(mote_pairing), false};
    MUST(mote_link_init(mote.link, &mote_link_ccm, id,
                        aligned_room(CAPACITY * sizeof(mote_link_neighbour)), CAPACITY));
    bytes known = image_of(peer, 0).items[protocol < EDHOC ? COMPACT_ITEM : CWT_ITEM];
    mote_pairing_config config = {mote.link, &steady_rng, &image_of(id, 0).storage->nvm,
                                  SIZED(known), .tries = 3};
    mote_pairing *made = mote.pairing;
    MUST(protocol == ECDH    ? mote_pairing_init_ecdh(made, &config, NEW(mote_pairing_ecdh_room))
         : protocol == ECMQV ? mote_pairing_init_ecmqv(made, &config, NEW(mote_pairing_ecmqv_room))
         : protocol == EDHOC ? mote_pairing_init_edhoc(made, &config, NEW(mote_pairing_edhoc_room))
         : protocol == ECMQV_BY_VALUE ? mote_pairing_init_ecmqv_by_value(
                                            made, &config, NEW(mote_pairing_ecmqv_by_value_room))
                                      : mote_pairing_init_edhoc_by_value(
                                            made, &config, NEW(mote_pairing_edhoc_by_value_room)));
    return mote;
}

typedef struct {
    node motes[2];
    uint32_t protocol;
    uint32_t now_ms;
    uint32_t mishaps_left;
    bytes heard[32];
    uint32_t packets;
} radio;

static void hear(const node *to, bytes packet) {
    CHECK(mote_pairing_receive(to->pairing, SIZED(packet)) != MOTE_PENDING);
}

/* A packet can be lost, edited, or followed by an edited or an earlier one. */
static void carry(radio *air, const node *to, bytes packet) {
    uint32_t mishap = air->mishaps_left == 0 ? 0 : pick(12);
    air->heard[air->packets++ % COUNT(air->heard)] = packet;
    air->mishaps_left -= mishap >= 8;
    if (mishap < 10) {
        hear(to, packet);
    }
    if (mishap == 8) {
        uint32_t kept = air->packets < COUNT(air->heard) ? air->packets : COUNT(air->heard);
        hear(&air->motes[pick(2)], air->heard[pick(kept)]);
    } else if (mishap == 9 || mishap == 10) {
        hear(to, edited(packet));
    }
}

/* Steps both until neither has anything left to do. */
static void run_until_quiet(radio *air) {
    for (uint32_t wait_ms = 0, steps = 0; wait_ms != MOTE_PAIRING_FOREVER; steps++) {
        CHECK(steps < 5000);
        air->now_ms += wait_ms;
        wait_ms = MOTE_PAIRING_FOREVER;
        for (size_t i = 0; i < 2; i++) {
            node *other = &air->motes[1 - i];
            mote_pairing_event event;
            MUST(mote_pairing_step(air->motes[i].pairing, &event, air->now_ms, MOTE_BUDGET_ALL));
            uint32_t wanted = event.kind == MOTE_PAIRING_WAIT ? event.wait_ms : 0;
            wait_ms = wanted < wait_ms ? wanted : wait_ms;
            if (event.kind == MOTE_PAIRING_SEND && event.peer == other->id) {
                CHECK(event.length <= MOTE_PAIRING_PACKET_BYTES);
                carry(air, other, copy_of(event.packet, event.length));
            } else if (event.kind == MOTE_PAIRING_PAIRED) {
                CHECK(event.peer == other->id || air->protocol == ECDH);
                air->motes[i].paired = true;
            }
            if (event.kind == MOTE_PAIRING_PAIRED || event.kind == MOTE_PAIRING_FAILED) {
                air->motes[i].cause = event.cause;
            }
        }
    }
}

static bool can_talk(const node *from, const node *to) {
    output out = output_of(MOTE_LINK_MAX_FRAME_BYTES);
    mote_link_origin origin;
    bytes frame = result(mote_link_seal(INTO(out), from->link, to->id, 0, NULL, 0), &out);
    return mote_link_open(INTO(out), &origin, to->link, SIZED(frame)) == MOTE_OK;
}

/* Nobody pairs with a stranger, and once the radio is clear again the two can pair. */
static bool managers(void) {
    uint32_t protocol = pick(PROTOCOLS);
    radio air = {{node_of(1, 2, protocol), node_of(2, 1, protocol)}, protocol};
    node *motes = air.motes;
    air.now_ms = pick_word();
    air.mishaps_left = pick(12);
    for (uint32_t rounds = 1 + pick(2); rounds > 0; rounds--) {
        uint32_t callers = 1 + pick(3);
        CHECK((callers & 1) == 0 || mote_pairing_request(motes[0].pairing, 2) == MOTE_OK);
        CHECK((callers & 2) == 0 || mote_pairing_request(motes[1].pairing, 1) == MOTE_OK);
        run_until_quiet(&air);
    }
    bool paired = motes[0].paired && motes[1].paired;
    CHECK(!paired || (can_talk(&motes[0], &motes[1]) && can_talk(&motes[1], &motes[0])));
    if (!paired) {
        uint32_t caller = pick(2);
        air.mishaps_left = 0;
        /* Each may have staged a key that the other lacks. Its proof is then doubted three times.
         */
        uint32_t calls = 0;
        do {
            air.now_ms += 24UL * 3600 * 1000;
            MUST(mote_pairing_request(motes[caller].pairing, motes[1 - caller].id));
            run_until_quiet(&air);
        } while (++calls < 4 && motes[caller].cause == MOTE_ERR_TAG);
        CHECK(can_talk(&motes[0], &motes[1]) && can_talk(&motes[1], &motes[0]));
    }
    return paired;
}

const fuzz_case fuzz_cases[] = {
    {"fragments", fragments}, {"exchange", exchange}, {"managers", managers}, {NULL, NULL}};
