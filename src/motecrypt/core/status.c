#include "motecrypt/core/status.h"

#include "motecrypt/core/flash.h"

/* In the order of the codes. An empty text ends the list. */
static const char texts[] MOTE_FLASH = "done\0"
                                       "the job needs more steps\0"
                                       "a needed pointer is null\0"
                                       "the output buffer is too small\0"
                                       "an input has the wrong length\0"
                                       "the encoding is malformed\0"
                                       "a value is out of range\0"
                                       "the point is not on the curve\0"
                                       "the key is outside the prime-order subgroup\0"
                                       "the key does not suit this call\0"
                                       "the signature is wrong\0"
                                       "authentication failed\0"
                                       "the random generator is missing, failing or stuck\0"
                                       "the job or stream is not started, or not done\0"
                                       "input and output overlap\0"
                                       "the descriptor lacks this operation\0"
                                       "no usable nonce was found\0"
                                       "decryption failed\0"
                                       "the result failed its own check\0"
                                       "the storage is erased or damaged: provision it again\0"
                                       "reading or writing the storage failed\0"
                                       "the message was seen before, or is too old\0"
                                       "the peer is unknown, or has no key yet\0"
                                       "the peer's credential is revoked\0"
                                       "the table has no room left\0"
                                       "the counter has run out: agree a new key\0"
                                       "the rate limit allows no more work now\0"
                                       "the peer sent an error message\0"
                                       "the peer chose another cipher suite\0"
                                       "the peer did not answer\0"
                                       "the hash or cipher engine failed\0"
                                       "the sizes of the hash or cipher do not suit this build\0"
                                       "the image does not match its own hash\0"
                                       "the message is not protected\0"
                                       "the request needs an Echo\0";
static const char unknown[] MOTE_FLASH = "unknown status";

char *mote_status_text(char *text, size_t size, mote_status status) {
    if (text == NULL || size == 0) {
        return text;
    }
    const char *from = texts;
    for (unsigned skip = status; skip > 0 && mote_flash_byte(from) != 0; skip--) {
        while (mote_flash_byte(from++) != 0) {
        }
    }
    if (mote_flash_byte(from) == 0) {
        from = unknown;
    }
    size_t length = 0;
    while (length + 1 < size && mote_flash_byte(from) != 0) {
        text[length++] = (char)mote_flash_byte(from++);
    }
    text[length] = '\0';
    return text;
}
