"""Stored contexts: power cuts, Echo, and the kept sample."""

import zlib
from pathlib import Path

import pytest
from aiocoap import CONTENT, GET, UNAUTHORIZED, Message, oscore

from tests.oscore.ends import (
    NVM_BYTES,
    Aiocoap,
    End,
    Storage,
    coap,
    encoded,
    number_of,
    pair,
    refusal,
)
from tests.support.hostlib import CallError

ASK, REPLY = coap(GET, uri_path=["t"]), coap(CONTENT, b"21")
SAMPLE = bytes.fromhex(Path(__file__).with_name("samples").joinpath("record_v1.hex").read_text())
COPY = NVM_BYTES // 2


def fixed(storage, **values):
    return End.derived(b"s", b"c", single_use=False, **values).store(storage)


def edited(at, content):
    copy = bytearray(SAMPLE[: COPY - 4])
    copy[at : at + len(content)] = content
    return Storage(2 * (copy + zlib.crc32(copy).to_bytes(4)))


def challenge(server, request):
    assert refusal(server.serve, request) == "ECHO"
    return server.refuse(request, "ECHO")


@pytest.mark.compat
def test_the_sample_is_what_the_manual_says_and_still_works():
    keys = Aiocoap(b"s", b"c", id_context=b"id")
    record = b"\1" + (4).to_bytes(6) + b"\2" + b"id".ljust(16, b"\0")
    for key, id_ in (keys.sender_key, b"s"), (keys.recipient_key, b"c"):
        record += key + b"\1" + id_.ljust(7, b"\0")
    record += keys.common_iv
    assert 2 * (record + zlib.crc32(record).to_bytes(4)) == SAMPLE
    assert fixed(Storage(), id_context=b"id").storage.cells == SAMPLE
    request, _ = End.loaded(Storage(SAMPLE)).ask(ASK)
    assert number_of(request) == 4
    assert encoded(Aiocoap(b"c", b"s", id_context=b"id").open(request)[0]) == ASK


@pytest.mark.parametrize(("at", "byte"), [(0, 2), (1, 2), (7, 17), (40, 8), (64, 8)])
def test_a_record_that_we_never_write(at, byte):
    assert refusal(End.loaded, edited(at, bytes([byte]))) == "FORMAT"
    assert refusal(fixed, edited(at, bytes([byte]))) == "FORMAT"


def test_a_fixed_secret_is_useless_until_it_is_stored():
    end = End.derived(b"s", b"c", single_use=False)
    request, _ = pair()[0].ask(ASK)
    assert refusal(end.ask, ASK) == refusal(end.serve, request) == "STATE"
    assert end.store(Storage()).serve(request)[0] == ASK


def test_a_fixed_secret_does_not_start_again_on_damaged_storage():
    storage = fixed(Storage()).storage
    storage.cells[9] ^= 1
    assert number_of(fixed(Storage(storage.cells)).ask(ASK)[0]) == 4
    storage.cells[COPY + 9] ^= 1
    assert refusal(End.loaded, storage) == "STATE"
    assert refusal(fixed, storage) == refusal(fixed, Storage(bytes(NVM_BYTES))) == "UNPROVISIONED"
    assert refusal(End.derived(b"s", b"c", secret=bytes(16)).store, storage) == "OK"


def test_numbers_go_on_through_other_keys_and_through_a_false_promise():
    storage, request = Storage(), pair()[0].ask(ASK)[0]
    numbers = [number_of(fixed(storage).ask(ASK)[0])]
    other = End.derived(b"s", b"c", secret=bytes(16)).store(storage)
    assert refusal(other.serve, pair(secret=bytes(16))[0].ask(ASK)[0]) == "OK"
    for make in lambda: fixed(storage), lambda: End.derived(b"s", b"c").store(storage):
        end = make()
        numbers.append(number_of(end.ask(ASK)[0]))
        assert refusal(end.serve, request) == "ECHO"
    assert numbers == [0, 8, 12]


@pytest.mark.parametrize("reserve", [0, 3, 300])
def test_one_number_in_each_reserve_writes(reserve):
    end = pair()[0].store(Storage(), reserve)
    for _ in range(2 * (reserve + 1) + 1):
        end.ask(ASK)
    assert end.storage.written == 3 * NVM_BYTES


def test_the_last_number():
    end = End.loaded(edited(1, (2**40 - 1).to_bytes(6)), 65535)
    assert number_of(end.ask(ASK)[0]) == 2**40 - 1
    assert refusal(end.ask, ASK) == refusal(End.loaded(end.storage).ask, ASK) == "EXHAUSTED"


@pytest.mark.parametrize("start", [End.loaded, fixed])
def test_a_power_cut_at_every_byte_repeats_no_number_and_no_echo(start):
    """Two lives end at the same count of written bytes, and the third goes on."""
    client = Aiocoap(b"c", b"s")
    request, request_id = client.seal(ASK)
    first = fixed(Storage()).storage.cells if start is not fixed else Storage().cells
    for cut in range(2 * NVM_BYTES + 1):
        storage, numbers, echoes = Storage(first), [], []
        for writable in cut, cut, None:
            storage.written, storage.writable = 0, writable
            try:
                end = start(storage)
                if refusal(end.serve, request) == "ECHO":
                    response = end.refuse(request, "ECHO")
                    numbers.append(number_of(response))
                    echoes.append(client.open(response, request_id)[0].opt.echo)
                else:
                    echoes.append("the window is whole")
                for _ in range(5):
                    numbers.append(number_of(end.ask(ASK)[0]))
            except CallError as error:
                assert (str(error), writable) == ("STORAGE", cut)  # noqa: PT017
        assert numbers == sorted(set(numbers))
        assert len(set(echoes)) == len(echoes) > 0


def test_a_write_that_fails_is_tried_again():
    end = End.loaded(Storage(SAMPLE))
    end.storage.writable = 100
    assert refusal(end.ask, ASK) == refusal(end.ask, ASK) == "STORAGE"
    end.storage.writable = None
    assert number_of(end.ask(ASK)[0]) == 4
    assert number_of(End.loaded(end.storage).ask(ASK)[0]) == 8


def test_a_context_that_could_not_be_stored_is_wiped():
    end, storage = pair()[0], Storage()
    storage.writable = COPY + 1
    assert refusal(end.store, storage) == "STORAGE"
    assert not any(end.context.raw)


def test_aiocoap_answers_our_challenge():
    server, client = fixed(Storage()), Aiocoap(b"c", b"s")
    old, _ = client.seal(ASK)
    server.serve(old)
    assert refusal(server.refuse, old, "ECHO") == "STATE"
    echoes = []
    for _ in range(2):
        server = End.loaded(server.storage)
        challenge(server, old)
        request, request_id = client.seal(coap(GET, observe=0, echo=echoes[-1] if echoes else None))
        response, _ = client.open(challenge(server, request), request_id)
        assert (response.code, response.opt.observe) == (UNAUTHORIZED, None)
        echoes.append(response.opt.echo)
        again, request_id = client.seal(coap(GET, echo=echoes[-1]))
        reply = server.answer(REPLY, server.serve(again)[1])
        assert (number_of(reply), encoded(client.open(reply, request_id)[0])) == (None, REPLY)
        assert [refusal(server.serve, m) for m in (old, request, again)] == ["REPLAY"] * 3
        old = again


def test_an_exchange_from_before_a_restart_does_not_get_its_nonce():
    server = fixed(Storage())
    _, exchange = server.serve(pair()[0].ask(ASK)[0])
    assert number_of(server.answer(REPLY, exchange)) is None
    assert number_of(End.loaded(server.storage).answer(REPLY, exchange)) == 4


def test_we_answer_aiocoap_s_challenge():
    client, server = pair()[0], Aiocoap(b"s", b"c", echo=b"8 bytes.")
    request, exchange = client.ask(ASK)
    with pytest.raises(oscore.ReplayErrorWithEcho) as caught:
        server.open(request)
    response = encoded(caught.value.to_message())
    assert refusal(client.hear, response, exchange) == "ECHO"
    assert refusal(client.hear, response, exchange) == "REPLAY"
    assert refusal(client.ask, ASK, size=30) == "BUFFER"
    assert server.open(client.ask(ASK)[0])[0].opt.uri_path == ("t",)


def test_a_request_s_own_echo_stays():
    client, server = pair()
    request, asked = client.ask(ASK)
    client.hear(server.answer(coap(CONTENT, echo=b"new"), server.serve(request)[1]), asked)
    own = coap(GET, echo=b"own", no_response=2)
    assert Message.decode(server.serve(client.ask(own)[0])[0]).opt.echo == b"own"
