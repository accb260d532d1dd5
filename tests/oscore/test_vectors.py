"""RFC 8613's appendix C, on the host and on simulated boards, and the targets."""

import struct

import pytest

from motecrypt.lab.bench import bench
from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.build import build as build_image
from motecrypt.lab.subjects.curve import curve_subject
from motecrypt.lab.target import Target
from tests.matrix.builds import ARDUINO, QUICK
from tests.oscore.ends import End, Storage
from tests.sim.builds import ONE_OF_EACH_CORE
from tests.support.marks import long_but, sweep
from tests.support.mote import link
from tests.support.vectors import vector_json

# Each request, with the contexts of its client and its server.
REQUESTS = [("C.4", "C.1.1", "C.1.2"), ("C.5", "C.2.1", "C.2.2"), ("C.6", "C.3.1", "C.3.2")]
INPUTS = "Sender ID", "Recipient ID", "Master Secret", "Master Salt", "ID Context"
MESSAGE_CALLS = [
    f"mote_oscore_{verb}_{kind}"
    for verb in ("protect", "unprotect")
    for kind in ("request", "response")
]


def vector(section, *labels):
    (found,) = [v for v in vector_json("oscore/rfc8613.json") if v["section"] == section]
    values = [next((v for k, v in found.items() if k.startswith(n)), None) for n in labels]
    return [None if value is None else bytes.fromhex(value) for value in values]


def messages(section):
    return vector(section, "Unprotected", "Protected")


class MoteEnd(End):
    def __init__(self, mote, own, peer, secret, salt, id_context):
        self.mote, self.context = mote, mote.put(256)
        words = []
        for value in secret, salt, own, peer, id_context:
            place = 0 if value is None else mote.put(value + b"\0") % 256**mote.pointer_bytes
            words += place, len(value or b"")
        params = struct.pack(f"<11{'H' if mote.pointer_bytes == 2 else 'I'}", *words, True)
        assert mote.run("mote_oscore_derive", self.context, params).value == 0

    def _call(self, name, exchange, message, size=None):
        mote = self.mote
        out, length, kept = mote.out(64), mote.out(mote.pointer_bytes), mote.out(16)
        kept.data = exchange.raw[:16]
        arguments = out, 64, length, kept, self.context, message, len(message)
        assert mote.run(f"mote_oscore_{name}", *arguments).value == 0
        exchange.raw = kept.data
        return out.data[: length.value]


def check_exchange(make, request, *contexts):
    client, server = (make(*vector(section, *INPUTS)) for section in contexts)
    plain, protected = messages(request)
    for _ in range(21):  # the vectors have sequence number 20
        sent, asked = client.ask(plain)
    assert sent == protected
    received, served = server.serve(protected)
    assert received == plain
    for section in ("C.7", "C.8") if request == "C.4" else ():
        plain, protected = messages(section)
        assert server.answer(plain, served) == protected
        assert client.hear(protected, type(asked).from_buffer_copy(asked)) == plain


@pytest.mark.parametrize("section", [name for _, *contexts in REQUESTS for name in contexts])
def test_the_keys(section):
    cells = End.derived(*vector(section, *INPUTS)).store(Storage()).storage.cells
    found = [cells[24:40], cells[48:64], cells[72:85]]
    assert found == vector(section, "Sender Key", "Recipient Key", "Common IV")


@pytest.mark.parametrize("sections", REQUESTS, ids="-".join)
def test_the_messages(sections):
    check_exchange(End.derived, *sections)


@pytest.mark.parametrize("board", long_but(ONE_OF_EACH_CORE, "micaz"))
def test_the_messages_on_a_board(board):
    mote = link(board, "mote_oscore_derive", *MESSAGE_CALLS, preset="fast")
    for sections in REQUESTS:
        with mote.scratch():
            check_exchange(lambda *values: MoteEnd(mote, *values), *sections)


def test_a_request_is_protected_within_its_target():
    report = bench(
        Target(find_board("micaz"), "fast"), curve_subject(), ["oscore-protect"], samples=1
    )
    assert report.to_json()["ops"]["oscore-protect"]["cycles"] <= 35_000


@sweep
def test_client_and_server_add_at_most_their_target_to_edhoc():
    target = Target(find_board("micaz"), "fast")
    parts = "start", "read", "write", "export", "role_initiator", "role_responder"
    edhoc = [f"mote_edhoc_{name}" for name in parts]
    both = build_image(
        target, [*edhoc, *MESSAGE_CALLS, "mote_oscore_from_edhoc", "mote_oscore_refuse"]
    )
    assert both.total_flash_bytes - build_image(target, edhoc).total_flash_bytes <= 6_000


def test_a_program_links_storage_and_edhoc_only_if_it_names_them():
    image = link("micaz", "mote_oscore_derive", *MESSAGE_CALLS, preset="fast").image
    names = " ".join(symbol.name for symbol in image.symbols)
    assert [part in names for part in ("mote_ccm", "mote_nvm", "mote_edhoc")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("build", long_but([QUICK[0], ARDUINO["avr"]], QUICK[0]), ids=str)
def test_no_secret_stays_on_the_stack(build):
    _, notes = build.tour("oscore")
    assert notes[: len(notes) // 2] == notes[len(notes) // 2 :]
