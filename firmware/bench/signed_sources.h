/* The key and the signature that LMS and ML-DSA are measured on. */
#ifndef SIGNED_SOURCES_H
#define SIGNED_SOURCES_H

#include "bench.h"

extern mote_source bench_signer, bench_signature;

#endif
