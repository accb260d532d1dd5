/* Stands in for what `motecrypt header` writes, so that pq_node.c can be linted. */
#include "motecrypt.h"

#define gateway_xwing_kem mote_hpke_xwing
extern const uint8_t gateway_mlkem768_public[1], gateway_xwing_public[1];
extern const uint8_t node_mlkem768_secret[1], node_xwing_secret[1];
