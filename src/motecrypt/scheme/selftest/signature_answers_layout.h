/* Private: the known answers for LMS and ML-DSA, all in flash. */
#ifndef MOTE_SIGNATURE_ANSWERS_LAYOUT_H
#define MOTE_SIGNATURE_ANSWERS_LAYOUT_H

#include "motecrypt/scheme/mldsa.h"

MOTE_BEGIN_DECLS

typedef struct {
    const uint8_t *bytes; /* the key, and then the signature */
    uint16_t key_length, signature_length;
    uint8_t message; /* and the context, where there is one */
} mote_signature_answers;

extern const mote_signature_answers mote_hss_answers, mote_mldsa44_answers, mote_mldsa65_answers;

MOTE_CHECKED mote_status mote_answers_check_mldsa(const mote_signature_answers *answers,
                                                  const mote_mldsa *set);

MOTE_END_DECLS

#endif
