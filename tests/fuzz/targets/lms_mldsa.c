/* HSS, alone and in a firmware image, and ML-DSA. Nobody can make a second good signature from a
 * first, so exactly the unedited ones must be taken. */
#include <openssl/sha.h>

#include "../harness.h"

static bytes number(uint32_t value, size_t length) {
    bytes out = room(length);
    for (size_t i = length; i-- > 0; value >>= 8) {
        out.at[i] = (uint8_t)value;
    }
    return out;
}

static bytes sha256(bytes data) {
    bytes digest = room(SHA256_DIGEST_LENGTH);
    SHA256(SIZED(data), digest.at);
    return digest;
}

static bytes tagged(bytes id, uint32_t node, uint32_t tag, bytes data, size_t n) {
    return copy_of(sha256(joined(joined(id, number(node, 4)), joined(number(tag, 2), data))).at, n);
}

/* An LMS signature with w = 2, from one one-time key and a made-up path. Gives the key too. */
static bytes lms_signed(bytes *key, bytes message, size_t n) {
    uint32_t height = 5 + 5 * pick(5), leaf = pick(1U << height), checksum = 0;
    bytes id = pick_bytes(16), filler = pick_bytes(n);
    bytes tree = number(height / 5 + (n == 32 ? 4 : 9), 4), one_time = number(n == 32 ? 2 : 6, 4);
    bytes digits = joined(tagged(id, leaf, 0x8181, joined(filler, message), n), room(2));
    size_t chains = 4 * n + 5;
    bytes ends = room(chains * n), values = room((1 + chains + height) * n);
    uint8_t text[23 + SHA256_DIGEST_LENGTH];
    memcpy(text, joined(id, number(leaf, 4)).at, 20);
    for (size_t chain = 0; chain < chains; chain++) {
        if (chain == 4 * n) {
            memcpy(digits.at + n, number(checksum << 6, 2).at, 2);
        }
        text[20] = 0, text[21] = (uint8_t)chain;
        memcpy(text + 23, filler.at, n);
        for (text[22] = digits.at[chain / 4] >> (6 - chain % 4 * 2) & 3; text[22] < 3; text[22]++) {
            SHA256(text, 23 + n, text + 23);
            checksum++;
        }
        memcpy(ends.at + chain * n, text + 23, n);
    }
    uint32_t node = (1U << height) + leaf;
    bytes root = tagged(id, node, 0x8282, tagged(id, leaf, 0x8080, ends, n), n);
    for (; node > 1; node /= 2) {
        root =
            tagged(id, node / 2, 0x8383, node % 2 ? joined(filler, root) : joined(root, filler), n);
    }
    for (size_t at = 0; at < values.length; at += n) {
        memcpy(values.at + at, filler.at, n);
    }
    *key = joined(joined(tree, one_time), joined(id, root));
    bytes start = joined(joined(number(leaf, 4), one_time), (bytes){values.at, (1 + chains) * n});
    return joined(joined(start, tree), (bytes){values.at, height * n});
}

static bytes hss_signed(bytes *key, bytes message) {
    size_t n = pick_flag() ? 32 : 24;
    uint32_t above = pick(3);
    bytes signature = lms_signed(key, message, n);
    for (uint32_t level = 0; level < above; level++) {
        bytes below = *key;
        signature = joined(joined(lms_signed(key, below, n), below), signature);
    }
    *key = joined(number(above + 1, 4), *key);
    return joined(number(above, 4), signature);
}

static mote_status read_bytes(void *context, size_t offset, uint8_t *out, size_t length) {
    const bytes *data = context;
    CHECK(length > 0 && length <= MOTE_SOURCE_MAX_READ_BYTES && offset + length <= data->length);
    memcpy(out, data->at + offset, length);
    return MOTE_OK;
}

static const mote_source *source_of(bytes *data) {
    mote_source *source = NEW(mote_source);
    *source = pick_flag() ? (mote_source)MOTE_SOURCE_READ_BY(read_bytes, data, data->length)
                          : (mote_source)MOTE_SOURCE_IN_RAM(data->at, data->length);
    return source;
}

/* The edits go anywhere, or only to `length` bytes from `at`, where the structure is. */
static bytes edited_near(bytes valid, size_t at, size_t length) {
    if (pick_flag()) {
        return edited(valid);
    }
    bytes text = copy_of(SIZED(valid));
    memcpy(text.at + at, overwritten((bytes){valid.at + at, length}).at, length);
    return text;
}

static bool hss(void) {
    bytes key, message = pick_up_to(70);
    bytes signature = hss_signed(&key, message);
    bytes given_key = pick(4) == 3 ? edited(key) : key, text = edited_near(signature, 0, 12);
    bool taken = mote_hss_verify(source_of(&given_key), &mote_sha256, SIZED(message),
                                 source_of(&text)) == MOTE_OK;
    CHECK(taken == (same(given_key, key) && same(text, signature)));
    return taken;
}

static bool mldsa(void) {
    bool is_65 = pick(4) == 3;
    const mote_signature_answers *known = is_65 ? &mote_mldsa65_answers : &mote_mldsa44_answers;
    bytes key = copy_of(known->bytes, known->key_length);
    bytes signature = copy_of(known->bytes + key.length, known->signature_length);
    size_t hints = pick_flag() ? 6 : is_65 ? 61 : 84;
    bytes given_key = pick(4) == 3 ? edited(key) : key;
    bytes text = edited_near(signature, signature.length - hints, hints);
    bool taken =
        mote_mldsa_verify(is_65 ? &mote_mldsa65 : &mote_mldsa44, source_of(&given_key),
                          &known->message, 1, &known->message, 1, source_of(&text)) == MOTE_OK;
    CHECK(taken == (same(given_key, key) && same(text, signature)));
    return taken;
}

static bytes framed(uint32_t type, size_t length, bytes value) {
    bytes head = number((uint32_t)length << 16 | type, 4);
    reverse(SIZED(head));
    return joined(head, value);
}

static mote_status read_slot(void *context, uint32_t offset, uint8_t *out, size_t length) {
    return read_bytes(context, offset, out, length);
}

static bool hss_image(void) {
    static const uint8_t header[16] = {0x3d, 0xb8, 0xf3, 0x96, [8] = 32, [12] = 5};
    bytes key, covered = joined(copy_of(header, sizeof header), pick_bytes(16 + 5));
    bytes signature = hss_signed(&key, sha256(covered));
    bytes records = joined(framed(0x10, 32, sha256(covered)), framed(0x01, 32, sha256(key)));
    records = joined(records, framed(0xe0, signature.length, signature));
    bytes whole = joined(covered, framed(0x6907, 4 + records.length, records));
    bytes text = edited_near(whole, 0, whole.length - signature.length + 12);
    mote_firmware_slot slot = {read_slot, &text, (uint32_t)text.length};
    mote_firmware_info *info = NEW(mote_firmware_info);
    if (!MADE(info, mote_firmware_hss_verify(info, source_of(&key), &mote_sha256, &slot))) {
        CHECK(!same(text, whole));
        return false;
    }
    CHECK(text.length >= whole.length && same((bytes){text.at, covered.length}, covered));
    return true;
}

const fuzz_case fuzz_cases[] = {
    {"hss", hss}, {"mldsa", mldsa}, {"hss_image", hss_image}, {NULL, NULL}};
