#include "motecrypt/core/ct.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/store/nvm_check.h"
#include "motecrypt/store/paged_common.h"

mote_status mote_paged_read(const mote_paged_flash *flash, size_t offset, uint8_t *out,
                            size_t length) {
    return flash->read(flash->context, offset, out, length) == MOTE_OK ? MOTE_OK : MOTE_ERR_STORAGE;
}

/* What is not blank may be a key, so no single byte decides a branch. */
mote_status mote_paged_check_blank(const mote_paged_flash *flash, size_t offset, size_t length) {
    uint8_t found[MOTE_PAGED_NOTE_BYTES] = {0};
    uint8_t common_bits = 0xff;
    mote_status status = MOTE_OK;
    for (size_t done = 0; done < length && status == MOTE_OK; done += sizeof found) {
        status = mote_paged_read(flash, offset + done, found, sizeof found);
        for (size_t i = 0; i < sizeof found; i++) {
            common_bits &= found[i];
        }
    }
    mote_wipe(found, sizeof found);
    return status == MOTE_OK && mote_declassify((uint8_t)~common_bits) ? MOTE_ERR_STATE : status;
}

mote_status mote_paged_program(const mote_paged_flash *flash, size_t offset,
                               const mote_paged_block *block, size_t length) {
    mote_paged_block aligned;
    mote_status status = MOTE_OK;
    for (size_t done = 0; done < length && status == MOTE_OK; done += flash->word_bytes) {
        memcpy(aligned.bytes, block->bytes + done, flash->word_bytes);
        status = flash->program(flash->context, offset + done, aligned.bytes);
    }
    mote_wipe(&aligned, sizeof aligned);
    if (status == MOTE_OK) {
        const mote_nvm cells = {flash->read, NULL, flash->context};
        status = mote_nvm_compare(&cells, offset, block->bytes, length);
    }
    return status == MOTE_OK ? MOTE_OK : MOTE_ERR_STORAGE;
}

mote_status mote_paged_erase_bank(const mote_paged_flash *flash, size_t bank) {
    size_t length = mote_paged_bank_bytes(flash);
    mote_status status = MOTE_OK;
    for (size_t done = 0; done < length && status == MOTE_OK; done += flash->page_bytes) {
        status = flash->erase(flash->context, bank + done);
    }
    if (status == MOTE_OK) {
        status = mote_paged_check_blank(flash, bank, length);
    }
    return status == MOTE_OK ? MOTE_OK : MOTE_ERR_STORAGE;
}
