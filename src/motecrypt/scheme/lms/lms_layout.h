/* Private: what a job that verifies LMS or HSS is made of. */
#ifndef MOTE_LMS_LAYOUT_H
#define MOTE_LMS_LAYOUT_H

#include "motecrypt/core/core_layout.h"
#include "motecrypt/core/source.h"
#include "motecrypt/sym/hash.h"

#define MOTE_LMS_MAX_LEVELS 8
#define MOTE_LMS_ID_BYTES 16

/* The codes of RFC 8554 for a tree and for its one-time keys. */
typedef struct {
    uint8_t tree, one_time;
} mote_lms_types;

/* What a link of a chain hashes, with SHA-256's padding. Every other hash starts as this does. */
typedef union {
    struct {
        uint8_t id[MOTE_LMS_ID_BYTES];
        uint8_t number[4]; /* of the leaf, or of a node */
        uint8_t tag[2];    /* the chain's number, or what else is hashed */
        uint8_t link;
        uint8_t value[MOTE_MD_BLOCK_BYTES - MOTE_LMS_ID_BYTES - 7];
    } parts;
    uint8_t bytes[MOTE_MD_BLOCK_BYTES];
    uint32_t words[MOTE_MD_BLOCK_BYTES / 4];
} mote_lms_text;

typedef struct {
    mote_job job;
    mote_status failure; /* the first, which ends the job once its slice returns */
    uint8_t n;           /* the bytes of every hash value */
    uint8_t level;       /* 0 is the top, whose key is the caller's */
    mote_lms_types types[MOTE_LMS_MAX_LEVELS];
    uint16_t chain, checksum;
    size_t level_at; /* where this level's signature starts, behind its key if that is signed */
    size_t at;       /* its next byte */
    uint32_t node;
    mote_source key, signature;
    mote_lms_text text;
    uint8_t digits[MOTE_SHA256_BYTES + 2]; /* of the message's hash and their checksum */
    mote_hash_core outer;                  /* the message, and then the ends of the chains */
    mote_hash_core inner;                  /* a link, or a node */
} mote_lms_work;

#endif
