"""The three presets keep their secrets on every board, and so do other sound configurations."""

import pytest

from motecrypt.lab.audit.auditor import USUAL_SECRETS
from motecrypt.lab.boards import find_board
from tests.audit.audits import BASIC, check, run_audit
from tests.sim.builds import BOARDS, ONE_OF_EACH_32_BIT_CORE, ONE_OF_EACH_CORE, PRESETS
from tests.support.marks import long, sweep

OTHER_AVRS = ("uno", "mega2560")
PROTOCOLS = ("edhoc-responder", "hpke-seal", "cose-sign")
C_ONLY = {"assembly": 0}
SHORT = ("hmac", "key-import", "ccm-seal", "ccm-open", "tinysec-seal", "tinysec-open", "stored-rng")


@pytest.mark.parametrize(
    ("board", "subject", "preset", "names"),
    [
        ("micaz", "secp256r1", "fast", ("sign", "edhoc-responder", *SHORT)),
        ("micaz", "sect163k1", "fast", ("ecdh",)),
        ("mega2560", "secp128r1", "small", ("schnorr-sign",)),
        long("telosb", "secp256r1", "small", ("keygen", "stored-rng")),
        ("due", "secp256r1", "fast", ("ecdh", "elgamal-rerandomize", *SHORT)),
        ("nrf52840", "secp256r1", "fast", (*BASIC, "peds-report", "peds-close")),
        ("nrf52840", "x25519", "fast", ("ecdh",)),
        ("imote2", "rsa-1024", "fast", ("rsa-decrypt",)),
        *(
            (board, "secp256r1", "fast", ("sign",))
            for board in ONE_OF_EACH_32_BIT_CORE
            if board not in ("due", "nrf52840")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sample_of_the_matrix(board, subject, preset, names):
    check(board, subject, preset, names, secrets=3)


def test_an_attackers_inputs_are_tried_and_some_are_refused_only_after_the_secret_is_used():
    names = "ecdh", "ecies-decrypt", "ccm-open"
    ops = check("nrf52840", "secp256r1", "fast", names, secrets=2, attacks=True).ops
    refused = {name: verdict.taint.inputs for name, verdict in ops.items()}
    assert refused["ecdh"]["a point with its last bit changed"]
    assert not refused["ecdh"]["a point that is the generator"]
    assert all(refused["ecies-decrypt"].values())
    assert refused["ccm-open"]["a frame with its last bit changed"]
    assert [verdict.taint.secret_bytes for verdict in ops.values()] == [32, 32, 32]


@sweep
@pytest.mark.parametrize("board", ["micaz", "microbit", "nrf52840"])
@pytest.mark.parametrize(
    ("subject", "names"), [("secp160r1", ("sign", "schnorr-sign")), ("ed25519", ("sign",))]
)
def test_signing_twice(board, subject, names):
    check(board, subject, "fast", names, secrets=3, chosen={"harden": 1})


def test_every_board_is_one_of_those_that_are_audited_at_another_clock():
    def chip(name):
        board = find_board(name)
        return board.core, board.mcu, board.flash_bytes, board.ram_bytes

    assert set(map(chip, BOARDS)) == set(map(chip, (*ONE_OF_EACH_CORE, *OTHER_AVRS)))


@sweep
@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
@pytest.mark.parametrize("preset", ["fast", "balanced"])
@pytest.mark.parametrize("curve", ["secp256r1", "sect163k1"])
def test_every_operation(curve, preset, board):
    check(board, curve, preset, secrets=3, attacks=preset == "fast")
    check(board, curve, preset, BASIC)


@sweep
@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
@pytest.mark.parametrize(
    ("curve", "names"), [("secp128r1", ()), ("secp256r1", BASIC), ("sect163k1", BASIC)]
)
def test_small(curve, names, board):
    check(board, curve, "small", names, secrets=3)


@sweep
@pytest.mark.parametrize("board", OTHER_AVRS)
@pytest.mark.parametrize("preset", PRESETS)
def test_the_other_avrs(preset, board):
    check(board, "secp160r1", preset, secrets=3)


@sweep
@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("subject", ["dh-1024", "rsa-1024"])
def test_large_numbers(subject, preset, board):
    check(board, subject, preset, secrets=3, attacks=preset == "fast")


@sweep
@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("curve", ["x25519", "ed25519"])
def test_25519(curve, preset, board):
    check(
        board,
        curve,
        preset,
        secrets=USUAL_SECRETS if preset == "fast" else 3,
        attacks=preset == "fast",
    )


def case(board, curve, preset="balanced", names=BASIC, **options):
    label = "-".join([board, curve, preset, *map(str, options.values())])
    return pytest.param(board, curve, preset, names, options, id=label)


@sweep
@pytest.mark.parametrize(
    ("board", "curve", "preset", "names", "options"),
    [
        *(case(board, "secp256k1") for board in ("due", "imote2")),
        *(case(board, "secp256k1", "fast", ["ecdh"]) for board in ONE_OF_EACH_CORE),
        *(case(board, "secp384r1", "fast", ["sign"]) for board in ONE_OF_EACH_CORE),
        *(case(board, "secp384r1", names=["ecdh"]) for board in ("micaz", "telosb", "microbit")),
        *(case("nrf52840", "secp384r1", preset, plain=True) for preset in PRESETS),
        case("nrf52840", "secp384r1", "fast", ()),
        *(case(board, "secp256r1", "small", PROTOCOLS) for board in ("micaz", "nrf52840")),
        *(case("nrf52840", "secp256r1", preset, plain=True) for preset in ("small", "fast")),
        *(
            case(board, curve, preset, (), **options)
            for curve in ("x25519", "ed25519")
            for board, preset, options in (
                ("uno", "balanced", {"plain": True}),
                ("nrf52840", "fast", {"plain": True}),
                ("nrf52840", "small", {"plain": True}),
                ("due", "balanced", {"chosen": C_ONLY}),
            )
        ),
        *(case(board, "secp128r1", chosen=C_ONLY) for board in ONE_OF_EACH_CORE),
        *(case(board, "secp128r1", "small", chosen=C_ONLY) for board in ONE_OF_EACH_32_BIT_CORE),
        *(
            case(board, "secp128r1", chosen=C_ONLY, compiler="clang")
            for board in ONE_OF_EACH_32_BIT_CORE
        ),
        *(
            case(board, "secp128r1", flags=(level,))
            for board in ("microbit", "imote2")
            for level in ("-O0", "-O3")
        ),
        case("imote2", "secp128r1", chosen={"limb_bits": 16}),
        *(case(board, "rsa-2048", "fast", ["rsa-decrypt"]) for board in ("mega2560", "nrf52840")),
        case("microbit", "sect163k1", names=["elgamal-rerandomize"]),
        case("micaz", "sect163r2", "fast"),
        case("micaz", "sect233k1", "small", ["ecdh"]),
        case("micaz", "sect233k1", names=["ecdh"], flags=("-O0",)),
        case("telosb", "sect163r2", "small", ["ecdh"]),
        *(case(board, "sect163k1", flags=("-O0",)) for board in ("micaz", "microbit")),
        *(case(board, "sect233k1", "fast", ["ecies-decrypt"]) for board in ONE_OF_EACH_CORE),
        case("micaz", "sect163k1", chosen={"max_bits": 256}),
        case(
            "micaz",
            "sect163k1",
            chosen={"binary_coordinates": "affine", "binary_variable_base": "window"},
        ),
    ],
)
def test_other_configurations(board, curve, preset, names, options):
    check(board, curve, preset, names, secrets=3, **options)


@sweep
@pytest.mark.parametrize("board", ["due", "imote2"])
def test_long_multiplies_fail_where_they_finish_early(board):
    options = {"chosen": C_ONLY, "flags": ("-DMOTE_MULTIPLIER=MOTE_MULTIPLIER_FULL",)}
    report = run_audit(board, "secp128r1", "balanced", ["ecdh"], **options)
    assert [finding.kind for finding in report.ops["ecdh"].findings] == ["operand"]
