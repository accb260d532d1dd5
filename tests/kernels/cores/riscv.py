import operator
import re
from itertools import product

from motecrypt.lab.tools import Tool
from tests.kernels.disassembly import objdump
from tests.kernels.model import Model, RefusedError, fixed
from tests.kernels.operands import LOOSE

BRANCHES = {"beq": operator.eq, "bne": operator.ne, "bltu": operator.lt, "bgeu": operator.ge}
LOADS, STORES = {"lbu": 1, "lhu": 2, "lw": 4}, {"sb": 1, "sh": 2, "sw": 4}


class Riscv(Model):
    arch, usual_board = "riscv", "rv32imc"
    builds = (*product(["rv32imc"], (0, 1, 2), ["p256r1"]), ("rv32imc", 2, LOOSE))
    dropped = ((r"sltu (\w+),.*", r"addi \1, x0, 0"),)
    stack_pointer, argument_registers = 2, (10, 11, 12, 13)
    last_product = ()

    @staticmethod
    def listing(mote):
        tool = Tool("riscv64-unknown-elf-objdump", "gcc-riscv64-unknown-elf")
        listing = objdump(tool, mote, "-Mno-aliases,numeric")
        return [(address, code, text.partition("#")[0]) for address, code, text in listing]

    @staticmethod
    def assembler_options(mote):
        return ["-triple=riscv32"]

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.sums = {}

    def value(self, text):
        if not text.startswith("x"):
            return int(text, 0) & self.ones
        return 0 if text == "x0" else self.r[int(text[1:])]

    def product(self, x, y):
        """A proof must know that `mul` and `mulhu` give the halves of one number."""
        if {id(x), id(y)} != {id(factor) for factor in self.last_product[:2]}:
            self.last_product = x, y, x * y
        return self.last_product[2]

    def is_less(self, x, y):
        """A sum is below an addend just when it has carried, which a bound can rule out."""
        known = self.sums.get((id(x), id(y)))
        return known[0] if known else self.subtract(x, y)[1]

    def call(self, target, link=1):
        self.r[link] = self.next
        self.jump(target)

    def step(self, name, *operands):
        name = re.sub(r"^c\.|(16|4)?spn?$", "", name)
        if name.removesuffix("z") in BRANCHES:
            x, y = (fixed(self.value(text), "a branch") for text in (*operands[:-1], "x0")[:2])
            self.jump(int(operands[-1], 16), BRANCHES[name.removesuffix("z")](x, y))
        elif name in ("j", "jal"):
            link = int(operands[0][1:]) if operands[1:] else int(name == "jal")
            self.call(int(operands[-1], 16), link)
        elif name in ("jr", "jalr") and len(operands) == 1:
            self.call(self.value(*operands), int(name == "jalr"))
        elif name in LOADS | STORES:
            offset, base = operands[1].removesuffix(")").split("(")
            address = self.value(offset) + self.value(base) & self.ones
            if name in LOADS:
                self.r[int(operands[0][1:])] = self.load(address, LOADS[name])
            else:
                self.store(address, self.value(operands[0]), STORES[name])
        else:
            self.r[int(operands[0][1:])] = self.compute(name, *map(self.value, operands[-2:]))

    def compute(self, name, x, y):
        match name.removesuffix("i"):
            case "l" | "mv":
                result = y
            case "lu":
                result = y << 12
            case "add":
                result, carry = self.add(x, y)
                for addend in (x, y):  # which are kept, so that their ids stay theirs
                    self.sums[id(result), id(addend)] = carry, result, addend
                return result
            case "sub":
                result = self.subtract(x, y)[0]
            case "sltu":
                result = self.take(self.is_less(x, y))
            case "and":
                result = x & y
            case "or":
                result = x | y
            case "xor":
                result = x ^ y
            case "sll":
                result = x * 2 ** fixed(y & 31, "a shift")
            case "srl":
                result = x >> fixed(y & 31, "a shift")
            case "sra":
                result = self.shift_signed(x, fixed(y & 31, "a shift"))
            case "mul":
                result = self.product(x, y)
            case "mulhu":
                result = self.product(x, y) >> 32
            case _:
                raise RefusedError("no model")
        return result & self.ones


MODELS = (Riscv,)
