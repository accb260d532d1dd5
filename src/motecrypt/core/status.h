/* What a call reports. */
#ifndef MOTE_STATUS_H
#define MOTE_STATUS_H

#include "motecrypt/core/compiler.h"

MOTE_BEGIN_DECLS

/* The numbers never change. */
typedef MOTE_BYTE_ENUM{
    MOTE_OK = 0,
    MOTE_PENDING = 1,            /* the job needs more steps */
    MOTE_ERR_NULL = 2,           /* a pointer that the call needs is null */
    MOTE_ERR_BUFFER = 3,         /* the output buffer is too small */
    MOTE_ERR_LENGTH = 4,         /* an input has the wrong length */
    MOTE_ERR_FORMAT = 5,         /* an encoding is malformed */
    MOTE_ERR_RANGE = 6,          /* a private key or a coordinate is out of range */
    MOTE_ERR_POINT = 7,          /* the point is not on the curve */
    MOTE_ERR_SUBGROUP = 8,       /* the element lies outside the prime-order subgroup */
    MOTE_ERR_KEY = 9,            /* the key is unset, of another curve, or x alone where y counts */
    MOTE_ERR_SIGNATURE = 10,     /* the signature is well formed, and wrong */
    MOTE_ERR_TAG = 11,           /* authentication failed */
    MOTE_ERR_RNG = 12,           /* the random generator is missing, unseeded, failing or stuck */
    MOTE_ERR_STATE = 13,         /* the job or stream was not started, or is not done */
    MOTE_ERR_OVERLAP = 14,       /* input and output overlap */
    MOTE_ERR_UNSUPPORTED = 15,   /* the descriptor lacks this operation */
    MOTE_ERR_NONCE = 16,         /* no usable nonce came up; the chance is below 2^-120 */
    MOTE_ERR_DECRYPT = 17,       /* decryption failed, for a reason that must stay hidden */
    MOTE_ERR_FAULT = 18,         /* a result failed its own check, and was withheld */
    MOTE_ERR_UNPROVISIONED = 19, /* the storage is erased or damaged: provision it again */
    MOTE_ERR_STORAGE = 20,       /* reading or writing the storage failed */
    MOTE_ERR_REPLAY = 21,        /* the message was seen before, or is too old */
    MOTE_ERR_PEER = 22,          /* the peer is unknown, or has no key yet */
    MOTE_ERR_REVOKED = 23,       /* the peer's credential is revoked */
    MOTE_ERR_FULL = 24,          /* the table has no room left */
    MOTE_ERR_EXHAUSTED = 25,     /* the counter has run out: agree a new key */
    MOTE_ERR_RATE = 26,          /* the rate limit allows no more work now */
    MOTE_ERR_REFUSED = 27,       /* the peer sent an error message */
    MOTE_ERR_SUITE = 28,         /* the peer chose a cipher suite that is not ours */
    MOTE_ERR_TIMEOUT = 29,       /* the peer did not answer */
    MOTE_ERR_ENGINE = 30,        /* a function of the user's own hash or cipher failed */
    MOTE_ERR_DESCRIPTOR = 31,    /* the hash or cipher is too wide for this build, or ill-sized */
    MOTE_ERR_DIGEST = 32,        /* the image does not match its own hash */
    MOTE_ERR_UNPROTECTED = 33,   /* the message is not protected */
    MOTE_ERR_ECHO = 34           /* the request must be sent again, with an Echo option */
} mote_status;

/* As the budget of a step: work until the job is done. */
#define MOTE_BUDGET_ALL ((unsigned)-1)

/* Holds any text of mote_status_text, with its terminator. */
#define MOTE_STATUS_TEXT_SIZE 64

/* Writes the cause in words, cut to fit and terminated. Returns `text`. */
char *mote_status_text(char *text, size_t size, mote_status status);

MOTE_END_DECLS

#endif
