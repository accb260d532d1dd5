#include "motecrypt/store/nvm.h"

#include "motecrypt/codec/bytes.h"
#include "motecrypt/codec/crc.h"
#include "motecrypt/core/call.h"
#include "motecrypt/core/ct.h"
#include "motecrypt/core/wipe.h"
#include "motecrypt/store/nvm_check.h"

/* Four erased bytes have four erased bytes as their CRC. */
#define ERASED 0xff

static size_t offset_of(uint8_t copy, size_t length) {
    return copy == 0 ? 0 : MOTE_NVM_BYTES(length) / 2;
}

/* MOTE_ERR_STATE if the copy is spoilt. `out` may be null. */
static mote_status read_copy(const mote_nvm *nvm, uint8_t copy, uint8_t *version, uint8_t *out,
                             size_t length) {
    uint8_t bytes[MOTE_CRC_BYTES];
    size_t offset = offset_of(copy, length);
    uint32_t crc = MOTE_CRC_START;
    mote_status status = MOTE_OK;
    for (size_t i = 0; i <= length && status == MOTE_OK; i++) {
        uint8_t *byte = out == NULL || i == 0 ? bytes : out + i - 1;
        byte = i == 0 ? version : byte;
        *byte = 0;
        status = nvm->read(nvm->context, offset++, byte, 1);
        crc = mote_crc_update(crc, *byte);
    }
    if (status == MOTE_OK) {
        status = nvm->read(nvm->context, offset, bytes, MOTE_CRC_BYTES);
    }
    if (status == MOTE_OK &&
        mote_declassify(mote_ct_fold(mote_load_be(bytes, MOTE_CRC_BYTES) ^ ~crc))) {
        status = MOTE_ERR_STATE;
    }
    mote_wipe(bytes, sizeof bytes);
    return status == MOTE_OK && *version == ERASED ? MOTE_ERR_STATE : status;
}

/* A spoilt copy may be an older record but for a byte, which the new one could put right. So it
 * loses its CRC first. */
static mote_status write_copy(const mote_nvm *nvm, uint8_t copy, bool is_spoilt, uint8_t version,
                              const uint8_t *bytes, size_t length) {
    uint8_t check[MOTE_CRC_BYTES];
    size_t offset = offset_of(copy, length);
    uint32_t crc = mote_crc_update(MOTE_CRC_START, version);
    for (size_t i = 0; i < length; i++) {
        crc = mote_crc_update(crc, bytes[i]);
    }
    mote_store_be(check, MOTE_CRC_BYTES, ~crc);
    mote_status status =
        is_spoilt ? mote_nvm_write_checked(nvm, offset + 1 + length, check, MOTE_CRC_BYTES)
                  : MOTE_OK;
    if (status == MOTE_OK) {
        status = mote_nvm_write_checked(nvm, offset, &version, 1);
    }
    if (status == MOTE_OK && length != 0) {
        status = mote_nvm_write_checked(nvm, offset + 1, bytes, length);
    }
    if (status == MOTE_OK && !is_spoilt) {
        status = mote_nvm_write_checked(nvm, offset + 1 + length, check, MOTE_CRC_BYTES);
    }
    mote_wipe(check, sizeof check);
    return status;
}

/* The copy that loading would take is overwritten last. */
mote_status mote_nvm_save(const mote_nvm *nvm, uint8_t version, const uint8_t *bytes,
                          size_t length) {
    if (nvm == NULL || nvm->read == NULL || nvm->write == NULL ||
        mote_input_missing(bytes, length)) {
        return MOTE_ERR_NULL;
    }
    if (version == ERASED) {
        return MOTE_ERR_RANGE;
    }
    uint8_t found;
    mote_status status = read_copy(nvm, 0, &found, NULL, length);
    uint8_t first = status == MOTE_OK;
    if (status == MOTE_OK || status == MOTE_ERR_STATE) {
        status = write_copy(nvm, first, first == 0, version, bytes, length);
    }
    return status == MOTE_OK ? write_copy(nvm, first ^ 1U, false, version, bytes, length) : status;
}

mote_status mote_nvm_holds(const mote_nvm *nvm, uint8_t version, const uint8_t *bytes,
                           size_t length) {
    mote_status status = MOTE_OK;
    for (uint8_t copy = 0; copy < 2 && status == MOTE_OK; copy++) {
        status = mote_nvm_compare(nvm, offset_of(copy, length), &version, 1);
        if (status == MOTE_OK) {
            status = mote_nvm_compare(nvm, offset_of(copy, length) + 1, bytes, length);
        }
    }
    return status;
}

mote_status mote_nvm_load(uint8_t *out, size_t length, const mote_nvm *nvm, uint8_t version) {
    mote_status status = nvm == NULL || nvm->read == NULL || mote_input_missing(out, length)
                             ? MOTE_ERR_NULL
                             : MOTE_ERR_STATE;
    uint8_t found = 0;
    for (uint8_t copy = 0; copy < 2 && status == MOTE_ERR_STATE; copy++) {
        status = read_copy(nvm, copy, &found, out, length);
    }
    if (status == MOTE_OK && found != version) {
        status = MOTE_ERR_FORMAT;
    }
    if (status != MOTE_OK) {
        mote_wipe(out, length);
    }
    return status;
}
