#include "motecrypt/codec/bytes.h"
#include "motecrypt/codec/crc.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/store/paged_common.h"

/* A change. Its length comes first, so that its first word never looks erased. */
#define LENGTH_AT 0
#define OFFSET_AT 1
#define BYTES_AT 4
#define CRC_AT (MOTE_PAGED_NOTE_BYTES - MOTE_CRC_BYTES)
MOTE_STATIC_ASSERT(a_change_fills_a_note, BYTES_AT + MOTE_PAGED_MOST_CHANGED == CRC_AT);

static uint32_t crc_of(const uint8_t *note) {
    uint32_t crc = MOTE_CRC_START;
    for (size_t i = 0; i < CRC_AT; i++) {
        crc = mote_crc_update(crc, note[i]);
    }
    return ~crc;
}

void mote_paged_seal_note(uint8_t *note) {
    mote_store_be(note + CRC_AT, MOTE_CRC_BYTES, crc_of(note));
}

bool mote_paged_note_is_sound(const uint8_t *note) {
    return !mote_declassify(
        mote_ct_fold(mote_load_be(note + CRC_AT, MOTE_CRC_BYTES) ^ crc_of(note)));
}

/* No two changes share a word. */
static size_t stride(const mote_paged_flash *flash) {
    return flash->word_bytes > MOTE_PAGED_NOTE_BYTES ? flash->word_bytes : MOTE_PAGED_NOTE_BYTES;
}

/* A change that was cut short keeps its room, since its words cannot be programmed again. */
mote_status mote_paged_find_log_end(mote_paged_nvm *paged) {
    const mote_paged_flash *flash = paged->private_flash;
    size_t start = paged->private_bank + mote_paged_log_start(paged->private_size);
    size_t end = paged->private_bank + mote_paged_bank_bytes(flash);
    mote_status status = MOTE_OK;
    while (end > start && (status = mote_paged_check_blank(flash, end - stride(flash),
                                                           stride(flash))) == MOTE_OK) {
        end -= stride(flash);
    }
    paged->private_log_end = end;
    return status == MOTE_ERR_STATE ? MOTE_OK : status;
}

/* Bit i is set if the change claims the byte at `offset` + i, for i below `length`. */
static uint32_t claimed_by(const uint8_t *change, size_t offset, size_t length) {
    size_t first = (size_t)mote_load_be(change + OFFSET_AT, 2);
    uint32_t claimed = 0;
    if (change[LENGTH_AT] <= MOTE_PAGED_MOST_CHANGED && first < offset + length &&
        offset < first + change[LENGTH_AT]) {
        for (size_t i = 0; i < length; i++) {
            claimed |= (uint32_t)(offset + i - first < change[LENGTH_AT]) << i;
        }
    }
    return claimed;
}

/* From the newest change backwards, so that few need their CRC checked. */
mote_status mote_paged_look_up(const mote_paged_nvm *paged, size_t offset, uint8_t *out,
                               size_t length) {
    const mote_paged_flash *flash = paged->private_flash;
    size_t start = paged->private_bank + mote_paged_log_start(paged->private_size);
    uint32_t unsettled = UINT32_MAX >> (MOTE_PAGED_BLOCK_BYTES - length);
    uint8_t change[MOTE_PAGED_NOTE_BYTES] = {0};
    mote_status status = mote_paged_read(
        flash, paged->private_bank + MOTE_PAGED_NVM_IMAGE_OFFSET + offset, out, length);
    for (size_t at = paged->private_log_end; at > start && unsettled != 0 && status == MOTE_OK;) {
        at -= stride(flash);
        status = mote_paged_read(flash, at, change, BYTES_AT);
        uint32_t news = claimed_by(change, offset, length) & unsettled;
        if (status != MOTE_OK || news == 0) {
            continue;
        }
        status = mote_paged_read(flash, at + BYTES_AT, change + BYTES_AT, sizeof change - BYTES_AT);
        if (mote_paged_note_is_sound(change)) {
            size_t first = (size_t)mote_load_be(change + OFFSET_AT, 2);
            unsettled ^= news;
            for (size_t i = 0; news != 0; i++, news >>= 1) {
                if ((news & 1U) != 0) {
                    out[i] = change[BYTES_AT + offset + i - first];
                }
            }
        }
    }
    mote_wipe(change, sizeof change);
    return status;
}

mote_status mote_paged_append(mote_paged_nvm *paged, size_t offset, const uint8_t *bytes,
                              size_t length) {
    const mote_paged_flash *flash = paged->private_flash;
    size_t at = paged->private_log_end;
    if (at == 0 || at == paged->private_bank + mote_paged_bank_bytes(flash)) {
        return MOTE_ERR_FULL;
    }
    mote_paged_block change;
    memset(&change, 0xff, sizeof change);
    change.bytes[LENGTH_AT] = (uint8_t)length;
    mote_store_be(change.bytes + OFFSET_AT, 2, (uint32_t)offset);
    memcpy(change.bytes + BYTES_AT, bytes, length);
    mote_paged_seal_note(change.bytes);
    mote_status status = mote_paged_program(flash, at, &change, stride(flash));
    mote_wipe(&change, sizeof change);
    if (status == MOTE_OK) {
        paged->private_log_end += stride(flash);
    }
    return status;
}
