import re
from itertools import product

from motecrypt.lab.tools import Tool
from tests.kernels.model import Model, RefusedError, require
from tests.kernels.operands import FIELDS, LOOSE

SP, SR = 1, 2
MPY, MAC, OP2, RESLO, RESHI = MULTIPLIER = 0x130, 0x134, 0x138, 0x13A, 0x13C
# The instructions that the disassembler shows in short. {} is their operand.
SHORT = {
    "adc": "addc #0 {}",
    "sbc": "subc #0 {}",
    "rla": "add {} {}",
    "rlc": "addc {} {}",
    "inv": "xor #0xffff {}",
    "clr": "mov #0 {}",
    "dec": "sub #1 {}",
    "decd": "sub #2 {}",
    "inc": "add #1 {}",
    "incd": "add #2 {}",
    "pop": "mov @sp+ {}",
    "tst": "cmp #0 {}",
    "ret": "br @sp+",
}


class Msp430(Model):
    arch, usual_board = "msp430", "telosb"
    builds = tuple(product(["telosb"], (1, 2), (*FIELDS, "p384r1", LOOSE)))
    dropped = (
        ("addc", "add"),
        ("subc", "sub"),
        ("adc", "add #0,"),
        ("sbc", "sub #0,"),
        ("rlc", "rla"),
        ("rrc", "rra"),  # no shift brings in a zero, so the sign takes the carry's place
    )
    stack_pointer, argument_registers = SP, (12, 13, 14, 15)

    @staticmethod
    def listing(mote):
        """LLVM's disassembler does not know `mov @rN+, x(rM)`."""
        span = f"{mote.simulator.flash.start} {mote.image.total_flash_bytes}"
        commands = [f"prog {mote.image.path}", "sym clear", f"dis {span}"]
        text = Tool("mspdebug", "mspdebug").run(["-n", "-q", "sim", *commands]).decode().lower()
        return re.findall(r"(?m)^ +([0-9a-f]+):((?: [0-9a-f]{2})+) +(\S.*)", text)

    @staticmethod
    def assembler_options(mote):
        return ["-triple=msp430"]

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.factor = self.mode = None  # the multiplier's, and where it was written

    def may_write(self, address):
        return address in MULTIPLIER or super().may_write(address)

    def store(self, address, value, size=None):
        if address in (MPY, MAC):
            self.factor, self.mode = value, address
        elif address == OP2:
            require(self.mode, "the multiplier has no factor")
            total = self.factor * value
            if self.mode == MAC:
                total = total + self.load(RESLO) + self.load(RESHI) * 2**16
            self.memory |= {RESLO: total & self.ones, RESHI: total >> 16 & self.ones}
        else:
            super().store(address, value, size)

    def push(self, value):
        self.r[SP] = self.stack() - 2
        self.store(self.r[SP], value)

    def call(self, target):
        self.push(self.next)
        self.jump(target)

    def place(self, text):
        """An address and None, or None and a register's number."""
        if text.startswith("&"):
            return int(text[1:], 0), None
        offset, name = re.fullmatch(r"@?(\w+(?=\())?\(?(sp|sr|r\d+)[)+]?", text).groups()
        register = {"sp": SP, "sr": SR}.get(name) or int(name[1:])
        require(register > 3 or register == SP or text == "sr", "no model")
        if text == name:
            return None, register
        address = self.r[register] + int(offset or "0", 0) & self.ones
        if text.endswith("+"):
            self.r[register] = address + 2 & self.ones
        return address, None

    def read(self, text):
        if text.startswith("#"):
            return int(text[1:], 0)
        address, register = self.place(text)
        if register == SR:
            return self.status()
        return self.r[register] if register else self.load(address)

    def write(self, text, value):
        address, register = self.place(text)
        if register == SR:
            self.restore(value)
        elif register:
            self.r[register] = value
        else:
            self.store(address, value)

    def step(self, name, *operands):
        if name in SHORT:
            name, *operands = SHORT[name].format(*operands * 2).split()
        match name:
            case "jmp":
                self.jump(int(operands[0], 0))
            case "jz" | "jnz":
                self.jump(int(operands[0], 0), self.is_zero() == (name == "jz"))
            case "jc" | "jnc":
                self.jump(int(operands[0], 0), self.carry ^ int(name == "jnc"))
            case "br" | "call" | "push":
                {"br": self.jump, "call": self.call, "push": self.push}[name](self.read(*operands))
            case "clrc" | "setc":
                self.carry = int(name == "setc")
            case "dint" | "nop":
                pass
            case "mov":
                self.write(operands[1], self.read(operands[0]))
            case "mov.b":
                require(re.fullmatch(r"[^+#]+ r\d+", " ".join(operands)), "no model")
                address, register = self.place(operands[0])
                byte = self.r[register] & 255 if register else self.load(address, 1)
                self.write(operands[1], byte)
            case _:
                require(operands and not operands[-1].endswith(("+", "sr")), "no model")
                result = self.compute(name, *map(self.read, operands))
                if name not in ("bic", "bis", "swpb"):
                    self.tested, self.sign = result, result >> 15
                if name not in ("cmp", "bit"):
                    self.write(operands[-1], result)

    def compute(self, name, x, y=None):
        match name:
            case "add" | "addc":
                result, self.carry = self.add(y, x, self.take(self.carry) if name == "addc" else 0)
            case "sub" | "subc" | "cmp":
                borrow = self.take(self.carry ^ 1) if name == "subc" else 0
                result, borrow = self.subtract(y, x, borrow)
                self.carry = borrow ^ 1
            case "and" | "bit" | "xor":
                result = x ^ y if name == "xor" else x & y
                self.carry = self.add(result, self.ones)[1]
            case "bic" | "bis":
                result = y & (x ^ self.ones) if name == "bic" else y | x
            case "rra" | "rrc":
                top = self.take(self.carry, x >> 15) if name == "rrc" else x >> 15
                result, self.carry = x >> 1 | top * 0x8000, x & 1
            case "swpb":
                result = x >> 8 | (x & 255) * 256
            case _:
                raise RefusedError("no model")
        return result


MODELS = (Msp430,)
