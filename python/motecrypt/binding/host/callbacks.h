/* The library's callbacks, most of which Python answers. */
#ifndef HOST_CALLBACKS_H
#define HOST_CALLBACKS_H

#include "motecrypt.h"
#include "motecrypt/core/memory.h"

/* A static function with no body is Python's, which supplies it with native.callback. */
static bool fill_from_system(uint8_t *out, size_t size);
static int pairing_admits(void *owner, uint16_t peer);
static int edhoc_find(void *application, uint8_t *out, size_t size, size_t *length,
                      const uint8_t *key_id, size_t key_id_length);
static int edhoc_judge(void *application, const uint8_t *credential, size_t credential_length,
                       const uint8_t *key_id, size_t key_id_length);
static int edhoc_take_item(void *application, uint8_t message, const mote_edhoc_item *item);
static size_t edhoc_give_items(void *application, uint8_t message, const mote_edhoc_item **items);

static mote_status host_fill(void *context, uint8_t *out, size_t size) {
    (void)context;
    return fill_from_system(out, size) ? MOTE_OK : MOTE_ERR_RNG;
}

static const mote_rng *const system_rng = &(const mote_rng){host_fill, NULL};

static mote_status pairing_admit(void *owner, uint16_t peer) {
    return (mote_status)pairing_admits(owner, peer);
}

static mote_status host_edhoc_find(void *application, uint8_t *out, size_t size, size_t *length,
                                   const uint8_t *key_id, size_t key_id_length) {
    return (mote_status)edhoc_find(application, out, size, length, key_id, key_id_length);
}

static mote_status host_edhoc_judge(void *application, const uint8_t *credential, size_t length,
                                    const uint8_t *key_id, size_t key_id_length) {
    return (mote_status)edhoc_judge(application, credential, length, key_id, key_id_length);
}

static mote_status host_edhoc_take_item(void *application, uint8_t message,
                                        const mote_edhoc_item *item) {
    return (mote_status)edhoc_take_item(application, message, item);
}

/* A mote_firmware_slot's function, for an image in memory. */
static mote_status host_read_image(void *image, uint32_t offset, uint8_t *out, size_t length) {
    memcpy(out, (const uint8_t *)image + offset, length);
    return MOTE_OK;
}

static mote_firmware_slot host_slot(void *image, uint32_t size) {
    return (mote_firmware_slot){host_read_image, image, size};
}

/* With no storage, there is no authority to check a CWT against. */
static void host_edhoc_attach(mote_edhoc_config *config, void *application,
                              const mote_nvm *storage) {
    config->find = host_edhoc_find;
    config->trust = host_edhoc_judge;
    config->take_item = host_edhoc_take_item;
    config->give_items = edhoc_give_items;
    config->context = application;
    config->verifier = storage == NULL ? NULL : &mote_edhoc_cwt_verifier;
    config->storage = storage;
}

#endif
