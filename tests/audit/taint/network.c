/* Links and aggregation. */
#include "motecrypt/core/memory.h"
#include "taint.h"

static uint8_t packet[MOTE_PEDS_MAX_RECORD_BYTES];
static size_t length;

typedef struct {
    mote_link link;
    mote_link_neighbour table[1];
    uint8_t cells[MOTE_LINK_SPREAD_NVM_BYTES(1, 2)];
    mote_nvm storage;
} link_end;

static void start_link(link_end *end, const mote_link_cipher *cipher, uint16_t address,
                       const uint8_t *material) {
    end->storage = storage_in(end->cells, sizeof end->cells);
    OK(mote_link_init(&end->link, cipher, address, end->table, 1));
    OK(mote_link_load(&end->link, &end->storage, 0));
    OK(mote_link_stage(&end->link, address ^ 3U, material, MOTE_LINK_MATERIAL_BYTES));
    OK(mote_link_commit(&end->link, address ^ 3U));
    OK(mote_link_stage(&end->link, address ^ 3U, material, MOTE_LINK_MATERIAL_BYTES));
    OK(mote_link_load(&end->link, &end->storage, 0));
    if (address == 1) { /* the sender spreads its writes */
        OK(mote_link_load_spread(&end->link, &end->storage, sizeof end->cells, 0));
        OK(mote_link_seal(packet, sizeof packet, &length, &end->link, 2, 0, NULL, 0));
        OK(mote_link_load_spread(&end->link, &end->storage, sizeof end->cells, 0));
    }
}

static void link_frames(const mote_link_cipher *cipher) {
    link_end sender;
    link_end receiver;
    mote_link_origin origin;
    uint8_t material[MOTE_LINK_MATERIAL_BYTES];
    uint8_t payload[MOTE_LINK_TINYSEC_MAX_PAYLOAD_BYTES];
    make_secret(material, sizeof material);
    make_secret(payload, sizeof payload);
    start_link(&sender, cipher, 1, material);
    start_link(&receiver, cipher, 2, material);
    OK(mote_link_seal(packet, sizeof packet, &length, &sender.link, 2, 7, payload, sizeof payload));
    PUBLISH(packet, length);
    packet[length - 1] ^= 1U;
    EXPECT(MOTE_ERR_TAG,
           mote_link_open(payload, sizeof payload, NULL, &origin, &receiver.link, packet, length));
    packet[length - 1] ^= 1U;
    OK(mote_link_open(payload, sizeof payload, NULL, &origin, &receiver.link, packet, length));
}

static void aggregation(bool unmasked) {
    mote_ec_secret reader_key;
    mote_ec_public reader;
    OK(mote_ec_keygen(&reader_key, &reader, &mote_secp160r1, &secret_rng));
    PUBLISH(&reader, sizeof reader);
    const mote_peds_config config = {.ops = MOTE_ELGAMAL_OPS(&mote_secp160r1),
                                     .reader = &reader,
                                     .rng = &secret_rng,
                                     .low = INT16_MIN,
                                     .high = INT16_MAX,
                                     .members = 1,
                                     .unmasked = unmasked,
                                     .squares = true};
    uint8_t cells[MOTE_PEDS_NVM_BYTES];
    uint8_t key[MOTE_PEDS_KEY_BYTES];
    int16_t reading;
    mote_nvm storage = storage_in(cells, sizeof cells);
    mote_peds_member member;
    mote_peds_head head;
    make_secret(key, sizeof key);
    make_secret(&reading, sizeof reading);
    OK(mote_peds_provision(&storage, key, sizeof key, 0));
    OK(mote_peds_member_load(&member, &config, 0, &storage, 2));
    OK(mote_peds_report(packet, sizeof packet, &length, &member, 1, reading));
    if (!unmasked) { /* the head must treat a masked sum as a secret too */
        OK(mote_peds_head_open(&head, &config, 1, 1));
        OK(mote_peds_head_receive(&head, packet, length));
        PUBLISH(packet, length);
        OK(mote_peds_head_close(packet, sizeof packet, &length, &head));
    }
}

#define PAGE_BYTES 256

static mote_status program_word(void *pages, size_t offset, const uint8_t *word) {
    memcpy((uint8_t *)pages + offset, word, 4);
    return MOTE_OK;
}

static mote_status erase_page(void *pages, size_t offset) {
    memset((uint8_t *)pages + offset, 0xff, PAGE_BYTES);
    return MOTE_OK;
}

static void paged_flash(void) {
    uint8_t pages[2 * PAGE_BYTES];
    uint8_t key[MOTE_PEDS_KEY_BYTES];
    const mote_paged_flash flash = {
        storage_in(pages, sizeof pages).read, program_word, erase_page, pages, PAGE_BYTES, 2, 4};
    mote_paged_nvm paged;
    mote_nvm storage;
    for (uint32_t epoch = 0; epoch < 3; epoch++) {
        make_secret(key, sizeof key);
        OK(mote_paged_nvm_open(&storage, &paged, &flash, MOTE_PEDS_NVM_BYTES));
        OK(mote_peds_provision(&storage, key, sizeof key, epoch));
    }
    OK(mote_paged_nvm_purge(&paged));
}

void check_network(void) {
    paged_flash();
    link_frames(&mote_link_ccm);
    link_frames(&mote_link_tinysec);
    link_frames(&mote_link_tinysec_auth);
    aggregation(false);
    aggregation(true);
}
