/* The kind of key picks the verifier, and no other is linked. Make its header with:
 *     motecrypt header vendor.pem --name vendor --out vendor_key.h */
#include "boot.h"
#include "vendor_key.h"

/* Images that `imgtool sign --security-counter` gave a lower one are refused. A product that must
 * raise this in the field keeps it in storage that its application cannot lower. */
#ifndef LEAST_SECURITY_COUNTER
#define LEAST_SECURITY_COUNTER 1
#endif

#if defined(vendor_hss) || defined(vendor_mldsa)
typedef mote_source vendor_key;

static mote_status vendor_load_public(vendor_key *key) {
    *key = (mote_source)MOTE_SOURCE_IN_FLASH(vendor_public, sizeof vendor_public);
    return MOTE_OK;
}

#ifdef vendor_hss
#define verify(info, key, slot) mote_firmware_hss_verify(info, key, &mote_sha256, slot)
#else
#define verify(info, key, slot)                                                                    \
    mote_firmware_mldsa_verify(info, &vendor_mldsa, key, &mote_sha256, slot)
#endif
#elif defined(vendor_bits)
typedef mote_rsa_public vendor_key;

static mote_status verify(mote_firmware_info *info, const vendor_key *key,
                          const mote_firmware_slot *slot) {
    mote_word work[MOTE_RSA_PUBLIC_WORDS(vendor_bits)];
    return mote_firmware_rsa_verify(info, key, &mote_sha256, slot, work, sizeof work);
}
#elif defined(vendor_curve)
typedef mote_ec_public vendor_key;

#if MOTE_MAX_BITS == 384
#define HASH (&vendor_curve == &mote_secp384r1 ? &mote_sha384 : &mote_sha256)
#else
#define HASH (&mote_sha256)
#endif
#define verify(info, key, slot) mote_firmware_ecdsa_verify(info, &vendor_curve, key, HASH, slot)
#else
typedef mote_ed25519_public vendor_key;

#define verify(info, key, slot) mote_firmware_ed25519_verify(info, key, &mote_sha256, slot)
#endif

bool may_start(const mote_firmware_slot *slot, uint32_t header_bytes) {
    vendor_key key;
    mote_firmware_info info;
    return vendor_load_public(&key) == MOTE_OK && verify(&info, &key, slot) == MOTE_OK &&
           info.security_counter >= LEAST_SECURITY_COUNTER && info.flags == 0 &&
           info.payload_offset == header_bytes;
}
