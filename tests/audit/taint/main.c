/* The checks on the host, where Memcheck reports a branch or an address that depends on undefined
 * bytes. Secrets are marked so. */
#include "taint.h"

#include "motecrypt/core/ct.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <valgrind/memcheck.h>

bool mote_watch_decision(mote_limb mask) {
    volatile bool outcome = mask != 0;
    (void)VALGRIND_MAKE_MEM_DEFINED(&outcome, sizeof outcome);
    return outcome;
}

void mote_watch_bytes(const void *bytes, size_t size) {
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, size);
}

static void fail(const char *file, int line, const char *what, int number) {
    (void)fprintf(stderr, "%s:%d: %s %d\n", file, line, what, number);
    exit(2);
}

void expect(mote_status wanted, mote_status found, const char *file, int line) {
    if (found != wanted) {
        fail(file, line, "unexpected status", found);
    }
}

void hide(const void *bytes, size_t size) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, size);
}

void publish(const void *bytes, size_t size, const char *file, int line) {
    uint8_t marks = 0;
    for (size_t i = 0; i < size && marks == 0; i++) {
        (void)VALGRIND_GET_VBITS((const uint8_t *)bytes + i, &marks, 1);
    }
    if (marks == 0) {
        fail(file, line, "no secret reached a result of length", (int)size);
    }
    mote_watch_bytes(bytes, size);
}

/* With an argument, it only does what the check must object to. */
int main(int count, char **arguments) {
    if (count > 1) {
        static volatile uint8_t table[256];
        uint8_t secret;
        make_secret(&secret, 1);
        if (strcmp(arguments[1], "lookup") == 0) {
            table[secret] = 1;
        } else if (secret & 1U) {
            (void)puts("odd");
        }
        return table[0];
    }
    check_curves();
    check_25519();
    check_hpke();
    check_mlkem();
    check_hpke_pq();
    check_large_numbers();
    check_symmetric();
    check_sha3();
    check_network();
    check_pairing();
    check_standards();
    check_oscore();
    return 0;
}
