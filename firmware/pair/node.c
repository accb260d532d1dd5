/* A provisioned mote with one neighbour: it pairs, rekeys, and seals and opens readings.
 *
 * The host is its clock, its sensor and its radio: it calls these functions, and carries
 * node_message between motes. */
#include "motecrypt.h"
#include "motecrypt/core/memory.h"

#define NEIGHBOURS 1
#define RESERVE 31 /* frames between two writes of a counter */
#define READING_TYPE 1
#define HAS_ROOM_TO_SPREAD                                                                         \
    (NODE_STORAGE_BYTES >=                                                                         \
     MOTE_IMAGE_BYTES(MOTE_DEFAULT_REVOCATIONS) + MOTE_LINK_SPREAD_NVM_BYTES(NEIGHBOURS, 2))

extern const mote_nvm node_storage;

#if NODE_KNOWN_BYTES != 0
/* The host writes the peer's credential here, where a provisioning header would have put it. */
const uint8_t node_known[NODE_KNOWN_BYTES] MOTE_FLASH = {0xff};
#define KNOWN node_known
#else
#define KNOWN NULL
#endif

uint8_t node_message[MOTE_LINK_CCM_OVERHEAD_BYTES + MOTE_LINK_TINYSEC_MAX_PAYLOAD_BYTES];
size_t node_message_length;
mote_pairing_event node_event;

static mote_stored_rng generator;
static const mote_rng rng = {mote_stored_rng_fill, &generator};
static mote_nvm_region link_storage;
static mote_link_neighbour table[NEIGHBOURS];
static mote_link link;
static mote_pairing pairing;
static MOTE_PASTE(MOTE_PASTE(mote_pairing_, NODE_PROTOCOL), _room) room;

static mote_status restore_link(void) {
    uint16_t id;
    size_t image_bytes;
    mote_status status = mote_identity_id(&id, &node_storage);
    if (status == MOTE_OK) {
        status = mote_identity_image_bytes(&image_bytes, &node_storage);
    }
    if (status == MOTE_OK) {
        status = mote_link_init(&link, &NODE_CIPHER, id, table, NEIGHBOURS);
    }
    if (status != MOTE_OK) {
        return status;
    }
    size_t rest = image_bytes < NODE_STORAGE_BYTES ? NODE_STORAGE_BYTES - image_bytes : 0;
    const mote_nvm *region = mote_nvm_region_open(&link_storage, &node_storage, image_bytes, rest);
    return HAS_ROOM_TO_SPREAD ? mote_link_load_spread(&link, region, rest, RESERVE)
                              : mote_link_load(&link, region, RESERVE);
}

mote_status node_boot(uint32_t retry_ms) {
    mote_status status = mote_stored_rng_start(&generator, &node_storage, NULL, 0);
    if (status == MOTE_OK) {
        status = restore_link();
    }
    mote_pairing_config config = {.link = &link,
                                  .rng = &rng,
                                  .storage = &node_storage,
                                  .known = KNOWN,
                                  .known_length = NODE_KNOWN_BYTES,
                                  .known_where = MOTE_IN_FLASH,
                                  .retry_ms = retry_ms};
    return status == MOTE_OK
               ? MOTE_PASTE(mote_pairing_init_, NODE_PROTOCOL)(&pairing, &config, &room)
               : status;
}

mote_status node_request(uint16_t peer) {
    return mote_pairing_request(&pairing, peer);
}

mote_status node_receive(void) {
    return mote_pairing_receive(&pairing, node_message, node_message_length);
}

mote_status node_step(uint32_t now_ms, unsigned budget) {
    return mote_pairing_step(&pairing, &node_event, now_ms, budget);
}

mote_status node_seal(uint16_t peer) {
    uint8_t reading[sizeof node_message];
    memcpy(reading, node_message, sizeof reading);
    return mote_link_seal(node_message, sizeof node_message, &node_message_length, &link, peer,
                          READING_TYPE, reading, node_message_length);
}

mote_status node_open(void) {
    uint8_t frame[sizeof node_message];
    mote_link_origin origin;
    memcpy(frame, node_message, sizeof frame);
    return mote_link_open(node_message, sizeof node_message, &node_message_length, &origin, &link,
                          frame, node_message_length);
}

/* So that the host can compare the two motes' keys. */
const uint8_t *node_material(void) {
    return table[0].private_entry.keys[0].material;
}
