/* Keeping records, and folding them. Each cluster's lie in the order of their first epochs. */
#include "motecrypt/net/peds/peds_common.h"

#define MOST_OF_16_BITS 0xffffU
/* Epochs that lie further apart than this are a leap. */
#define NEAR_EPOCHS 255U

/* The sizes that a configuration gives its records. */
typedef struct {
    const mote_peds_config *config;
    size_t runs_offset;
    size_t run_bytes;
} shape;

static uint32_t runs_of(const uint8_t *record) {
    return mote_load_be(record + RECORD_RUNS, 2);
}

static size_t length_of(const shape *sizes, const uint8_t *record) {
    return sizes->runs_offset + (size_t)runs_of(record) * sizes->run_bytes;
}

static uint32_t first_epoch(const uint8_t *run) {
    return mote_load_be(run, 4);
}

static uint32_t epochs_in(const uint8_t *run) {
    return mote_load_be(run + RUN_LENGTH, 2);
}

static uint32_t last_epoch(const uint8_t *run) {
    return first_epoch(run) + epochs_in(run) - 1;
}

static uint32_t opens_at(const shape *sizes, const uint8_t *record) {
    return first_epoch(record + sizes->runs_offset);
}

static uint32_t closes_at(const shape *sizes, const uint8_t *record) {
    return last_epoch(record + length_of(sizes, record) - sizes->run_bytes);
}

static bool is_folded(const shape *sizes, const uint8_t *record) {
    return opens_at(sizes, record) != closes_at(sizes, record);
}

static bool same_cluster(const uint8_t *a, const uint8_t *b) {
    return mote_load_be(a + RECORD_CLUSTER, 2) == mote_load_be(b + RECORD_CLUSTER, 2);
}

/* Adds a record's readings to `count`, which stops at UINT32_MAX. */
static uint32_t count_readings(const shape *sizes, const uint8_t *record, uint32_t count) {
    const uint8_t *end = record + length_of(sizes, record);
    for (const uint8_t *run = record + sizes->runs_offset; run != end; run += sizes->run_bytes) {
        uint32_t epochs = epochs_in(run);
        for (unsigned i = 0; i < sizes->config->members; i++) {
            if ((run[RUN_HEARD + i / 8] >> i % 8 & 1) != 0) {
                count = count > UINT32_MAX - epochs ? UINT32_MAX : count + epochs;
            }
        }
    }
    return count;
}

static bool fits(const shape *sizes, uint32_t count) {
    return count != UINT32_MAX && mote_peds_fits(sizes->config, count);
}

static bool runs_are_valid(const shape *sizes, const uint8_t *record) {
    const uint8_t *first = record + sizes->runs_offset;
    const uint8_t *end = record + length_of(sizes, record);
    for (const uint8_t *run = first; run != end; run += sizes->run_bytes) {
        if (epochs_in(run) == 0 || last_epoch(run) < first_epoch(run) ||
            (run != first && first_epoch(run) <= last_epoch(run - sizes->run_bytes)) ||
            run[sizes->run_bytes - 1] >> ((sizes->config->members - 1U) % 8) > 1) {
            return false;
        }
    }
    return first != end;
}

static MOTE_NOINLINE mote_status validate(const shape *sizes, const uint8_t *record,
                                          size_t length) {
    const mote_peds_config *config = sizes->config;
    if (length < RECORD_BODY) {
        return MOTE_ERR_LENGTH;
    }
    if (record[0] != PEDS_VERSION || record[RECORD_FLAGS] != mote_peds_flags(config) ||
        record[RECORD_MEMBERS] != config->members) {
        return MOTE_ERR_FORMAT;
    }
    if (length != (uint32_t)sizes->runs_offset + runs_of(record) * sizes->run_bytes) {
        return MOTE_ERR_LENGTH;
    }
    if (!runs_are_valid(sizes, record)) {
        return MOTE_ERR_FORMAT;
    }
    mote_status status = fits(sizes, count_readings(sizes, record, 0)) ? MOTE_OK : MOTE_ERR_RANGE;
    mote_elgamal_ciphertext ciphertext;
    for (size_t at = RECORD_BODY; at < sizes->runs_offset && status == MOTE_OK;
         at += mote_peds_ciphertext_bytes(config)) {
        status = mote_peds_import(&ciphertext, config, record + at);
    }
    return status;
}

/* Changes `into` only if all went well. */
static MOTE_NOINLINE mote_status add_ciphertexts(const shape *sizes, uint8_t *into,
                                                 const uint8_t *from) {
    const mote_peds_config *config = sizes->config;
    uint8_t body[MAX_BODY_BYTES];
    size_t length = sizes->runs_offset - RECORD_BODY;
    mote_status status = MOTE_OK;
    for (size_t at = 0; at < length && status == MOTE_OK;
         at += mote_peds_ciphertext_bytes(config)) {
        mote_elgamal_ciphertext a;
        mote_elgamal_ciphertext b;
        status = mote_peds_import(&a, config, into + RECORD_BODY + at);
        if (status == MOTE_OK) {
            status = mote_peds_import(&b, config, from + RECORD_BODY + at);
        }
        if (status == MOTE_OK) {
            status = mote_elgamal_add_with(&a, config->ops, &a, &b);
        }
        if (status == MOTE_OK) {
            status = mote_peds_export(body + at, config, &a);
        }
    }
    if (status == MOTE_OK) {
        memcpy(into + RECORD_BODY, body, length);
    }
    return status;
}

static void reverse(uint8_t *start, uint8_t *end) {
    while (end - start > 1) {
        uint8_t byte = *start;
        *start++ = *--end;
        *end = byte;
    }
}

/* Moves [middle, end) in front of [start, middle). */
static void rotate(uint8_t *start, uint8_t *middle, uint8_t *end) {
    reverse(start, middle);
    reverse(middle, end);
    reverse(start, end);
}

/* Gives the later record's runs to the earlier, and removes the rest of it. */
static void join_runs(mote_peds_store *store, const shape *sizes, uint8_t *earlier,
                      uint8_t *later) {
    uint8_t *seam = earlier + length_of(sizes, earlier);
    uint8_t *last = seam - sizes->run_bytes;
    uint8_t *next = later + sizes->runs_offset;
    uint32_t runs = runs_of(earlier) + runs_of(later);
    uint32_t epochs = epochs_in(last) + epochs_in(next);
    size_t dropped = sizes->runs_offset;
    if (last_epoch(last) + 1 == first_epoch(next) && epochs <= MOST_OF_16_BITS &&
        mote_ct_equal_bytes(last + RUN_HEARD, next + RUN_HEARD, sizes->run_bytes - RUN_HEARD)) {
        mote_store_be(last + RUN_LENGTH, 2, epochs);
        dropped += sizes->run_bytes;
        runs--;
    }
    mote_store_be(earlier + RECORD_RUNS, 2, runs);
    rotate(seam, later, later + length_of(sizes, later));
    rotate(seam, seam + dropped, store->private_room + store->private_used);
    store->private_used -= dropped;
}

static uint8_t *end_of(const mote_peds_store *store) {
    return store->private_room + store->private_used;
}

/* The first record from `from` on that is of the same cluster as `like`, or null. */
static uint8_t *next_like(const mote_peds_store *store, const shape *sizes, uint8_t *from,
                          const uint8_t *like) {
    for (; from != end_of(store); from += length_of(sizes, from)) {
        if (same_cluster(from, like)) {
            return from;
        }
    }
    return NULL;
}

/* The stored records of the new one's cluster that it would lie between, and the last behind it. */
typedef struct {
    uint8_t *before, *after, *furthest;
} neighbours;

static neighbours neighbours_of(const mote_peds_store *store, const shape *sizes,
                                const uint8_t *record) {
    neighbours found = {NULL, NULL, NULL};
    for (uint8_t *old = store->private_room; old != end_of(store); old += length_of(sizes, old)) {
        if (!same_cluster(old, record)) {
            continue;
        }
        if (opens_at(sizes, old) < opens_at(sizes, record)) {
            found.before = old;
        } else {
            found.after = found.after == NULL ? old : found.after;
            found.furthest = old;
        }
    }
    return found;
}

typedef struct {
    uint8_t *earlier, *later;
    uint32_t leap; /* the epochs between them, or 0 if they are near */
} fold;

/* The oldest two that are near each other, or else the two with the least leap: a record far from
 * the rest may have an altered epoch, and would spoil the sum that it joined. `spared` stays apart
 * from the record before it. `later` is null if nothing can be folded. */
static fold best_fold(const mote_peds_store *store, const shape *sizes, const uint8_t *spared) {
    fold best = {NULL, NULL, 0};
    for (uint8_t *old = store->private_room; old != end_of(store); old += length_of(sizes, old)) {
        uint8_t *next = next_like(store, sizes, old + length_of(sizes, old), old);
        if (next == NULL || next == spared || opens_at(sizes, next) <= closes_at(sizes, old)) {
            continue;
        }
        uint32_t leap = opens_at(sizes, next) - closes_at(sizes, old);
        leap = leap > NEAR_EPOCHS ? leap : 0;
        bool better = best.later == NULL || leap < best.leap ||
                      (leap == best.leap && opens_at(sizes, next) < opens_at(sizes, best.later));
        if (better && runs_of(old) + runs_of(next) <= MOST_OF_16_BITS &&
            fits(sizes, count_readings(sizes, old, count_readings(sizes, next, 0)))) {
            best = (fold){old, next, leap};
        }
    }
    return best;
}

/* Frees some room for the record. A single epoch that lies ahead of it is likely to be altered, so
 * that gives way before anything is folded across a leap. */
static mote_status make_room(mote_peds_store *store, const shape *sizes, const uint8_t *record) {
    neighbours around = neighbours_of(store, sizes, record);
    fold best = best_fold(store, sizes, around.before == NULL ? NULL : around.after);
    if ((best.later == NULL || best.leap != 0) && around.furthest != NULL &&
        !is_folded(sizes, around.furthest) && runs_of(record) == 1) {
        size_t length = length_of(sizes, around.furthest);
        rotate(around.furthest, around.furthest + length, end_of(store));
        store->private_used -= length;
        return MOTE_OK;
    }
    if (best.later == NULL) {
        return MOTE_ERR_BUFFER;
    }
    mote_status status = add_ciphertexts(sizes, best.earlier, best.later);
    if (status == MOTE_OK) {
        join_runs(store, sizes, best.earlier, best.later);
    }
    return status;
}

mote_status mote_peds_store_init(mote_peds_store *store, const mote_peds_config *config,
                                 uint8_t *room, size_t room_size) {
    mote_wipe(store, sizeof *store);
    mote_status status = store == NULL || room == NULL ? MOTE_ERR_NULL : mote_peds_check(config);
    if (status == MOTE_OK) {
        store->private_config = config;
        store->private_room = room;
        store->private_size = room_size;
    }
    return status;
}

/* Whether `old` holds an epoch of a new run, or has been folded past it. Only a leap inside a
 * folded record stays open, since the epoch behind it may be an altered one. */
static bool shuts_out(const shape *sizes, const uint8_t *old, const uint8_t *new_run) {
    const uint8_t *first = old + sizes->runs_offset;
    const uint8_t *end = old + length_of(sizes, old);
    uint32_t last = last_epoch(new_run);
    for (const uint8_t *run = first; run != end; run += sizes->run_bytes) {
        if (last_epoch(run) >= first_epoch(new_run)) {
            return first_epoch(run) <= last ||
                   (run != first && first_epoch(run) - last <= NEAR_EPOCHS);
        }
    }
    return false;
}

/* Run by run: a record that lies in another's leap may since have been folded with one behind it,
 * and a copy of the store must still take both. */
static bool is_shut_out(const mote_peds_store *store, const shape *sizes, const uint8_t *record) {
    const uint8_t *end = record + length_of(sizes, record);
    for (const uint8_t *old = store->private_room; old != end_of(store);
         old += length_of(sizes, old)) {
        for (const uint8_t *run = record + sizes->runs_offset; run != end;
             run += sizes->run_bytes) {
            if (same_cluster(old, record) && shuts_out(sizes, old, run)) {
                return true;
            }
        }
    }
    return false;
}

static mote_status check_order(const mote_peds_store *store, const shape *sizes,
                               const uint8_t *record, bool has_clock) {
    neighbours around = neighbours_of(store, sizes, record);
    if (is_shut_out(store, sizes, record) ||
        (around.after != NULL && opens_at(sizes, around.after) <= closes_at(sizes, record))) {
        return MOTE_ERR_STATE;
    }
    if (around.before == NULL) {
        return around.after != NULL && is_folded(sizes, around.after) ? MOTE_ERR_STATE : MOTE_OK;
    }
    /* A head writes one epoch at a time, so a long run amid such records has an altered length. */
    bool amid = !is_folded(sizes, around.before) &&
                opens_at(sizes, record) - opens_at(sizes, around.before) <= NEAR_EPOCHS;
    bool is_long = runs_of(record) == 1 && epochs_in(record + sizes->runs_offset) > NEAR_EPOCHS;
    return amid && is_long && !has_clock ? MOTE_ERR_RANGE : MOTE_OK;
}

/* `span` is the first and the last epoch that the caller allows, or null. */
static mote_status add(mote_peds_store *store, const uint8_t *record, size_t record_length,
                       const uint32_t *span) {
    if (store == NULL || mote_input_missing(record, record_length)) {
        return MOTE_ERR_NULL;
    }
    const mote_peds_config *config = store->private_config;
    if (config == NULL) {
        return MOTE_ERR_STATE;
    }
    if (mote_overlap(record, record_length, store->private_room, store->private_size)) {
        return MOTE_ERR_OVERLAP;
    }
    shape sizes = {config, mote_peds_runs_offset(config), mote_peds_run_bytes(config)};
    mote_status status = validate(&sizes, record, record_length);
    if (status == MOTE_OK && span != NULL &&
        (opens_at(&sizes, record) < span[0] || closes_at(&sizes, record) > span[1])) {
        status = MOTE_ERR_RANGE;
    }
    if (status == MOTE_OK) {
        status = check_order(store, &sizes, record, span != NULL);
    }
    while (status == MOTE_OK && record_length > store->private_size - store->private_used) {
        status = record_length > store->private_size ? MOTE_ERR_BUFFER
                                                     : make_room(store, &sizes, record);
    }
    if (status == MOTE_OK) {
        uint8_t *after = neighbours_of(store, &sizes, record).after;
        uint8_t *end = end_of(store);
        memcpy(end, record, record_length);
        store->private_used += record_length;
        if (after != NULL) {
            rotate(after, end, end_of(store));
        }
    }
    return status;
}

mote_status mote_peds_store_add(mote_peds_store *store, const uint8_t *record,
                                size_t record_length) {
    return add(store, record, record_length, NULL);
}

mote_status mote_peds_store_add_within(mote_peds_store *store, const uint8_t *record,
                                       size_t record_length, uint32_t first, uint32_t last) {
    const uint32_t span[2] = {first, last};
    return add(store, record, record_length, span);
}

size_t mote_peds_store_length(const mote_peds_store *store) {
    return store == NULL ? 0 : store->private_used;
}
