"""Each way of building links every part, gets the kernels that suit it, and computes rightly."""

import re
from collections import defaultdict

import pytest

from motecrypt.curves.catalog import all_curves
from motecrypt.lab.builds.image import Image
from motecrypt.paths import source_dir
from tests.matrix.builder import Build
from tests.matrix.builds import ALL, QUICK, WIDE_HASH
from tests.support import api
from tests.support.compiler import compile_objects, source_file
from tests.support.marks import long_but
from tests.support.wide import usual

KERNELS = {
    "avr": "mote_avr_mp_less",
    "msp430": "mote_msp430_mp_add_row",
    "cortex-m0": "mote_arm_mp_add_row",
    "cortex-m3": "mote_arm_mp_add_row",
    "cortex-m4": "mote_arm_mp_add_row",
    "xscale": "mote_arm_mp_add_row",
    "rv32": "mote_riscv_p256r1_mul",
}


def kernels_of_25519(kernels, preset):
    if kernels.startswith("cortex"):
        return {"arm"}
    has_none = preset == "small" or kernels in ("xscale", "none")
    return set() if has_none else {"riscv" if kernels == "rv32" else kernels}


def every_part():
    """The public functions by their header, and the descriptors by their curve."""
    groups = defaultdict(list)
    for node in api.declarations():
        if (name := api.unmangled(getattr(node, "name", None) or "")) in api.functions():
            # All the self-tests at once are too large for an MSP430.
            kind = re.findall("25519|selftest_(?:lms|mldsa|sha3|gcm|chacha)", name)
            groups[node.coord.file, *kind].append(name)
    for curve in usual(all_curves()):
        groups[curve] = [f"MOTE_{kind}_OPS(&mote_{curve})" for kind in ("ALL", "ELGAMAL")]
    return list(groups.values())


def caller(build, names):
    """An object, from C++, that needs them all."""
    listed = ", ".join(f"(const void *){name}" for name in names)
    text = f'#include "motecrypt.h"\nextern "C" {{ const void *roots[] = {{{listed}}}; }}\n'
    command = [flag for flag in build.command if not flag.startswith("-std=")]
    objects = compile_objects([*command, "-xc++", "-std=c++11"], [source_file(text)])
    return [*objects, build.root("roots")]


@pytest.mark.parametrize("build", long_but(ALL, *QUICK), ids=str)
def test_a_build(build):
    roots, images = [], []
    if not build.holds_everything:
        for names in every_part():
            if build.holds_pairing or "mote_pairing_init_edhoc" not in names:
                images.append(Image(build.link(*caller(build, names))))
    else:
        roots = caller(build, [name for names in every_part() for name in names])

    kernels, *assumed = build.part.expected
    if kernels == "rv32" and build.preset == "small":
        kernels = "none"
    image = Image(build.image("selftests", *roots))
    assert {name for name in KERNELS.values() if name in image} == {KERNELS.get(kernels)} - {None}
    linked = " ".join(symbol.name for each in (image, *images) for symbol in each.symbols)
    found = set(re.findall(r"mote_([a-z0-9]+)_p25519_mul", linked))
    assert found == kernels_of_25519(kernels, build.preset)
    if build.runs:
        told, notes = build.tour("selftests", *roots)
        assert list(told.values()) == [build.preset, kernels, *assumed]
        assert [note.status for note in notes] == [0] * 5


@pytest.mark.parametrize("build", long_but([b for b in ALL if b.runs], *QUICK), ids=str)
def test_no_secret_stays_on_the_stack(build):
    _, notes = build.tour("secrets")
    first, second = notes[: len(notes) // 2], notes[len(notes) // 2 :]
    assert {note.status for note in notes} == {0}
    assert first == second


@pytest.mark.sweep
@pytest.mark.parametrize("build", WIDE_HASH, ids=str)
def test_wide_hashes_stay_within_the_constants_and_the_wipe(build):
    _, notes = build.tour("wide_hashes")
    assert [note for note in notes if note.status != 0 or note.depth > note.limit] == []
    assert notes[: len(notes) // 2] == notes[len(notes) // 2 :]


@pytest.mark.sweep
def test_a_secret_on_the_stack_would_show():
    build = QUICK[0].with_flags("-DMOTE_STACK_WIPE_BYTES=16")
    _, notes = build.tour("secrets")
    assert notes[0].leftovers != notes[len(notes) // 2].leftovers
    assert re.search("keygen", notes[0].call)


def test_clang_is_refused_where_it_misreads_arguments():
    """It takes a return address to have two bytes, which in the largest AVRs has three."""
    with pytest.raises(AssertionError, match="use avr-gcc"):
        compile_objects(
            Build("avr", "clang", "-Os").command, [source_dir() / "motecrypt/core/call.c"]
        )
