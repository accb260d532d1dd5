"""motecrypt export: its inputs, its refusals, and the folder that it writes."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from motecrypt.cli.main import main
from motecrypt.lab.bench import build_operations, narrowed
from motecrypt.lab.boards import find_board
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.export import folder as folders
from motecrypt.lab.export.configuration import BUILT_IN
from motecrypt.lab.operation import Inputs, all_operations, find_operations
from motecrypt.lab.subject import subject_kinds
from motecrypt.lab.target import Target
from motecrypt.lab.tune.header import header_text
from motecrypt.paths import firmware_dir
from motecrypt.switches.schema import load_schema
from tests.gateway.conftest import tool  # noqa: F401 (a fixture)
from tests.sim.builds import ONE_OF_EACH_32_BIT_CORE
from tests.support.compiler import run

ZIP = "export --board uno --format arduino --out out.zip"
FOLDER = "export --board micaz --curve secp160r1 --op keygen --format c --out out"
TUNED = header_text(load_schema().resolve("fast", {"unroll": 1}), ["tuned"])


@pytest.fixture
def cli(request):
    return request.getfixturevalue("tool")


def zipped(name):
    with zipfile.ZipFile("out.zip") as archive:
        return archive.read(f"motecrypt/{name}").decode()


def built_in():
    return dict(re.findall(r"#define MOTE_(\w+) (\w+)", zipped(f"src/{BUILT_IN}")))


@pytest.mark.parametrize(
    "data",
    [
        TUNED.encode(),
        TUNED.replace("\n", " \t\r\n").encode("utf-8-sig"),
        TUNED.encode("utf-16"),
        json.dumps({"switches": load_schema().resolve("fast", {"unroll": 1})}).encode("utf-16"),
        b"#ifndef MY_H\n#define MY_H\n# define MOTE_PRESET MOTE_PRESET_FAST // caf\xe9\n"
        b"/* #define MOTE_ASSEMBLY 0\n */\n#define MOTE_UNROLL (1)\n#endif /* MY_H */",
        b"#define MOTE_PRESET MOTE_PRESET_FAST // of the three\r#define MOTE_UNROLL 1\r",
    ],
    ids=["tuned", "windows", "utf-16", "report", "by hand", "CR alone"],
)
def test_a_file_gives_the_switches_and_set_wins(data, cli):
    cli(f"{ZIP} --preset fast --set unroll=1 --set comb_points=64")
    expected = built_in()
    assert (expected["UNROLL"], expected["COMB_POINTS"], expected["RSA_WINDOW"]) == ("1", "64", "4")
    Path("config").write_bytes(data)
    cli(f"{ZIP} --force --config config --set comb_points=64")
    assert built_in() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "config: it sets no switch"),
        ("/*\n*/\n#if 0\n#define MOTE_UNROLL 2\n#endif", "line 3 is not a switch's #define"),
        ("#ifndef __AVR__\n#define MOTE_UNROLL 2\n#endif", "line 1 is not"),
        ("#define MOTE_UNROL 2", "did you mean unroll"),
        ("#define MOTE_UNROLL 7", "unknown value of unroll"),
        ("#define MOTE_UNROLL 1\n#define MOTE_UNROLL 2", "MOTE_UNROLL is defined twice"),
        ("#define MOTE_PRESET MOTE_PRESET_TINY", "unknown preset"),
        ("#define MOTE_PRESET MOTE_PRESET_UGUS", "MOTE_UNSAFE_VARTIME"),
        ("#define MOTE_INVERSION MOTE_INVERSION_EUCLID", "MOTE_UNSAFE_VARTIME"),
        ("#define MOTE_MAX_BITS 160", "give the --curve"),
        ('{"switches": ', "not valid JSON"),
        ('{"board": "uno"}', 'no "switches"'),
        ('{"fits": false, "switches": {"unroll": 0}}', "nothing that fits"),
    ],
)
def test_a_bad_file_is_refused(text, cause, cli):
    Path("config").write_text(text)
    cli.fails(f"{ZIP} --config config", cause)


def test_bad_options_are_refused(cli):
    cli.fails(f"{ZIP} --config absent", "absent: No such file")
    cli.fails(f"{ZIP} --op sing", "did you mean sign")
    cli.fails(f"{ZIP} --cflag=-DMOTE_UNROLL=2", "cannot be built in")
    cli.fails(f"{FOLDER} --call mote_drgb_seed", "did you mean mote_drbg_seed")
    cli.fails(f"{FOLDER} --call mote_secp256r1", "secp256r1 needs --set max_bits=256")
    cli.fails(f"{FOLDER} --call mote_sha512", "sha512 needs --set hash_max_bytes=64")
    assert not Path("out").exists()


def test_an_unsafe_configuration_is_announced_everywhere(cli):
    assert cli.attempt(ZIP).err == ""
    assert "UNSAFE:" not in zipped("library.properties") + zipped(f"src/{BUILT_IN}")
    result = cli.attempt(f"{ZIP} --preset tinyecc-all --force")
    assert (result.status, built_in()["UNSAFE_VARTIME"]) == (0, "1")
    for text in (result.err, zipped("library.properties"), zipped(f"src/{BUILT_IN}")):
        assert "leaks private keys" in text


@pytest.mark.parametrize(
    ("options", "flags", "assumed"),
    [
        ("--board nrf52840", "-mcpu=cortex-m4 -DNRF52840_XXAA", "0"),
        ("--board microbit", "-mcpu=cortex-m0 -DNRF51", "0"),
        ("--board nrf52840", "-mcpu=cortex-m4 -DSTM32F407xx", "1"),
        ("--board nrf52840", "-mcpu=cortex-m7", "1"),
        ("--board nrf52840 --cflag=-UMOTE_DATA_CACHE", "-mcpu=cortex-m4 -DNRF52840_XXAA", "1"),
        ("--board due --cflag=-DMOTE_DATA_CACHE=0", "-mcpu=cortex-m3", "0"),
    ],
)
def test_what_a_board_knows_of_its_cache_holds_for_its_chip_alone(options, flags, assumed, cli):
    cli(f"{ZIP} {options}")
    shutil.unpack_archive("out.zip")
    source = '#include "motecrypt/core/config.h"\nMOTE_DATA_CACHE'
    command = "arm-none-eabi-gcc", *flags.split(), "-Imotecrypt/src", "-E", "-P", "-"
    assert run(*command, input=source).split() == [assumed]


def test_a_kind_of_multiplier_can_be_built_in(cli):
    cli(f"{ZIP} --cflag=-DMOTE_MULTIPLIER=MOTE_MULTIPLIER_NONE")
    assert built_in()["MULTIPLIER"] == "MOTE_MULTIPLIER_NONE"


def test_a_zip_is_reproducible_and_replaced_only_by_force(cli):
    cli(ZIP)
    first = Path("out.zip").read_bytes()
    cli.fails(f"{ZIP} --preset small", "already exists; --force")
    cli(f"{ZIP} --force")
    assert Path("out.zip").read_bytes() == first


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_folder_replaces_only_an_earlier_export_and_only_by_force(cli, monkeypatch):
    Path("out").mkdir()
    cli(f"{FOLDER} --call mote_sha1 --call mote_ecdsa_sign")
    assert {"sha1.c", "ecdsa_sign.c"} < {path.name for path in contents("out")}
    before = contents(".")
    cli.fails(FOLDER, "already exists; --force")
    cli.fails(f"{FOLDER} --out key --force", "not a file")
    cli.fails(f"{FOLDER} --out . --force", "current folder")
    cli.fails(f"{FOLDER} --out out/motecrypt --force", "no part of an export")

    def rename(path, target):
        if path.name == "new":
            raise OSError(28, "No space left on device")
        return path.replace(target)

    with monkeypatch.context() as patch:
        patch.setattr(folders.Path, "rename", rename)
        cli.fails(f"{FOLDER} --force", "out: No space left")
    assert contents(".") == before

    cli(f"{FOLDER} --force")
    names = {path.name for path in contents("out")}
    assert not names & {"sha1.c", "ecdsa_sign.c", "secp256r1.c", "ecdh.c", "pkcs1.c", "add_row.S"}
    assert not list(Path().glob(".motecrypt*"))
    Path("out/main.c").write_text("mine")
    cli.fails(f"{FOLDER} --force", "holds main.c")


MAKEFILE = """
SOURCES := $(file < out/sources.txt)
VPATH := $(addprefix out/,$(dir $(SOURCES)))
OBJECTS := $(addprefix objects/,$(addsuffix .o,$(basename $(notdir $(SOURCES)))))
CC := avr-gcc -mmcu=atmega128 -Os -Iout

main.elf: main.c $(OBJECTS)
\t$(CC) $^ -o $@
objects/%.o: %.c
\t$(CC) -std=c99 -c $< -o $@
objects/%.o: %.S
\t$(CC) -c $< -o $@
"""
MAIN = """#include "motecrypt.h"
mote_ec_secret key;
mote_ec_public peer;
uint8_t out[42];
int main(void) {
    return mote_ecdh(out, sizeof out, NULL, &mote_secp160r1, &key, &peer) ||
           mote_ec_keygen(&key, &peer, &mote_secp160r1, NULL);
}
"""


def test_a_folder_links_from_a_makefile_with_one_folder_of_objects(cli):
    cli(f"{FOLDER} --op ecdh")
    Path("objects").mkdir()
    Path("Makefile").write_text(MAKEFILE)
    Path("main.c").write_text(MAIN)
    run("make", "main.elf")
    sources = Path("out/sources.txt").read_text().split()
    assert len(list(Path("objects").iterdir())) == len(sources)


@pytest.mark.parametrize("flags", ["-mcpu=cortex-m4 -DNRF52840_XXAA", "-mcpu=cortex-m7"])
def test_a_folder_links_on_another_chip_and_with_no_flags_for_the_assembler(flags, cli):
    cli("export --board nrf52840 --curve secp160r1 --op keygen --op ecdh --format c --out out")
    sources = [f"out/{name}" for name in Path("out/sources.txt").read_text().split()]
    Path("main.c").write_text(MAIN)
    gcc = "arm-none-eabi-gcc", "-Iout", "-ffreestanding", "-ffunction-sections", "-fdata-sections"
    run(*gcc, "-c", *(name for name in sources if name.endswith(".S")))
    c = "main.c", firmware_dir() / "bare32/memory.c", *(n for n in sources if n.endswith(".c"))
    link = "-nostdlib", "-Wl,--gc-sections,-emain", *Path().glob("*.o"), "-lgcc"
    run(*gcc, *flags.split(), *c, *link)
    assert "umaal" in run("arm-none-eabi-objdump", "-d", "-marmv7e-m", "a.out")


CALLS_25519 = {
    "x25519 --op ecdh": "x25519_secret_import x25519_public_export x25519_step hkdf ecdh_with",
    "ed25519 --op sign": "ed25519_secret_import ed25519_public_export ecdh_with",
    "ed25519 --op verify": "ed25519_public_export ed25519_verify_update ecdh_with",
}


@pytest.mark.sweep
@pytest.mark.parametrize("words", CALLS_25519)
def test_a_folder_for_25519_has_what_its_callers_need(words, cli):
    """A further call that takes a curve gets the default one."""
    cli(f"export --board uno --curve {words} --call mote_ecdh --format c --out out")
    sources = [f"out/{name}" for name in Path("out/sources.txt").read_text().split()]
    roots = [f"-Wl,--require-defined=mote_{name}" for name in CALLS_25519[words].split()]
    idle = firmware_dir() / "idle.c"
    run("avr-gcc", "-mmcu=atmega2560", "-Os", "-Iout", idle, *sources, *roots)


def check_folder(folder, board, kind, value, name, preset, optimise=None):
    """Every symbol resolves with no garbage collection, and the benchmark's checks pass."""
    build = f"--board {board} --{kind} {value} --preset {preset} --op {name} --format c"
    assert main(["export", *build.split(), "--out", str(folder)]) == 0
    subject = subject_kinds()[kind].parse(value)
    target = narrowed(Target(find_board(board), preset), subject)
    sources = (folder / "sources.txt").read_text().split()
    assert sorted(sources) == sorted(str(p.relative_to(folder)) for p in folder.rglob("*.[cS]"))

    flags = [flag for flag in target.toolchain.flags if not re.match("-D|-flto", flag)]
    flags += [optimise] if optimise else []
    compiler, symbols = target.toolchain.compiler.program, ""
    for source in sources:
        run(compiler, *flags, "-I.", "-c", source, "-o", "../one.o", cwd=folder)
        symbols += run("nm", folder.parent / "one.o")
    defined = set(re.findall(r"(?m)^\S+ [A-TV-Z] (\w+)$", symbols))
    assert set(re.findall(r" U (mote_\w+)", symbols)) - defined == set()

    # The lab passes the same switches as flags, which the built-in header would refuse.
    shutil.copy(target.source_root / BUILT_IN, folder / BUILT_IN)
    exported = Target(target.board, preset, source_root=folder)
    (operation,) = find_operations(subject, [name])
    machine = Machine(target.board, build_operations(exported, subject, [operation]))
    operation.run(machine, subject, Inputs(name, first=True))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("board", "kind", "value", "name", "preset"),
    [
        ("microbit", "rsa", "1024", "rsa-public", "balanced"),
        ("telosb", "curve", "secp160r1", "ecdh", "fast"),
        *((board, "curve", "secp256r1", "sign", "small") for board in ONE_OF_EACH_32_BIT_CORE),
        ("mega2560", "curve", "ed25519", "verify", "small"),
        ("mega2560", "curve", "sect163k1", "verify", "small"),
        ("imote2", "curve", "secp160r1", "verify", "tinyecc-all"),
    ],
)
def test_a_folder_is_complete_unoptimised(board, kind, value, name, preset, tmp_path):
    check_folder(tmp_path / "out", board, kind, value, name, preset, "-O0")


def every_operation():
    usual = {"curve": ["secp256r1", "secp160r1", "sect163k1"], "rsa": ["1024"], "dh": ["1024"]}
    usual["curve"] += ["x25519", "ed25519"]
    usual["scheme"] = ["lms", "ml-dsa-44", "ml-kem-512", "ml-kem-768"]
    subjects = [subject_kinds()[kind].parse(value) for kind in usual for value in usual[kind]]
    for op in all_operations():
        if fit := [s for s in subjects if s.operation_kind == op.kind and op.supports(s)]:
            yield fit[0].kind, str(fit[0].value), op.name


@pytest.mark.sweep
@pytest.mark.parametrize(("kind", "value", "name"), list(dict.fromkeys(every_operation())))
def test_each_operation_runs_from_its_folder(kind, value, name, tmp_path):
    check_folder(tmp_path / "out", "nrf52840", kind, value, name, "balanced")
