"""Single routines of a host build, through probes.c, and the calls that they make."""

import ctypes
import re
from collections import Counter
from functools import cache

from tests.support.compiler import run
from tests.switches.builds import HERE, load_curves

COUNTING, COUNTER = ("-finstrument-functions",), HERE / "counter.c"
K, S, E, X, Y, Z, PX, PY = range(8)
MUL, SQR, ADD, ENTER, LEAVE, END = range(6)  # as in probe_opcodes


class Probe:
    def __init__(self, ec):
        self.ec, self.curve, self.library = ec, ec.curve, ec.library
        self._size = ec.library.element_bytes

    def open(self, registers, on_order=False):
        self._base = self.library.value(
            ctypes.c_void_p, "probe_open", self.ec.ops("all"), int(on_order)
        )
        for register, value in registers.items():
            data = value.to_bytes(self._size, "little")
            ctypes.memmove(self._base + register * self._size, data, self._size)

    def read(self, register, size):
        return int.from_bytes(ctypes.string_at(self._base + register * self._size, size), "little")

    def formula(self, *instructions):
        opcodes = (ctypes.c_uint8 * 6).in_dll(self.library.dll, "probe_opcodes")
        code = [byte for op, r, a, b in instructions for byte in (opcodes[op] << 4 | r, a << 4 | b)]
        self.library.probe_formula(bytes([*code, opcodes[END] << 4]))

    def finish(self, name):
        while (status := getattr(self.library, name)()) == "PENDING":
            pass
        assert status == "OK"

    def point(self):
        self.finish("probe_normalize")
        return tuple(self.read(register, self.curve.field_bytes) for register in (PX, PY))


class CallCounter:
    """For a library that was built with COUNTING and COUNTER."""

    def __init__(self, library):
        self.library = library
        self._calls = (ctypes.c_uint32 * 0x40000).in_dll(self.library.dll, "probe_calls")
        listing = [line.split() for line in run("nm", self.library.dll._name).splitlines()]
        self._functions = [
            (re.sub(r"_in\d+$", "", row[2]), int(row[0], 16)) for row in listing if row[1] in "tT"
        ]
        assert max(address for _, address in self._functions) < len(self._calls)

    def count(self, action):
        """The calls that `action` makes, by the function's name."""
        for _, address in self._functions:
            self._calls[address] = 0
        action()
        calls = Counter()
        for name, address in self._functions:
            calls[name] += self._calls[address]
        return calls

    def most_in_a_slice(self, name, function):
        addresses = [address for known, address in self._functions if known == function]
        most, status = 0, "PENDING"
        while status == "PENDING":
            before = sum(self._calls[address] for address in addresses)
            status = getattr(self.library, name)()
            most = max(most, sum(self._calls[address] for address in addresses) - before)
        return most


class CountingProbe(Probe, CallCounter):
    def __init__(self, ec):
        Probe.__init__(self, ec)
        CallCounter.__init__(self, ec.library)


@cache
def counting(*curves, **switches):
    options = {"flags": COUNTING, "extra_sources": (COUNTER,), "unsafe_vartime": 1}
    loaded = load_curves(*curves, hurry=True, **options, **switches)
    return [CountingProbe(ec) for ec in loaded]
