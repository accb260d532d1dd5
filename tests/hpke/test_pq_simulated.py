"""HPKE's post-quantum KEMs on simulated boards: a MICAz and its gateway, link maps and audits."""

from pathlib import Path

import pytest

from motecrypt import HpkeRecipient, HpkeSender
from motecrypt.lab.audit.auditor import audit
from motecrypt.lab.bench import bench, build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.operation import feed_rng, find_operations
from motecrypt.lab.subjects.scheme import scheme_subject
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir
from tests.hpke.pq_keys import ENC_BYTES, Pair
from tests.hpke.sides import Board
from tests.support.hostlib import status_names
from tests.support.marks import long_but, sweep
from tests.support.mote import link

SUBJECT = scheme_subject("ml-kem-768")
OPERATIONS = [f"hpke-{way}{suffix}" for suffix in ("", "-xwing") for way in ("seal", "open")]
INFO, AEAD = b"barn1", "aes128_gcm"
LONGEST_SLICE = 400_000
WINDOW_BYTES = 384


class Node(Board):
    """pq_node.c on a MICAz."""

    def set_up(self, kem, enc=None):
        """In single slices. A sender returns what its radio got."""
        mote, passed = self.mote, b""
        self.call("start_setup", int(kem == "xwing"), int(enc is None))
        status = "PENDING"
        while status == "PENDING":
            mote.write("passed", len(passed).to_bytes(2, "little"))
            mote.write("in_window", bytes(2))
            mote.write("window", (enc or b"")[len(passed) :][:WINDOW_BYTES].ljust(WINDOW_BYTES))
            status = status_names()[self.call("mote_hpke_pq_step", "job", 1)]
            assert self.last.cycles <= LONGEST_SLICE
            passed += mote.read("window", WINDOW_BYTES)[: mote.read_int("in_window")]
        self.check("mote_hpke_pq_finish", "job", "context")
        assert len(passed) == ENC_BYTES[kem]
        return passed

    def message(self, direction, text):
        with self.mote.scratch():
            return self.next(direction, self.address("context"), b"", text)


@pytest.fixture(scope="module", params=long_but(["fast", "balanced", "small"], "fast"))
def node(request, tmp_path_factory):
    headers = []
    for kem in ENC_BYTES:
        headers.append(Pair(kem).ours.public_key.to_c_header(f"gateway_{kem}"))
        options = {} if kem == "xwing" else {"expanded": True}
        headers.append(Pair(kem, "node").ours.to_c_header(f"node_{kem}", **options))
    source = tmp_path_factory.mktemp("node") / "node.c"
    source.write_text("".join(headers) + Path(__file__).with_name("pq_node.c").read_text())
    calls = (f"mote_hpke_{name}" for name in ("pq_step", "pq_finish", "seal", "open"))
    names = "start_setup", "job", "context", "window", "passed", "in_window", "bench_rng_feed"
    sources = [source, firmware_dir() / "bench/rng.c"]
    mote = link("micaz", *names, *calls, preset=request.param, sources=sources)
    feed_rng(mote, bytes(range(32)))
    return Node(mote)


@pytest.mark.parametrize("kem", ENC_BYTES)
def test_a_micaz_seals_its_readings_to_a_gateway(node, kem):
    """`cryptography` has no contexts, so it opens the first reading alone."""
    gateway, readings = Pair(kem), [b"21.5 C", b"21.6 C", b"21.4 C"]
    enc = node.set_up(kem)
    sealed = [node.message("seal", reading) for reading in readings]
    assert gateway.open(AEAD, enc + sealed[0], INFO) == readings[0]
    recipient = HpkeRecipient(gateway.ours, enc, info=INFO)
    assert [recipient.open(each) for each in sealed] == readings


@pytest.mark.parametrize("kem", ENC_BYTES)
def test_a_micaz_opens_what_cryptography_sealed(node, kem):
    sealed = Pair(kem, "node").seal(AEAD, b"open the valve", INFO)
    node.set_up(kem, sealed[: ENC_BYTES[kem]])
    assert node.message("open", sealed[ENC_BYTES[kem] :]) == b"open the valve"


@pytest.mark.parametrize("kem", long_but(ENC_BYTES, "mlkem768"))
def test_a_micaz_opens_what_a_gateway_sealed(node, kem):
    sender = HpkeSender(Pair(kem, "node").ours.public_key, info=INFO)
    node.set_up(kem, sender.enc)
    for order in (b"open the valve", b"close it"):
        assert node.message("open", sender.seal(order)) == order


@sweep
@pytest.mark.parametrize("preset", ["fast", "small"])
def test_no_slice_of_an_xwing_keygen_on_a_micaz_is_long(preset):
    calls = [f"mote_xwing_keygen_{name}" for name in ("start_from_seed", "step", "finish")]
    side, pair = Board(link("micaz", *calls, preset=preset)), Pair("xwing")
    job, public = side.put(bytes(2100)), side.put(bytes(1216))
    side.call(calls[0], job, side.structure(0, public, 1216), *side.sized(pair.seed))
    while status_names()[side.call(calls[1], job, 1)] == "PENDING":
        assert side.last.cycles <= LONGEST_SLICE
    side.check(calls[2], job, 0, 0, 0)
    assert side.read(public, 1216) == pair.public


@sweep
@pytest.mark.parametrize("board", ["micaz", "telosb", "microbit", "nrf52840", "rv32imc"])
def test_each_family_agrees_with_the_reference(board):
    """The lab checks each result."""
    for names in OPERATIONS[:2], OPERATIONS[2:3], OPERATIONS[3:]:
        preset = "small" if board == "telosb" else "fast"
        report = bench(Target(find_board(board), preset), SUBJECT, names, samples=1)
        assert list(report.ops) == names


@pytest.mark.parametrize("operation", long_but(OPERATIONS, "hpke-seal"))
def test_a_program_links_only_what_it_names(operation):
    target = Target(find_board("micaz"), "fast")
    image = build_operations(target, SUBJECT, find_operations(SUBJECT, [operation]))
    names = " ".join(symbol.name for symbol in image.symbols)
    parts = "encapsulate_start", "decapsulate_start", "25519", "mlkem_keygen", "dhkem", "chacha"
    expected = {parts["open" in operation]} | ({"25519"} if "xwing" in operation else set())
    assert {part for part in parts if part in names} == expected


@sweep
@pytest.mark.parametrize("board", ["micaz", "microbit", "nrf52840"])
def test_the_audit(board):
    report = audit(Target(find_board(board), "fast"), SUBJECT, OPERATIONS, secrets=3)
    assert {name: list(op.findings) for name, op in report.ops.items()} == {
        n: [] for n in OPERATIONS
    }
