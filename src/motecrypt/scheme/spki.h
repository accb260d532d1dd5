/* Public keys as the DER of a SubjectPublicKeyInfo (RFC 5280), which is what a PEM "PUBLIC KEY"
 * holds.
 *
 * An import gives MOTE_ERR_FORMAT for anything but strict DER with nothing behind it, and
 * MOTE_ERR_KEY for a key of another algorithm or curve. Then it checks the key as the plain import
 * does. */
#ifndef MOTE_SPKI_H
#define MOTE_SPKI_H

#include "motecrypt/scheme/ec_keys.h"
#include "motecrypt/scheme/ed25519.h"
#include "motecrypt/scheme/rsa_keys.h"
#include "motecrypt/scheme/spki/spki_layout.h"
#include "motecrypt/scheme/x25519.h"

MOTE_BEGIN_DECLS

/* A curve with its object identifier. The _with calls take one, which may be chosen at run time. */
typedef struct mote_named_curve mote_named_curve;
#define MOTE_NAMED_CURVE(curve) MOTE_PASTE(curve, _named)

#define MOTE_EC_MAX_SPKI_BYTES (MOTE_EC_PREFIX_ROOM + 2 * MOTE_EC_MAX_BYTES)
#define MOTE_25519_SPKI_BYTES 44
#define MOTE_RSA_MAX_DER_BYTES(bits) (MOTE_RSA_BYTES(bits) + 16)
#define MOTE_RSA_MAX_SPKI_BYTES(bits) (MOTE_RSA_MAX_DER_BYTES(bits) + 24)

/* RFC 5480, with a named curve and an uncompressed point. A compressed one is MOTE_ERR_FORMAT. */
#define mote_ec_public_import_spki(key, curve, der, der_length)                                    \
    mote_ec_public_import_spki_with(key, MOTE_NAMED_CURVE(curve), der, der_length)
MOTE_CHECKED mote_status mote_ec_public_import_spki_with(mote_ec_public *key,
                                                         const mote_named_curve *named,
                                                         const uint8_t *der, size_t der_length);
#define mote_ec_public_export_spki(out, size, length, curve, key)                                  \
    mote_ec_public_export_spki_with(out, size, length, MOTE_NAMED_CURVE(curve), key)
MOTE_CHECKED mote_status mote_ec_public_export_spki_with(uint8_t *out, size_t size, size_t *length,
                                                         const mote_named_curve *named,
                                                         const mote_ec_public *key);

/* RFC 8410. */
#if MOTE_MAX_BITS >= 256
MOTE_CHECKED mote_status mote_ed25519_public_import_spki(mote_ed25519_public *key,
                                                         const uint8_t *der, size_t der_length);
MOTE_CHECKED mote_status mote_ed25519_public_export_spki(uint8_t *out, size_t size, size_t *length,
                                                         const mote_ed25519_public *key);
MOTE_CHECKED mote_status mote_x25519_public_import_spki(mote_x25519_public *key, const uint8_t *der,
                                                        size_t der_length);
MOTE_CHECKED mote_status mote_x25519_public_export_spki(uint8_t *out, size_t size, size_t *length,
                                                        const mote_x25519_public *key);
#endif

/* RFC 3279's rsaEncryption. The key points into `der`, as rsa_keys.h describes. */
#define mote_rsa_public_import_spki MOTE_JOB_LINK_NAME(mote_rsa_public_import_spki)
MOTE_CHECKED mote_status mote_rsa_public_import_spki(mote_rsa_public *key, const uint8_t *der,
                                                     size_t der_length, mote_storage storage);
MOTE_CHECKED mote_status mote_rsa_public_export_spki(uint8_t *out, size_t size, size_t *length,
                                                     const mote_rsa_public *key);
/* The part of that which is PKCS#1's RSAPublicKey. */
MOTE_CHECKED mote_status mote_rsa_public_export_der(uint8_t *out, size_t size, size_t *length,
                                                    const mote_rsa_public *key);

MOTE_END_DECLS

#endif
