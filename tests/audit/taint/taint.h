/* Calls with their secrets marked: for Memcheck in main.c, and for the audit in ../on_board.c. */
#ifndef TAINT_H
#define TAINT_H

#include "motecrypt.h"

#define EXPECT(status, call) expect(status, call, __FILE__, __LINE__)
#define OK(call) EXPECT(MOTE_OK, call)
void expect(mote_status wanted, mote_status found, const char *file, int line);

/* Fills a buffer with a new secret. */
void make_secret(void *bytes, size_t size);
void hide(const void *bytes, size_t size);
/* For a result that goes on the air. It must have been secret until now, or nothing was checked. */
#define PUBLISH(bytes, size) publish(bytes, size, __FILE__, __LINE__)
void publish(const void *bytes, size_t size, const char *file, int line);

extern const mote_rng secret_rng;

/* Erased storage in `cells`, which keeps the marks of what is written to it. */
mote_nvm storage_in(uint8_t *cells, size_t size);

/* The test writes these: an RSA key, and the storage of motes 1 and 2. */
extern uint8_t rsa_der[], first_image[], second_image[];
extern const size_t rsa_der_length;

void check_curves(void);
void check_25519(void);
void check_hpke(void);
void check_hpke_pq(void);
void check_mlkem(void);
void check_large_numbers(void);
void check_symmetric(void);
void check_sha3(void);
void check_network(void);
void check_pairing(void);
void check_standards(void);
void check_oscore(void);

#endif
