"""Host builds of just one kind of curve, for tests that need many configurations."""

import ctypes
from functools import cache
from pathlib import Path

from motecrypt.curves.catalog import prime_curves
from tests.support import hostlib
from tests.support.compiler import compile_objects, shared_library, source_file
from tests.support.ec import Ec
from tests.support.joined import joined, library_sources

HERE = Path(__file__).parent
STEADY = r"(core|sym/\w+(/gen)?|mp)/(?!ring)\w+\.c"
VARYING = (
    r"(arch/int128|field|curve(/prime|/papers)?|scheme/(ec(dh|dsa|ies)?|harden))"
    r"/(?!\w*binary|ecdsa_codec)\w+\.c"
)
CALLS = "mote_curve_*; mote_ec_*; mote_ecdh*; mote_ecdsa_*; mote_ecies_*; mote_sha*; probe_*;"
CALLS += "mote_x25519*; mote_ed25519*; mote_verify_end;"  # by the last, Library knows of `harden`


def build(curves, flags=(), extra_sources=(), **options):
    generated = "|".join(f"{name}|{prime_curves()[name].field}" for name in curves)
    sources = [
        joined(library_sources(VARYING)),
        *library_sources(rf".*/gen/({generated})\.c"),
        HERE / "probes.c",
    ]
    return link([*sources, *extra_sources], flags, **options)


def link(sources, flags=(), hurry=False, **switches):
    """`hurry` optimises only the arithmetic, which most configurations share."""
    flags = "-g0", "-ffunction-sections", *(flags or hostlib.COUNTED)
    command = hostlib.compiler_command(flags=flags, **switches)
    objects = compile_objects(command, [joined(library_sources(STEADY))])
    objects += compile_objects([*command, "-O0"] if hurry else command, sources)
    exports = source_file(f"{{ global: {CALLS} local: *; }};")
    return shared_library(command, objects, "-Wl,--gc-sections", f"-Wl,--version-script={exports}")


@cache
def load_curves(*curves, **switches):
    library = hostlib.Library(build(curves, **switches))
    library.element_bytes = ctypes.c_size_t.in_dll(library.dll, "probe_element_bytes").value
    return [Ec(library, name) for name in curves]
