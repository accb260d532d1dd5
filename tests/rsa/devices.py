"""The host's library and a simulated board's behind one interface, so that tests run on both.

Arguments are integers, bytes (copied in), None, or "&name" for an object of the library.
"""

import ctypes
import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from motecrypt.lab.boards import find_board
from motecrypt.lab.devices.simulator import Argument
from motecrypt.paths import source_dir
from tests.sim.builds import BOARDS
from tests.support import hostlib, mote
from tests.support.hostlib import CallError, status_names

PROBES = Path(__file__).with_name("probes.c")
FOLDERS = "(core|mp|sym|scheme/rsa|scheme/dh)/.*|codec/der.c"
HEADERS = ("rsa_keys.h", "rsa_signature.h", "rsa_oaep.h", "dh.h")
GROUPS = ("mote_dh_dh1024_160", "mote_dh_ffdhe2048")
GUARD = mote.GUARD


class Device:
    def __init__(self, limb_bits, pointer_bytes):
        self.limb_bits, self.pointer_bytes, self.guards = limb_bits, pointer_bytes, []

    def put(self, content):
        """The address of a new buffer, with guards on both sides that `scratch` checks."""
        data = bytes(content)
        address = self.allocate(GUARD + data + GUARD) + len(GUARD)
        self.guards += [address - len(GUARD), address + len(data)]
        return address

    def put_unaligned(self, data):
        return self.put(b"\xff" + data) + 1

    @contextmanager
    def scratch(self):
        """Frees on leaving what was put inside."""
        kept = len(self.guards)
        with self.freeing():
            try:
                yield
            finally:
                guards, self.guards = self.guards[kept:], self.guards[:kept]
                assert all(self.read(at, len(GUARD)) == GUARD for at in guards), "a stray write"

    def _argument(self, value):
        if isinstance(value, bytes):
            return self.put_unaligned(value)
        if isinstance(value, str):
            return self.address(value.removeprefix("&"))
        return value or 0

    def number(self, name, *arguments, size=None):
        values = [self._argument(argument) for argument in arguments]
        size = size or self.pointer_bytes
        return self.invoke(name, values, size) % 256**size

    def status(self, name, *arguments):
        return status_names()[self.number(name, *arguments, size=1)]

    def check(self, name, *arguments):
        if (status := self.status(name, *arguments)) != "OK":
            raise CallError(status)

    def new_object(self):
        return self.put(self.number("probe_object_size"))

    def make(self, name, *arguments):
        made = self.new_object()
        self.check(name, made, *arguments)
        return made

    def output(self, name, size, *arguments, job=None):
        """For a call that starts with (out, size, length). It must zero all that it leaves."""
        out, length = self.put_unaligned(b"\xee" * size), self.put(b"\xee" * self.pointer_bytes)
        status = self.status(name, *([job] if job else []), out, size, length, *arguments)
        data = self.read(out, size)
        used = int.from_bytes(self.read(length, self.pointer_bytes), "little")
        assert not any(data[used:])
        if status != "OK":
            assert used == 0
            raise CallError(status)
        return data[:used]

    def rng(self, script):
        """Repeats the script, and fails if it is empty. None is no generator."""
        if script is None:
            return None
        self.number("probe_set_script", script, len(script))
        return "&probe_rng"

    @contextmanager
    def workspace(self, size, *, wiped):
        """Yields (work, work_size). With `wiped`, nothing but zeros may have been left in it."""
        work = self.put(b"\xee" * size)
        try:
            yield work, size
        finally:
            assert not wiped or not self.read(work, size).lstrip(b"\0").lstrip(b"\xee")


class Host(Device):
    def __init__(self, path, limb_bits):
        super().__init__(limb_bits, ctypes.sizeof(ctypes.c_void_p))
        self.library, self.buffers = hostlib.Library(path), []

    def allocate(self, data):
        self.buffers.append(ctypes.create_string_buffer(data, len(data) + 16))
        return ctypes.addressof(self.buffers[-1])

    @contextmanager
    def freeing(self):
        kept = len(self.buffers)
        try:
            yield
        finally:
            del self.buffers[kept:]

    def read(self, address, size):
        return ctypes.string_at(address, size)

    def write(self, address, data):
        ctypes.memmove(address, data, len(data))

    def address(self, name):
        return ctypes.cast(self.library.address(name), ctypes.c_void_p).value

    def invoke(self, name, values, _size):
        return self.library.value(ctypes.c_size_t, name, *(getattr(v, "value", v) for v in values))


class Board(Device):
    """`calls` has the lab's record of each call, by the function's name."""

    def __init__(self, machine):
        super().__init__(8 * machine.core.limb_bytes, machine.core.pointer_bytes)
        self.machine, self.calls = machine, {}
        self.allocate, self.freeing, self.address = machine.put, machine.scratch, machine.address
        self.read, self.write = machine.read, machine.write

    def invoke(self, name, values, size):
        self.calls[name] = call = self.machine.call(name, *values, returns=size)
        assert not call.clobbered
        return call.value


def word32(value):
    return Argument(value, 4)


@cache
def host(preset="balanced", limb_bits=64, flags=(), **switches):
    """Builds only the folders that RSA and DH use."""
    path = hostlib.build(preset, flags, [PROBES], FOLDERS, limb_bits=limb_bits, **switches)
    return Host(path, limb_bits)


def public_functions():
    text = "".join((source_dir() / "motecrypt/scheme" / name).read_text() for name in HEADERS)
    return re.findall(r"^(?:MOTE_CHECKED mote_status|void|size_t) (mote_\w+)\(", text, re.M)


def board(name, preset, sources=(), more=()):
    """Links every call of RSA and DH, and `more` symbols."""
    groups = [group + part for group in GROUPS for part in ("", "_all")]
    symbols = [
        *public_functions(),
        *groups,
        "mote_sha1",
        "mote_sha256",
        "mote_job_step_secret",
        *more,
    ]
    probes = re.findall(r"^\w[\w ]* (probe_\w+)", PROBES.read_text(), re.M)
    return Board(mote.link(name, *symbols, *probes, preset=preset, sources=[PROBES, *sources]))


def board_of_each_core():
    """The one with the most RAM."""
    boards = sorted(map(find_board, BOARDS), key=lambda found: found.ram_bytes)
    return sorted({found.core: found.name for found in boards}.values())
