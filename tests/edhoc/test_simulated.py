"""Handshakes on simulated boards: with lakers, in bounded slices, and on the bench."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from motecrypt.cli.commands.bench import command
from motecrypt.errors import MotecryptError
from motecrypt.lab.bench import bench, build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.operation import find_operations
from motecrypt.lab.subjects.curve import any_curve_subject, curve_subject
from motecrypt.lab.target import Target
from tests.edhoc.lakers_peer import lakers_initiates, lakers_responds
from tests.edhoc.parties import complete, identity, in_suite, provisioned
from tests.sim.builds import ONE_OF_EACH_CORE
from tests.support.mote import link

LONGEST_CALL = 400_000  # cycles
CALLS = [f"mote_edhoc_{name}" for name in ("read", "step", "write", "export")]
ROLES = ("initiator", "responder")
sweep = pytest.mark.sweep


class MoteSession:
    """On the MICAz, one slice at a time."""

    peer_connection_id = None

    def __init__(self, handshake, role, preset):
        self.initiator = role == "initiator"
        own, peer = (handshake.initiator, handshake.responder)[:: 1 if self.initiator else -1]
        trust = "know_peer" if own.key_id else "go_by_value"
        sources = [Path(__file__).with_name("mote.c")]
        begin = "begin_suite_3" if handshake.suite == 3 else "begin_session"
        self.mote = mote = link(
            "micaz", "set_up", begin, trust, *CALLS, preset=preset, sources=sources
        )
        scalars = mote.put(own.key.to_bytes(32) + own.ephemeral.to_bytes(32))
        assert (
            mote.call("set_up", scalars, mote.put(own.credential), len(own.credential)).value == 0
        )
        trusted = peer.credential if own.key_id else identity(9).image
        mote.call(trust, mote.put(trusted), len(trusted))
        self.longest = mote.call(begin, self.initiator).cycles

    def _call(self, name, *arguments):
        call = self.mote.run(f"mote_edhoc_{name}", "session", *arguments)
        self.longest = max(self.longest, call.cycles)
        return call.value

    def write(self):
        while self._call("step", 1) == 1:
            pass
        out, length = self.mote.out(220), self.mote.out(2)
        assert self._call("write", out, len(out.data), length) == 0
        return out.data[: length.value]

    def answer(self, message):
        assert self._call("read", bytes(message), len(message)) == 0
        return self.write()

    def export(self, label, size, context=b""):
        out = self.mote.out(size)
        assert self._call("export", out, size, label, context, len(context)) == 0
        return out.data


@pytest.mark.parametrize("role", ROLES)
def test_the_micaz_shakes_hands_with_lakers(role):
    handshake = provisioned()
    session = MoteSession(handshake, role, "fast")
    own, peer = (handshake.initiator, handshake.responder)[:: 1 if session.initiator else -1]
    arguments = peer.key.to_bytes(32), peer.credential, own.credential
    if session.initiator:
        lakers_responds(session, session.write(), *arguments)
    else:
        lakers_initiates(session, *arguments)
    assert session.longest <= LONGEST_CALL


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(
    "preset", ["fast", *(pytest.param(name, marks=sweep) for name in ("balanced", "small"))]
)
def test_no_call_holds_the_processor_long_by_value(role, preset):
    handshake = in_suite(2 if role == "initiator" else 3, by_value=True)
    session = MoteSession(handshake, role, preset)
    session.write()
    complete(session, handshake)
    assert session.longest <= LONGEST_CALL


def test_each_side_meets_its_targets():
    target = Target(find_board("micaz"), "fast")
    report = bench(target, curve_subject(), ["edhoc"], samples=1).to_json()
    cycles = {name: figures["cycles"] for name, figures in report["ops"].items()}
    assert cycles["edhoc"] == max(cycles[f"edhoc-{role}"] for role in ROLES) <= 70_000_000
    assert report["flash_bytes"] <= 56_000
    assert report["ram_bytes"] <= 2_500


@pytest.mark.parametrize("preset", ["fast", pytest.param("small", marks=sweep)])
def test_a_program_links_only_its_role_and_its_form_of_credential(preset):
    def names(operation):
        target, subject = Target(find_board("micaz"), preset), curve_subject()
        image = build_operations(target, subject, find_operations(subject, [operation]))
        return " ".join(symbol.name for symbol in image.symbols)

    by_key_id, by_value = names("edhoc-initiator"), names("edhoc-cwt-responder")
    for part in "secp256r1_verify", "_vartime", "cwt_verifier", "mote_edhoc_role_responder":
        assert (part in by_key_id, part in by_value) == (False, True)


def test_a_program_links_only_its_suite():
    def names(curve):
        target, subject = Target(find_board("micaz"), "fast"), any_curve_subject(curve)
        image = build_operations(target, subject, find_operations(subject, ["edhoc"]))
        return " ".join(symbol.name for symbol in image.symbols)

    on_p256, on_x25519 = names("secp256r1"), names("x25519")
    for parts, linked in [
        (("suite_2", "p256r1", "mote_ec_"), (True, False)),
        (("suite_0", "25519"), (False, True)),
        (("suite_3", "sha512"), (False, False)),
    ]:
        assert [(part in on_p256, part in on_x25519) for part in parts] == [linked] * len(parts)


def test_suite_0_runs_on_the_micaz():
    target = Target(find_board("micaz"), "fast")
    report = bench(target, any_curve_subject("x25519"), ["edhoc"], samples=1).to_json()
    assert report["ops"]["edhoc"]["cycles"] <= 40_000_000
    assert report["ram_bytes"] <= 2_500


def test_the_bench_refuses_another_curve():
    with pytest.raises(MotecryptError, match="edhoc does not work on secp160r1"):
        find_operations(curve_subject("secp160r1"), ["edhoc"])


@sweep
def test_the_command_reports_each_side():
    arguments = ["--board", "micaz", "--preset", "fast", "--op", "edhoc", "--json"]
    report = json.loads(CliRunner().invoke(command, arguments).stdout)
    assert list(report["ops"]) == ["edhoc-initiator", "edhoc-responder", "edhoc"]


@sweep
@pytest.mark.parametrize("preset", ["small", "balanced", "fast"])
@pytest.mark.parametrize("board", [*ONE_OF_EACH_CORE, "mega2560"])
def test_every_core_agrees_with_the_reference(board, preset):
    target = Target(find_board(board), preset)
    for name in "edhoc", "edhoc-cwt":
        assert len(bench(target, curve_subject(), [name], samples=1).ops) == 3
    assert len(bench(target, any_curve_subject("x25519"), ["edhoc"], samples=1).ops) == 3
