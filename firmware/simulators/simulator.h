/* What the lab asks of a simulator's driver, which runs on the host.
 *
 * Addresses are those of the ELF file. Each driver numbers its own registers. */
#ifndef SIMULATOR_H
#define SIMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct simulator simulator;

typedef enum {
    SIM_ARRIVED,
    SIM_LIMIT,
    SIM_STACK,
    SIM_CRASHED,
    SIM_HALTED, /* it sleeps or spins, and nothing can end that */
    SIM_RUNNING
} sim_stop;

/* Data that an instruction's time may depend on. */
typedef enum {
    SIM_OPERAND, /* of a multiply or divide, or its class where the timing is known */
    SIM_ACCESS   /* the address of a load or store, or 0 where there is no cache */
} sim_event_kind;

typedef struct {
    uint32_t instructions; /* the count at the end of its block */
    uint32_t instruction;  /* its address */
    uint32_t kind;
    uint32_t value;
} sim_event;

/* A run adds to the counts, so it can be resumed after SIM_LIMIT. */
typedef struct {
    uint64_t limit; /* on `instructions` */
    uint64_t cycles;
    uint64_t instructions;
    uint64_t trace_hash;
    uint32_t stop;         /* ends the run before this instruction, unless it is the first */
    uint32_t stack_floor;  /* a stack byte below this ends the run */
    uint32_t lowest_stack; /* the lowest address that the stack has held */
    uint32_t profile_start;
    uint32_t profile_slots; /* one for every two bytes of code; 0 for no profile */
    uint32_t trace_slots;
    struct {
        uint64_t cycles, count;
    } *profile;
    uint32_t *trace;
    sim_event *events;
    uint32_t event_slots;
    uint32_t event_count;
    uint32_t spot;           /* a byte of RAM, or 0 for none */
    uint32_t spot_writer;    /* the last instruction that changed it */
    struct sim_taint *taint; /* null unless secrets are followed */
} sim_run_state;

/* Null if there is no such model, or it cannot have that memory. */
simulator *sim_open(const char *model, uint32_t flash_start, uint32_t flash_size,
                    uint32_t ram_start, uint32_t ram_size);
void sim_close(simulator *sim);

bool sim_read(simulator *sim, uint32_t address, uint8_t *data, uint32_t size);
bool sim_write(simulator *sim, uint32_t address, const uint8_t *data, uint32_t size);
uint32_t sim_get(simulator *sim, uint32_t reg);
void sim_set(simulator *sim, uint32_t reg, uint32_t value);
sim_stop sim_run(simulator *sim, sim_run_state *run);

/* Keep the registers and RAM as they are between two runs, and go back to them. Only the drivers of
 * cores that `audit --faults` takes have these. */
bool sim_save(simulator *sim);
void sim_restore(simulator *sim);

static inline uint64_t sim_hash(uint64_t trace_hash, uint32_t address) {
    return (trace_hash ^ address) * 0x9e3779b97f4a7c15U + 1;
}

/* Counts the instruction at `address`. */
static inline void sim_count(sim_run_state *run, uint32_t address, uint64_t cycles) {
    uint32_t slot = (address - run->profile_start) / 2;
    if (slot < run->profile_slots) {
        run->profile[slot].cycles += cycles;
        run->profile[slot].count++;
    }
    if (run->instructions < run->trace_slots) {
        run->trace[run->instructions] = address;
    }
    run->trace_hash = sim_hash(run->trace_hash, address);
    run->cycles += cycles;
    run->instructions++;
}

static inline void sim_note(sim_run_state *run, uint32_t instruction, sim_event_kind kind,
                            uint32_t value) {
    if (run->event_count < run->event_slots) {
        run->events[run->event_count++] =
            (sim_event){(uint32_t)run->instructions, instruction, kind, value};
    }
    run->trace_hash = (run->trace_hash ^ value) * 0xff51afd7ed558ccdU + 1;
}

/* Notes the last byte pushed, and says whether to go on to the instruction at `next`. */
static inline sim_stop sim_check(sim_run_state *run, uint32_t next, uint32_t stack) {
    if (stack < run->lowest_stack) {
        run->lowest_stack = stack;
        if (stack < run->stack_floor) {
            return SIM_STACK;
        }
    }
    if (next == run->stop) {
        return SIM_ARRIVED;
    }
    return run->instructions < run->limit ? SIM_RUNNING : SIM_LIMIT;
}

#endif
