"""The AEADs and HPKE on simulated boards: vectors, peers, link maps, audits and targets."""

from itertools import islice

import pytest

from motecrypt.lab.bench import bench
from motecrypt.lab.boards import find_board
from motecrypt.lab.operation import feed_rng
from motecrypt.lab.subjects.curve import any_curve_subject
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir
from tests.audit.audits import check
from tests.hpke.sides import (
    AEADS,
    ENC_BYTES,
    KEMS,
    SUITES,
    Board,
    Pair,
    aead_vectors,
    cryptography_suite,
    pyhpke_suite,
)
from tests.sim.builds import ONE_OF_EACH_CORE, PRESETS, Build
from tests.support.hostlib import CallError
from tests.support.marks import long, long_but, sweep
from tests.support.mote import link
from tests.support.vectors import vector_json

CURVES = {"p256": "secp256r1", "x25519": "x25519"}
IMPORTS = {
    "p256": ("mote_ec_secret_import", "mote_ec_public_import_uncompressed", "mote_curve_secp256r1"),
    "x25519": ("mote_x25519_secret_import", "mote_x25519_public_import"),
}
AEAD_OPERATIONS = [
    f"{name}-{way}" for name in ("gcm", "chacha20poly1305") for way in ("seal", "open")
]
FAMILIES = "micaz", "telosb", "microbit", "nrf52840", "rv32imc"


def hpke_board(board, kem, aead, *calls, preset="fast"):
    names = *IMPORTS[kem], f"mote_hpke_{aead}", "bench_rng", "bench_rng_feed"
    calls = [f"mote_hpke_{call.format(kem)}" for call in calls]
    mote = link(board, *names, *calls, preset=preset, sources=[firmware_dir() / "bench/rng.c"])
    feed_rng(mote, bytes(range(32)))
    return Board(mote)


@pytest.mark.parametrize("board", long_but(FAMILIES, "micaz", "microbit", "nrf52840"))
def test_a_sample_of_the_aeads_vectors(board):
    names = "mote_aead_seal", "mote_aead_open", *(f"mote_{aead}" for aead in AEADS)
    side = Board(link(board, *names, preset="fast"))
    cases = [case for case in aead_vectors() if len(case[-1]) >= 12]
    for aead, key, nonce, associated, plain, masked, tag in [*cases[::7], *cases[-2:]]:
        inputs = aead, key, nonce, associated
        with side.mote.scratch():
            if plain is None:
                with pytest.raises(CallError, match="TAG"):
                    side.aead("open", *inputs, masked + tag, len(tag))
            else:
                assert side.aead("seal", *inputs, plain, len(tag)) == masked + tag
        with side.mote.scratch():
            assert plain is None or side.aead("open", *inputs, masked + tag, len(tag)) == plain


@sweep
@pytest.mark.parametrize("board", FAMILIES)
@pytest.mark.parametrize("kem", KEMS)
def test_a_vector_of_rfc_9180(board, kem):
    cases = vector_json("hpke/rfc9180.json")
    [case] = [c for c in cases if (c["mode"], c["kem_id"], c["aead_id"]) == (2, KEMS[kem], 1)]
    side = hpke_board(board, kem, "aes128_gcm", "{}_recipient", "open", "export")
    inputs = (bytes.fromhex(case[name]) for name in ("pkRm", "pkSm", "skRm", "info"))
    context = side.recipient(
        kem, side.config(kem, "aes128_gcm", *inputs), bytes.fromhex(case["enc"])
    )
    for message in islice(case["encryptions"], 2):
        associated, sealed = bytes.fromhex(message["aad"]), bytes.fromhex(message["ct"])
        assert side.next("open", context, associated, sealed).hex() == message["pt"]
    assert side.export(context, b"", 32).hex() == case["exports"][0]["exported_value"]


@pytest.mark.parametrize(("kem", "aead"), long_but(SUITES, SUITES[0], SUITES[3]))
def test_a_micaz_both_ways_with_other_libraries(kem, aead):
    side = hpke_board("micaz", kem, aead, "{}_seal", "{}_open")
    mote, gateway = Pair(kem, bytes(range(32))), Pair(kem, bytes(range(1, 33)))
    rng, suite = side.address("bench_rng"), cryptography_suite(kem, aead)
    with side.mote.scratch():
        sealed = side.seal(
            kem, side.config(kem, aead, gateway.public, info=b"i"), b"", b"21.5", rng
        )
        assert suite.decrypt(sealed, gateway.key, b"i") == b"21.5"
        sealed = suite.encrypt(b"open", mote.key.public_key(), b"i")
        config = side.config(kem, aead, mote.public, None, mote.secret, b"i")
        assert side.open(kem, config, b"", sealed) == b"open"

    suite, config = (
        pyhpke_suite(kem, aead),
        side.config(kem, aead, gateway.public, mote.public, mote.secret),
    )
    sealed = side.seal(kem, config, b"ad", b"21.5", rng)
    enc, rest = sealed[: ENC_BYTES[kem]], sealed[ENC_BYTES[kem] :]
    context = suite.create_recipient_context(enc, gateway.for_pyhpke, pks=mote.public_for_pyhpke)
    assert context.open(rest, b"ad") == b"21.5"
    enc, context = suite.create_sender_context(mote.public_for_pyhpke, sks=gateway.for_pyhpke)
    config = side.config(kem, aead, mote.public, gateway.public, mote.secret)
    assert side.open(kem, config, b"ad", enc + context.seal(b"open", b"ad")) == b"open"


@pytest.mark.parametrize("board", ["micaz", long("nrf52840")])
@pytest.mark.parametrize("kem", long_but(KEMS, "p256"))
def test_a_program_links_only_what_it_names(board, kem):
    def linked(operation):
        names = " ".join(Build(board, CURVES[kem], [operation], "fast").names)
        names = names.replace("combine", "")
        parts = "ghash", "aes", "chacha", "poly1305", "25519", "secp256r1", "comb", "hpke_seed"
        return {part for part in (*parts, "ccm", "hpke_export", "sha512") if part in names}

    curve = "secp256r1" if kem == "p256" else "25519"
    assert linked("hpke-seal") == {curve, "ghash", "aes", "comb", "hpke_seed"}
    assert linked("hpke-open-chacha") == {curve, "chacha", "poly1305"}


@pytest.mark.parametrize("preset", long_but(PRESETS, "fast"))
@pytest.mark.parametrize("kem", long_but(KEMS, "p256"))
def test_no_slice_on_the_micaz_is_long(kem, preset):
    calls = "{}_sender_start", "{}_recipient_start", "{}_step", "{}_finish"
    side, key = (
        hpke_board("micaz", kem, "aes128_gcm", *calls, preset=preset),
        Pair(kem, bytes(range(32))),
    )
    config = side.config(kem, "aes128_gcm", key.public, key.public, key.secret, bytes(640))
    job, context = side.put(bytes(1000)), side.put(bytes(104))
    enc = side.put(bytes(65)), ENC_BYTES[kem]
    rng = side.address("bench_rng")
    for start, *arguments in ("sender", *enc, config, rng), ("recipient", config, *enc):
        side.call(f"mote_hpke_{kem}_{start}_start", job, *arguments)
        cycles = [side.last.cycles]
        while side.call(f"mote_hpke_{kem}_step", job, 1) == 1:
            cycles.append(side.last.cycles)
        assert max(*cycles, side.last.cycles) < 400_000
        side.check(f"mote_hpke_{kem}_finish", job, context)


@pytest.mark.parametrize("board", long_but(ONE_OF_EACH_CORE, "micaz"))
@pytest.mark.parametrize("preset", long_but(PRESETS, "fast"))
def test_the_audit_of_the_aeads(board, preset):
    check(board, "secp256r1", preset, AEAD_OPERATIONS, secrets=3)


@sweep
@pytest.mark.parametrize(
    ("board", "options"),
    [
        *((board, {"plain": True}) for board in ("microbit", "nrf52840")),
        *((board, {"flags": ("-DMOTE_DATA_CACHE=1",)}) for board in ("micaz", "telosb")),
    ],
)
def test_the_audit_of_gcm_where_a_cache_is_assumed(board, options):
    check(board, "secp256r1", "fast", AEAD_OPERATIONS[:2], secrets=3, **options)


@pytest.mark.parametrize("curve", long_but(CURVES.values(), "x25519"))
def test_the_audit_of_hpke(curve):
    """The sweep's audits of every operation have the other cores."""
    check("nrf52840", curve, "fast", ["hpke-seal", "hpke-open-chacha"], secrets=3)


def cycles(board, curve, names):
    report = bench(Target(find_board(board), "fast"), any_curve_subject(curve), names)
    return {name: figures.cycles for name, figures in report.ops.items()}


@sweep
@pytest.mark.parametrize(
    ("board", "gcm", "chacha"),
    [("micaz", 450_000, 330_000), ("nrf52840", 147_000, 55_000), ("microbit", 231_000, 157_000)],
)
def test_the_targets_for_1_kib(board, gcm, chacha):
    for name, found in cycles(board, "secp256r1", AEAD_OPERATIONS).items():
        assert found <= (gcm if "gcm" in name else chacha), name


@sweep
@pytest.mark.parametrize("board", ["micaz", "nrf52840"])
@pytest.mark.parametrize("curve", CURVES.values())
def test_sealing_costs_at_most_15_percent_more_than_its_multiplications(board, curve):
    found = cycles(board, curve, ["keygen", "ecdh", "hpke-seal", "hpke-seal-chacha"])
    most = 1.15 * (found["keygen"] + found["ecdh"])
    assert max(found["hpke-seal"], found["hpke-seal-chacha"]) <= most
