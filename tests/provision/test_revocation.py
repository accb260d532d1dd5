"""Revocation lists on the mote: signed, never rolled back, and safe from power cuts."""

import ctypes
import itertools

import pytest

from motecrypt import (
    AuthenticationError,
    FormatError,
    Identity,
    MotecryptError,
    RevokedError,
    SignatureError,
)
from tests.provision.calls import LISTS_AT, HostMote, flipped
from tests.support.hostlib import CallError, new_object


@pytest.fixture
def mote(issue, curve):
    return HostMote(issue(1, revocations=4, revoked=[3], sequence=7).image, curve)


@pytest.fixture
def signed(authority, curve):
    return lambda ids, sequence: authority.revocation_list(ids, sequence, curve)


def test_a_newer_list_revokes_and_no_older_one_comes_back(mote, signed, issue, curve):
    peer = issue(9).credential(curve).encoded
    assert mote.kept_list == (7, [3])
    assert mote.verify(peer)[0] == 9
    assert mote.update(signed([9, 3], 0x10000)) == "OK"
    for sequence in (7, 0xFFFF, 0x10000):
        assert mote.update(signed([3], sequence)) == "REPLAY"
    assert mote.kept_list == (0x10000, [3, 9])
    with pytest.raises(CallError, match="REVOKED"):
        mote.verify(peer)


def test_a_bad_list_writes_nothing(mote, signed, stranger, curve):
    good = signed([3, 9], 8)
    for index in range(len(good)):
        assert mote.update(flipped(good, index, 8)) in ("FORMAT", "LENGTH", "REPLAY", "SIGNATURE")
    for length in range(len(good)):
        assert mote.update(good[:length]) == "LENGTH"
    assert mote.update(good + b"\0\0") == "LENGTH"
    assert mote.update(stranger.revocation_list([3, 9], 8, curve)) == "SIGNATURE"
    assert mote.update(signed(range(2, 7), 8)) == "FULL"
    assert not any(mote.eeprom.writes)
    assert mote.update(signed(range(2, 6), 8)) == "OK"
    assert mote.kept_list == (8, [2, 3, 4, 5])


@pytest.mark.parametrize("residue", [None, 1])
def test_two_power_cuts_leave_a_whole_list_and_never_an_older_one(authority, issue, residue):
    """A residue of 1 can put right the oldest list's number, which the first cut spoilt."""
    image = issue(1, revocations=3, revoked=[3], sequence=1).image
    lists = {1: [3], 2: [2, 3], 3: [2, 3, 4]}
    second, third = (authority.revocation_list(lists[number], number) for number in (2, 3))
    endings = set()
    for budgets in itertools.product(range(23), range(0, 27, 2)):
        mote, before = HostMote(image), 1
        for number, budget, data in zip((2, 3), budgets, (second, third), strict=True):
            mote.eeprom.budget, mote.eeprom.residue = budget, residue if number == 3 else None
            status = mote.update(data)
            now, revoked = mote.kept_list
            assert revoked == lists[now]
            assert now == number if status == "OK" else now in (before, number)
            before = now
        endings.add((now, status))
    assert {now for now, _ in endings} == {1, 2, 3}
    assert (3, "OK") in endings  # so the budgets reach past the last write


def test_one_damaged_copy_loses_nothing_and_two_admit_nobody(mote, signed):
    assert mote.update(signed([2, 3, 4, 5], 8)) == "OK"
    sound = bytes(mote.eeprom.data)
    for index in range(LISTS_AT, len(sound)):
        mote.eeprom.data = bytearray(flipped(sound, index))
        assert mote.kept_list == (8, [2, 3, 4, 5])
    mote.eeprom.data[LISTS_AT + 8] ^= 1
    assert mote.library.mote_revocation_check(mote.nvm, 9) == "UNPROVISIONED"
    assert mote.update(signed([2], 1)) == "UNPROVISIONED"


def test_a_worn_cell_is_reported(mote, signed):
    mote.eeprom.stuck = [len(mote.eeprom.data) - 15]
    assert mote.update(signed([3, 9], 8)) == "STORAGE"
    assert mote.kept_list == (7, [3])


def start(mote, data):
    job, buffer = new_object(), ctypes.create_string_buffer(data)
    mote.library.mote_revocation_update_start_with(job, mote.ops, mote.nvm, buffer, len(data))
    return job, buffer


def test_a_slice_writes_at_most_one_byte(mote, signed):
    job, _buffer = start(mote, signed([3, 9], 8))
    written = [0]
    while mote.library.mote_revocation_update_step(job, 1) == "PENDING":
        written.append(sum(mote.eeprom.writes))
    assert {after - before for before, after in itertools.pairwise(written)} == {0, 1}
    assert mote.library.mote_revocation_update_finish(job) == "OK"
    assert not any(job.raw)
    assert mote.kept_list == (8, [3, 9])


def test_a_buffer_that_is_reused_under_the_job_is_not_kept(mote, signed):
    job, buffer = start(mote, signed([3, 9], 8))
    buffer[8] = b"\4"
    assert mote.library.mote_revocation_update_step(job, 100_000) == "STATE"
    assert mote.kept_list == (7, [3])


def test_a_job_does_not_undo_a_list_that_overtook_it(mote, signed):
    job, _buffer = start(mote, signed([3, 9], 8))
    assert mote.update(signed([3, 9, 10], 9)) == "OK"
    assert mote.library.mote_revocation_update_step(job, 100_000) == "REPLAY"
    assert mote.kept_list == (9, [3, 9, 10])


def test_a_gateway_takes_lists_in_python(issue, signed, stranger, curve):
    gateway = issue(1, revocations=2)
    gateway.update_revocations(signed([2], 1), curve)
    gateway = Identity(gateway.image)
    assert (gateway.revocation_sequence, gateway.is_revoked(2), gateway.is_revoked(3)) == (
        1,
        True,
        False,
    )
    with pytest.raises(RevokedError):
        gateway.verify(issue(2).credential(curve).encoded, curve)
    for error, cause, data in [
        (AuthenticationError, "no newer", signed([2], 1)),
        (SignatureError, "forged", stranger.revocation_list([3], 2, curve)),
        (FormatError, "no revocation list", b"\x21"),
        (MotecryptError, "no room", signed([2, 3, 4], 2)),
    ]:
        with pytest.raises(error, match=cause):
            gateway.update_revocations(data, curve)


def test_the_longest_list_is_kept(authority, issue):
    gateway, ids = issue(1, revocations=8191), range(57343, 65534)
    gateway.update_revocations(authority.revocation_list(ids, 2**32 - 1))
    assert [gateway.is_revoked(id) for id in (57342, 57343, 65533)] == [False, True, True]
    with pytest.raises(MotecryptError, match="at most 8,191"):
        authority.revocation_list([1, *ids], 1)
