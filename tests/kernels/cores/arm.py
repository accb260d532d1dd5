import re
from itertools import product

from motecrypt.lab.tools import Tool
from tests.arm.boards import ARM, CORTEX_M
from tests.kernels.disassembly import objdump
from tests.kernels.model import Model, RefusedError, fixed, require
from tests.kernels.operands import LOOSE

SP, LR, PC = 13, 14, 15
REGISTERS = {f"r{i}": i for i in range(13)} | {"sp": SP, "lr": LR, "pc": PC}
SHIFTS = ("lsl", "lsr", "asr", "rrx")
ARITHMETIC = re.compile(
    r"(ad[dc]|sub|sbc|rsb|neg|and|bic|eor|orr|mov|mvn|mul|lsl|lsr|asr|cmp|tst)(s?)w?"
)


class Arm(Model):
    arch, usual_board = "arm", "microbit"
    builds = (
        *product(CORTEX_M, (0, 1, 2), ("p256r1", LOOSE)),
        ("due", 2, "p256r1_vartime"),
        ("nrf52840", 2, "p384r1"),
        *product(ARM, [2], ("p160r1", "order_secp256r1")),
    )
    dropped = (("adc", "add"), ("sbc", "sub"), ("(.*)rrx", r"\1lsr #1"))
    stack_pointer, argument_registers = SP, (0, 1, 2, 3)

    @staticmethod
    def listing(mote):
        return objdump(Tool("arm-none-eabi-objdump", "gcc-arm-none-eabi"), mote, "-Mreg-names-std")

    @staticmethod
    def assembler_options(mote):
        triple = "armv5te" if mote.core.name == "xscale" else "thumb"
        return [f"-triple={triple}", f"-mcpu={mote.core.name}"]

    def value(self, text, shift=""):
        """An operand, and the carry that its shift leaves."""
        require(text != "pc" and re.fullmatch(r"|rrx|... #\d+", shift), "no model")
        if text.startswith("#"):  # one that is encoded with a rotation sets the carry
            return int(text[1:]) & self.ones, self.carry if 0 <= int(text[1:]) < 256 else None
        x, count = self.r[REGISTERS[text]], int(shift[5:] or 0)
        if shift == "rrx":
            return x >> 1 | self.take(self.carry) * 2**31, x & 1
        if not count:
            return x, self.carry
        if shift.startswith("lsl"):
            return x * 2**count & self.ones, x >> 32 - count & 1
        shifted = x >> count if shift.startswith("lsr") else self.shift_signed(x, count)
        return shifted, x >> count - 1 & 1

    def call(self, target):
        self.r[LR] = self.next | (self.mote.core.name != "xscale")  # Thumb's mark
        self.jump(target)

    def step(self, name, *operands):
        name, r = name.partition(".")[0], self.r
        if name in ("beq", "bne") or (self.mote.core.name == "xscale" and name.endswith("eq")):
            if self.is_zero() != name.endswith("eq"):
                return
            name = name[:-2]
        numbers = [REGISTERS.get(text) for text in operands]
        if name in ("b", "bl", "bx", "blx"):
            target = r[numbers[0]] if name.endswith("x") else int(operands[0], 16)
            (self.call if name.startswith("bl") else self.jump)(target)
        elif name in ("bcs", "bcc", "bhi", "bls"):
            holds = self.carry & int(name[1] == "c" or not self.is_zero())
            self.jump(int(operands[0], 16), holds ^ int(name in ("bcc", "bls")))
        elif name in ("cbz", "cbnz"):
            is_zero = fixed(r[numbers[0]], "a branch") == 0
            self.jump(int(operands[1], 16), is_zero == (name == "cbz"))
        elif known := ARITHMETIC.fullmatch(name):
            self.compute(known[1], known[2] or name in ("cmp", "tst"), *operands)
        elif name in ("push", "pop"):
            self.move_many("stmdb" if name == "push" else "ldm", "sp!", *operands)
        elif re.fullmatch("(ldm|stm)(ia|db)?", name):
            self.move_many(name, *operands)
        elif re.fullmatch("(ldr|str)[bhd]?", name):
            self.move(name, *operands)
        elif name in ("umull", "umlal", "umaal"):
            low, high, x, y = (r[number] for number in numbers)
            addend = {"umull": 0, "umlal": low + high * 2**32, "umaal": low + high}[name]
            total = x * y + addend
            r[numbers[0]], r[numbers[1]] = total & self.ones, total >> 32 & self.ones
        elif name == "mls":
            _, x, y, minuend = (r[number] for number in numbers)
            r[numbers[0]] = self.subtract(minuend, x * y & self.ones)[0]
        elif name == "movt":
            r[numbers[0]] = r[numbers[0]] & 0xFFFF | self.value(operands[1])[0] << 16
        elif name == "rors" and len(operands) == 2 and fixed(r[numbers[1]], "a shift") == 1:
            x = r[numbers[0]]
            self.carry = self.sign = x & 1
            self.tested = r[numbers[0]] = x >> 1 | (x & 1) * 2**31
        elif name in ("uxtb", "uxth") and len(operands) == 2:
            r[numbers[0]] = r[numbers[1]] & (0xFF if name == "uxtb" else 0xFFFF)
        elif (name, *operands[2:]) == ("sbfx", "#0", "#1"):
            r[numbers[0]] = (r[numbers[1]] & 1) * self.ones
        elif name != "nop":
            raise RefusedError("no model")

    def compute(self, name, sets_flags, *operands):
        *operands, shift = operands if operands[-1].startswith(SHIFTS) else (*operands, "")
        if name in SHIFTS:
            name, shift = "mov", f"{name} {operands.pop()}"
        x, (y, carry) = self.value(operands[-2])[0], self.value(operands[-1], shift)
        match name:
            case "add" | "adc":
                result, carry = self.add(x, y, self.take(self.carry) if name == "adc" else 0)
            case "sub" | "sbc" | "cmp" | "rsb" | "neg":
                x, y = {"rsb": (y, x), "neg": (0, y)}.get(name, (x, y))
                result, borrow = self.subtract(
                    x, y, self.take(self.carry ^ 1) if name == "sbc" else 0
                )
                carry = borrow ^ 1
            case "mov" | "mvn":
                result = y if name == "mov" else y ^ self.ones
            case "and" | "tst" | "bic":
                result = x & (y ^ self.ones if name == "bic" else y)
            case "eor" | "orr":
                result = x ^ y if name == "eor" else x | y
            case "mul":
                result = x * y & self.ones
        if sets_flags:
            self.carry = self.unknown(1) if carry is None else carry
            self.tested, self.sign = result, result >> 31
        if name not in ("cmp", "tst"):
            self.write(REGISTERS[operands[0]], result)

    def write(self, register, value):
        if register == PC:
            self.jump(value)
        else:
            self.r[register] = value

    def transfer(self, name, registers, address, size=4):
        for index, register in enumerate(REGISTERS[text] for text in registers):
            if name.startswith("ld"):
                self.write(register, self.load(address + 4 * index, size))
            else:
                self.store(address + 4 * index, self.r[register], size)

    def move_many(self, name, base, registers):
        registers, number = registers.strip("{}").split(", "), REGISTERS[base.strip("!")]
        start = fixed(self.r[number], "an address")
        end = start + 4 * len(registers) * (-1 if name.endswith("db") else 1)
        if base.endswith("!"):
            self.r[number] = end
        self.transfer(name, registers, min(start, end))

    def move(self, name, *operands):
        *operands, after = operands if operands[-1].startswith("#") else (*operands, "")
        *registers, place = operands
        base, *offset = place.strip("[]!").split(", ")
        start = self.address + 4 & ~3 if base == "pc" else self.value(base)[0]
        address = fixed(start + self.value(*offset or ["#0"])[0] & self.ones, "an address")
        if place.endswith("!"):
            self.r[REGISTERS[base]] = address
        self.transfer(name, registers, address, {"b": 1, "h": 2}.get(name[-1], 4))
        if after:
            self.r[REGISTERS[base]] = address + int(after[1:])


MODELS = (Arm,)
