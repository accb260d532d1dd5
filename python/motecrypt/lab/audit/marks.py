"""The marks that core/audit_marks.h and mote_bench.h leave among an image's symbols."""

import ctypes
from collections.abc import Iterator

from motecrypt.errors import MotecryptError
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.simulator import Simulator

_PUBLIC_REGISTERS, _PUBLIC_MEMORY, _SECRET_MEMORY, _CHOICE, _STEADY = range(5)  # mark_kind


class Mark(ctypes.Structure):
    """taint_mark, which firmware/simulators/taint/state.h explains."""

    _fields_ = tuple(
        (name, ctypes.c_uint32)
        for name in ("address", "kind", "pointer", "other", "offset", "size")
    )


def _mark(address: int, name: str, simulator: Simulator) -> Mark:
    def number(register: str) -> int:
        return simulator.register_names.index(register.lower()) % 32

    ram, pointer_registers = simulator.ram_address(0), 2 if simulator.register_bytes == 1 else 1
    match name.removeprefix("mote_audit_v1_").split("_"):
        case "register" | "pointer" as word, _, value:
            count = pointer_registers if word == "pointer" else 1
            return Mark(address, _PUBLIC_REGISTERS, other=number(value), size=count)
        case "public" | "secret" | "flash" as word, _, pointer, size:
            kind = _PUBLIC_MEMORY if word == "public" else _SECRET_MEMORY
            return Mark(address, kind, number(pointer), number(size), 0 if word == "flash" else ram)
        case "choice", _, value, base, offset, size:
            return Mark(address, _CHOICE, number(base), number(value), ram + int(offset), int(size))
        case "steady", _:
            return Mark(address, _STEADY)
    raise ValueError


def marks_in(image: Image, simulator: Simulator) -> Iterator[Mark]:
    for address, name in image.labels:
        try:
            yield _mark(address, name, simulator)
        except ValueError:
            raise MotecryptError(f"{image.path} has a mark that is not known: {name}") from None
