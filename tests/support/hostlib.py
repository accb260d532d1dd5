"""The C library, built for the host with any switches and called through ctypes."""

import ctypes
import os
import random
import re
import subprocess
from functools import cache

from motecrypt.paths import source_dir
from motecrypt.switches.schema import load_schema
from tests.support.compiler import cached, compile_objects, run, shared_library
from tests.support.joined import library_units

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wvla", "-Werror"]
OBJECT_BYTES = 8192  # holds any key, stream or job
# For the builds whose lines count. The Makefile names the folder that the counts go to.
COUNTED = ("--coverage",) if "GCOV_PREFIX" in os.environ else ()

# What the tests share: each limb size and each preset. A test builds another only for its switches.
STANDARD_BUILDS = {
    "limb8": {"preset": "fast", "limb_bits": 8, "reduction": "special", "verify": True},
    "limb16": {"preset": "small", "limb_bits": 16, "verify": True},
    "limb32": {"preset": "balanced", "limb_bits": 32},  # what a core without kernels gets
    "limb64": {"preset": "balanced", "limb_bits": 64},
}
_BUILD_OF_PRESET = {build["preset"]: build for build in STANDARD_BUILDS.values()}


def compiler_command(preset="balanced", flags=(), verify=False, **switches):
    """MOTECRYPT_TEST_CFLAGS adds flags to every build."""
    schema = load_schema()
    defines = schema.defines(schema.resolve(preset, {"limb_bits": 64} | switches))
    command = ["gcc", "-std=c99", "-O1", "-g1", "-pipe", "-fPIC", *WARNINGS, *flags]
    command += ["-DMOTE_VERIFY"] if verify else []
    command += [f"-D{macro}={value}" for macro, value in defines.items()]
    return command + os.environ.get("MOTECRYPT_TEST_CFLAGS", "").split()


@cache
def _library_object(command, only):
    objects = compile_objects(command, library_units(only))
    return cached(".o", objects, lambda output: run("ld", "-r", *objects, "-o", output))


def library_object(command, only=".*"):
    """One object of the files whose path under src/motecrypt matches `only`."""
    return _library_object(tuple(command), only)


def build(preset="balanced", flags=(), extra_sources=(), only=".*", objects=(), **switches):
    """Returns the path of a shared library, whose lines count."""
    command = compiler_command(preset, (*flags, *COUNTED), **switches)
    own = library_object(command, only), *compile_objects(command, extra_sources)
    return shared_library(command, [*own, *objects])


@cache
def status_names():
    text = (source_dir() / "motecrypt/core/status.h").read_text()
    return {int(code): name for name, code in re.findall(r"MOTE_(?:ERR_)?(\w+) = (\d+)", text)}


class CallError(Exception):
    """Its text is the status without its prefix, such as "SIGNATURE"."""


class Library:
    """`library.mote_x(...)` returns the status's name. Integers go as size_t."""

    is_hardened = False

    def __init__(self, path):
        self.dll = ctypes.CDLL(str(path))
        listing = subprocess.check_output(["nm", "-D", "--defined-only", path], text=True)
        self._symbols = {
            re.sub(r"_layout(_\d+)+", "", name): name for name in listing.split()[2::3]
        }
        self.is_hardened = "mote_verify_end" in self._symbols

    def __getattr__(self, name):
        return lambda *arguments: status_names().get(self.value(ctypes.c_uint8, name, *arguments))

    def convert(self, argument):
        return ctypes.c_size_t(argument) if isinstance(argument, int) else argument

    def value(self, result_type, name, *arguments):
        """For a call that returns something other than a status."""
        function = getattr(self.dll, self._symbols.get(name, name))
        function.restype = result_type
        return function(*map(self.convert, arguments))

    def new_for(self, name):
        """An object to be the call's first argument."""
        return new_object()

    def address(self, symbol):
        return ctypes.byref(ctypes.c_char.in_dll(self.dll, self._symbols[symbol]))

    def curve(self, name):
        return self.address(f"mote_curve_{name}")

    def ops(self, name, operation="all"):
        return self.address(f"mote_curve_{name}_{operation}")

    def check(self, name, *arguments):
        status = getattr(self, name)(*arguments)
        if status != "OK":
            raise CallError(status)

    def make(self, name, *arguments):
        """For a call whose first argument is the object that it fills."""
        made = self.new_for(name)
        self.check(name, made, *arguments)
        return made

    def output(self, name, *arguments, size=1024):
        """For a call that starts with (out, size, length)."""
        out, length = ctypes.create_string_buffer(size), ctypes.c_size_t()
        self.check(name, out, size, ctypes.byref(length), *arguments)
        return out.raw[: length.value]


def new_object():
    return ctypes.create_string_buffer(OBJECT_BYTES)


@cache
def load(preset="balanced", **switches):
    """A preset alone gives the standard build that has it, where there is one."""
    standard = {} if switches else _BUILD_OF_PRESET.get(preset, {})
    return Library(build(**{"preset": preset} | standard | switches))


_FILL = ctypes.CFUNCTYPE(ctypes.c_uint8, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)


class _Rng(ctypes.Structure):
    _fields_ = (("fill", _FILL), ("context", ctypes.c_void_p))


def rng_from(source):
    """A mote_rng that takes `source(size)`, and fails where that is None."""

    def fill(_context, out, size):
        data = source(size)
        if data is None:
            return 255
        ctypes.memmove(out, data, size)
        return 0

    return ctypes.pointer(_Rng(_FILL(fill), None))


def seeded_rng(seed):
    return rng_from(random.Random(seed).randbytes)
