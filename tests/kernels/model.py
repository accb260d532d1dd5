"""A call of a kernel, run on whatever has Python's operators.

On arrays of words it tells which operands set each carry, and on terms it feeds the proofs. Every
address and every choice of the next instruction must be a plain integer, and so is the same for
all operands and whatever the caller left behind.
"""

from abc import ABC, abstractmethod

LONGEST_RUN = 100_000


class RefusedError(Exception):
    """The code does what a kernel must not, or what nothing here can show to be right."""


def require(condition, complaint):
    if not condition:
        raise RefusedError(complaint)


def fixed(value, what):
    require(isinstance(value, int), f"{what} depends on data")
    return value


class Model(ABC):
    """`unknown(most)` stands for what the caller left behind. `on_carry(address, bit)` sees each
    carry or borrow that an instruction takes in, and returns the one to use.

    The flags are `carry`, `sign`, and `tested`, which is 0 just when the zero flag is set."""

    arch: str  # its folder under src/motecrypt/arch
    builds: tuple[
        tuple[str, int, str], ...
    ]  # board, unroll and field, wherever assembly multiplies
    usual_board: str
    dropped: tuple[tuple[str, str], ...]  # a pattern that takes a carry, and the same without it
    stack_pointer: int
    argument_registers: tuple[int, ...]
    constant_registers: tuple[int, ...] = ()  # which a call must keep, besides those that it saves

    def __init__(self, entry, unknown, on_carry=None):
        self.entry, self.mote, self.unknown, self.on_carry = entry, entry.mote, unknown, on_carry
        self.word = self.mote.core.limb_bytes
        self.bits, self.ones = 8 * self.word, 256**self.word - 1
        self.r = [unknown(self.ones) for _ in range(34)]
        self.carry, self.sign, self.tested = (unknown(1) for _ in range(3))
        self.memory, self.statuses, self.address = {}, [], 0
        self.set_stack(self.mote.stack_top)
        for register, value in zip(self.argument_registers, entry.arguments, strict=False):
            self.set_pointer(register, value)

    @staticmethod
    @abstractmethod
    def listing(mote):
        """The disassembler's address, bytes and text for each instruction."""

    @staticmethod
    @abstractmethod
    def assembler_options(mote):
        """For llvm-mc."""

    @abstractmethod
    def call(self, target):
        """Jumps, and leaves the way back to `next`."""

    @abstractmethod
    def step(self, name, *operands):
        """Runs one instruction. One that it does not know must raise."""

    def run(self, code, operands):
        """Takes the words of each operand, and returns those of the result."""
        for place, words in zip(self.entry.places, operands, strict=False):
            self.memory |= {place + self.word * index: word for index, word in enumerate(words)}
        self.next = back = self.mote.locate("main") & ~1
        self.call(self.mote.locate(self.entry.function))
        self.path = []
        while self.next != back:
            require(self.next in code and len(self.path) < LONGEST_RUN, "it does not return")
            self.path.append(self.next)
            self.execute(code, self.next)
        start = self.entry.result
        return [self.load(at) for at in range(start, start + self.entry.modulus.size, self.word)]

    def execute(self, code, address):
        instruction = code[address]
        self.code, self.address, self.next = code, address, address + instruction.size
        try:
            self.step(instruction.name, *instruction.operands)
        except RefusedError as error:
            raise RefusedError(f"{error}: `{instruction}` at {address:#x}") from None

    def jump(self, target, condition=1):
        if fixed(condition, "a branch"):
            self.next = fixed(target, "a jump") & ~1

    def is_zero(self):
        return fixed(self.tested, "a branch") == 0

    def status(self):
        """The status register, where bit 0 is the carry."""
        self.statuses.append(self.unknown(self.ones >> 1) * 2 | self.carry)
        return self.statuses[-1]

    def restore(self, status):
        """Its other bits can stop the core, so they must be ones that it has had."""
        require(any(status is known for known in self.statuses), "it makes up a status")
        self.carry, self.sign, self.tested = status & 1, self.unknown(1), self.unknown(1)

    def stack(self):
        """The address that the stack pointer holds."""
        return fixed(self.r[self.stack_pointer], "the stack pointer")

    def set_stack(self, address):
        self.r[self.stack_pointer] = address

    def set_pointer(self, register, address):
        self.r[register] = address

    def take(self, bit, otherwise=0):
        """`otherwise` is what stands in for a carry that is dropped."""
        return self.on_carry(self.address, bit ^ otherwise) ^ otherwise if self.on_carry else bit

    def add(self, x, y, carry=0):
        """The sum, and its carry."""
        total = x + y + carry
        return total & self.ones, total >> self.bits

    def subtract(self, x, y, borrow=0):
        """The difference, and its borrow."""
        x, y = (0, 0) if x is y else (x, y)
        difference, carry = self.add(x, y ^ self.ones, borrow ^ 1)
        return difference, carry ^ 1

    def shift_signed(self, x, count):
        return x >> count | (x >> self.bits - 1) * (self.ones ^ self.ones >> count)

    def may_write(self, address):
        is_stack = address in self.mote.stack and address >= self.stack()
        return is_stack or any(address in span for span in self.entry.writable)

    def first_read(self, address):
        if address in self.mote.simulator.flash or address in self.entry.field:
            return self.mote.read_int(address, self.word)
        require(self.may_write(address), f"it reads {address:#x}, which is not its own")
        return self.unknown(self.ones)

    def locate(self, address, size):
        """The word that holds these bytes, and their place in it."""
        require(fixed(address, "an address") % (size or self.word) == 0, "an address is odd")
        return address - address % self.word, address % self.word

    def load(self, address, size=None):
        start, offset = self.locate(address, size)
        if start not in self.memory:
            self.memory[start] = self.first_read(start)
        if size in (None, self.word):
            return self.memory[start]
        return self.memory[start] >> 8 * offset & 256**size - 1

    def store(self, address, value, size=None):
        start, offset = self.locate(address, size)
        require(self.may_write(start), f"it writes {address:#x}, which is not its own")
        if size not in (None, self.word):
            mask = 256**size - 1 << 8 * offset
            value = self.load(start) & (self.ones ^ mask) | value * 256**offset & mask
        self.memory[start] = value
