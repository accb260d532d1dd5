"""The Python API, and its file."""

import os
import pickle
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiocoap import CONTENT, GET, Message

from motecrypt import (
    FormatError,
    InvalidKeyError,
    MotecryptError,
    OscoreContext,
    OscoreError,
    oscore_origin,
)
from tests.oscore.ends import SALT, SECRET, Aiocoap, coap, encoded, number_of
from tests.oscore.test_restarts import COPY, SAMPLE

ASK, REPLY = coap(GET, uri_path=["t"]), coap(CONTENT, b"21")
HEADER = b"motecrypt oscore\1"


def derive(**changes):
    values = {"secret": SECRET, "salt": SALT, "sender_id": b"s", "recipient_id": b"c"}
    return OscoreContext.derive(**values | changes)


def refused(function, *arguments):
    with pytest.raises(OscoreError) as caught:
        function(*arguments)
    return caught.value


def next_number(context):
    return number_of(context.protect_request(ASK)[0])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "context"


@pytest.mark.parametrize("id_context", [None, b"", b"id"])
def test_both_directions_with_aiocoap(id_context):
    ours, theirs = (
        derive(single_use=True, id_context=id_context),
        Aiocoap(b"c", b"s", id_context=id_context),
    )
    request, exchange = ours.protect_request(ASK)
    assert (
        ours.unprotect_response(theirs.seal(REPLY, theirs.open(request)[1])[0], exchange) == REPLY
    )
    request, request_id = theirs.seal(ASK)
    origin = oscore_origin(request)
    assert (origin.kid, origin.kid_context, origin.message_3) == (b"c", id_context, None)
    assert Message.decode(origin.unknown_response).code.dotted == "4.01"
    plain, exchange = ours.unprotect_request(bytearray(request))
    response, _ = theirs.open(ours.protect_response(REPLY, exchange), request_id)
    assert (plain, encoded(response)) == (ASK, REPLY)


def test_a_refusal_has_its_reason_and_its_response():
    ours, (request, _) = derive(single_use=True), Aiocoap(b"c", b"s").seal(ASK)
    _, served = ours.unprotect_request(request)
    for message, reason, code in [
        (request, "replay", "4.01"),
        (request + b"x", "authentication", "4.00"),
        (Aiocoap(b"x", b"s").seal(ASK)[0], "peer", "4.01"),
        (ASK, "unprotected", "4.01"),
        (request[:12], "format", "4.02"),
        (request + bytes(70_000), "format", "4.13"),
        (b"", "format", None),
    ]:
        error = pickle.loads(pickle.dumps(refused(ours.unprotect_request, message)))
        assert (error.reason, error.response and Message.decode(error.response).code.dotted) == (
            reason,
            code,
        )
    assert refused(oscore_origin, ASK).reason == "unprotected"
    assert refused(ours.protect_request, request).reason == "unsupported"
    with pytest.raises(MotecryptError, match="other role"):
        ours.unprotect_response(REPLY, served)
    with pytest.raises(MotecryptError, match="another context"):
        derive(single_use=True, salt=b"").protect_response(REPLY, served)


def test_values_that_make_no_context(path):
    with pytest.raises(MotecryptError, match="needs a state file"):
        derive()
    with pytest.raises(InvalidKeyError, match="must differ"):
        derive(state=path, sender_id=b"c")
    with pytest.raises(InvalidKeyError, match="an id at most 7"):
        derive(state=path, sender_id=bytes(8))
    with pytest.raises(MotecryptError, match="reserve"):
        derive(state=path, reserve=65536)
    with pytest.raises(FileNotFoundError):
        OscoreContext.load(path)


@pytest.mark.compat
def test_the_file_is_the_sample_and_is_private_and_locked(path):
    with derive(state=path, id_context=b"id", reserve=3) as context:
        assert path.read_bytes() == HEADER + SAMPLE
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        with pytest.raises(MotecryptError, match="in use"):
            OscoreContext.load(path)
    with pytest.raises(MotecryptError, match="closed"):
        next_number(context)
    assert next_number(OscoreContext.load(path)) == 4
    assert next_number(derive(state=path)) == 4 + 256


def test_a_restarted_server_and_its_client_recover_by_echo(path):
    derive(state=path).close()
    server, client = (
        OscoreContext.load(path),
        derive(sender_id=b"c", recipient_id=b"s", single_use=True),
    )
    request, exchange = client.protect_request(ASK)
    challenge = refused(server.unprotect_request, request)
    assert (
        challenge.reason
        == refused(client.unprotect_response, challenge.response, exchange).reason
        == "echo"
    )
    assert server.unprotect_request(client.protect_request(ASK)[0])[0].startswith(ASK)
    server.close()
    assert next_number(OscoreContext.load(path)) > number_of(challenge.response)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an OSCORE context"),
        (b"motecrypt link" + SAMPLE, "not an OSCORE context"),
        (HEADER[:-1] + b"\2" + SAMPLE, "has version 2"),
        (HEADER + SAMPLE[:COPY], "wrong length"),
        (HEADER + SAMPLE + b"\n", "wrong length"),
        (HEADER + bytes(len(SAMPLE)), "holds no context"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_damaged_file_is_refused_and_left_alone(path, content, cause):
    path.write_bytes(content)
    for start in OscoreContext.load, lambda path: derive(state=path):
        with pytest.raises(FormatError, match=cause):
            start(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize("spoilt", [None, 0, COPY])
@pytest.mark.parametrize("failing", [0, 1])
def test_a_write_that_is_torn_gives_no_message_and_loses_nothing(
    path, monkeypatch, spoilt, failing
):
    """Also where one copy was already damaged."""
    cells = bytearray(SAMPLE)
    if spoilt is not None:
        cells[spoilt + 9] ^= 1
    path.write_bytes(HEADER + cells)
    context, before, syncs = OscoreContext.load(path), [path.read_bytes()], iter(range(9))

    def tear(_):
        now = path.read_bytes()
        if next(syncs) == failing:
            at = next(i for i, (a, b) in enumerate(zip(now, before[-1], strict=True)) if a != b)
            path.write_bytes(now[:at] + bytes([now[at] ^ 0x5A]) + now[at + 1 :])
            raise OSError(5, "torn")
        before.append(now)

    monkeypatch.setattr(os, "fsync", tear)
    with pytest.raises(OSError, match="torn"):
        next_number(context)
    monkeypatch.undo()
    crashed = path.with_name("crashed")
    crashed.write_bytes(path.read_bytes())
    assert next_number(OscoreContext.load(crashed)) >= 4
    used = next_number(context)
    context.close()
    assert next_number(OscoreContext.load(path)) > used


def test_threads_get_numbers_of_their_own_and_a_fork_gets_none(path):
    context = derive(state=path, reserve=40)
    if (child := os.fork()) == 0:
        try:
            next_number(context)
        except MotecryptError:
            context.close()
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    with pytest.raises(MotecryptError, match="in use"):
        OscoreContext.load(path)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(next_number, [context] * 200)) == list(range(200))
