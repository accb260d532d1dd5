"""The ways into a field's kernels that a build uses, as its descriptor gives them."""

from array import array
from dataclasses import dataclass
from functools import cached_property

from tests.kernels.model import LONGEST_RUN
from tests.kernels.operands import KERNELS, Modulus, room_for_modulus
from tests.support.mote import Mote, link

OP_END = 13


@dataclass(eq=False)
class Entry:
    """A call, whose operands and result stay at the same addresses."""

    mote: Mote
    modulus: Modulus
    kernel: str
    function: str
    arguments: tuple[int, ...]
    places: tuple[int, ...]  # of the operands
    result: int
    field: range  # where the descriptor lies

    @property
    def operand_size(self):
        return self.modulus.size * (2 if self.kernel == "reduce" else 1)

    @cached_property
    def writable(self):
        spans = [range(self.result, self.result + self.modulus.size)]
        if self.kernel == "reduce":
            spans.append(range(self.places[0], self.places[0] + self.operand_size))
        return spans

    def is_right(self, pair):
        for place, value in zip(self.places, pair, strict=False):
            self.mote.write(place, value.to_bytes(self.operand_size, "little"))
        call = self.mote.call(self.function, *self.arguments)
        result = self.modulus.settled(self.mote.read_int(self.result, self.modulus.size))
        return result == self.modulus.expected(self.kernel, *pair) and not call.clobbered

    def trace(self):
        """The address of each instruction that runs, which no operand changes."""
        addresses = self.mote.trace = array("I", bytes(4 * LONGEST_RUN))
        count = self.mote.call(self.function, *self.arguments).instructions
        self.mote.trace = None
        return addresses[:count]


def entries(board, name, into=0, same=False, **options):
    """The result goes `into` a place of its own at 0, over b at 1, and over a at 2. With `same`,
    b is a."""
    options |= room_for_modulus(name)
    mote = link(board, f"mote_{name}", "mote_field_load", **options)
    element = options.get("max_bits", 256) // 8  # in a formula's registers
    arch, width, limb = mote.core.arch, mote.core.pointer_bytes, mote.core.limb_bytes
    field, registers = mote.put(b"\xee" * 128), mote.put(4 * element)
    mote.call("mote_field_load", field, f"mote_{name}")
    loaded = range(field, field + len(mote.read(field, 128).rstrip(b"\xee")))
    limbs, montgomery = mote.read(field + 8 * width + 2, 2)
    modulus = Modulus(name.removesuffix("_vartime"), limbs * limb, bool(montgomery))
    second = 2 if same else 1
    r, b, a = (registers + element * index for index in (into, second, 2))

    def function_at(offset):
        pointer = mote.read_int(field + offset)
        return pointer and mote.image.symbol_at(2 * pointer if arch == "avr" else pointer).name

    def entry(kernel, function, *arguments):
        places = (a, b) if kernel in ("mul", "add", "sub") else (a,)
        return Entry(mote, modulus, kernel, function, arguments, places, r, loaded)

    burst = arch == "avr" and function_at(8 * width + 4 + limb)
    for op, kernel in enumerate(KERNELS):
        is_unary = kernel in ("sqr", "half")
        if burst:
            formula = mote.image.total_flash_bytes + mote.simulator.flash.start + 64 + 4 * op
            sources = 0x22 if is_unary else 0x20 | second
            mote.write(formula, bytes([op << 4 | into, sources, OP_END << 4]))
            yield entry(kernel, burst, registers, formula)
        yield entry(kernel, function_at(op * width), r, a, a if is_unary else b, field)
    # Elsewhere the tests reach it only through a product.
    if arch in ("avr", "msp430") and not modulus.is_loose:
        yield entry("reduce", function_at(len(KERNELS) * width), r, a, field)
