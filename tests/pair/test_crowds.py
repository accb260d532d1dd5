"""More than two motes: dead neighbours, strangers that interfere, and places in the table."""

import itertools

import pytest

from motecrypt.lab.pairing.air import Air
from tests.pair.motes import (
    AUTHENTICATED,
    PAIRED,
    Channel,
    Mote,
    dropping,
    keep_linked,
    linked,
    number_of,
    paired_motes,
    reaches,
    two_motes,
)
from tests.pair.test_strangers import HOUR, first_message, flood, from_sender
from tests.pair.test_weather import UNHURRIED
from tests.support.hostlib import CallError

MINUTE = 60_000


def keep_asking(channel, mote, peer, until_ms):
    """As an application does that asks again after each failure."""
    while channel.now < until_ms:
        mote.request(peer)
        limit = min(until_ms, channel.now + 1000)
        channel.settle(limit)
        for address in channel.stations:
            channel.sleep(address, limit)


def calls(channel, sender, receiver):
    """When each handshake of the sender's began."""
    firsts = (s for s in channel.log if (s.sender, s.receiver) == (sender, receiver))
    firsts = (sent for sent in firsts if number_of(sent.payload) == 1)
    return [next(group).ms for _, group in itertools.groupby(firsts, lambda s: s.payload[3])]


def test_a_mote_that_calls_a_dead_peer_answers_a_higher_address_within_a_minute():
    hub, caller = Mote(1, "ecmqv"), Mote(3, "ecmqv")
    channel = Channel(hub, caller)
    hub.request(2)
    caller.request(1)
    keep_asking(channel, hub, 2, MINUTE)
    assert channel.outcomes(caller) == ["PAIRED"]
    assert len(calls(channel, 1, 2)) == 2  # the request outlived the interruption


def test_a_dead_peer_is_called_ever_less_often_and_others_are_not_held_back():
    hub, other = Mote(1, "ecdh", tries=1, retry_ms=1000, interval_ms=1), Mote(3, "ecdh")
    channel = Channel(hub, other)
    keep_asking(channel, hub, 2, 560_000)
    gaps = [(later - first) / 1000 for first, later in itertools.pairwise(calls(channel, 1, 2))]
    waits = 0, 2, 4, 8, 16, 32, 64, 128, 128, 128
    assert all(wait + 1 <= gap <= wait + 2.2 for gap, wait in zip(gaps, waits, strict=True))
    hub.request(3)
    channel.settle(channel.now + 1000)
    assert linked(hub, other)


def test_a_handshake_that_succeeds_ends_the_back_off():
    a, b = two_motes("ecdh", tries=1, retry_ms=1000, interval_ms=1)
    channel = Channel(a)
    keep_asking(channel, a, 2, 150_000)
    now, channel = channel.now, Channel(a, b)
    channel.sleep(1, now)
    assert channel.pair(b, a) == PAIRED
    assert channel.pair(a, b) == PAIRED
    assert channel.now < now + 1000


def test_a_stranger_with_a_low_address_interrupts_a_call_only_once():
    a, b = Mote(2, "ecmqv"), Mote(3, "ecmqv")
    assert Channel(a, b).pair(b, a) == PAIRED
    (junk,) = first_message(Mote(1, "ecmqv", network=1), 2)

    def bend(packet):
        if number_of(packet) == 1 and packet[2] == 2:
            Air.deliver(channel, 2, channel.now + 100, junk[:3] + packet[3:4] + junk[4:])
        return [(3000, packet)]

    channel = Channel(a, b, bend=bend)
    a.request(3)
    channel.settle(3 * MINUTE)
    assert channel.outcomes(b)[-1] == "PAIRED"
    assert len(calls(channel, 2, 3)) == 2


@pytest.mark.parametrize("who", [0, 1])
def test_a_stranger_that_keeps_talking_gives_way_to_a_rekeying(who):
    *motes, channel = paired_motes("ecmqv")
    start, (junk,) = channel.now, first_message(Mote(3, "ecmqv", network=1), 1)
    for ms in range(0, 6 * MINUTE, 5000):
        channel.deliver(1, start + ms, junk)
    channel.settle(start + 1000)
    channel.sleep(2, channel.now)
    motes[who].request(2 - who)
    channel.settle(start + 100_000)
    assert channel.outcomes(motes[1]) == 2 * ["PAIRED"]


@pytest.mark.parametrize("every_ms", [2000, 40_000])
@pytest.mark.parametrize("caller", [2, 3])
def test_a_replayed_call_leaves_the_trusted_allowance_and_the_checks_to_others(every_ms, caller):
    hub, *others = (Mote(address, "ecmqv") for address in (1, 2, 3))
    channel = Channel(hub, *others)
    for mote in others:
        assert channel.pair(mote, hub) == PAIRED
    others[0].request(1)
    lost = Channel(others[0])
    lost.settle()
    recorded, mote = [sent.payload for sent in lost.log[:2]], others[caller - 2]
    channel.sleep(1, lost.now)
    start = channel.now
    for ms in range(0, 3 * HOUR, every_ms):
        for packet in recorded:
            channel.deliver(1, start + ms, packet)
    for minutes in range(60, 180, 20):
        channel.settle(start + minutes * MINUTE)
        channel.sleep(caller, channel.now)
        mote.request(1)
    channel.settle()
    called_back = caller == 2
    assert channel.outcomes(mote) == (7 + called_back) * ["PAIRED"]


def recorded_calls(mote, peer, count):
    """Message 1 of calls that nobody heard, and when the last ended."""
    unheard = Channel(mote)
    for _ in range(count):
        mote.request(peer)
        unheard.settle()
    firsts = itertools.groupby((sent.payload for sent in unheard.log), lambda packet: packet[3])
    return [list(packets)[:2] for _, packets in firsts], unheard.now


def test_a_neighbour_whose_every_session_was_replayed_is_called_back():
    _, b, channel = paired_motes("ecmqv")
    calls_of_b, start = recorded_calls(b, 1, 16)
    for index, packets in enumerate(calls_of_b):
        for packet in packets:
            channel.deliver(1, start + index * 15 * MINUTE, packet)
    for address in channel.stations:
        channel.sleep(address, start)
    channel.settle()
    end = flood(channel, first_message(Mote(3, "ecmqv", network=1), 1), 5000, senders=[3])
    channel.settle(end - 30 * MINUTE)
    channel.sleep(2, channel.now)
    seen = len(channel.events)
    b.request(1)
    channel.settle(end)
    assert channel.outcomes(b, seen)[-1] == "PAIRED"


def test_replays_from_an_earlier_key_leave_checks_for_other_neighbours():
    hub, *others = (Mote(address, "ecmqv") for address in (1, 2, 3))
    channel = Channel(hub, *others)
    for mote in others:
        channel.pair(mote, hub)
    seen = len(channel.log)
    assert channel.pair(others[0], hub) == PAIRED
    end = flood(channel, [sent.payload for sent in channel.log[seen : seen + 2]], 500, senders=[2])
    channel.settle(end - 35 * MINUTE)
    channel.sleep(3, channel.now)
    others[1].request(1)
    channel.settle(end - 33 * MINUTE)
    assert channel.outcomes(others[1]) == 2 * ["PAIRED"]


@pytest.mark.parametrize("burst", [1, 4])
def test_dead_peers_that_are_asked_for_leave_room_for_a_due_neighbour(burst):
    a, b, channel = paired_motes("ecdh", reserve=100, burst=burst)

    def ask_again():
        a.request(8)
        a.request(9)

    channel.watch = ask_again
    channel.settle(10 * HOUR)
    a.open(b.seal(1, b""))
    a.load_link()
    with pytest.raises(CallError, match="REPLAY"):
        a.open(b.seal(1, b""))
    channel.sleep(2, channel.now)
    channel.settle(10 * HOUR + (3 if burst == 4 else 30) * MINUTE)
    assert channel.outcomes(b) == 2 * ["PAIRED"]


def test_a_flood_in_a_neighbours_name_does_not_stop_its_rekeying():
    a, b, channel = paired_motes("ecmqv")
    junk = [from_sender(packet, 2) for packet in first_message(Mote(3, "ecmqv", network=1), 1)]
    end = flood(channel, junk, 5000, senders=[2])
    channel.settle(end - 30 * MINUTE)
    channel.sleep(2, channel.now)
    b.request(1)
    channel.settle(end)
    assert channel.outcomes(b) == 2 * ["PAIRED"]
    assert linked(a, b)


@pytest.mark.parametrize("loads_link_later", [False, True])
def test_a_restart_before_the_review_cuts_a_revoked_mote_off(loads_link_later):
    a, b, _ = paired_motes("ecmqv")
    c = Mote(3, "ecmqv")
    assert Channel(a, c).pair(c, a) == PAIRED
    a.revoke(2)
    a.unwelcome.add(3)  # as when `admit` follows a pairing button
    if loads_link_later:
        a.load_link = lambda: None
    a.boot()
    if loads_link_later:
        Mote.load_link(a)
        assert linked(a, b)
        a.step(0)
    assert a.keys(2) is None
    assert linked(a, c)


@pytest.mark.parametrize("protocol", ["edhoc", "ecmqv", "ecdh"])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_first_key_that_was_never_confirmed_gives_up_its_place(protocol, restarts):
    a, b = two_motes(protocol, capacity=1, tries=2)
    assert Channel(a, b, bend=dropping(3)).pair(a, b)[0] == ["TIMEOUT"]
    if restarts:
        a.boot()
    c = Mote(3, protocol, tries=2)
    Channel(a, c, bend=dropping(3)).pair(c, a)
    assert a.keys(2).staged  # a caller has to finish first
    assert Channel(a, c).pair(c, a) == PAIRED
    assert a.keys(2) is None
    assert linked(a, c)


@pytest.mark.parametrize(("reserve", "rekeys", "lost"), [(32, 0, 32), (33, 1, 1), (60_000, 1, 1)])
def test_a_large_replay_gap_after_a_restart_brings_a_new_key(reserve, rekeys, lost):
    a, b, channel = paired_motes("ecmqv", reserve=reserve)
    first = b.seal(1, b"")
    a.open(first)
    a.boot()
    refused = 0
    for _ in range(40):
        try:
            a.open(b.seal(1, b""))
        except CallError:
            refused += 1
        channel.settle()
    assert (len(channel.outcomes(a)) - 1, refused) == (rekeys, lost)


def test_replayed_frames_bring_no_new_key_once_the_link_is_in_step():
    a, b, channel = paired_motes("ecmqv")
    frames = [b.seal(1, b"") for _ in range(100)]
    a.open(frames[-2])
    for _ in "before a restart", "after it":
        with pytest.raises(CallError, match="REPLAY"):
            a.open(frames[0])
        channel.settle()
        assert channel.outcomes(a) == ["PAIRED"]
        a.boot()
        a.open(b.seal(1, b""))


def spoiling_proofs(*lost):
    def bend(packet):
        if number_of(packet) == 2 and packet[4] >> 4 == packet[4] & 15:
            packet = packet[:-1] + bytes([packet[-1] ^ 1])
        return [] if number_of(packet) in lost else [(0, packet)]

    return bend


def unsettled(protocol):
    """Mote 2 seals with a key that mote 1 has only staged."""
    a, b, channel = paired_motes(protocol, tries=3, **UNHURRIED)
    channel.bend = dropping(4)
    assert channel.pair(a, b) == (["TIMEOUT"], ["PAIRED"])
    return a, b, channel


@pytest.mark.parametrize("protocol", AUTHENTICATED)
def test_a_spoilt_proof_and_a_lost_message_4_leave_the_motes_linked(protocol):
    a, b, channel = paired_motes(protocol, tries=2, **UNHURRIED)
    channel.bend, channel.watch = spoiling_proofs(4), keep_linked(a, b)
    assert channel.pair(a, b) == (["TIMEOUT"], ["PAIRED"])
    for _ in range(3):
        assert channel.pair(a, b)[0] == ["TAG"]


def test_proofs_stay_in_doubt_while_frames_arrive():
    a, b, channel = paired_motes("ecmqv", tries=2, **UNHURRIED)
    channel.bend = dropping(3)
    channel.pair(a, b)
    channel.bend = spoiling_proofs()
    for _ in range(6):
        assert channel.pair(a, b)[0] == ["TAG"]
        a.open(b.seal(1, b""))


@pytest.mark.parametrize("restarts", [False, True])
def test_a_link_that_spoilt_proofs_have_broken_mends_itself(restarts):
    a, b, channel = unsettled("ecmqv")
    channel.bend = spoiling_proofs(3)
    for _ in range(3):
        channel.pair(a, b)
    a.request(2)
    channel.settle(channel.now + 5 * MINUTE)
    assert not reaches(b, a)
    if restarts:
        a.boot()
    channel.bend = None
    channel.settle()
    assert linked(a, b)


@pytest.mark.parametrize(("protocol", "failures"), [("edhoc", 0), ("ecmqv", 3)])
def test_a_peer_that_lost_its_keys_in_a_rekeying_is_believed_in_the_end(protocol, failures):
    a, b, channel = unsettled(protocol)
    b.lose_keys()
    channel.bend = None
    outcomes = [channel.pair(a, b)[0] for _ in range(failures + 1)]
    assert outcomes == [*failures * [["TAG"]], ["PAIRED"]]
    assert linked(a, b)


@pytest.mark.parametrize("protocol", AUTHENTICATED)
def test_motes_that_each_staged_another_first_key_pair_in_the_fourth_handshake(protocol):
    a, b = two_motes(protocol, tries=3, **UNHURRIED)
    channel = Channel(a, b, bend=dropping(3))
    channel.pair(a, b)
    channel.pair(b, a)
    assert a.keys(2).staged
    assert b.keys(1).staged
    channel.bend = None
    assert [channel.pair(a, b)[0] for _ in range(4)] == [*3 * [["TAG"]], ["PAIRED"]]
    assert linked(a, b)


def test_a_peer_that_lost_its_keys_after_our_rekeying_is_believed_at_once():
    a, b, channel = paired_motes("ecmqv")
    assert channel.pair(a, b) == PAIRED
    b.lose_keys()
    assert channel.pair(a, b) == PAIRED


def test_an_admit_that_gives_pending_refuses():
    a, b = two_motes("ecdh", tries=1)
    a.unwelcome.add(2)
    a.refusal = "PENDING"
    assert Channel(a, b).pair(a, b) == (["PEER"], [])
