"""The marks that core/audit_marks.h and mote_bench.h leave among an image's symbols."""

import ctypes
import re
from collections.abc import Iterator

from motecrypt.errors import MotecryptError
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.simulator import Simulator

_SYMBOL = re.compile(r"mote_audit_v1_([a-z]+)_\d+(?:_(\w+?))?(?:_(\w+))?")
PUBLIC_REGISTERS, PUBLIC_MEMORY, SECRET_MEMORY, STEADY = range(4)  # mark_kind


class Mark(ctypes.Structure):
    """taint_mark, which firmware/simulators/taint/state.h explains."""

    _fields_ = tuple(
        (name, ctypes.c_uint32)
        for name in ("address", "kind", "pointer", "space", "size_register", "size")
    )


def _mark(address: int, word: str, registers: list[int], simulator: Simulator) -> Mark:
    ram = simulator.ram_address(0)
    match word, registers:
        case "register", [register]:
            return Mark(address, PUBLIC_REGISTERS, register, size=1)
        case "pointer", [register]:
            return Mark(address, PUBLIC_REGISTERS, register, size=1 + (simulator.register_bytes < 2))
        case "public", [pointer, size]:
            return Mark(address, PUBLIC_MEMORY, pointer, ram, size)
        case "secret" | "flash", [pointer, size]:
            return Mark(address, SECRET_MEMORY, pointer, ram if word == "secret" else 0, size)
        case "steady", []:
            return Mark(address, STEADY)
    raise ValueError


def marks_in(image: Image, simulator: Simulator) -> Iterator[Mark]:
    """In the order of their addresses."""
    for address, name in image.labels:
        if found := _SYMBOL.fullmatch(name):
            word, *names = filter(None, found.groups())
            try:
                registers = [simulator.register_names.index(name.lower()) % 32 for name in names]
                yield _mark(address, word, registers, simulator)
            except ValueError:
                raise MotecryptError(f"{image.path} has a mark that is not known: {name}") from None
