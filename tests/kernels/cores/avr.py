from itertools import product

from motecrypt.lab.tools import Tool
from tests.kernels.disassembly import objdump
from tests.kernels.model import Model, RefusedError, fixed
from tests.kernels.operands import LOOSE, MODULI

POINTERS = {"X": 26, "Y": 28, "Z": 30}
SP = 32  # kept after the registers
PORTS, SREG = {0x3D: SP, 0x3E: SP + 1}, 0x3F


class Avr(Model):
    arch, usual_board = "avr", "micaz"
    builds = (*product(["micaz"], (0, 1, 2), MODULI), *product(["micaz"], (1, 2), [LOOSE]))
    dropped = (("adc", "add"), ("sbci", "subi"), ("sbc", "sub"), ("cpc", "cp"), ("ror", "lsr"))
    stack_pointer, argument_registers = SP, (24, 22, 20, 18)
    constant_registers = (1,)

    @staticmethod
    def listing(mote):
        return objdump(Tool("avr-objdump", "binutils-avr"), mote)

    @staticmethod
    def assembler_options(mote):
        return ["-triple=avr", f"-mcpu={mote.board.mcu}"]

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.r[1], self.t_flag = 0, self.unknown(1)

    def stack(self):
        return self.move_pointer(SP, 0)

    def set_stack(self, address):
        self.set_pointer(SP, address - 1)  # it points below the last byte pushed

    def set_pointer(self, register, address):
        self.r[register : register + 2] = address & 255, address >> 8 & 255

    def pointer(self, register):
        return self.r[register] + self.r[register + 1] * 256

    def move_pointer(self, register, amount):
        self.set_pointer(register, fixed(self.pointer(register), "an address") + amount)
        return self.mote.simulator.ram_address(self.pointer(register))

    def place(self, text):
        """The address in RAM of `Z`, `-Z`, `Z+` or `Z+1`."""
        register = POINTERS[text.strip("-")[0]]
        if text.endswith("+"):
            return self.move_pointer(register, 1) - 1
        return self.move_pointer(register, -text.startswith("-")) + int(text.strip("-")[1:] or 0)

    def push(self, byte):
        self.store(self.move_pointer(SP, -1) + 1, byte)

    def pop(self):
        return self.load(self.move_pointer(SP, 1))

    def call(self, target):
        for byte in (self.next // 2).to_bytes(self.mote.simulator.call_bytes, "little"):
            self.push(byte)
        self.jump(target)

    def target(self, text):
        """Of `.+2` or `0x12`, or with neither, of Z."""
        if not text:
            return self.pointer(POINTERS["Z"]) * 2
        return self.next + int(text[1:]) if text.startswith(".") else int(text, 0)

    def restore(self, status):
        super().restore(status)
        self.t_flag = self.unknown(1)

    def step(self, name, first="", second=""):
        r = self.r
        d, s = (int(text[1:]) if text.startswith("r") else None for text in (first, second))
        y = int(second, 0) if second[:1].isdigit() else None if s is None else r[s]
        match name:
            case "adiw" | "sbiw":
                total = self.pointer(d) + (y if name == "adiw" else 65536 - y)
                self.set_pointer(d, total)
                self.carry = total >> 16 ^ int(name == "sbiw")
                self.tested, self.sign = total & 0xFFFF, r[d + 1] >> 7
            case "mul":
                self.tested = product = r[d] * y
                r[0], r[1], self.carry = product & 255, product >> 8, product >> 15
            case "swap":
                r[d] = r[d] >> 4 | r[d] * 16 & 255
            case "clc" | "sec":
                self.carry = int(name == "sec")
            case "clt" | "set":
                self.t_flag = int(name == "set")
            case "mov" | "ldi":
                r[d] = y
            case "movw":
                r[d : d + 2] = r[s : s + 2]
            case "ld" | "ldd":
                r[d] = self.load(self.place(second))
            case "lpm":
                r[d] = self.load(self.place(second) & 0xFFFF)
            case "st" | "std":
                self.store(self.place(first), y)
            case "push":
                self.push(r[d])
            case "pop":
                r[d] = self.pop()
            case "in":
                r[d] = self.status() if y == SREG else r[PORTS[y]]
            case "out" if int(first, 0) == SREG:
                self.restore(y)
            case "out":
                r[PORTS[int(first, 0)]] = y
            case "call" | "rcall" | "icall":
                self.call(self.target(first))
            case "ret":
                places = reversed(range(self.mote.simulator.call_bytes))
                self.jump(2 * sum(self.pop() * 256**place for place in places))
            case "jmp" | "rjmp" | "ijmp":
                self.jump(self.target(first))
            case "breq" | "brne":
                self.jump(self.target(first), self.is_zero() == (name == "breq"))
            case "brcs" | "brcc" | "brmi" | "brpl" | "brts" | "brtc":
                flag = {"c": self.carry, "t": self.t_flag}.get(name[2], self.sign)
                self.jump(self.target(first), flag ^ int(name in ("brcc", "brpl", "brtc")))
            case "sbrs" | "sbrc":
                skips = r[d] >> y & 1 ^ int(name == "sbrc")
                self.jump(self.next + self.code[self.next].size, skips)
            case "cpse":
                skips = fixed(r[d] ^ y, "a branch") == 0
                self.jump(self.next + self.code[self.next].size, skips)
            case "cli" | "nop":
                pass
            case _:
                result = self.compute(name, r[d] if first.startswith("r") else None, y)
                self.tested = result | self.tested if name in ("sbc", "sbci", "cpc") else result
                r[d], self.sign = r[d] if name.startswith("cp") else result, result >> 7

    def compute(self, name, x, y):
        match name:
            case "add" | "adc":
                result, self.carry = self.add(x, y, self.take(self.carry) if name == "adc" else 0)
            case "sub" | "subi" | "sbc" | "sbci" | "cp" | "cpi" | "cpc":
                borrow = self.take(self.carry) if name in ("sbc", "sbci", "cpc") else 0
                result, self.carry = self.subtract(x, y, borrow)
            case "neg":
                result, self.carry = self.subtract(0, x)
            case "com":
                result, self.carry = x ^ 255, 1
            case "inc" | "dec":
                result = x + (1 if name == "inc" else 255) & 255
            case "lsr" | "ror":
                top = self.take(self.carry) * 128 if name == "ror" else 0
                result, self.carry = x >> 1 | top, x & 1
            case "and" | "andi":
                result = x & y
            case "eor":
                result = 0 if x is y else x ^ y
            case _:
                raise RefusedError("no model")
        return result


MODELS = (Avr,)
