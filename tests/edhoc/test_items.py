"""The application's EAD items, in and out."""

import ctypes as c

import pytest

from motecrypt.lab.reference.edhoc import Handshake
from tests.edhoc.parties import provisioned, side
from tests.edhoc.session import GIVE_ITEMS, STATUS, TAKE_ITEM, Item, Session, waiting

ITEMS = [(5, b"abc"), (-2, None), (256, b"")]
ENCODED = bytes.fromhex("0543616263" + "21" + "19010040")


class Application:
    def __init__(self, sends=ITEMS):
        self.taken, self.asked, self.verdicts = [], [], {}
        self._values = [value is not None and c.create_string_buffer(value) for _, value in sends]
        self._items = (Item * len(sends))()
        for item, (label, value), kept in zip(self._items, sends, self._values, strict=True):
            item.label, item.value_length = label, len(value or b"")
            item.value = None if value is None else c.addressof(kept)
        self.members = {"take_item": TAKE_ITEM(self._take), "give_items": GIVE_ITEMS(self._give)}

    def _take(self, _, number, pointer):
        item = pointer[0]
        value = item.value and c.string_at(item.value, item.value_length)
        self.taken.append((number, item.label, value))
        return STATUS[self.verdicts.get(item.label, "OK")]

    def _give(self, _, number, items):
        self.asked.append(number)
        items[0] = c.addressof(self._items)
        return len(self._items)


def messages(ead=ENCODED):
    handshake = Handshake(side(1, ead=ead), side(2, ead=ead), ead_1=ead)
    sent = handshake.message_1, handshake.message_2(), handshake.message_3()
    return handshake, (*sent, handshake.message_4(ead), b"")


@pytest.mark.parametrize(("role", "numbers"), [("initiator", (2, 4)), ("responder", (1, 3))])
def test_items_travel_in_all_four_messages(role, numbers):
    (handshake, sent), application = messages(), Application()
    session = Session(handshake, role, **application.members)
    assert session.write() == (sent[0] if session.initiator else b"")
    for number in numbers:
        assert session.answer(sent[number - 1]) == sent[number]
    assert application.taken == [(number, *item) for number in numbers for item in ITEMS]
    assert application.asked == ([1, 3] if session.initiator else [2, 4])
    assert session.export(0, 16) == handshake.export(0, 16)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_application_s_verdict_refuses_a_message_and_the_session_survives(number):
    (handshake, sent), application = messages(), Application()
    session = Session(handshake, "responder" if number % 2 else "initiator", **application.members)
    session.write()
    if number > 2:
        session.answer(sent[number - 3])
    for verdicts, expected in [
        ({-2: "UNSUPPORTED"}, "UNSUPPORTED"),
        ({256: "REVOKED"}, "REVOKED"),
        ({5: "PENDING"}, "UNSUPPORTED"),
        ({5: "UNSUPPORTED", 256: "UNSUPPORTED"}, sent[number]),
    ]:
        assert not session.established
        application.verdicts = verdicts
        assert session.answer(sent[number - 1]) == expected


@pytest.mark.parametrize("number", [2, 3])
def test_an_item_s_sender_is_known_while_it_is_taken_and_not_after_a_refusal(number):
    def take(*_):
        senders.append(session.peer_key_id)
        return STATUS["REVOKED"]

    handshake, senders = Handshake(*(side(n, ead=ENCODED * (n != number - 1)) for n in (1, 2))), []
    session = waiting(handshake, number, take_item=TAKE_ITEM(take))
    peer = handshake.responder if session.initiator else handshake.initiator
    message = handshake.message_2() if number == 2 else handshake.message_3()
    assert session.answer(message) == "REVOKED"
    assert (senders, session.peer_key_id) == ([peer.key_id], None)


def test_the_items_of_a_forged_message_are_never_shown():
    forged = Handshake(side(1), side(2, key=5, ead=ENCODED))
    application = Application([])
    session = waiting(forged, 2, **application.members)
    assert (session.answer(forged.message_2()), application.taken) == ("TAG", [])


def test_padding_is_not_shown_and_vast_labels_are_the_nearest():
    ead = bytes.fromhex("0041ff" + "1affffffff" + "00" + "3a80000000")
    application = Application([])
    waiting(provisioned(), 1, **application.members).answer(provisioned().message_1 + ead)
    assert application.taken == [(1, 2**31 - 1, None), (1, -(2**31), None)]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_items_that_do_not_fit_end_the_session_and_leave_no_key(number):
    def give(context, asked, items):
        return application.members["give_items"](context, asked, items) if asked == number else 0

    application, (handshake, sent) = Application([(1, bytes(245))]), messages(b"")
    session = Session(
        handshake, "initiator" if number % 2 else "responder", give_items=GIVE_ITEMS(give)
    )
    verdicts = [session.call("step", 9999)]
    verdicts += [session.answer(message) for message in sent[number % 2 : number - 1 : 2]]
    assert verdicts[-1] == session.read(sent[1]) == "LENGTH"
    assert session.export(0, 16) == "STATE"
    own = handshake.initiator if session.initiator else handshake.responder
    for secret in own.ephemeral.to_bytes(32, "little"), handshake.prk_3e2m, handshake.prk_4e3m:
        assert secret not in session.state.raw
