"""A record with an altered epoch costs bounded work, and shuts out no genuine one."""

import random

import pytest

from motecrypt import MotecryptError, PedsConfig
from motecrypt.gateway.aggregation import reader as reader_module
from motecrypt.gateway.aggregation.records import parse_records
from tests.aggregation.calls import Cluster, Elgamal, Store
from tests.aggregation.test_peds import CURVE, SECRET, reader_of
from tests.support import hostlib

CONFIG = PedsConfig(0, 99, 3, CURVE)
RECORD_BYTES, REACH, START = 56, 1000, 512


@pytest.fixture(scope="module")
def cluster():
    return Cluster(Elgamal(hostlib.load(), CURVE, SECRET), 0, 99, 3)


@pytest.fixture(scope="module")
def records(cluster):
    """Each sums to 10. The last four follow a gap that is beyond the reader's reach."""
    epochs = [*range(START, START + 12), *range(5000, 5004)]
    return {epoch: cluster.record(epoch, {0: 3, 2: 7}) for epoch in epochs}


@pytest.fixture
def genuine(records):
    return list(records.values())[:12]


@pytest.fixture(autouse=True)
def short_reach(monkeypatch):
    monkeypatch.setattr(reader_module, "_LEAP_HASHES", 3 * REACH)


def altered(record, epoch, length=1):
    return record[:-7] + epoch.to_bytes(4) + length.to_bytes(2) + record[-1:]


def read(cluster, *stores, **options):
    reader = reader_of(CONFIG, cluster)
    for store in stores:
        reader.collect(store, **options)
    return reader


def held(store):
    found = parse_records(CONFIG, store.data)
    return [epoch for record in found for run in record.runs for epoch in run.epochs]


def test_with_a_clock_no_flipped_bit_of_an_epoch_gets_in(cluster, records):
    store = Store(cluster, 2 * RECORD_BYTES + 7)
    for epoch, record in records.items():
        flipped = (int.from_bytes(record) ^ 1 << bit for bit in range(8, 56))
        verdicts = {store.add(each.to_bytes(RECORD_BYTES), epoch, epoch) for each in flipped}
        assert verdicts <= {"RANGE", "FORMAT"}
        assert store.add(record, epoch, epoch) == "OK"
    assert read(cluster, store.data, now=5003).query(0, 2**32).sum == 160


@pytest.mark.parametrize("room", [2, 4, 20])
@pytest.mark.parametrize("epoch", [START + 20, 2**16, 2**32 - 1])
def test_with_no_clock_a_record_ahead_spoils_nothing(cluster, genuine, room, epoch):
    store = Store(cluster, room * RECORD_BYTES)
    arrivals = [*genuine[:5], altered(genuine[4], epoch), *genuine[5:]]
    assert set(map(store.add, arrivals)) == {"OK"}
    assert set(map(store.add, genuine)) == {"STATE"}
    assert read(cluster, store.data).query(0, 2**32).sum == 120


@pytest.mark.parametrize("place", [0, 5])
@pytest.mark.parametrize("step", [1, 200, 2**16, 2**26])
def test_nor_does_a_row_of_them_shut_out_the_genuine(cluster, genuine, place, step):
    store = Store(cluster, 50 * RECORD_BYTES)
    row = [altered(genuine[0], START + 12 + step * i) for i in range(30)]
    assert set(map(store.add, [*genuine[:place], *row, *genuine[place:]])) == {"OK"}
    reader = read(cluster, store.data)
    assert [found.sum for found in reader.epochs()] == [10] * 12
    assert len(reader.left_out) == 30


def test_a_near_epoch_costs_only_the_record_whose_place_it_takes(cluster, genuine):
    store = Store(cluster, 20 * RECORD_BYTES)
    assert store.add(altered(genuine[0], START + 3)) == "OK"
    assert list(map(store.add, genuine)) == ["OK"] * 3 + ["STATE"] + ["OK"] * 8
    assert read(cluster, store.data).query(0, 2**32).sum == 110


def test_an_early_epoch_and_a_long_run_are_refused(cluster, genuine):
    store = Store(cluster, 3 * RECORD_BYTES)
    assert set(map(store.add, genuine)) == {"OK"}
    assert store.add(altered(genuine[0], 5)) == "STATE"
    long = altered(genuine[0], START + 12, 257)
    assert [store.add(long), store.add(long, 0, START + 268)] == ["RANGE", "OK"]


def test_a_store_folds_across_a_real_gap_and_takes_late_records(cluster, records, genuine):
    store = Store(cluster, 2 * RECORD_BYTES + 7)
    assert set(map(store.add, records.values())) == {"OK"}
    assert held(store) == list(records)
    store = Store(cluster, 12 * RECORD_BYTES)
    assert set(map(store.add, random.Random(1).sample(genuine, 12))) == {"OK"}
    assert store.data == b"".join(genuine)


@pytest.mark.parametrize("behind", [5001, 9000])
def test_a_copy_takes_records_that_were_folded_across_each_other(cluster, genuine, behind):
    def folded(*epochs):
        runs = b"".join(altered(genuine[0], epoch)[-7:] for epoch in epochs)
        return genuine[0][:5] + len(epochs).to_bytes(2) + genuine[0][7:-7] + runs

    store = Store(cluster, 3 * RECORD_BYTES + 14)
    arrivals = folded(5, 5000), folded(10), folded(behind), folded(behind + 9000)
    assert set(map(store.add, arrivals)) == {"OK"}
    first, second, third = (store.data[at:][:63] for at in (0, 63, 126))
    assert held(store) == [5, 5000, 10, behind, behind + 9000]

    copy = Store(cluster, len(store.data))
    assert [copy.add(record, 0, 20_000) for record in (first, second, third)] == ["OK"] * 3
    assert copy.data == store.data
    overlapping = folded(20, 5000), folded(20, behind), folded(20, 4900), folded(3, 6)
    assert set(map(copy.add, overlapping)) == {"STATE"}


@pytest.mark.parametrize(
    ("epoch", "length"), [(0, 1), (START + 3, 1), (START + 3, 40), (START + 99, 1), (2**31, 9)]
)
def test_the_reader_prefers_the_genuine_copy(cluster, genuine, caplog, epoch, length):
    stores = altered(genuine[7], epoch, length), b"".join(genuine)
    assert [found.sum for found in read(cluster, *stores).epochs()] == [10] * 12
    assert caplog.text.count("left out the record of cluster 0") == 1
    reader = read(cluster, *stores)
    assert reader.query(START, START + 5).sum == 60
    assert reader.query(0, 2**32).sum == 120
    assert reader.left_out == [(0, epoch, epoch + length - 1)]


def test_records_that_do_not_open_cannot_extend_the_reach(cluster, genuine, monkeypatch):
    tried, pads = [], reader_module.Chains.pads
    monkeypatch.setattr(
        reader_module.Chains, "pads", lambda self, r: tried.append(r.last) or pads(self, r)
    )
    ladder = [altered(genuine[0], START + 400 * rung) for rung in range(1, 200)]
    assert read(cluster, *ladder, *genuine).query(0, 2**32).sum == 120
    assert max(tried) == START + 800


def test_the_reader_crosses_a_real_gap_on_the_caller_s_word(cluster, records):
    everything = b"".join(records.values())
    reader = read(cluster, everything)
    assert (reader.query(0, 9999).sum, len(reader.left_out)) == (120, 4)
    assert reader.query(5000, 9999).sum == 40
    assert (reader.query(0, 9999).sum, reader.left_out) == (160, [])
    reader = read(cluster, everything, now=5002)
    assert (len(list(reader.epochs())), reader.left_out) == (15, [(0, 5003, 5003)])
    with pytest.raises(MotecryptError, match="pass `now` to `collect`"):
        next(read(cluster, records[5000]).epochs())
