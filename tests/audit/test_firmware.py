"""motecrypt audit --elf"""

import json
import random
from pathlib import Path

import pytest

from motecrypt.cli.main import main
from motecrypt.lab.audit.firmware import audit_firmware
from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir
from tests.audit.test_taint import keys
from tests.support.compiler import run
from tests.support.marks import long, sweep

HERE = Path(__file__).parent
PROGRAM = """#include "mote_bench.h"
#include <stddef.h>
#ifdef __AVR__
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <string.h>
#endif
unsigned char key[16] = {1}, other[16];
volatile unsigned char sink;
__attribute__((noinline)) static void leak(const unsigned char *bytes) {
    if (bytes[3] == 0x5a) { sink = 1; sink = 2; sink = 3; sink = 4; sink = 5; sink = 6; }
}
int main(void) {
    BODY
    MOTE_BENCH_DONE();
    return 0;
}
"""
LEAKS_AT = 12
SECRET = "MOTE_BENCH_SECRET(key, sizeof key);"
AVR = "avr-gcc -mmcu=atmega128"
_M4 = Target(find_board("nrf52840")).toolchain
ARM = " ".join(["arm-none-eabi-gcc", *_M4.link_flags, *map(str, _M4.startup)])


@pytest.fixture
def audit(tmp_path, capsys):
    def audited(body, compiler=f"{AVR} -Os -g", *options, board="micaz"):
        (tmp_path / "main.c").write_text(PROGRAM.replace("BODY", body))
        run(*compiler.split(), f"-I{firmware_dir()}", "main.c", cwd=tmp_path)
        status = main(["audit", "--board", board, "--elf", str(tmp_path / "a.out"), *options])
        out, error = capsys.readouterr()
        return status, json.loads(out) if "--json" in options else out + error

    return audited


@pytest.mark.parametrize(
    ("board", "compiler"),
    [
        ("micaz", f"{AVR} -Os -g"),
        ("micaz", f"{AVR} -O0 -gdwarf-4"),
        ("micaz", "avr-g++ -mmcu=atmega128 -O2 -flto -gdwarf-4"),
        ("nrf52840", f"{ARM} -Os -g -mfloat-abi=hard"),
    ],
)
def test_a_leak_is_named_by_its_line(audit, board, compiler):
    status, report = audit(f"{SECRET} leak(key);", compiler, "--json", board=board)
    (finding,) = report["ops"]["firmware"]["findings"]
    assert (status, report["passed"], report["secret_bytes"]) == (1, False, 16)
    assert (Path(finding["file"]).name, finding["line"]) == ("main.c", LEAKS_AT)
    assert "leak" in finding["function"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (f"{SECRET} leak(other);", 0),
        (f"leak(key); {SECRET}", 0),
        (f"{SECRET} memcpy(other, key, 16); leak(other);", 1),
        (f"{SECRET} memset(key, 0, 16); leak(key);", 0),
        (f"{SECRET} MOTE_BENCH_PUBLIC(key + 3, 1); leak(key);", 0),
        (f"{SECRET} MOTE_BENCH_PUBLIC(key, 3); leak(key);", 1),
        (f"{SECRET} other[3] = other[key[0] & 7]; leak(other);", 1),
        (
            f"{SECRET} eeprom_write_block(key, 0, 8); eeprom_read_block(other, 0, 8); leak(other);",
            1,
        ),
        (
            f"{SECRET} eeprom_write_block(key, 0, 3); eeprom_read_block(other, 0, 8); leak(other);",
            0,
        ),
        (
            "static const char kept[8] PROGMEM = {1}; MOTE_BENCH_SECRET_FLASH(kept, 8);"
            "memcpy_P(other, kept, 8); leak(other);",
            1,
        ),
    ],
)
def test_secrets_are_followed_through_memory(audit, body, status):
    assert audit(body)[0] == status


def test_with_stretches_only_they_count_and_the_rest_is_told(audit):
    clean = f'{SECRET} MOTE_BENCH_BEGIN("copy"); other[0] = key[0]; MOTE_BENCH_END();'
    status, text = audit(clean + "sink = memcmp(key, other, sink + 1) == 0;")
    assert status == 0
    assert "not counted: a branch depends on a secret in memcmp, called from main (" in text
    status, text = audit(clean + 'MOTE_BENCH_BEGIN("\\033[31m"); leak(key); MOTE_BENCH_END();')
    assert (status, "\033" in text) == (1, False)
    assert "[31m: a branch depends on a secret in leak" in text
    assert "build with -g" in audit(f"{SECRET} leak(key);", f"{AVR} -Os")[1]


@pytest.mark.parametrize(
    ("body", "flags", "options", "cause"),
    [
        ("leak(key);", "", (), "marks no secret"),
        (f"{SECRET} leak(key);", "-Wl,-x", (), "keep its local symbols"),
        ("MOTE_BENCH_SECRET(key, 5000);", "", (), "not all in RAM"),
        (f"{SECRET} MOTE_BENCH_CHECK(sink);", "", (), "MOTE_BENCH_CHECK"),
        (f"{SECRET} for (;;);", "", (), "before MOTE_BENCH_DONE"),
        (SECRET, "", ("--secrets", "6"), "--secrets describes a build"),
        (SECRET, "", ("--preset", "fast"), "--preset describes a build"),
    ],
)
def test_what_would_prove_nothing_is_an_error(audit, body, flags, options, cause):
    status, text = audit(body, f"{AVR} -Os {flags}", *options)
    assert (status, text.count("\n")) == (2, 1)
    assert cause in text


@pytest.mark.parametrize("debugging", ["-g", "-gdwarf-4"])
def test_damaged_lines_give_no_traceback(audit, tmp_path, debugging):
    audit(f"{SECRET} leak(key);", f"{AVR} -Os {debugging}")
    elf, pick = tmp_path / "a.out", random.Random(1)
    whole = elf.read_bytes()
    for _ in range(12):
        at = pick.randrange(1024, len(whole))
        elf.write_bytes(whole[:at] + pick.randbytes(24) + whole[at + 24 :])
        assert main(["audit", "--board", "micaz", "--elf", str(elf)]) in (1, 2)


def messages(board, preset, sources, defines=None, **options):
    target = Target(find_board(board), preset, **options)
    report = audit_firmware(target.board, build(target, ["main"], sources, defines).path)
    return [f.message for found in (*report.ops.values(), report.outside) for f in found]


@pytest.mark.parametrize(
    ("board", "preset", "options"),
    [
        ("nrf52840", "fast", {}),
        *(
            long(board, preset, {"plain": True, **more}, id=f"{board}-{preset}-{more}")
            for board, preset, more in (
                ("micaz", "balanced", {"flags": ("-flto",)}),
                ("micaz", "small", {"flags": ("-O2",)}),
                ("micaz", "balanced", {"compiler": "clang"}),
                ("telosb", "small", {}),
                ("microbit", "balanced", {"flags": ("-O0",)}),
                ("due", "small", {"compiler": "clang"}),
                ("nrf52840", "balanced", {"flags": ("-O3", "-flto")}),
                ("nrf5340", "balanced", {"compiler": "clang"}),
                ("rp2040", "small", {}),
                ("imote2", "balanced", {}),
                ("esp32c3", "balanced", {"flags": ("-flto",)}),
            )
        ),
    ],
)
def test_the_library_passes_in_a_users_firmware(board, preset, options):
    assert messages(board, preset, [HERE / "user.c"], **options) == []


CHECKS = (
    "curves 25519 hpke mlkem hpke_pq large_numbers symmetric sha3 network pairing standards oscore"
)
FILES = {"25519": "c25519"}


@sweep
@pytest.mark.parametrize("check", CHECKS.split())
@pytest.mark.parametrize(
    ("board", "preset", "options"),
    [
        ("nrf52840", "fast", {}),
        ("rp2040", "small", {"plain": True}),
        ("esp32c3", "balanced", {"compiler": "clang"}),
        ("mega2560", "balanced", {"plain": True}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_call_that_takes_a_secret(board, preset, options, check):
    """The calls and the refusals that valgrind follows on the host."""
    if board == "mega2560" and check in ("mlkem", "pairing"):
        pytest.skip("its buffers need more RAM than an AVR has")
    folder = HERE / "taint"
    sources = [
        HERE / "on_board.c",
        folder / "supplies.c",
        folder / f"{FILES.get(check, check)}.c",
        keys(),
    ]
    assert messages(board, preset, sources, {"CHECK": f"check_{check}"}, **options) == []
