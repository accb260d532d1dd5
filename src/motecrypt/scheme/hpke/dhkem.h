/* DHKEM (RFC 9180, 4.1), on a curve's own jobs. Each runs as the setup's `part`. */
#ifndef MOTE_DHKEM_H
#define MOTE_DHKEM_H

#include "motecrypt/scheme/hpke/hpke_setup.h"

#define MOTE_DHKEM_MAX_PUBLIC_BYTES 65

/* One side of the KEM on one curve, in flash. */
typedef struct mote_dhkem_ops {
    mote_status (*seed)(mote_dhkem *kem); /* mote_dhkem_seed for a sender, or null */
    /* Starts the first part, if there is one: a sender makes its ephemeral key from the seed in
     * `secret`, and a recipient validates `enc`. */
    void (*start)(mote_dhkem *kem);
    /* Finishes that, and starts the agreement between the ephemeral key and the recipient's. A
     * sender also writes `enc`. */
    mote_status (*agree_first)(mote_dhkem *kem);
    void (*agree)(mote_dhkem *kem, const void *key, const void *peer);
    /* Finishes an agreement, into `secret`. */
    mote_status (*agreed)(mote_dhkem *kem);
    /* Writes the `public_bytes` of a key, or says why it is not one of this curve. */
    mote_status (*write)(uint8_t *out, const void *public_key);
    uint16_t id;
    uint8_t public_bytes;
} mote_dhkem_ops;

/* The members of either curve's config. */
typedef struct {
    const mote_hpke_aead *aead;
    const void *recipient, *sender, *key;
    const uint8_t *info;
    size_t info_length;
} mote_dhkem_config;

/* One of those from a public config, which may be null. */
#define MOTE_DHKEM_CONFIG(c)                                                                       \
    ((c) == NULL ? (mote_dhkem_config){0}                                                          \
                 : (mote_dhkem_config){(c)->aead, (c)->recipient, (c)->sender, (c)->key,           \
                                       (c)->info, (c)->info_length})

/* Whether `out` lies on a public config, or on what that names. */
#define MOTE_DHKEM_COVERED(out, size, c)                                                           \
    ((c) != NULL && (mote_hpke_covers(out, size, c, sizeof *(c)) ||                                \
                     mote_hpke_covers(out, size, (c)->recipient, sizeof *(c)->recipient) ||        \
                     mote_hpke_covers(out, size, (c)->sender, sizeof *(c)->sender) ||              \
                     mote_hpke_covers(out, size, (c)->key, sizeof *(c)->key) ||                    \
                     mote_hpke_covers(out, size, (c)->info, (c)->info_length)))

/* mote_hpke_begin, for a job whose curve's jobs lie at `part`. */
void mote_dhkem_begin(mote_dhkem *kem, size_t size, void *part, const mote_dhkem_ops *ops,
                      const mote_dhkem_config *config, bool sends);

/* mote_hpke_seed, for the job's recipient. */
mote_status mote_dhkem_seed(mote_dhkem *kem);

#endif
