"""The self-tests pass on good builds, fail on spoilt ones, and link only what they try."""

import ctypes
import shutil
from functools import cache
from pathlib import Path

import pytest
from ecdsa.util import sigencode_der
from elftools.elf.elffile import ELFFile

from codegen.selftest import DEFAULT_CURVES, KEY, MESSAGE, curve_answers
from motecrypt.curves.catalog import all_curves
from motecrypt.lab.builds.image import Image
from motecrypt.lab.errors import WrongResultError
from tests.sim.builds import ONE_OF_EACH_CORE, PRESETS, Build
from tests.support import hostlib, openssl
from tests.support.compiler import compile_objects, run, source_file
from tests.support.joined import library_sources
from tests.support.marks import long, long_but, sweep
from tests.support.mote import link
from tests.support.wide import usual

PARTS_SOURCE = Path(__file__).with_name("parts.c")
PARTS = {name: f"part_{name}" for name in ("sha1", "sha256", "ecdh", "sign", "verify", "rsa", "dh")}
OF_25519 = "x25519", "ed25519_sign", "ed25519_verify"
PARTS |= {name: f"mote_selftest_{name}" for name in ("sha512", "ccm", "skipjack", *OF_25519)}
PARTS["sha3"] = "mote_selftest_sha3"
PARTS["default"] = "mote_selftest"
# The linker wraps only calls between objects, so the files of the spoilt functions stay apart.
PLANTED_IN = (
    "mp/mp.c",
    "arch/int128/int128_p256r1.c",
    "sym/(hash/hash_core|hash/sha512_frame|cipher/ccm|cipher/skipjack_modes).c",
    "sym/hash/keccak_permute.c",
    "curve/(comb_fetch|c25519/c25519_ladder|c25519/edwards_comb).c",
    "scheme/(ecdsa/ecdsa_verify|c25519/ed25519_verify|rsa/rsa_pkcs1).c",
)


@pytest.mark.parametrize("name", all_curves())
def test_openssl_gives_the_same_answers(name):
    curve = all_curves()[name]
    answers, key = curve_answers(curve), KEY % curve.n
    assert answers["point"] == openssl.public_point(name, key)
    assert answers["shared"] == openssl.derive(name, key, answers["point"])
    r, s = divmod(int.from_bytes(answers["signature"]), 256**curve.order_bytes)
    assert openssl.verify(name, answers["point"], MESSAGE, sigencode_der(r, s, curve.n))


def test_the_default_signature_is_that_of_rfc_6979():
    assert curve_answers(all_curves()["secp256r1"])["signature"] == bytes.fromhex(
        "EFD48B2AACB6A8FD1140DD9CD45E81D69D2C877B56AAF991C34D0EA84EAF3716"
        "F7CB1C942D657C41D436C7A1B6E29F65F3E900DBB9AFF4064DC4AB2F843ACDA8"
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_every_curve_and_group_passes_on_the_host(preset):
    library = hostlib.load(preset)
    for name in usual(all_curves()):
        answers, ops = library.ops(name, "answers"), library.ops(name)
        assert library.mote_answers_check_ecdh(answers, ops, ops) == "OK"
        assert library.mote_answers_check_sign(answers, ops) == "OK"
        assert library.mote_answers_check_verify(answers, ops) == "OK"
    assert [getattr(library, PARTS[part])() for part in OF_25519] == ["OK"] * 3
    work = ctypes.create_string_buffer(1 << 14)
    for group in ("dh1024_160", "ffdhe2048"):
        answers = library.address(f"mote_dh_{group}_answers")
        assert library.mote_answers_check_dh(answers, work, len(work)) == "OK"
        assert library.mote_answers_check_dh(answers, work, 100) == "BUFFER"
        assert library.mote_answers_check_dh(answers, None, len(work)) == "NULL"


@cache
def objects():
    command = hostlib.compiler_command(flags=hostlib.COUNTED)
    apart = "|".join(PLANTED_IN)
    sources = [*library_sources(apart), PARTS_SOURCE]
    return command, [
        hostlib.library_object(command, f"(?!({apart})$).*"),
        *compile_objects(command, sources),
    ]


def failing_parts(folder, function=None, fault=""):
    """Links the library with a fault around each call of the function from another file."""
    command, inputs = objects()
    if function:
        words = ", ".join(f"uintptr_t a{i}" for i in range(9))
        wrapper = source_file(
            f"#include <stdint.h>\nuintptr_t __real_{function}({words});\n"
            f"uintptr_t __wrap_{function}({words}) {{\n"
            f"    uintptr_t result = __real_{function}(a0, a1, a2, a3, a4, a5, a6, a7, a8);\n"
            f"    {fault};\n    return result;\n}}\n"
        )
        inputs = [*inputs, *compile_objects(command, [wrapper]), f"-Wl,--wrap={function}"]
    run(*command, "-shared", *inputs, "-o", folder / "library.so")
    library = hostlib.Library(folder / "library.so")
    verdicts = {part: getattr(library, call)() for part, call in PARTS.items()}
    assert set(verdicts.values()) <= {"OK", "FAULT"}
    return {part for part, verdict in verdicts.items() if verdict == "FAULT"}


FLIP = "*(uint8_t *)a{} ^= 4"


@pytest.mark.parametrize(
    ("function", "fault", "failing"),
    [
        (None, "", ""),
        (
            "mote_mp_add_row_portable",
            "result &= ~(uintptr_t)1",
            "sign verify rsa dh default x25519 ed25519_sign ed25519_verify",
        ),
        ("mote_int128_p256r1_mul", FLIP.format(0), "ecdh sign verify default"),
        ("mote_hash_close", FLIP.format(1), "sha1 sha256 sign default"),
        ("mote_sha512_close_to", FLIP.format(1), "sha512 ed25519_sign ed25519_verify"),
        ("mote_keccak_permute_portable", FLIP.format(0), "sha3"),
        ("mote_comb_fetch", "result = 0", "ecdh sign default"),
        ("mote_ecdsa_verify_digest_with", "result = 0", "verify default"),
        ("mote_25519_ladder", "result = 0", "x25519"),
        ("mote_edwards_multiply_base", "result = 0", "x25519 ed25519_sign"),
        ("mote_ed25519_verify", "result = 0", "ed25519_verify"),
        ("mote_rsa_pkcs1_verify_digest", "result = 0", "rsa"),
        ("mote_ccm_decrypt", "result = 0", "ccm"),
        ("mote_ccm_encrypt", FLIP.format(0), "ccm"),
        ("mote_skipjack_cbc_decrypt_portable", "((uint8_t *)a0)[15] ^= 1", "skipjack"),
    ],
)
def test_a_planted_fault_fails_the_parts_that_use_it(tmp_path, function, fault, failing):
    assert failing_parts(tmp_path, function, fault) == set(failing.split())


@pytest.mark.parametrize("board", long_but(ONE_OF_EACH_CORE, "micaz", "nrf52840"))
def test_each_core_passes(board):
    Build(board, "secp256r1", ["selftest"]).run_all()


@pytest.mark.parametrize("board", long_but(ONE_OF_EACH_CORE, "micaz"))
@pytest.mark.parametrize("parts", ["sha1 ccm skipjack rsa dh", long(" ".join(OF_25519))])
def test_the_other_parts_pass(board, parts):
    calls = [PARTS[part] for part in parts.split()]
    mote = link(board, *calls, sources=[PARTS_SOURCE])
    assert [mote.run(call, returns=1).value for call in calls] == [0] * len(calls)


@sweep
@pytest.mark.parametrize("curve", DEFAULT_CURVES)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_default_curve_of_each_size(curve, preset):
    build = Build("micaz", curve, ["selftest"], preset)
    build.run_all()
    assert [name for name in build.names if name.endswith("_answers") and curve in name]


def test_a_flipped_bit_in_the_flash_of_a_board_is_noticed(tmp_path):
    build = Build("micaz", "secp256r1", ["selftest"])
    spoilt = shutil.copy(build.image.path, tmp_path)
    with Path(spoilt).open("r+b") as file:
        elf = ELFFile(file)
        (table,) = elf.get_section_by_name(".symtab").get_symbol_by_name("secp256r1_comb_points")
        (offset,) = elf.address_offsets(table["st_value"] + table["st_size"] // 2)
        file.seek(offset)
        byte = file.read(1)[0]
        file.seek(offset)
        file.write(bytes([byte ^ 1]))
    build.image = Image(Path(spoilt))
    with pytest.raises(WrongResultError, match="status 18"):
        build.run_all()


def test_a_part_links_only_what_it_tries():
    def linked(operation):
        return " ".join(Build("micaz", "secp256r1", [operation]).names)

    for operation, absent in (
        ("selftest-ecdh", "sha256 ecdsa"),
        ("selftest-verify", "sha256 ladder secret"),
        ("selftest", "sha1_ secp160r1 secp256k1 sect rsa mote_dh aes skipjack"),
    ):
        names = linked(operation)
        assert [word for word in absent.split() if word in names] == []
    assert all(word in names for word in ("sha256", "ecdsa", "ladder", "secret"))
