"""The rules of the source tree: its layers, its public names, and what it needs to link."""

import json
import re
import subprocess
from collections import Counter

import pytest

from motecrypt.errors import MotecryptError
from motecrypt.paths import source_dir
from motecrypt.switches.schema import load_schema
from tests.host.builds import BUILDS
from tests.pair.motes import PROTOCOLS
from tests.support import hostlib
from tests.support.compiler import compile_objects, run, source_file
from tests.support.exact import public_header, sizes_source
from tests.support.joined import library_units
from tests.support.marks import long, long_but

LAYERS = [
    *("core", "mp", "arch", "field", "curve", "lattice"),
    *("sym", "codec", "store", "scheme", "net"),
]
SERVED_BY_ARCH = {"mp", "field", "lattice", "sym"}
STANDARD_HEADERS = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
HEADER = '#include "motecrypt.h"\n'

CALLER = """
int main(void) {
    static const uint8_t bytes[16] = {1};
    mote_ec_secret key;
    mote_ec_public public_key;
    return mote_ec_secret_import(&key, &mote_secp128r1, bytes, 16) != MOTE_OK ||
           mote_ec_public_from_secret(&public_key, &mote_secp128r1, &key) != MOTE_OK;
}
"""


def compile_text(compiler, text, *flags):
    return run(*compiler.split(), "-I", source_dir(), *flags, "-", input=text)


def test_a_folder_includes_only_those_below_it():
    root, edges = source_dir() / "motecrypt", {}
    for path in root.rglob("*.[chS]"):
        for name in re.findall(r'^\s*#\s*include "(.*)"', path.read_text(), flags=re.M):
            assert (source_dir() / name).exists(), f"{path} needs more than src/ to find {name}"
            if name != "motecrypt/arch/traits.h":  # facts of the core, which configure it all
                edges[path.relative_to(root).parts[0], name.split("/")[1]] = f"{path}: {name}"
    assert ("scheme", "core") in edges
    for (user, used), place in edges.items():
        if "arch" in (user, used) and {user, used} & SERVED_BY_ARCH:
            continue
        assert LAYERS.index(used) <= LAYERS.index(user), place


def test_the_default_methods_do_not_include_those_of_the_papers():
    root = source_dir() / "motecrypt"
    others = [
        path for path in root.rglob("*.[chS]") if "papers" not in path.relative_to(root).parts
    ]
    assert [path.name for path in others if '"motecrypt/curve/papers/' in path.read_text()] == []


def test_no_two_files_share_a_name():
    """Many builds put all objects in one folder, and some file systems ignore case."""
    names = [
        (path.name if path.suffix == ".h" else path.stem).lower()
        for path in source_dir().rglob("*.[chS]")
    ]
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize(
    "compiler",
    [
        *(f"{name} -xc -std={std}" for name in ("gcc", "clang-19") for std in ("c99", "c11")),
        *(f"{name} -xc++ -std={std}" for name in ("g++", "clang-19") for std in ("c++11", "c++20")),
    ],
)
def test_a_caller_builds_in_each_language(compiler, tmp_path):
    program, library = tmp_path / "caller", hostlib.library_object(hostlib.compiler_command())
    compile_text(compiler, HEADER + CALLER, *hostlib.WARNINGS, "-c", "-o", tmp_path / "caller.o")
    run("gcc", tmp_path / "caller.o", library, "-o", program)
    run(program)


def test_the_header_defines_only_macros_of_its_own():
    def macros(text):
        return set(re.findall(r"#define (\w+)", compile_text("gcc -xc", text, "-E", "-dM")))

    added = macros(HEADER) - macros(STANDARD_HEADERS)
    assert "mote_ecdh" in added
    assert {name for name in added if not name.startswith(("mote_", "MOTE_"))} == {"MOTECRYPT_H"}


def test_the_header_declares_only_names_of_its_own():
    def names_in(node):
        """Those at file scope, which in C takes in nested tags and enumerators."""
        if "name" in node and node["kind"] not in ("FieldDecl", "ParmVarDecl", "IndirectFieldDecl"):
            yield node["name"]
        for child in node.get("inner", ()):
            if child.get("kind", "").endswith("Decl"):
                yield from names_in(child)

    def names(text):
        dump = compile_text("clang-19 -xc", text, "-fsyntax-only", "-Xclang", "-ast-dump=json")
        return set(names_in(json.loads(dump)))

    added = names(HEADER) - names(STANDARD_HEADERS)
    assert {"MOTE_OK", "mote_ec_secret", "mote_digest"} <= added
    assert [name for name in added if not name.startswith(("mote_", "MOTE_"))] == []


def test_the_header_survives_the_macros_of_a_platform():
    taken = (
        "RNG K S E X Y Z T0 PX ADD MUL SET END REG AES HASH CRYPTO OK ERROR min max abs bit word"
    )
    macros = "".join(f"#define {name} (*(volatile int *)0)\n" for name in taken.split())
    compile_text("gcc -xc", macros + HEADER + CALLER, "-fsyntax-only", *hostlib.WARNINGS)


@pytest.mark.parametrize("build", long_but(BUILDS, "limb64"))
def test_the_library_stands_alone(build):
    """No state, no outside calls, and no name that could clash with another library's."""
    library = hostlib.library_object(hostlib.compiler_command(**BUILDS[build] | {"verify": False}))
    sections = dict(re.findall(r"^(\.\S+) +(\d+)", run("size", "-A", library), flags=re.M))
    writable = [name for name in sections if re.match(r"\.t?(data|bss)(?!\.rel\.ro)", name)]
    assert {sections[name] for name in writable} == {"0"}
    needed = set(run("nm", "-uj", library).split())
    assert needed - {"_GLOBAL_OFFSET_TABLE_"} <= {"memcpy", "memset"}
    offered = run("nm", "-gj", "--defined-only", library).split()
    assert [name for name in offered if not name.startswith("mote_")] == []


def other_commands(switch):
    """A compiler command for each value that differs from the default build in this switch."""
    for value in switch.values:
        if value != (64 if switch.name == "limb_bits" else switch.default):
            try:
                yield hostlib.compiler_command(**{"unsafe_vartime": 1, switch.name: value})
            except MotecryptError:
                continue  # it needs a change to another switch as well


@pytest.mark.parametrize("name", load_schema().switches)
def test_a_switch_set_for_the_caller_alone_works_or_fails_to_link(name, tmp_path):
    switch, default = load_schema().switches[name], hostlib.compiler_command()
    sizes = sizes_source(public_header(default)).read_text()
    own_link_names = r"(mlkem_\w+|xwing_keygen)_job|hpke_pq_(job|part|sending)"
    sizes = re.sub(rf"(?m)^.*({own_link_names}).*$", "", sizes)

    def layout(command):
        return re.findall(
            r"\.quad\s+(\d+)", compile_text(" ".join(command), sizes, "-xc", "-S", "-g0", "-o-")
        )

    expected = layout(default)
    assert len(expected) > 10
    for command in other_commands(switch):
        if not switch.layout:
            assert layout(command) == expected
            continue
        objects = *compile_objects(command, [source_file(HEADER + CALLER)]), "-o", tmp_path / "out"
        link = ["gcc", hostlib.library_object(default), *objects]
        result = subprocess.run(link, capture_output=True, text=True)
        assert re.search("undefined reference to .*_layout", result.stderr), command


@pytest.mark.parametrize(
    "call",
    [
        "mote_edhoc_start(0, &mote_edhoc_initiator, 0)",
        "mote_exchange_start(0, 1, 2, 0)",
        "mote_exchange_start_mqv(0, 1, 2, 0, 0, 0, 0)",
        *(f"return mote_pairing_init_{name}(0, 0, 0)" for name in PROTOCOLS),
    ],
)
def test_a_call_that_names_no_curve_also_fails_to_link_with_another_layout(call, tmp_path):
    default = hostlib.compiler_command()
    caller = source_file(f"{HEADER}int main(void) {{ {call}; }}\n")

    def link(command):
        objects = hostlib.library_object(default), *compile_objects(command, [caller])
        return subprocess.run(["gcc", *objects, "-o", tmp_path / "out"], capture_output=True)

    assert link(default).returncode == 0
    assert b"_layout_" in link(hostlib.compiler_command(double_width=2)).stderr


@pytest.mark.parametrize(("preset", "limb_bits"), [("small", 8), long("fast", 64)])
def test_clang_has_no_warnings(preset, limb_bits):
    _, *flags = hostlib.compiler_command(preset, limb_bits=limb_bits)
    flags += "-fsyntax-only", "-fintegrated-cc1"  # one process for all files
    run("clang-19", *flags, "-I", source_dir(), *library_units())


def test_no_function_that_holds_a_job_can_be_inlined():
    """Under LTO, as on Arduino, the jobs of all such calls would pile up in the caller's frame."""
    holders = [
        (path.name, head)
        for path in source_dir().rglob("*.c")
        for head, body in re.findall(r"(?ms)^(\w[^;{}#]*\)) \{\n(.*?)^\}", path.read_text())
        if re.search(r"(?m)^ +mote_\w+_(job|work) \w+;", body)
    ]
    assert len(holders) > 30
    assert [h for h in holders if not re.search("MOTE_(NOINLINE|AS_WRITTEN)", h[1])] == []
