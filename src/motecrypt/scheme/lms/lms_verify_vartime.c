/* RFC 8554, algorithms 4b, 6a and 6.3. Everything here is public.
 *
 * The message comes first, so the levels go from the bottom up. Each gives the root that its tree
 * must have, and the level above is checked on a key with that root. So the verdict rests on one
 * comparison, of the last root with the caller's. */
#include "motecrypt/codec/bytes.h"
#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/core/harden.h"
#include "motecrypt/core/source_read.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/lms.h"
#include "motecrypt/sym/hash/hash_inner.h"

enum {
    LMS_READING, /* the only phase that takes more of the message */
    LMS_CHAINING,
    LMS_CLIMBING
};

/* Each run of types starts with those for n = 32, and has as many again for n = 24. */
enum {
    FIRST_TREE = 5,
    HEIGHTS = 5,
    FIRST_ONE_TIME = 1,
    WIDTHS = 4
};

/* Both bytes of D_PBLC, D_MESG, D_LEAF and D_INTR. */
enum {
    TAG_ONE_TIME_KEY = 0x80,
    TAG_MESSAGE = 0x81,
    TAG_LEAF = 0x82,
    TAG_NODE = 0x83
};

#define NUMBER_BYTES 4
#define TYPES_BYTES 8
#define KEY_HEAD_BYTES (TYPES_BYTES + MOTE_LMS_ID_BYTES) /* the root follows */
#define PREFIX_BYTES offsetof(mote_lms_text, parts.link)
#define VALUE_AT offsetof(mote_lms_text, parts.value)
#define LINKS_IN_A_SLICE (MOTE_HASH_COMPACT ? 7 : 15)

MOTE_STATIC_ASSERT(the_text_has_no_gaps, sizeof(mote_lms_text) == MOTE_MD_BLOCK_BYTES);

static void lms_require(mote_lms_work *work, bool holds, mote_status otherwise) {
    if (!holds && work->failure == MOTE_OK) {
        work->failure = otherwise;
    }
}

/* After a failure nothing more is read, so no offset that came of one is used. */
static void lms_fetch(mote_lms_work *work, const mote_source *source, size_t at, uint8_t *out,
                      uint8_t length) {
    if (work->failure == MOTE_OK) {
        work->failure = mote_source_read(source, at, out, length);
    }
}

/* Every count and type fits a byte. A number that does not gives 0xff, which is none. */
static uint8_t fetch_code(mote_lms_work *work, const mote_source *source, size_t at) {
    uint8_t bytes[NUMBER_BYTES] = {0xff};
    lms_fetch(work, source, at, bytes, sizeof bytes);
    return (bytes[0] | bytes[1] | bytes[2]) == 0 ? bytes[3] : 0xff;
}

/* These two read on in the signature. */
static void take_bytes(mote_lms_work *work, uint8_t *out, uint8_t length) {
    lms_fetch(work, &work->signature, work->at, out, length);
    work->at += length;
}

static void take_type(mote_lms_work *work, uint8_t type) {
    lms_require(work, fetch_code(work, &work->signature, work->at) == type, MOTE_ERR_FORMAT);
    work->at += NUMBER_BYTES;
}

/* Reads from this level's key, `back` bytes before its end. */
static void fetch_of_key(mote_lms_work *work, uint8_t back, uint8_t *out, uint8_t length) {
    bool is_top = work->level == 0;
    lms_fetch(work, is_top ? &work->key : &work->signature,
              (is_top ? work->key.length : work->level_at) - back, out, length);
}

/* Takes this level's types from a key. Returns their n, or 0 unless they are known and agree. */
static uint8_t fetch_types(mote_lms_work *work, const mote_source *source, size_t at) {
    mote_lms_types *types = &work->types[work->level];
    types->tree = fetch_code(work, source, at);
    types->one_time = fetch_code(work, source, at + NUMBER_BYTES);
    uint8_t tree = (uint8_t)(types->tree - FIRST_TREE);
    uint8_t one_time = (uint8_t)(types->one_time - FIRST_ONE_TIME);
    if (tree >= 2 * HEIGHTS || one_time >= 2 * WIDTHS || (tree < HEIGHTS) != (one_time < WIDTHS)) {
        return 0;
    }
    return tree < HEIGHTS ? 32 : 24;
}

static uint8_t tree_height(const mote_lms_work *work) {
    uint8_t tree = (uint8_t)(work->types[work->level].tree - FIRST_TREE);
    return (uint8_t)(5 * (tree < HEIGHTS ? tree + 1 : tree + 1 - HEIGHTS));
}

/* A digit has w = 2^this bits. */
static uint8_t log_width(const mote_lms_work *work) {
    return (uint8_t)(work->types[work->level].one_time - FIRST_ONE_TIME) % WIDTHS;
}

/* The RFC's p: n bytes of digits, and the checksum, which a byte holds only if n = 24 and w = 1. */
static uint16_t chain_count(const mote_lms_work *work) {
    uint8_t log = log_width(work);
    return (uint16_t)(((work->n + 1U) * 8 >> log) + (work->n == 32 || log != 0));
}

/* Of this level's LMS signature: the leaf's number, two types, C, the chains and the path. */
static size_t level_bytes(const mote_lms_work *work) {
    return NUMBER_BYTES + TYPES_BYTES +
           (size_t)work->n * (1U + chain_count(work) + tree_height(work));
}

static void open_tagged(mote_lms_work *work, mote_hash_core *core, uint8_t tag) {
    work->text.parts.tag[0] = work->text.parts.tag[1] = tag;
    mote_hash_open(core, core->hash);
    mote_hash_feed(core, work->text.bytes, PREFIX_BYTES);
}

/* Leaves the outer hash ready for what this level signs. */
static void open_level(mote_lms_work *work) {
    uint32_t leaves = (uint32_t)1 << tree_height(work);
    fetch_of_key(work, MOTE_LMS_ID_BYTES + work->n, work->text.parts.id, MOTE_LMS_ID_BYTES);
    work->at = work->level_at;
    take_bytes(work, work->text.parts.number, NUMBER_BYTES);
    work->node = mote_load_be(work->text.parts.number, NUMBER_BYTES);
    lms_require(work, work->node < leaves, MOTE_ERR_FORMAT);
    work->node += leaves;
    take_type(work, work->types[work->level].one_time);
    take_bytes(work, work->digits, work->n);
    open_tagged(work, &work->outer, TAG_MESSAGE);
    mote_hash_feed(&work->outer, work->digits, work->n);
    if (MOTE_HARDEN) { /* or a skipped hash would leave the forger's C there as the digits */
        memset(work->digits, 0, sizeof work->digits);
    }
    work->job.phase = LMS_READING;
}

/* Takes the chain's value from the signature, which is as many links along as its digit says. */
static void open_chain(mote_lms_work *work) {
    uint8_t log = log_width(work);
    uint8_t width = (uint8_t)(1U << log);
    uint8_t most = (uint8_t)((1U << width) - 1);
    unsigned bit = (unsigned)work->chain << log;
    if (bit == 8U * work->n) {
        unsigned checksum_bits = (unsigned)(chain_count(work) - work->chain) << log;
        mote_store_be(work->digits + work->n, 2,
                      (uint16_t)(work->checksum << (16 - checksum_bits)));
    }
    work->text.parts.link = (uint8_t)(work->digits[bit / 8] >> (8 - width - bit % 8)) & most;
    work->checksum = (uint16_t)(work->checksum + most - work->text.parts.link);
    mote_store_be(work->text.parts.tag, 2, work->chain);
    take_bytes(work, work->text.parts.value, work->n);
}

static void open_chains(mote_lms_work *work) {
    uint8_t length = (uint8_t)(VALUE_AT + work->n);
    (void)mote_hash_close(&work->outer, work->digits);
    open_tagged(work, &work->outer, TAG_ONE_TIME_KEY);
    memset(work->text.parts.value, 0, sizeof work->text.parts.value);
    work->text.bytes[length] = 0x80;
    mote_store_be(work->text.bytes + MOTE_MD_BLOCK_BYTES - 2, 2, 8U * length);
    work->chain = work->checksum = 0;
    open_chain(work);
    work->job.phase = LMS_CHAINING;
}

/* A compiler copies a structure by runs of words, where memcpy knows of no alignment. */
typedef struct {
    uint32_t words[MOTE_MD_WORDS];
} eight_words;

static inline void put_two_words(uint8_t *out, const uint32_t *words) {
    uint32_t first = words[0], second = words[1];
    out[0] = (uint8_t)(first >> 24), out[1] = (uint8_t)(first >> 16);
    out[2] = (uint8_t)(first >> 8), out[3] = (uint8_t)first;
    out[4] = (uint8_t)(second >> 24), out[5] = (uint8_t)(second >> 16);
    out[6] = (uint8_t)(second >> 8), out[7] = (uint8_t)second;
}

/* Nine tenths of the work. On our frame the text is compressed as it stands. */
static MOTE_NOINLINE void compress_links(mote_lms_work *work, uint8_t end) {
    mote_md_state *md = &work->inner.state.md;
    eight_words *chain = (eight_words *)md->chain;
    const eight_words *initial = (const eight_words *)work->inner.hash->private_initial;
    uint8_t *value = work->text.parts.value;
    for (; work->text.parts.link != end; work->text.parts.link++) {
        *(mote_lms_text *)md->block.words = work->text;
        *chain = *MOTE_FLASH_VIEW(*chain, initial);
        mote_md_compress(&work->inner);
        put_two_words(value, md->chain);
        put_two_words(value + 8, md->chain + 2);
        put_two_words(value + 16, md->chain + 4);
        if (work->n == 32) {
            put_two_words(value + 24, md->chain + 6);
        }
    }
}

static void hash_links(mote_lms_work *work, uint8_t end) {
    mote_hash_core *core = &work->inner;
    if (!MOTE_HASH_COMPACT && mote_hash_is_md(core->hash)) {
        compress_links(work, end);
    }
    for (; work->text.parts.link != end; work->text.parts.link++) {
        mote_hash_open(core, core->hash);
        mote_hash_feed(core, work->text.bytes, VALUE_AT + work->n);
        (void)mote_hash_close(core, mote_hash_spare(core));
        memcpy(work->text.parts.value, mote_hash_spare(core), work->n);
    }
}

/* The text's value becomes that of `node`, from one or two others. */
static void hash_node(mote_lms_work *work, uint8_t tag, const uint8_t *left, const uint8_t *right) {
    mote_store_be(work->text.parts.number, NUMBER_BYTES, work->node);
    open_tagged(work, &work->inner, tag);
    mote_hash_feed(&work->inner, left, work->n);
    mote_hash_feed(&work->inner, right, right != NULL ? work->n : 0);
    (void)mote_hash_close(&work->inner, work->text.parts.value);
}

static void follow_chain(mote_lms_work *work) {
    uint8_t *value = work->text.parts.value;
    uint8_t end = (uint8_t)((1U << (1U << log_width(work))) - 1);
    if (work->chain == chain_count(work)) {
        (void)mote_hash_close(&work->outer, value);
        hash_node(work, TAG_LEAF, value, NULL);
        take_type(work, work->types[work->level].tree);
        work->job.phase = LMS_CLIMBING;
        return;
    }
    if (end - work->text.parts.link > LINKS_IN_A_SLICE) {
        hash_links(work, (uint8_t)(work->text.parts.link + LINKS_IN_A_SLICE));
        return;
    }
    hash_links(work, end);
    mote_hash_feed(&work->outer, value, work->n);
    if (++work->chain != chain_count(work)) {
        open_chain(work);
    }
}

static void climb(mote_lms_work *work) {
    uint8_t *value = work->text.parts.value;
    uint8_t *sibling = work->digits;
    bool is_right = work->node % 2 != 0;
    take_bytes(work, sibling, work->n);
    work->node /= 2;
    hash_node(work, TAG_NODE, is_right ? sibling : value, is_right ? value : sibling);
}

static bool has_the_root_of_its_key(mote_lms_work *work) {
    /* A climb that started early would have taken a chain's value for the leaf. */
    lms_require(work, !MOTE_HARDEN || work->chain == chain_count(work), MOTE_ERR_FAULT);
    fetch_of_key(work, work->n, work->digits, work->n);
    return mote_ct_equal_bytes(work->digits, work->text.parts.value, work->n) != 0;
}

/* The level above signs this one's key, with the root that was just computed. */
static MOTE_NOINLINE void go_up(mote_lms_work *work) {
    uint8_t head[KEY_HEAD_BYTES] = {0};
    head[NUMBER_BYTES - 1] = work->types[work->level].tree;
    head[TYPES_BYTES - 1] = work->types[work->level].one_time;
    memcpy(head + TYPES_BYTES, work->text.parts.id, MOTE_LMS_ID_BYTES);
    work->level--;
    work->level_at -= sizeof head + work->n + level_bytes(work);
    open_level(work);
    mote_hash_feed(&work->outer, head, sizeof head);
    mote_hash_feed(&work->outer, work->text.parts.value, work->n);
    open_chains(work);
}

static mote_status lms_slice_vartime(mote_job *head) {
    mote_lms_work *work = (mote_lms_work *)head;
    mote_status status = MOTE_PENDING;
    if (head->phase == LMS_CHAINING) {
        follow_chain(work);
    } else if (head->phase == LMS_READING) {
        open_chains(work);
    } else if (work->node > 1) {
        climb(work);
    } else if (!has_the_root_of_its_key(work)) {
        status = MOTE_ERR_SIGNATURE;
    } else if (work->level != 0) {
        go_up(work);
    } else if (!MOTE_HARDEN || work->failure == MOTE_OK) {
        status = mote_job_accept(head);
    }
    lms_require(work, (work->outer.failure | work->inner.failure) == MOTE_OK, MOTE_ERR_ENGINE);
    return work->failure != MOTE_OK ? work->failure : status;
}

/* Reads every level's types, which fix the signature's length, and stops at the bottom level.
 * `count_bytes` come first in the key and in the signature. */
static void find_bottom(mote_lms_work *work, uint8_t count_bytes) {
    const mote_source *key = &work->key;
    const mote_source *signature = &work->signature;
    uint8_t bottom = 0;
    lms_require(work, key->length >= (size_t)count_bytes + TYPES_BYTES, MOTE_ERR_KEY);
    if (count_bytes != 0) {
        bottom = (uint8_t)(fetch_code(work, key, 0) - 1);
        lms_require(work, bottom < MOTE_LMS_MAX_LEVELS, MOTE_ERR_KEY);
    }
    work->n = fetch_types(work, key, count_bytes);
    size_t key_bytes = (size_t)KEY_HEAD_BYTES + work->n;
    lms_require(work, work->n != 0, MOTE_ERR_UNSUPPORTED);
    lms_require(work, key->length == count_bytes + key_bytes, MOTE_ERR_KEY);
    lms_require(work, signature->length >= count_bytes, MOTE_ERR_LENGTH);
    if (count_bytes != 0) {
        take_type(work, bottom);
    }
    work->level_at = count_bytes;
    while (work->failure == MOTE_OK && work->level != bottom) {
        size_t bytes = level_bytes(work) + key_bytes;
        lms_require(work, signature->length - work->level_at >= bytes, MOTE_ERR_LENGTH);
        work->level_at += bytes;
        work->level++;
        /* SP 800-208 has one hash for all levels. */
        uint8_t n = fetch_types(work, signature, work->level_at - key_bytes);
        lms_require(work, n == work->n, MOTE_ERR_FORMAT);
    }
    lms_require(work, signature->length - work->level_at == level_bytes(work), MOTE_ERR_LENGTH);
}

static void lms_begin(mote_lms_verify_job *job, const mote_source *key, const mote_hash *hash,
                      const mote_source *signature, uint8_t count_bytes) {
    if (job == NULL) {
        return;
    }
    mote_lms_work *work = &job->private_work;
    mote_wipe(job, sizeof *job);
    work->failure = mote_source_missing(key) || mote_source_missing(signature)
                        ? MOTE_ERR_NULL
                        : mote_hash_check(hash);
    if (work->failure == MOTE_OK) {
        lms_require(work, mote_hash_size(hash) == MOTE_SHA256_BYTES, MOTE_ERR_UNSUPPORTED);
        work->key = *key;
        work->signature = *signature;
        work->outer.hash = work->inner.hash = hash;
        find_bottom(work, count_bytes);
    }
    if (work->failure == MOTE_OK) {
        open_level(work);
    }
    work->job.slice = lms_slice_vartime;
    work->job.status = work->failure != MOTE_OK ? work->failure : MOTE_PENDING;
}

void mote_hss_verify_start(mote_lms_verify_job *job, const mote_source *key, const mote_hash *hash,
                           const mote_source *signature) {
    MOTE_START_TWICE(job, offsetof(mote_lms_work, outer))
    lms_begin(job, key, hash, signature, NUMBER_BYTES);
}

void mote_lms_verify_start(mote_lms_verify_job *job, const mote_source *key, const mote_hash *hash,
                           const mote_source *signature) {
    MOTE_START_TWICE(job, offsetof(mote_lms_work, outer))
    lms_begin(job, key, hash, signature, 0);
}

void mote_lms_verify_update(mote_lms_verify_job *job, const void *data, size_t data_length) {
    mote_job *head = (mote_job *)job;
    if (job == NULL || (head->status != MOTE_OK && head->status != MOTE_PENDING)) {
        return;
    }
    if (head->status == MOTE_OK || head->phase != LMS_READING) {
        head->status = MOTE_ERR_STATE;
    } else if (mote_input_missing(data, data_length)) {
        head->status = MOTE_ERR_NULL;
    } else {
        mote_hash_feed(&job->private_work.outer, data, data_length);
    }
}

mote_status mote_lms_verify_step(mote_lms_verify_job *job, unsigned budget) {
    return mote_verify_step((mote_job *)job, budget);
}

mote_status mote_lms_verify_finish(mote_lms_verify_job *job) {
    return mote_verify_finish((mote_job *)job, sizeof *job);
}

MOTE_NOINLINE mote_status mote_hss_verify(const mote_source *key, const mote_hash *hash,
                                          const void *message, size_t message_length,
                                          const mote_source *signature) {
    mote_lms_verify_job job;
    mote_hss_verify_start(&job, key, hash, signature);
    mote_lms_verify_update(&job, message, message_length);
    return mote_verify_run((mote_job *)&job);
}

MOTE_NOINLINE mote_status mote_lms_verify(const mote_source *key, const mote_hash *hash,
                                          const void *message, size_t message_length,
                                          const mote_source *signature) {
    mote_lms_verify_job job;
    mote_lms_verify_start(&job, key, hash, signature);
    mote_lms_verify_update(&job, message, message_length);
    return mote_verify_run((mote_job *)&job);
}
