#include "signed_sources.h"

extern const uint8_t bench_signed_room[];
mote_source bench_signer, bench_signature;

/* The signature follows the key: in flash, or at `in_ram` if the host cannot write there. */
void bench_signed_place(uint8_t *in_ram, size_t key_length, size_t signature_length) {
    uint8_t *bytes = in_ram != NULL ? in_ram : (uint8_t *)bench_signed_room;
    bench_signer.storage = bench_signature.storage = in_ram != NULL ? MOTE_IN_RAM : MOTE_IN_FLASH;
    bench_signer.context = bytes;
    bench_signer.length = key_length;
    bench_signature.context = bytes + key_length;
    bench_signature.length = signature_length;
}
