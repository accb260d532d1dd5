/* Runs each plain opcode from many states, by the driver's short cut and by simavr. Prints the
 * opcodes that they disagree on or that never ran, and then how many they agree on. */
#include "../../firmware/simulators/avr.c" /* NOLINT(bugprone-suspicious-include) */

#include <stdio.h>

enum {
    STATES = 48,
    CODE = 0x2000,
    RAM_BYTES = 0x100 /* cut down, so that all of it can be compared each time */
};

static uint8_t random_byte(void) {
    static const uint8_t edges[] = {0, 1, 0x0f, 0x10, 0x7f, 0x80, 0xfe, 0xff};
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 63 ? edges[state >> 48 & 7] : (uint8_t)(state >> 48);
}

/* Every second state has its pointers in RAM, or just outside. */
static void scramble(avr_t *avr, bool aim) {
    static const uint8_t pointers[] = {R_XL, R_YL, R_ZL, R_SPL};
    for (size_t i = 0; i < 32; i++) {
        avr->data[i] = random_byte();
    }
    for (size_t i = 0; aim && i < sizeof pointers; i++) {
        set_pair(avr->data + pointers[i], avr->ioend + (uint32_t)random_byte());
    }
    for (size_t flag = 0; flag < S_I; flag++) {
        avr->sreg[flag] = random_byte() & 1;
    }
    avr->data[avr->ioend + 1 + random_byte()] = random_byte();
    avr->pc = CODE;
    avr->cycle = 0;
}

static void copy_state(avr_t *to, const avr_t *from) {
    memcpy(to->data, from->data, from->ramend + 1U);
    memcpy(to->sreg, from->sreg, sizeof to->sreg);
    to->pc = from->pc;
    to->cycle = from->cycle;
    to->run_cycle_count = 1;
}

static bool same_state(const avr_t *a, const avr_t *b) {
    return memcmp(a->data, b->data, a->ramend + 1U) == 0 &&
           memcmp(a->sreg, b->sreg, sizeof a->sreg) == 0 && a->pc == b->pc && a->cycle == b->cycle;
}

static bool agree_on(avr_t *ours, avr_t *theirs, uint32_t opcode) {
    bool ran = false;
    bool agree = true;
    set_pair(ours->flash + CODE, opcode);
    set_pair(theirs->flash + CODE, opcode);
    for (uint32_t i = 0; i < STATES; i++) {
        scramble(ours, i % 2);
        copy_state(theirs, ours);
        sim_run_state run = {.limit = 2};
        (void)run_plain(ours, &run, NULL);
        if (run.instructions != 0) {
            theirs->pc = avr_run_one(theirs);
            ran = true;
        }
        agree &= same_state(ours, theirs);
    }
    return ran && agree;
}

int main(int count, char **arguments) {
    static simulator *sims[2];
    for (size_t i = 0; i < 2; i++) {
        sims[i] = sim_open(arguments[count - 1], 0, 0, 0, 0);
        if (sims[i] == NULL) {
            return 1;
        }
        sims[i]->avr->ramend = sims[i]->avr->ioend + RAM_BYTES;
    }
    for (uint32_t address = 0; address < DATA_SPACE_BYTES; address++) {
        sims[0]->avr->flash[address] = sims[1]->avr->flash[address] = random_byte();
    }
    unsigned agreed = 0;
    for (uint32_t opcode = 0; opcode < OPCODES; opcode++) {
        if (plain_kinds[opcode] == NOT_PLAIN) {
            continue;
        }
        if (agree_on(sims[0]->avr, sims[1]->avr, opcode)) {
            agreed++;
        } else {
            printf("%04x\n", opcode);
        }
    }
    printf("%u agree\n", agreed);
    return 0;
}
