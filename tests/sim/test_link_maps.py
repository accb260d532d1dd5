"""A program pays only for what it names."""

import re

import ecdsa
import pytest

from motecrypt.curves.catalog import all_curves
from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build
from motecrypt.lab.builds.objects import Compiler
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.errors import BuildError, WrongResultError
from motecrypt.lab.operation import Inputs
from motecrypt.lab.target import Target
from tests.sim.builds import EVERYTHING, PRESETS, WARNINGS, Build
from tests.support.hostlib import status_names
from tests.support.joined import library_sources, library_units
from tests.support.marks import long, sweep
from tests.support.mote import link

CURVE = "secp256r1"  # with every other curve configured too


def linked(*operations, preset="balanced", **chosen):
    return Build("micaz", CURVE, operations, preset, chosen, flags=("-fno-lto",))


def matching(program, *words):
    """The symbols and source files that have one of the words in their names."""
    names = program.names | {piece.origin for piece in program.image.pieces}
    return {name for name in names if any(word in name for word in words)}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_verifier_has_no_signing_code(preset):
    words = "ecdsa_sign", "nonce", "hmac", "drbg", "sha256", "keygen", "ladder"
    assert matching(linked("sign", preset=preset), *words)
    verifier = linked("verify", preset=preset)
    assert not matching(verifier, *words)
    assert verifier.image.hash_flash_bytes == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_secret_operations_have_no_variable_time_code(preset):
    assert matching(linked("verify", preset=preset), "_vartime")
    secret = [name for name in EVERYTHING if name != "verify"]
    assert not matching(linked(*secret, preset=preset), "_vartime")


def test_a_comb_table_is_linked_only_where_it_is_read():
    for operation in ("keygen", "verify"):
        program = linked(operation)
        (table,) = (s for s in program.image.symbols if "comb_points" in s.name)
        machine = Machine(program.target.board, program.image)
        machine.write(table.address, bytes(table.size))
        with pytest.raises(WrongResultError):
            program.operations[operation].run(machine, program.subject, Inputs(operation))
    assert not matching(linked("ecdh", "ecies-decrypt"), "comb_", "comb.c")
    assert not matching(linked("keygen", "sign", preset="small"), "comb_", "comb.c")


@pytest.mark.parametrize("preset", PRESETS)
def test_no_other_curve_or_scheme_is_linked(preset):
    program = linked("keygen", "ecdh", "sign", "verify", preset=preset)
    others = [name[3:] for name in all_curves() if name != CURVE]
    assert matching(program, CURVE[3:])
    assert not matching(
        program, *others, "binary", "ecies", "sha1", "sqrt", "rsa", "25519", "edwards"
    )
    assert program.image.static_ram_bytes == 0


@sweep
@pytest.mark.parametrize(
    ("board", "preset"), [*(("micaz", preset) for preset in PRESETS), ("nrf52840", "fast")]
)
def test_25519_links_only_what_is_named(board, preset):
    def found(curve, operations, *words):
        flags = ("-fno-lto",) if board == "micaz" else ()
        program = Build(board, curve, operations.split(), preset, flags=flags)
        others = matching(program, "curve/prime/", "scheme/ec/", "secp", "p256", "sha256")
        assert others <= {"motecrypt/curve/prime/recode_vartime.c"}  # which knows no curve
        return {word for word in words if matching(program, word)}

    words = "sha512", "edwards_comb", "ladder", "ed25519_sign", "ed25519_verify", "_vartime"
    assert found("x25519", "ecdh", *words, "edwards") == {"ladder"}
    assert found("x25519", "keygen", *words) == {"ladder" if preset == "small" else "edwards_comb"}
    assert found("ed25519", "keygen sign", *words, "x25519", "prehash") == {
        *("sha512", "edwards_comb", "ed25519_sign")
    }
    verifier = found("ed25519", "verify", *words, "x25519", "prehash", "keygen", "multiply_base")
    assert verifier == {"sha512", "edwards_comb", "ed25519_verify", "_vartime"}


CHOOSER = """#include "motecrypt.h"
mote_status verify_on(uint8_t is_new, const uint8_t *point, const uint8_t *digest,
                      const uint8_t *sig) {
    const mote_curve_ops *ops =
        is_new ? MOTE_VERIFY_OPS(&mote_secp256r1) : MOTE_VERIFY_OPS(&mote_secp192r1);
    size_t size = 2 * mote_curve_field_bytes(mote_curve_of(ops));
    mote_ec_public key;
    mote_status status = mote_ec_public_import_raw(&key, mote_curve_of(ops), point, size);
    return status != MOTE_OK ? status
                             : mote_ecdsa_verify_digest_with(ops, &key, digest, 20, sig, size);
}
"""


def test_a_choice_at_run_time_links_only_the_operation_used(tmp_path):
    (tmp_path / "chooser.c").write_text(CHOOSER)
    mote = link("micaz", "verify_on", sources=[tmp_path / "chooser.c"], flags=("-fno-lto",))
    names = " ".join(symbol.name for symbol in mote.image.symbols)
    assert not re.search("ladder|mul_comb|sqrt|table_|secp160|nonce", names)
    for is_new, curve in enumerate([ecdsa.NIST192p, ecdsa.NIST256p]):
        key, digest = ecdsa.SigningKey.from_secret_exponent(3**100, curve), b"d" * 20
        point, signature = key.verifying_key.to_string(), key.sign_digest_deterministic(digest)
        statuses = [
            mote.run("verify_on", is_new, point, signed, signature, returns=1).value
            for signed in (digest, b"e" * 20)
        ]
        assert [status_names()[status] for status in statuses] == ["OK", "SIGNATURE"]


CALLER = """#include "motecrypt.h"
mote_ec_secret key;
int main(void) { return mote_ec_secret_import(&key, &mote_secp160r1, (void *)&key, 20); }
"""


@pytest.mark.parametrize(("macro", "value"), [("MOTE_MAX_BITS", 192), ("MOTE_LIMB_BITS", 16)])
def test_a_caller_with_another_layout_fails_to_link(tmp_path, macro, value):
    target, source = Target(find_board("micaz"), chosen={"max_bits": 160}), tmp_path / "caller.c"
    source.write_text(CALLER)
    assert "mote_curve_secp160r1" in build(target, harness=[source])
    source.write_text(f"#undef {macro}\n#define {macro} {value}\n{CALLER}")
    with pytest.raises(BuildError, match=r"undefined reference to `mote_curve_secp160r1_layout"):
        build(target, harness=[source])


@pytest.mark.parametrize(
    ("board", "joined"), [("micaz", True), long("micaz", False), long("telosb", False)]
)
def test_every_file_compiles_without_warnings(board, joined):
    warnings = WARNINGS
    if board == "telosb":  # clang's assembler warns of the flags that are meant for C
        warnings += ("-Wno-unused-command-line-argument",)
    target = Target(find_board(board), flags=warnings)
    c = library_units() if joined else library_sources()
    objects = Compiler(target, {}).compile([*c, *sorted(target.source_root.rglob("*.S"))])
    assert {
        name for item in objects for name in item.defines if not name.startswith("mote_")
    } == set()
