"""The library reads bottom-up: no source files refer to each other in a circle, and no headers."""

import re
from graphlib import CycleError, TopologicalSorter

import pytest

from motecrypt.paths import source_dir
from tests.support import hostlib
from tests.support.compiler import compile_objects, run
from tests.support.joined import library_sources
from tests.support.marks import sweep


def circle_in(uses):
    """The members of one circle, in order of name, or none. `uses` maps a file to other files."""
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        return sorted(set(error.args[1]))
    return []


def uses_by_symbol(sources, build="limb64"):
    """For each source, those that define a symbol which its object needs."""
    # Without optimisation no call is dropped, and compiling takes half the time.
    command = hostlib.compiler_command(flags=("-O0", "-g0"), **hostlib.STANDARD_BUILDS[build])
    names = {
        str(made): source.name
        for made, source in zip(compile_objects(command, sources), sources, strict=True)
    }
    homes, needs = {}, {source.name: set() for source in sources}
    for line in run("nm", "-gAP", "--quiet", *names).splitlines():
        made, symbol, kind = re.match(r"(.*): (\S+) (\w)", line).groups()
        if kind == "U":
            needs[names[made]].add(symbol)
        else:
            homes[symbol] = names[made]
    return {name: {homes[s] for s in needed if s in homes} for name, needed in needs.items()}


def uses_by_include(root):
    """For each header, those that it includes under any switches."""
    return {
        path.relative_to(root).as_posix(): re.findall(
            r'(?m)^\s*#\s*include "(.*)"', path.read_text()
        )
        for path in root.rglob("*.h")
    }


@sweep
@pytest.mark.parametrize("build", hostlib.STANDARD_BUILDS)
def test_no_sources_use_each_other_in_a_circle(build):
    uses = uses_by_symbol(library_sources(), build)
    assert "pairing_handshake.c" in uses["pairing_manager.c"]
    assert circle_in(uses) == []


def test_no_headers_include_each_other_in_a_circle():
    uses = uses_by_include(source_dir())
    assert "motecrypt/net/link.h" in uses["motecrypt/net/pairing.h"]
    assert circle_in(uses) == []


def test_a_planted_circle_is_found(tmp_path):
    for name, used in {"a": "b", "b": "c", "c": "a", "bystander": "a"}.items():
        (tmp_path / f"{name}.h").write_text(f'#include "{used}.h"\n')
        (tmp_path / f"{name}.c").write_text(
            f"void {used}(void);\nvoid {name}(void) {{ {used}(); }}\n"
        )
    assert circle_in(uses_by_include(tmp_path)) == ["a.h", "b.h", "c.h"]
    assert circle_in(uses_by_symbol(sorted(tmp_path.glob("*.c")))) == ["a.c", "b.c", "c.c"]
