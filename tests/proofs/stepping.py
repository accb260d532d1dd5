"""Runs single instructions in a model and on the simulator, from the same states, and compares."""

import random
from dataclasses import dataclass, field

from motecrypt.lab.devices.simulator import Run
from tests.kernels.cores import msp430
from tests.kernels.disassembly import assemble
from tests.kernels.model import RefusedError, require
from tests.kernels.terms import Term, unknown


@dataclass(frozen=True)
class Bench:
    """How to reach a simulator's state. `setting` and `getting` use the first of `registers`."""

    registers: tuple[int, ...]
    flags: dict[str, int] = field(default_factory=dict)  # the model's, and their bits in the status
    mask: int = 0  # the bits of the status that may have any value
    setting: tuple[str, ...] = ()
    getting: tuple[str, ...] = ()
    halt: bytes = b""  # a jump to itself, for a simulator that stops only at jumps
    stack_gap: int = 0  # from the stack pointer to the last byte pushed


BENCHES = {
    "avr": Bench(
        tuple(range(32)),
        {"carry": 0, "tested": 1, "sign": 2, "t_flag": 6},
        0x7F,
        ("out 0x3f, r0",),
        ("in r0, 0x3f",),
        stack_gap=1,
    ),
    "msp430": Bench(
        tuple(range(4, 16)),
        {"carry": 0, "tested": 1, "sign": 2},
        0x107,
        ("mov r5, 0(r6)", "mov r4, r2"),  # the multiplier's factor too
        ("mov r2, r4",),
    ),
    "arm": Bench(
        (*range(13), 14),
        {"carry": 29, "tested": 30, "sign": 31},
        0xF0000000,
        ("msr apsr_nzcvq, r0",),
        ("mrs r0, apsr",),
        b"\xfe\xe7",
    ),
    "riscv": Bench((1, *range(3, 32)), halt=b"\x01\xa0"),
}


@dataclass
class Moment:
    """An instruction, and the model's state when a call on unknown operands first reaches it."""

    address: int
    registers: list
    memory: dict
    statuses: list
    target: int | None = None  # of its jump, taken or not


def moments(model, entry, code, known):
    """For each instruction whose text is not `known` yet, and is from then on."""
    found = {}

    class Noting(model):
        def execute(self, code, address):
            self.moment = None
            if (text := str(code[address])) not in known:
                known.add(text)
                self.moment = Moment(address, [*self.r], {**self.memory}, [*self.statuses])
                found[text] = self.moment
            super().execute(code, address)

        def jump(self, target, *condition):
            if getattr(self, "moment", None):
                self.moment.target = target
            super().jump(target, *condition)

    machine = Noting(entry, unknown)
    count = entry.operand_size // machine.word
    machine.run(code, [[unknown(machine.ones) for _ in range(count)] for _ in entry.places])
    return found.values()


def _for_trials(model):
    """The model with all of RAM for its own, and with the contents that a trial gives it."""

    class Tried(model):
        def may_write(self, address):
            return address in self.mote.simulator.ram or super().may_write(address)

        def first_read(self, address):
            if address in self.mote.simulator.flash:
                return super().first_read(address)
            require(self.may_write(address), "no memory")
            self.mote.write(address, (value := self.content(address)).to_bytes(self.word, "little"))
            return value

        def restore(self, status):
            require(status & ~BENCHES[self.arch].mask == 0, "no status")
            self.statuses.append(status)
            super().restore(status)

        def jump(self, target, *condition):
            require(target == self.aim, "no code")
            super().jump(target, *condition)

    return Tried


class Stepper:
    def __init__(self, model, entry, code):
        self.model, self.entry, self.code = _for_trials(model), entry, code
        self.mote, self.simulator = entry.mote, entry.mote.simulator
        self.bench, self.pick = BENCHES[model.arch], random.Random(0)
        self.stubs, address = {}, self.simulator.flash.start + self.mote.image.total_flash_bytes
        for line in (*self.bench.setting, *self.bench.getting):
            self.stubs[line] = address = address + 256 & ~1
            (stub,) = assemble([line], model.assembler_options(self.mote))
            self.mote.write(address, stub + self.bench.halt)

    def step(self, address):
        self.simulator.set(self.simulator.pc_register, address)
        self.simulator.run(Run(limit=1, stop=1))

    def word(self):
        bits = 8 * self.mote.core.limb_bytes
        edge = self.pick.choice([0, 0, 2 ** (bits - 1), 2 ** (bits // 2)])
        near = (edge + self.pick.randint(-2, 1)) % 2**bits
        return self.pick.choice([near, self.pick.getrandbits(bits)])

    def prepared(self, moment, status, is_wild):
        """Each unknown gets a value. In a wild trial, so do half of the pointers and counters."""

        def value(old):
            if any(old is saved for saved in moment.statuses):
                return self.word() & self.bench.mask
            is_free = isinstance(old, Term) or (is_wild and self.pick.randrange(2))
            return self.word() if is_free else old

        machine = self.model(self.entry, lambda most: unknown(1) if most == 1 else status >> 1)
        machine.r, machine.aim = [*moment.registers], moment.target
        machine.content = lambda address: value(moment.memory.get(address, unknown(1)))
        for register in self.bench.registers:
            machine.r[register] = value(machine.r[register])
        for name, bit in self.bench.flags.items():
            setattr(machine, name, status >> bit & 1 ^ (name == "tested"))
        if machine.arch == "msp430":
            machine.factor, machine.mode = self.word(), self.pick.choice([msp430.MPY, msp430.MAC])
            self.simulator.set(5, machine.factor)
            self.simulator.set(6, machine.mode)
            for address in (msp430.RESLO, msp430.RESHI):
                machine.load(address)
        return machine

    def trial(self, moment, is_wild):
        """What differs afterwards, or None for a state in which the model refuses to go on."""
        bench, simulator = self.bench, self.simulator
        status = self.pick.getrandbits(32) & bench.mask
        machine = self.prepared(moment, status, is_wild)
        simulator.set(bench.registers[0], status)
        for line in bench.setting:
            self.step(self.stubs[line])
        for register in bench.registers:
            simulator.set(register, machine.r[register])
        simulator.set(simulator.sp_register, machine.stack() + bench.stack_gap)
        try:
            machine.execute(self.code, moment.address)
        except RefusedError:
            return None
        ram = bytearray(self.mote.read(simulator.ram.start, len(simulator.ram)))
        for address, value in machine.memory.items():
            if address in simulator.ram:
                start = address - simulator.ram.start
                ram[start : start + machine.word] = value.to_bytes(machine.word, "little")
        self.step(moment.address)
        pairs = {f"r{i}": (machine.r[i], simulator.get(i)) for i in bench.registers}
        pairs["pc"] = machine.next, simulator.get(simulator.pc_register)
        pairs["sp"] = machine.stack() + bench.stack_gap, simulator.get(simulator.sp_register)
        pairs["RAM"] = ram, self.mote.read(simulator.ram.start, len(simulator.ram))
        for line in bench.getting:
            self.step(self.stubs[line])
        if machine.arch == "msp430":
            pairs |= self.multiplier(machine)
        for name, bit in bench.flags.items():
            if not isinstance(flag := getattr(machine, name), Term):
                modelled = int(flag == 0) if name == "tested" else flag
                pairs[name] = modelled, simulator.get(bench.registers[0]) >> bit & 1
        return {name for name, (modelled, simulated) in pairs.items() if modelled != simulated}

    def multiplier(self, machine):
        """Its result, and then its factor and mode, which show in one more product."""
        pairs = {}
        for name in ("result", "next result"):
            held = machine.load(msp430.RESLO), machine.load(msp430.RESHI)
            pairs[name] = held, divmod(self.mote.read_int(msp430.RESLO, 4), 2**16)[::-1]
            machine.store(msp430.OP2, 3)
            self.simulator.set(5, 3)
            self.simulator.set(6, msp430.OP2)
            self.step(self.stubs[self.bench.setting[0]])
        return pairs

    def differences(self, moment, trials):
        after = moment.address + self.code[moment.address].size
        kept = self.mote.read(after, len(self.bench.halt))
        self.mote.write(after, self.bench.halt)
        outcomes = [self.trial(moment, is_wild=index % 2) for index in range(trials)]
        self.mote.write(after, kept)
        assert None not in outcomes[::2], self.code[moment.address]
        return set().union(*filter(None, outcomes))
