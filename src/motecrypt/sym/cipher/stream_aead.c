#include "motecrypt/sym/cipher/stream_aead.h"

#include "motecrypt/core/words.h"

void mote_absorb_padded(mote_mac_block *absorb, void *mac, const uint8_t *data, size_t length) {
    uint32_t staged[MOTE_MAC_BLOCK_BYTES / 4];
    /* An AVR reads by bytes, and its stack is not aligned. */
    bool aligned = MOTE_NATIVE_LIMB_BITS == 8 || (uintptr_t)data % sizeof(uint32_t) == 0;
    for (; length >= sizeof staged; data += sizeof staged, length -= sizeof staged) {
        absorb(mac, aligned ? data : memcpy(staged, data, sizeof staged));
    }
    if (length > 0) {
        mote_clear_words(staged, sizeof staged);
        absorb(mac, memcpy(staged, data, length));
    }
}

void mote_xor_stream(uint8_t *out, const uint8_t *in, const uint8_t *stream, uint8_t length) {
    const uint8_t *end = in + length;
#if MOTE_BY_WORDS
    typedef uint32_t __attribute__((may_alias)) word;
    if (((uintptr_t)out | (uintptr_t)in | (uintptr_t)stream | length) % sizeof(word) == 0) {
        do {
            *(word *)(void *)out =
                *(const word *)(const void *)in ^ *(const word *)(const void *)stream;
            out += sizeof(word), in += sizeof(word), stream += sizeof(word);
        } while (in != end);
        return;
    }
#endif
    do {
        *out++ = *in++ ^ *stream++;
    } while (in != end);
}
