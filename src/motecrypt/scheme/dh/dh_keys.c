#include "motecrypt/core/call.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/scheme/dh/dh_job.h"

/* Of 160-bit numbers, 96% are below the 1024-bit group's order: 32 all fail once in 2^145. */
#define MAX_CANDIDATES 32

size_t mote_dh_bytes(const mote_dh_group *group) {
    size_t length = 0;
    if (group != NULL) {
        mote_flash_copy(&length, &group->p.length, sizeof length);
    }
    return length;
}

/* Whether the exponent is not 0, and is below the order if it has as many bytes as that. The key
 * has its group and length. Only the verdict shows in the time. */
static bool in_range(const mote_dh_secret *key) {
    mote_stored order;
    mote_flash_copy(&order, &key->private_group->order, sizeof order);
    bool bounded = order.length == key->private_length;
    mote_limb bits = 0;
    unsigned borrow = bounded ? 0 : 1;
    for (size_t i = key->private_length; i-- > 0;) {
        bits |= key->private_bytes[i];
        if (bounded) {
            borrow = ((unsigned)key->private_bytes[i] - mote_stored_byte(&order, i) - borrow) >> 8;
            borrow &= 1U;
        }
    }
    return mote_declassify((mote_limb)(~mote_ct_zero(bits) & borrow));
}

/* Zeroes the key, and gives it its group and a length of at least the group's fewest. */
static mote_status open_key(mote_dh_secret *key, const mote_dh_group *group, size_t length) {
    mote_wipe(key, sizeof *key);
    if (key == NULL || group == NULL) {
        return MOTE_ERR_NULL;
    }
    if (length > MOTE_DH_MAX_SECRET_BYTES) {
        return MOTE_ERR_LENGTH;
    }
    uint8_t fewest = mote_flash_byte(&group->secret_bytes);
    key->private_group = group;
    key->private_length = length < fewest ? fewest : (uint8_t)length;
    return MOTE_OK;
}

/* Zeroes the key, which may be null, after an error. */
static mote_status close_key(mote_dh_secret *key, mote_status status) {
    if (status != MOTE_OK) {
        mote_wipe(key, sizeof *key);
    }
    return status;
}

/* Fills a key that has its group and length, by rejection. `rng` may be null. */
static mote_status draw(mote_dh_secret *key, const mote_rng *rng) {
    for (uint8_t tries = 0; tries < MAX_CANDIDATES; tries++) {
        if (mote_rng_draw(rng, key->private_bytes, key->private_length) != MOTE_OK) {
            break;
        }
        if (in_range(key)) {
            return MOTE_OK;
        }
    }
    return MOTE_ERR_RNG;
}

mote_status mote_dh_secret_generate(mote_dh_secret *key, const mote_dh_group *group,
                                    size_t secret_length, const mote_rng *rng) {
    mote_status status = open_key(key, group, secret_length);
    if (status == MOTE_OK) {
        bool too_short = secret_length != 0 && secret_length != key->private_length;
        status = too_short ? MOTE_ERR_LENGTH : draw(key, rng);
    }
    return close_key(key, status);
}

mote_status mote_dh_secret_import(mote_dh_secret *key, const mote_dh_group *group,
                                  const uint8_t *bytes, size_t bytes_length) {
    if (key != NULL && mote_overlap(key, sizeof *key, bytes, bytes_length)) {
        return MOTE_ERR_OVERLAP;
    }
    mote_status status = open_key(key, group, bytes_length);
    if (status != MOTE_OK) {
        return status;
    }
    if (bytes_length == 0 || bytes == NULL) {
        return close_key(key, bytes_length == 0 ? MOTE_ERR_LENGTH : MOTE_ERR_NULL);
    }
    memcpy(key->private_bytes + key->private_length - bytes_length, bytes, bytes_length);
    return close_key(key, in_range(key) ? MOTE_OK : MOTE_ERR_RANGE);
}

mote_status mote_dh_secret_export(uint8_t *out, size_t size, size_t *length,
                                  const mote_dh_secret *key) {
    if (key == NULL) {
        return mote_output_open(out, size, length, 0, MOTE_ERR_NULL);
    }
    if (mote_overlap(out, size, key, sizeof *key)) {
        return mote_output_open(NULL, 0, length, 0, MOTE_ERR_OVERLAP);
    }
    mote_declassify_bytes(key, offsetof(mote_dh_secret, private_bytes));
    mote_status status = mote_output_open(out, size, length, key->private_length,
                                          key->private_group == NULL ? MOTE_ERR_KEY : MOTE_OK);
    if (status == MOTE_OK) {
        memcpy(out, key->private_bytes, key->private_length);
    }
    return status;
}
