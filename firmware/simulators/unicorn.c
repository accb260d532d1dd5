/* The driver for Unicorn: Cortex-M, XScale and RISC-V. Registers 0 to 31 are the processor's.
 *
 * Unicorn reports each block as it starts, and the block's instructions are counted then. So a run
 * can end only where a branch leads, such as the start of a function. Code runs from flash only. */
#define _DEFAULT_SOURCE /* NOLINT: for MAP_ANONYMOUS */

#include "decode_arm.h"
#include "decode_riscv.h"
#include "simulator.h"
#include "taint/flow_riscv.h"
#include "taint/flow_thumb.h"
#include "taint/follow_flow.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include <unicorn/unicorn.h>

/* NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): Unicorn's uc_ctl macros do that */

enum {
    PROGRAM_COUNTER = 32, /* written with bit 0 set for Thumb code */
    WATCH_OPERANDS,       /* once written, runs note SIM_OPERAND events */
    WATCH_ACCESSES        /* after that, the same for SIM_ACCESS; 1 if there is a cache */
};

enum {
    PAGE = 4096,
    THUMB_STATE = 1 << 5
};

static const struct {
    const char *name;
    uc_arch arch;
    uc_mode mode; /* UC_MODE_MCLASS would override the model */
    int model;
    uint8_t refill; /* the cycles that a branch costs more when it is taken; 0 with no model */
} models[] = {
    [CORTEX_M0] = {"cortex-m0", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M0, 2},
    [CORTEX_M0_PLUS] = {"cortex-m0plus", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M0, 1},
    [CORTEX_M3] = {"cortex-m3", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M3, 2},
    [CORTEX_M4] = {"cortex-m4", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M4, 2},
    [CORTEX_M33] = {"cortex-m33", UC_ARCH_ARM, UC_MODE_THUMB, UC_CPU_ARM_CORTEX_M33, 0},
    [XSCALE] = {"xscale", UC_ARCH_ARM, UC_MODE_ARM, UC_CPU_ARM_PXA270, 2},
    [RV32IMC] = {"rv32imc", UC_ARCH_RISCV, UC_MODE_RISCV32, UC_CPU_RISCV32_SIFIVE_E31, 0},
};

typedef struct {
    uint32_t start, size;
    uint8_t *bytes;
} region;

struct simulator {
    uc_engine *engine;
    processor core;
    region flash, ram;
    instruction *code;             /* one for every two bytes of flash */
    flow *flows;                   /* the same, once secrets are followed */
    uint32_t unfollowed, it_state; /* the next instruction of an IT block, and its ITSTATE */
    uint32_t pc;
    bool has_run, watches_operands, watches_accesses, has_cache;
    uint32_t current; /* the instruction being run, if operands are watched */
    sim_run_state run;
    sim_stop stop;
    uint32_t last; /* the instruction before this block, if `started` */
    bool started;
    uc_context *saved;
    uint8_t *saved_ram;
    uint32_t saved_pc;
};

static int register_id(const simulator *sim, uint32_t reg) {
    if (sim->core == RV32IMC) {
        return reg == PROGRAM_COUNTER ? UC_RISCV_REG_PC : UC_RISCV_REG_X0 + (int)(reg % 32);
    }
    static const int last[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC};
    return reg < ARM_SP ? UC_ARM_REG_R0 + (int)reg : last[reg < ARM_PC ? reg - ARM_SP : 2];
}

static uint32_t read_register(const simulator *sim, int id) {
    uint64_t value = 0;
    uc_reg_read(sim->engine, id, &value);
    return (uint32_t)value;
}

static bool is_thumb(const simulator *sim) {
    return sim->core < XSCALE ||
           (sim->core == XSCALE && (read_register(sim, UC_ARM_REG_CPSR) & THUMB_STATE) != 0);
}

static const instruction *instruction_at(simulator *sim, uint32_t address) {
    uint32_t offset = address - sim->flash.start;
    instruction *known = &sim->code[offset / 2];
    if (known->bytes == 0) {
        uint32_t word = 0;
        memcpy(&word, sim->flash.bytes + offset, sizeof word);
        if (sim->core == RV32IMC) {
            *known = decode_riscv(word);
        } else if (is_thumb(sim)) {
            *known = decode_thumb(sim->core, word & 0xffff, word >> 16);
        } else {
            *known = decode_arm(word);
        }
    }
    return known;
}

/* Charges the branch that led to `address`, and says whether to run the block there. */
static sim_stop arrive(simulator *sim, uint32_t address, uint32_t stack) {
    sim_run_state *run = &sim->run;
    const instruction *last = instruction_at(sim, sim->last);
    if (!last->jumps && address == sim->last + last->bytes) {
        sim_stop stop = sim_check(run, address, stack);
        return stop == SIM_LIMIT ? SIM_RUNNING : stop; /* this may be inside an IT block */
    }
    uint32_t slot = (sim->last - run->profile_start) / 2;
    run->cycles += models[sim->core].refill;
    if (slot < run->profile_slots) {
        run->profile[slot].cycles += models[sim->core].refill;
    }
    sim_stop stop = sim_check(run, address, stack);
    return stop == SIM_RUNNING && address == sim->last ? SIM_HALTED : stop;
}

static void on_block(uc_engine *engine, uint64_t start, uint32_t size, void *context) {
    simulator *sim = context;
    uint32_t address = (uint32_t)start;
    uint32_t stack = read_register(sim, register_id(sim, sim->core == RV32IMC ? RISCV_SP : ARM_SP));
    if (sim->stop != SIM_RUNNING) {
        return;
    }
    sim->pc = address;
    if ((uint64_t)(address - sim->flash.start) + size > sim->flash.size) {
        sim->stop = SIM_CRASHED;
    } else if (sim->started) {
        sim->stop = arrive(sim, address, stack);
    }
    sim->started = true;
    sim_run_state run = sim->run;
    for (uint32_t end = address + size; sim->stop == SIM_RUNNING && address < end;) {
        const instruction *next = instruction_at(sim, address);
        sim_count(&run, address, next->cycles);
        stack += (uint32_t)next->stack;
        if (next->stack < 0 && sim_check(&run, 1, stack) == SIM_STACK) {
            sim->stop = SIM_STACK;
        }
        sim->last = address;
        address += next->bytes;
    }
    sim->run = run;
    if (sim->stop != SIM_RUNNING) {
        uc_emu_stop(engine);
    }
}

/* XScale's multiplier stops when all the bits from 15 up, or from 27 up, are equal. */
static uint32_t xscale_passes(uint32_t multiplier) {
    uint32_t magnitude = multiplier >> 31 ? ~multiplier : multiplier;
    uint32_t passes = 1U + (magnitude >> 15 != 0) + (magnitude >> 27 != 0);
    return passes == 3 ? 0 : passes | (multiplier & 0x80000000);
}

static void on_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)engine, (void)size;
    simulator *sim = context;
    const instruction *next = instruction_at(sim, (uint32_t)address);
    sim->current = (uint32_t)address;
    for (uint8_t i = 0; i < next->timed; i++) {
        uint32_t operand = read_register(sim, register_id(sim, next->operands[i]));
        uint32_t timing = sim->core == XSCALE ? xscale_passes(operand) : operand;
        sim_note(&sim->run, sim->current, SIM_OPERAND, timing);
    }
}

/* Whether XScale's multiplier takes one time for all values of the secret bits. */
static bool has_public_passes(tainted multiplier) {
    bool top_bits_differ = least(multiplier) >> 27 != 0 && ~greatest(multiplier) >> 27 != 0;
    return top_bits_differ || multiplier.secret >> 15 == 0;
}

static uint32_t read_operand(const void *context, uint32_t reg) {
    const simulator *sim = context;
    if (reg == FLAG_N) {
        return read_register(sim, UC_ARM_REG_CPSR);
    }
    if (reg == ARM_PC && sim->core != RV32IMC) {
        return sim->run.taint->instruction + (is_thumb(sim) ? 4 : 8);
    }
    return read_register(sim, register_id(sim, reg));
}

static const flow *flow_at(simulator *sim, uint32_t address) {
    uint32_t offset = address - sim->flash.start;
    flow *known = &sim->flows[offset / 2];
    uint32_t word = 0;
    memcpy(&word, sim->flash.bytes + offset, sizeof word);
    if (known->kind == UNDECODED) {
        *known = sim->core == RV32IMC ? riscv_flow(word)
                 : is_thumb(sim)      ? thumb_flow(word & 0xffff, word >> 16, sim->it_state)
                                      : arm_flow(word);
    }
    sim->it_state = sim->core < XSCALE ? next_it_state(word & 0xffff, sim->it_state) : 0;
    return known;
}

static void follow_instruction(simulator *sim, uint32_t address, bool was_left_out) {
    sim_taint *taint = sim->run.taint;
    bool is_arm = sim->core != RV32IMC;
    const follower f = {taint,
                        read_operand,
                        sim,
                        is_arm ? ARM_PC : UINT8_MAX,
                        is_arm ? ARM_SP : RISCV_SP,
                        is_arm ? 255 : 31};
    const instruction *timing = instruction_at(sim, address);
    const flow *it = flow_at(sim, address);
    sim->unfollowed = address + timing->bytes;
    taint_arrive(taint, address, read_operand, sim);
    for (uint8_t i = 0; i < timing->timed && !taint->is_steady; i++) {
        tainted operand = value_in(&f, timing->operands[i]);
        taint_forbid(taint, sim->core == XSCALE ? !has_public_passes(operand) : operand.secret,
                     LEAK_OPERAND);
    }
    if (it->condition != ALWAYS) {
        if (is_condition_secret(taint, it->condition)) {
            follow_secret_choice(&f, it, timing->cycles == 1);
            return;
        }
        if (was_left_out || !condition_holds(read_operand(sim, FLAG_N), it->condition)) {
            return;
        }
    }
    follow_taken(&f, it);
}

/* Unicorn does not report the instructions that an IT block leaves out. */
static void on_followed(uc_engine *engine, uint64_t address, uint32_t size, void *context) {
    (void)engine, (void)size;
    simulator *sim = context;
    if (sim->run.taint == NULL || sim->stop != SIM_RUNNING) {
        return;
    }
    while (sim->it_state != 0 && sim->unfollowed != address) {
        follow_instruction(sim, sim->unfollowed, true);
    }
    follow_instruction(sim, (uint32_t)address, false);
}

/* Even without a cache, a conditional load or store takes longer when it happens. */
static void on_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                      int64_t value, void *context) {
    (void)engine, (void)value;
    simulator *sim = context;
    sim_note(&sim->run, sim->current, SIM_ACCESS, sim->has_cache ? (uint32_t)address : 0);
    if (type == UC_MEM_WRITE && sim->run.spot - address < (uint64_t)size) {
        sim->run.spot_writer = sim->current;
    }
}

static bool add_hook(simulator *sim, int type, void *callback) {
    uc_hook hook;
    return uc_hook_add(sim->engine, &hook, type, callback, sim, 1, 0) == UC_ERR_OK;
}

/* Zeroed pages that take no memory until they are used. */
static void *reserve(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* The page to spare lets decoding read past the end. */
static size_t reserved_bytes(const region *memory) {
    return (size_t)memory->size + PAGE;
}

static size_t code_bytes(const simulator *sim) {
    return reserved_bytes(&sim->flash) / 2 * sizeof *sim->code;
}

static size_t flow_bytes(const simulator *sim) {
    return reserved_bytes(&sim->flash) / 2 * sizeof *sim->flows;
}

static bool map(simulator *sim, region *memory, uint32_t start, uint32_t size, uint32_t access) {
    memory->start = start;
    memory->size = size;
    memory->bytes = reserve(reserved_bytes(memory));
    size_t pages = ((size_t)size + PAGE - 1) / PAGE;
    return memory->bytes != NULL &&
           uc_mem_map_ptr(sim->engine, start, pages * PAGE, access, memory->bytes) == UC_ERR_OK;
}

simulator *sim_open(const char *model, uint32_t flash_start, uint32_t flash_size,
                    uint32_t ram_start, uint32_t ram_size) {
    processor core = CORTEX_M0;
    while (strcmp(models[core].name, model) != 0) {
        if (core++ == RV32IMC) {
            return NULL;
        }
    }
    simulator *sim = calloc(1, sizeof *sim);
    if (sim == NULL || uc_open(models[core].arch, models[core].mode, &sim->engine) != UC_ERR_OK) {
        free(sim);
        return NULL;
    }
    sim->core = core;
    if (uc_ctl_set_cpu_model(sim->engine, models[core].model) == UC_ERR_OK &&
        map(sim, &sim->flash, flash_start, flash_size, UC_PROT_READ | UC_PROT_EXEC) &&
        map(sim, &sim->ram, ram_start, ram_size, UC_PROT_READ | UC_PROT_WRITE) &&
        add_hook(sim, UC_HOOK_BLOCK, (void *)on_block) &&
        uc_ctl_exits_enable(sim->engine) == UC_ERR_OK) {
        sim->code = reserve(code_bytes(sim));
    }
    if (sim->code == NULL) {
        sim_close(sim);
        return NULL;
    }
    return sim;
}

void sim_close(simulator *sim) {
    if (sim->saved != NULL) {
        uc_context_free(sim->saved);
    }
    free(sim->saved_ram);
    uc_close(sim->engine);
    if (sim->flash.bytes != NULL) {
        munmap(sim->flash.bytes, reserved_bytes(&sim->flash));
    }
    if (sim->ram.bytes != NULL) {
        munmap(sim->ram.bytes, reserved_bytes(&sim->ram));
    }
    if (sim->code != NULL) {
        munmap(sim->code, code_bytes(sim));
    }
    if (sim->flows != NULL) {
        munmap(sim->flows, flow_bytes(sim));
    }
    free(sim);
}

static uint8_t *within(const region *memory, uint32_t address, uint32_t size) {
    uint32_t offset = address - memory->start;
    return (uint64_t)offset + size <= memory->size ? memory->bytes + offset : NULL;
}

static uint8_t *locate(const simulator *sim, uint32_t address, uint32_t size) {
    uint8_t *memory = within(&sim->ram, address, size);
    return memory != NULL ? memory : within(&sim->flash, address, size);
}

/* A wide instruction may start before the bytes, and an IT block may go on behind them. */
static void forget_code_at(simulator *sim, uint32_t address, uint32_t size) {
    uint32_t first = (address - sim->flash.start) / 2 - (address - sim->flash.start >= 2);
    size_t count = size / 2 + 10;
    if (sim->has_run && size != 0) {
        uc_ctl_remove_cache(sim->engine, (uint64_t)address, (uint64_t)address + size);
        memset(sim->code + first, 0, count * sizeof *sim->code);
        if (sim->flows != NULL) {
            memset(sim->flows + first, 0, count * sizeof *sim->flows);
        }
    }
}

/* A new hook reaches only the code that is translated after it. */
static void translate_again(simulator *sim) {
    if (sim->has_run) {
        uint64_t start = sim->flash.start;
        uc_ctl_remove_cache(sim->engine, start, start + sim->flash.size);
    }
}

bool sim_read(simulator *sim, uint32_t address, uint8_t *data, uint32_t size) {
    const uint8_t *memory = locate(sim, address, size);
    return memory != NULL && memcpy(data, memory, size) != NULL;
}

bool sim_write(simulator *sim, uint32_t address, const uint8_t *data, uint32_t size) {
    uint8_t *memory = locate(sim, address, size);
    if (within(&sim->flash, address, size) != NULL) {
        forget_code_at(sim, address, size);
    }
    return memory != NULL && memcpy(memory, data, size) != NULL;
}

uint32_t sim_get(simulator *sim, uint32_t reg) {
    if (reg == PROGRAM_COUNTER) {
        return sim->pc & ~1U;
    }
    if (reg > PROGRAM_COUNTER) {
        return reg == WATCH_OPERANDS ? sim->watches_operands : sim->watches_accesses;
    }
    return read_register(sim, register_id(sim, reg));
}

void sim_set(simulator *sim, uint32_t reg, uint32_t value) {
    uint64_t wide = value;
    if (reg == PROGRAM_COUNTER) {
        sim->pc = value;
    } else if (reg < PROGRAM_COUNTER) {
        uc_reg_write(sim->engine, register_id(sim, reg), &wide);
    } else if (reg == WATCH_OPERANDS && !sim->watches_operands) {
        sim->watches_operands = add_hook(sim, UC_HOOK_CODE, (void *)on_instruction);
        translate_again(sim);
    } else if (reg == WATCH_ACCESSES && !sim->watches_accesses) {
        sim->has_cache = value != 0;
        sim->watches_accesses =
            add_hook(sim, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, (void *)on_access);
        translate_again(sim);
    }
}

bool sim_save(simulator *sim) {
    if (sim->saved == NULL && uc_context_alloc(sim->engine, &sim->saved) == UC_ERR_OK) {
        sim->saved_ram = malloc(sim->ram.size);
    }
    sim->saved_pc = sim->pc;
    return sim->saved_ram != NULL && uc_context_save(sim->engine, sim->saved) == UC_ERR_OK &&
           memcpy(sim->saved_ram, sim->ram.bytes, sim->ram.size) != NULL;
}

void sim_restore(simulator *sim) {
    (void)uc_context_restore(sim->engine, sim->saved);
    memcpy(sim->ram.bytes, sim->saved_ram, sim->ram.size);
    sim->pc = sim->saved_pc;
}

sim_stop sim_run(simulator *sim, sim_run_state *run) {
    if (run->taint != NULL && sim->flows == NULL) {
        translate_again(sim);
        sim->flows = reserve(flow_bytes(sim));
        if (sim->flows == NULL || !add_hook(sim, UC_HOOK_CODE, (void *)on_followed)) {
            return SIM_CRASHED;
        }
    }
    sim->run = *run;
    sim->stop = SIM_RUNNING;
    sim->started = false;
    sim->has_run = true;
    uc_err error = uc_emu_start(sim->engine, sim->pc | (sim->core < XSCALE), 0, 0, 0);
    sim->pc |= is_thumb(sim);
    *run = sim->run;
    if (sim->stop != SIM_RUNNING) {
        return sim->stop;
    }
    return error == UC_ERR_OK ? SIM_HALTED : SIM_CRASHED;
}

/* NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange) */
