/* The driver for libsimavr. Registers 0 to 31 are the processor's. */
#include "avr_plain.h"
#include "simulator.h"

#include <stdlib.h>
#include <string.h>

#include <simavr/avr_eeprom.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>

enum {
    STACK = 32,
    PROGRAM_COUNTER,
    RAM_START,
    RETURN_BYTES
};

enum {
    DATA_SPACE_BYTES = 0x10000,
    PROGRAM_SPACE_BYTES = 0x1000004, /* as far as RAMPZ and Z reach */
    OUT_MASK = 0xfe0f,
    OUT_SPL = 0xbe0d,
    OUT_SPH = 0xbe0e,
    JUMP_TO_SELF = 0xcfff
};

struct simulator {
    avr_t *avr;
    bool stack_half_written;
    struct {
        uint8_t data[DATA_SPACE_BYTES], flags[8];
        uint32_t pc;
        bool stack_half_written;
    } saved;
};

static void log_nothing(avr_t *avr, const int level, const char *format, va_list arguments) {
    (void)avr, (void)level, (void)format, (void)arguments;
}

static void sleep_no_time(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr, (void)cycles;
}

/* simavr reports a stray access and then makes it, so every address needs memory behind it. */
static bool widen(uint8_t **memory, size_t used, size_t size) {
    uint8_t *wide = calloc(size, 1);
    if (wide != NULL) {
        memcpy(wide, *memory, used);
        free(*memory);
        *memory = wide;
    }
    return wide != NULL;
}

simulator *sim_open(const char *model, uint32_t flash_start, uint32_t flash_size,
                    uint32_t ram_start, uint32_t ram_size) {
    (void)flash_start, (void)ram_start;
    avr_global_logger_set(log_nothing);
    simulator *sim = calloc(1, sizeof *sim);
    avr_t *avr = sim == NULL ? NULL : avr_make_mcu_by_name(model);
    if (avr == NULL || avr_init(avr) != 0) {
        free(sim);
        return NULL;
    }
    sim->avr = avr;
    avr->sleep = sleep_no_time;
    if (flash_size > avr->flashend + 1 || ram_size > (uint32_t)(avr->ramend - avr->ioend) ||
        !widen(&avr->data, avr->ramend + 1U, DATA_SPACE_BYTES) ||
        !widen(&avr->flash, avr->flashend + 1U, PROGRAM_SPACE_BYTES)) {
        sim_close(sim);
        return NULL;
    }
    avr->codeend = avr->flashend;
    return sim;
}

void sim_close(simulator *sim) {
    avr_terminate(sim->avr);
    free(sim->avr);
    free(sim);
}

static uint8_t *locate(avr_t *avr, uint32_t address, uint32_t size) {
    uint64_t end = (uint64_t)address + size;
    if (address >= EEPROM_SPACE) {
        avr_eeprom_desc_t eeprom = {.size = 1}; /* with no buffer, simavr gives its own */
        (void)avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
        bool inside = eeprom.ee != NULL && end <= EEPROM_SPACE + avr->e2end + 1U;
        return inside ? eeprom.ee + (address - EEPROM_SPACE) : NULL;
    }
    if (address >= DATA_SPACE) {
        return end <= DATA_SPACE + avr->ramend + 1U ? avr->data + (address - DATA_SPACE) : NULL;
    }
    return end <= avr->flashend + 1U ? avr->flash + address : NULL;
}

bool sim_read(simulator *sim, uint32_t address, uint8_t *data, uint32_t size) {
    const uint8_t *memory = locate(sim->avr, address, size);
    return memory != NULL && memcpy(data, memory, size) != NULL;
}

bool sim_write(simulator *sim, uint32_t address, const uint8_t *data, uint32_t size) {
    uint8_t *memory = locate(sim->avr, address, size);
    return memory != NULL && memcpy(memory, data, size) != NULL;
}

/* SP points just below the last byte pushed. */
static uint32_t last_pushed(const avr_t *avr) {
    return DATA_SPACE + (avr->data[R_SPL] | (uint32_t)avr->data[R_SPH] << 8) + 1;
}

uint32_t sim_get(simulator *sim, uint32_t reg) {
    const avr_t *avr = sim->avr;
    switch (reg) {
    case STACK:
        return last_pushed(avr);
    case PROGRAM_COUNTER:
        return avr->pc;
    case RAM_START:
        return DATA_SPACE + avr->ioend + 1U;
    case RETURN_BYTES:
        return avr->address_size;
    default:
        return avr->data[reg % 32];
    }
}

void sim_set(simulator *sim, uint32_t reg, uint32_t value) {
    avr_t *avr = sim->avr;
    if (reg == STACK) {
        _avr_sp_set(avr, (uint16_t)(value - 1));
        sim->stack_half_written = false;
    } else if (reg == PROGRAM_COUNTER) {
        avr->pc = value;
        avr->state = cpu_Running;
    } else {
        avr->data[reg % 32] = (uint8_t)value;
    }
}

bool sim_save(simulator *sim) {
    memcpy(sim->saved.data, sim->avr->data, sim->avr->ramend + 1U);
    memcpy(sim->saved.flags, sim->avr->sreg, sizeof sim->saved.flags);
    sim->saved.pc = sim->avr->pc;
    sim->saved.stack_half_written = sim->stack_half_written;
    return true;
}

/* The reset stops any peripheral that a wild run has started. */
void sim_restore(simulator *sim) {
    avr_reset(sim->avr);
    memcpy(sim->avr->data, sim->saved.data, sim->avr->ramend + 1U);
    memcpy(sim->avr->sreg, sim->saved.flags, sizeof sim->saved.flags);
    sim->avr->pc = sim->saved.pc;
    sim->stack_half_written = sim->saved.stack_half_written;
}

static bool peripherals_at_work(const avr_t *avr) {
    return avr->sreg[S_I] || avr->cycle_timers.timer != NULL;
}

static const avr_eeprom_t *eeprom_of(const avr_t *avr) {
    const avr_io_t *io = avr->io_port;
    while (io != NULL && strcmp(io->kind, "eeprom") != 0) {
        io = io->next;
    }
    return (const avr_eeprom_t *)io;
}

sim_stop sim_run(simulator *sim, sim_run_state *state) {
    avr_t *avr = sim->avr;
    sim_run_state run = *state;
    sim_stop stop = SIM_RUNNING;
    bool watched = run.profile_slots != 0 || run.trace_slots != 0 || run.spot != 0;
    avr_follower follower = {run.taint, avr, eeprom_of(avr), 0};
    while (stop == SIM_RUNNING) {
        bool is_followed = false;
        if (!watched && !peripherals_at_work(avr) && !sim->stack_half_written &&
            last_pushed(avr) >= run.lowest_stack) {
            is_followed =
                run.taint != NULL ? run_plain(avr, &run, &follower) : run_plain(avr, &run, NULL);
        }
        uint32_t address = avr->pc;
        if (run.taint != NULL && !is_followed && avr->state == cpu_Running) {
            follower.carry = avr->sreg[S_C] != 0;
            follow_avr(&follower, address);
        }
        avr_cycle_count_t before = avr->cycle;
        unsigned opcode = avr->flash[address] | (unsigned)avr->flash[address + 1] << 8;
        uint8_t spot = avr->data[(uint16_t)run.spot];
        if (peripherals_at_work(avr)) {
            avr->run(avr);
        } else { /* skipping them is much faster */
            avr->run_cycle_count = 1;
            avr->interrupt_state = 0;
            avr->pc = avr_run_one(avr);
        }
        sim_count(&run, address, avr->cycle - before);
        if (run.spot != 0 && avr->data[(uint16_t)run.spot] != spot) {
            run.spot_writer = address;
        }

        /* Between the writes of its two halves, SP is off by up to 255. */
        if ((opcode & OUT_MASK) == OUT_SPH || (opcode & OUT_MASK) == OUT_SPL) {
            sim->stack_half_written = !sim->stack_half_written;
        }
        stop = sim_check(&run, avr->pc, sim->stack_half_written ? UINT32_MAX : last_pushed(avr));

        if (avr->state == cpu_Crashed || avr->pc >= avr->flashend) {
            avr->pc = address;
            stop = SIM_CRASHED;
        } else if ((avr->state != cpu_Running || opcode == JUMP_TO_SELF) && !avr->sreg[S_I]) {
            stop = stop == SIM_RUNNING ? SIM_HALTED : stop;
        }
    }
    *state = run;
    return stop;
}
