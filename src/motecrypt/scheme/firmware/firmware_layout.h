/* Private: what a job that checks a firmware image is made of. */
#ifndef MOTE_FIRMWARE_LAYOUT_H
#define MOTE_FIRMWARE_LAYOUT_H

#include "motecrypt/scheme/ecdsa.h"

#define MOTE_FIRMWARE_HEADER_BYTES 32
#define MOTE_FIRMWARE_PIECE_BYTES 128 /* what one slice reads and hashes */

typedef struct mote_firmware_reader {
    mote_job job;
    const struct mote_firmware_slot *slot;
    /* While this is set, it gets every byte that is read. */
    void (*feed)(struct mote_firmware_reader *reader, const uint8_t *bytes, size_t length);
    uint32_t at;        /* the next byte of the slot */
    uint32_t unparsed;  /* bytes from there on that are only to be fed */
    uint16_t area_left; /* of the area of records, behind those bytes */
    bool names_key;     /* the last record that named a key named ours */
    uint8_t signature_type;
    uint16_t signature_length; /* its room, until has_signature */
    bool has_signature;
    uint8_t *signature;
    const void *key;
    union {
        const mote_curve_ops *ops;
        void *work;
        const struct mote_mldsa *set;
    } scheme;
    uint8_t security_counter[4];
    uint8_t header[MOTE_FIRMWARE_HEADER_BYTES];
    /* The signature's own job takes the place of all this. */
    struct {
        mote_hash_core core;
        uint8_t key_hash[MOTE_HASH_MAX_BYTES];
        uint8_t claimed_digest[MOTE_HASH_MAX_BYTES];
        union {
            uint8_t signature[MOTE_ECDSA_MAX_DER_BYTES];
            /* Where the key and the signature are too large to copy. */
            struct {
                size_t key_left; /* to be hashed for its name */
                uint32_t signature_at;
            } in_place;
        } own;
    } hashing;
} mote_firmware_reader;

/* nesC rewrites offsetof into a form that GCC warns of in an array's size. */
enum {
    MOTE_FIRMWARE_KEPT_BYTES = offsetof(mote_firmware_reader, hashing)
};

#define MOTE_FIRMWARE_JOB(signature_job)                                                           \
    union {                                                                                        \
        mote_firmware_reader private_reader;                                                       \
        struct {                                                                                   \
            uint8_t kept[MOTE_FIRMWARE_KEPT_BYTES];                                                \
            signature_job job;                                                                     \
        } private_then;                                                                            \
    }

#endif
