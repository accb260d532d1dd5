"""Members, heads and stores in C, and the reader on what they write."""

import ctypes
import random
import statistics
import zlib
from fractions import Fraction

import pytest

from motecrypt import (
    DecryptionError,
    EcPrivateKey,
    FormatError,
    InvalidKeyError,
    MotecryptError,
    PedsConfig,
    PedsReader,
)
from motecrypt.gateway.aggregation.records import parse_records
from tests.aggregation.calls import COMPRESSED, MODULUS, Cluster, Eeprom, Elgamal, Store, chain
from tests.support import hostlib
from tests.support.hostlib import CallError

CURVE = "secp160r1"
SECRET = 7**50


@pytest.fixture
def e():
    return Elgamal(hostlib.load(), CURVE, SECRET)


def reader_of(config, *clusters, secret=SECRET):
    reader = PedsReader(EcPrivateKey.from_bytes(CURVE, secret.to_bytes(21)), config)
    for cluster in clusters:
        for index, key in enumerate(cluster.keys):
            reader.enrol(cluster.number, index, key)
    return reader


def test_a_packet_is_the_reading_and_its_square_under_the_chain_s_pads(e):
    cluster = Cluster(e, -100, 900, 3, squares=True)
    key, pad, square_pad = chain(cluster.keys[2], 5)
    sums = ((123 + pad) % MODULUS).to_bytes(6) + ((123**2 + square_pad) % MODULUS).to_bytes(6)
    assert cluster.report(2, 5, 23) == b"\x13\x02" + (5).to_bytes(4) + sums
    # A captured mote holds only the next key.
    state = b"\1" + (6).to_bytes(4) + key
    assert cluster.eeproms[2].data == 2 * (state + zlib.crc32(state).to_bytes(4))
    assert key in cluster.members[2].raw
    assert chain(cluster.keys[2], 4)[0] not in cluster.members[2].raw


@pytest.mark.parametrize("reserve", [0, 3])
def test_no_pad_is_used_twice_wherever_the_power_fails(e, reserve):
    cluster, rng, sent = Cluster(e, 0, 9, 1), random.Random(1), []
    for clock in range(400):
        cluster.eeproms[0].budget = rng.randrange(120)
        cluster.members[0] = cluster.boot(0, reserve)
        for epoch in range(3 * clock, 3 * clock + 12):  # each restart repeats epochs
            out = hostlib.new_object()
            status = e.library.mote_peds_report(out, 64, None, cluster.members[0], epoch, 1)
            if status == "OK":
                sent.append(epoch)
            else:
                assert not any(out.raw[:64])
                if status != "STATE":
                    break
    assert len(sent) == len(set(sent)) > 100


@pytest.mark.parametrize("residue", [None, 1, *b"old"])
@pytest.mark.parametrize("last", [b"end", b"oak"])
def test_storage_gives_the_old_or_the_new_record_after_any_two_cuts(last, residue):
    """The second save may put right the one byte that the first cut spoilt in the oldest record."""
    library = hostlib.load()

    def load(eeprom, version=1):
        out = ctypes.create_string_buffer(3)
        library.check("mote_nvm_load", out, 3, eeprom.nvm, version)
        return out.raw

    with pytest.raises(CallError, match="STATE"):
        load(Eeprom(16))
    for first, second in ((a, b) for a in range(17) for b in range(17)):
        eeprom = Eeprom(16)
        library.check("mote_nvm_save", eeprom.nvm, 1, b"old", 3)
        for budget, record, left in ((first, b"new", None), (second, last, residue)):
            before, eeprom.budget, eeprom.residue = load(eeprom), budget, left
            done = library.mote_nvm_save(eeprom.nvm, 1, record, 3) == "OK"
            assert done == (budget == 16)
            assert load(eeprom) in ({record} if done else {before, record})
    with pytest.raises(CallError, match="FORMAT"):
        load(eeprom, 2)


@pytest.mark.parametrize("unmasked", [False, True])
def test_a_head_refuses_what_would_spoil_the_sum(e, unmasked):
    cluster = Cluster(e, 0, 9, 3, unmasked)
    head, packet = cluster.open(4), cluster.report(1, 4, 7)

    def receive(data):
        return e.library.mote_peds_head_receive(head, data, len(data))

    assert receive(packet[:-1]) == "LENGTH"
    assert receive(b"\x21" + packet[1:]) == receive(packet[:1] + b"\3" + packet[2:]) == "FORMAT"
    assert receive(cluster.report(0, 5, 1)) == "STATE"
    if unmasked:
        assert receive(packet[:7] + b"\xff" * 20 + packet[27:]) == "RANGE"
    assert [receive(packet), receive(packet)] == ["OK", "STATE"]
    reader = reader_of(PedsConfig(0, 9, 3, CURVE, unmasked), cluster)
    reader.collect(e.library.output("mote_peds_head_close", head))
    assert (reader.query(4, 4).count, reader.query(4, 4).sum) == (1, 7)
    for reading in (-1, 10, -(2**31)):
        with pytest.raises(CallError, match="RANGE"):
            cluster.report(2, 6, reading)


@pytest.mark.parametrize("unmasked", [False, True])
def test_queries_by_region_and_span_over_folded_stores(e, unmasked):
    rng, plain = random.Random(2), []
    clusters = [Cluster(e, -500, 3000, 9, unmasked, True, number) for number in range(2)]
    tight, roomy = Store(clusters[0], 700), Store(clusters[0], 4000)
    for epoch in range(12):
        for cluster in clusters:
            present = range(9) if epoch < 4 else rng.sample(range(9), 6)
            readings = {index: rng.randint(-500, 3000) for index in present}
            plain += [(cluster.number, epoch, value) for value in readings.values()]
            record = cluster.record(epoch, readings)
            assert [tight.add(record), roomy.add(record), roomy.add(record)] == [
                "OK",
                "OK",
                "STATE",
            ]
    config = PedsConfig(-500, 3000, 9, CURVE, unmasked, squares=True)
    reader = reader_of(config, *clusters)

    def check(first, last, region=None):
        values = [v for c, t, v in plain if first <= t <= last and c in (region or (0, 1))]
        found = reader.query(first, last, region)
        assert (found.count, found.sum) == (len(values), sum(values))
        assert found.mean == statistics.mean(map(Fraction, values))
        assert found.variance == statistics.pvariance(map(Fraction, values))

    reader.collect(tight.data)
    check(0, 11)
    check(11, 11)  # the newest epochs are folded last
    check(0, 99, [1])
    with pytest.raises(MotecryptError, match="folded epochs 0 to"):
        reader.query(1, 2)
    reader.collect(roomy.data)
    check(1, 2)
    check(3, 10, [0])
    assert [found.first for found in reader.epochs()] == list(range(12))


def test_folding_stops_below_40_bits_and_the_reader_follows_a_wrap(e):
    """Each epoch can reach 2^38. This key's first pads were found to lie within that of 2^48."""
    low, high, members = -(2**31), 2**31 - 1, 64
    cluster = Cluster(e, low, high, members)
    others = sum(chain(key, 0)[1] for key in cluster.keys[1:])
    keys = (seed.to_bytes(16) for seed in range(10**5))
    cluster.keys[0] = next(k for k in keys if (others + chain(k, 0)[1]) % MODULUS > MODULUS - 2**37)
    e.library.check("mote_peds_provision", cluster.eeproms[0].nvm, cluster.keys[0], 16, 0)
    cluster.members[0] = cluster.boot(0)
    store = Store(cluster, 2 * 63)
    records = [cluster.record(epoch, dict.fromkeys(range(members), high)) for epoch in range(6)]
    assert list(map(store.add, records)) == ["OK"] * 5 + ["BUFFER"]
    config = PedsConfig(low, high, members, CURVE)
    assert [record.readings for record in parse_records(config, store.data)] == [256, 64]
    reader = reader_of(config, cluster)
    reader.collect(store.data)
    assert reader.query(0, 9).sum == 320 * high


def test_settings_whose_one_epoch_outgrows_40_bits_are_refused(e):
    Cluster(e, 0, 2**19 - 1, 4, squares=True)
    with pytest.raises(CallError, match="RANGE"):
        Cluster(e, 0, 2**19, 4, squares=True)
    with pytest.raises(MotecryptError, match="40 bits"):
        PedsConfig(0, 2**19, 4, squares=True)


def sample_record(e):
    """Version 1, built from its description: members 0 and 2 in epochs 1 and 2, and 1 in 5."""
    keys = [bytes([0, index]) * 8 for index in range(3)]
    epochs = {1: {0: 1, 2: 2}, 2: {0: 3, 2: 4}, 5: {1: 5}}
    masked = sum(
        sum(value + chain(keys[index], epoch)[1] for index, value in readings.items()) % MODULUS
        for epoch, readings in epochs.items()
    )
    runs = bytes.fromhex("00000001 0002 05  00000005 0001 02")
    return bytes.fromhex("01 01 0000 03 0002") + e.expected(masked, 3**90, COMPRESSED) + runs


def test_a_record_of_version_1_is_stored_and_read(e):
    cluster, record = Cluster(e, 0, 9, 3), sample_record(e)
    assert Store(cluster, 100).add(record) == "OK"
    reader = reader_of(PedsConfig(0, 9, 3, CURVE), cluster)
    reader.collect(record)
    assert (reader.query(0, 5).count, reader.query(0, 5).sum) == (5, 15)


def test_damaged_records_and_wrong_keys_are_errors(e):
    cluster, record, config = Cluster(e, 0, 9, 3), sample_record(e), PedsConfig(0, 9, 3, CURVE)
    store = Store(cluster, 100)
    damaged = [record[:size] for size in range(1, len(record))]
    for place, byte in ((0, 2), (1, 0), (4, 4), (6, 0), (7, 4), (54, 0), (59, 2), (62, 8)):
        damaged.append(record[:place] + bytes([byte]) + record[place + 1 :])
    for data in damaged:
        assert store.add(data) in ("LENGTH", "FORMAT")
        reader = reader_of(config, cluster)
        with pytest.raises(FormatError):  # noqa: PT012
            reader.collect(data)
            reader.query(0, 5)
    assert store.data == b""
    for error, reader in (
        (DecryptionError, reader_of(config, cluster, secret=SECRET + 1)),
        (InvalidKeyError, reader_of(config)),
    ):
        reader.collect(record)
        with pytest.raises(error):
            reader.query(0, 5)
