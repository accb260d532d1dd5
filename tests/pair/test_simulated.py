"""The firmware on simulated boards: the command, the gateway as its peer, and its energy."""

import json
import re

import pytest

from motecrypt.cli.main import main
from motecrypt.gateway.pairing.protocols import Protocol
from motecrypt.lab.boards import find_board
from motecrypt.lab.pairing.mote import SimulatedMote, build_node
from motecrypt.lab.radio import RADIOS
from motecrypt.lab.target import Target
from tests.pair.gateways import Gateway
from tests.pair.motes import (
    PAIRED,
    PROTOCOLS,
    Channel,
    Mote,
    curve_of,
    identity,
    number_of,
)
from tests.sim.builds import BOARDS
from tests.support.vectors import ROOT

sweep = pytest.mark.sweep
MICAZ = find_board("micaz")
HOUR = 3_600_000
CHECK_JOULES = 0.002


@pytest.fixture
def pair(capsys):
    def run(line, status=0):
        assert main(["pair", *line.split()]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in line else out + err

    return run


def node_image(protocol, cipher="ccm"):
    chosen = Protocol(protocol.split("_")[0], "by_value" in protocol)
    return build_node(Target(MICAZ), chosen, cipher)


def simulated(protocol, cipher="ccm"):
    """Mote 2, which knows mote 1, with the default retry."""
    is_by_id = protocol in ("edhoc", "ecmqv")
    known = identity(1).credential(curve_of(protocol)).encoded if is_by_id else b""
    mote = SimulatedMote(MICAZ, node_image(protocol, cipher), identity(2).image, known)
    mote.address = 2
    mote.boot(0)
    return mote


def in_ci(*protocols):
    return [pytest.param(name, marks=() if name in protocols else sweep) for name in PROTOCOLS]


def test_the_command_reports_what_went_over_the_air(pair):
    report = pair("--board micaz --protocol ecmqv --loss 0.3 --seed 2 --trace --json")
    trace, phases = report["trace"], {phase["name"]: phase for phase in report["phases"]}
    assert report["keys_match"] is True
    assert report["packets"] == len(trace) > 42
    assert report["lost"] == sum(sent["lost"] for sent in trace) > 0
    arrived = [sent for sent in trace if sent["is_reading"] and not sent["lost"]]
    assert (report["readings_delivered"], report["readings_sent"]) == (len(arrived), 32)
    assert max(len(sent["payload"]) for sent in trace) == 2 * 29
    assert len(trace[0]["payload"]) == 2 * (5 + 22)

    cycles = sum(cost["cycles"] for phase in phases.values() for cost in phase["motes"])
    radio_mj = report["air_bytes"] * 32e-6 * 3 * (17.4 + 18.8)
    assert report["mj"] == pytest.approx(cycles / 7372800 * 3 * 8 + radio_mj)
    assert all(cost["storage_bytes"] >= 64 for cost in phases["boot"]["motes"])
    assert report["longest_step_cycles"] < 1_000_000

    links = report["link_evaluation"]
    assert [links[name]["air_bytes"] for name in ("none", "ccm", "tinysec")] == [46, 61, 58]
    for name in "ccm", "tinysec":
        for figure in "send_ms", "round_trip_ms", "flash_bytes", "static_ram_bytes", "stack_bytes":
            assert links[name][figure] > links["none"][figure]
        assert links[name]["packets_per_second"] < links["none"]["packets_per_second"]


def test_with_every_packet_lost_the_answer_is_no(pair):
    text = pair("--board micaz --protocol ecmqv --loss 1 --radio cc1000", status=1)
    assert "DO NOT match" in text
    assert "no key after 4 handshakes: the peer did not answer" in text
    assert re.search(r"pairing +64 +64 ", text)
    assert re.search(r"bytes on the air +36 +51 +41\n", text)  # the paper's 36 and 41


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--board micaz --loss 30", "probability from 0 to 1"),
        ("--board micaz --loss nan", "probability from 0 to 1"),
        ("--board mica", "did you mean mica"),
        ("--board micaz --protocol ecdh --credentials value", "no credentials"),
        ("--board micaz --set max_bits=163", "needs max_bits of at least 256"),
        pytest.param("--board uno", "--preset small --protocol ecmqv", marks=sweep),
    ],
)
def test_bad_requests(pair, line, cause):
    text = pair(line, status=2)
    assert cause in text
    assert text.count("\n") == 1


@sweep
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("options", ["--link tinysec --protocol ecdh", "--credentials value"])
def test_every_board(pair, board, options):
    if board == "uno":
        options = "--preset small " + options.replace("--credentials value", "--protocol ecmqv")
    assert pair(f"--board {board} {options} --loss 0.1 --json")["keys_match"] is True


@sweep
def test_a_seed_repeats_a_run(pair):
    runs = [pair(f"--board micaz --protocol ecmqv --trace --seed {s}") for s in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("protocol", in_ci("edhoc"))
def test_the_gateway_and_a_mote_that_restarts(protocol):
    gateway, mote = Gateway(protocol), simulated(protocol)
    channel = Channel(gateway, mote, loss=0.2)
    for roles in (mote, gateway), (gateway, mote):
        assert channel.pair(*roles) == PAIRED
        before = mote.material
        mote.boot(0)
        assert mote.material == before != bytes(32)
        assert gateway.link.open(mote.seal(1, b"21.5 C")).payload == b"21.5 C"
        assert mote.open(gateway.link.seal(2, b"thanks")) == b"thanks"


@pytest.mark.parametrize("protocol", in_ci("ecmqv"))
def test_a_handshake_leaves_its_key_in_the_table_alone(protocol):
    mote = simulated(protocol)
    channel, retired = Channel(gateway := Gateway(protocol), mote), []
    for roles in (mote, gateway), (gateway, mote):
        assert channel.pair(*roles) == PAIRED
        mote.open(gateway.link.seal(2, b"the old key can go"))
        machine, key = mote._machine, mote.material
        ram = machine.read(machine.simulator.ram.start, len(machine.simulator.ram))
        static = identity(2).key(curve_of(protocol)).to_bytes()
        assert ram.count(key[:8]) == ram.count(key[-8:]) == 1
        assert not any(secret[4:12] in ram for secret in (*retired, static, static[::-1]))
        retired.append(key)


@pytest.mark.parametrize("protocol", in_ci("edhoc", "ecmqv"))
def test_only_the_named_protocol_is_linked(protocol):
    origins = " ".join(piece.origin for piece in node_image(protocol).pieces if piece.size)
    assert ("net/edhoc/" in origins) == ("secp256r1" in origins) == protocol.startswith("edhoc")
    assert ("net/exchange/" in origins) == ("sect163k1" in origins) == ("edhoc" not in protocol)
    assert ("ecdsa_verify" in origins) == ("by_value" in protocol)
    assert ("scheme/ecmqv" in origins) == protocol.startswith("ecmqv")
    assert "tinysec" not in origins


def published_bound(protocol):
    """In joules: for one handshake, and for a stranger's first hour."""
    page = (ROOT / "docs/guides/pairing.md").read_text()
    row = re.search(rf"^\| `{protocol}` \| ([\d.]+) \| ([\d.]+) \|", page, flags=re.M)
    return float(row[1]), float(row[2])


@pytest.mark.parametrize(
    ("protocol", "duration", "allowed"),
    [("ecmqv", 40_000, 1)],  # tests/figures/stranger.py runs an hour of each protocol
)
def test_a_strangers_calls_stay_within_the_published_energy(protocol, duration, allowed):
    """It has a copy of mote 1's credential, and so is found out only after all the work.

    It draws every repeat of message 2 before it sends message 3.
    """
    curve = curve_of(protocol)
    image, foreign = identity(1).image, identity(1, network=1)
    key = identity(1).key(curve).to_bytes()
    place = slice(image.index(key), image.index(key) + len(key) + 4)  # with its CRC
    image = image.replace(image[place], foreign.image[place])
    mote = simulated(protocol)
    stranger = Mote(1, protocol, image=image, interval_ms=1, tries=1, retry_ms=30_000)

    def bend(packet):
        is_last = packet[4] >> 4 == packet[4] & 15
        if number_of(packet) == 3:
            return [(15_000, packet[:-1] + bytes([packet[-1] ^ (protocol == "ecdh")]))]
        repeats = range(15) if number_of(packet) == 1 and is_last else ()
        return [(0, packet), *((12_000 + 100 * i, packet) for i in repeats)]

    channel, before = Channel(stranger, mote, bend=bend), mote.meter.cycles
    while channel.now < duration - 30_000:
        channel.pair(stranger, mote)
        stranger.boot()  # or it would back off
    outcomes = channel.outcomes(mote)
    handshakes = sum("rate limit" not in str(outcome) for outcome in outcomes)
    assert (handshakes, "PAIRED" in outcomes) == (allowed, False)
    assert len(outcomes) > duration // 36_000 - 1
    sent = sum(packet.air_bytes for packet in channel.log if packet.sender == 2)
    millijoules = MICAZ.millijoules(mote.meter.cycles - before)
    joules = (millijoules + RADIOS["802.15.4"].millijoules(sent, 0)) / 1000
    each, hour = published_bound(protocol)
    assert 0.7 * each < joules / handshakes <= each
    assert hour == pytest.approx(10 * each + 100 * CHECK_JOULES)


def test_what_it_costs_to_turn_a_packet_away():
    gateway, mote = Gateway("ecmqv"), simulated("ecmqv")
    channel = Channel(gateway, mote)
    for _ in "pairing", "rekeying, which leaves two keys to check":
        seen = len(channel.log)
        channel.pair(gateway, mote)
    first, second = (sent.payload for sent in channel.log[seen : seen + 2])
    for _ in range(4):  # until the strangers' allowance is gone
        mote.receive(bytes.fromhex("3000090000") + bytes(22))
        mote.step(int(channel.now))
    costs = []
    for packet in 6 * [first, second]:
        before = mote.meter.cycles
        mote.receive(packet[:3] + bytes([packet[3] ^ 1]) + packet[4:])
        while not isinstance(mote.step(int(channel.now)), int):
            pass
        costs.append(mote.meter.cycles - before)
    checks = [cost for cost in costs if cost >= 5000]
    assert 1 <= len(checks) <= 4
    assert MICAZ.millijoules(max(checks)) < 1000 * CHECK_JOULES
