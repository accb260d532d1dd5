"""Options, Observe, the replay window and refusals, with aiocoap as the peer and as the parser."""

import ctypes
import random

import pytest
from aiocoap import CHANGED, CONTENT, GET, NOT_FOUND, POST, Message
from aiocoap.numbers import ACK, NON, OptionNumber
from aiocoap.optiontypes import OpaqueOption
from cryptography.hazmat.primitives.ciphers.aead import AESCCM

from tests.arguments.stage import layout
from tests.oscore.ends import (
    MOST_OVERHEAD,
    Aiocoap,
    End,
    coap,
    encoded,
    library,
    number_of,
    pair,
    refusal,
)

ASK, REPLY = coap(GET, uri_path=["temperature"]), coap(CONTENT, b"21")
WATCH = coap(GET, uri_path=["temperature"], observe=0)
OUTSIDE = {3, 7, 16, 35, 39}
WITH_PATHS = "coap://h/p", "coap://h?q", "urn:x", "coap:/a/b", "/a/b", "coap:a/b/c", "coap:a://b"


def with_options(datagram, options):
    message = Message.decode(datagram)
    for number, value in options:
        message.opt.add_option(OpaqueOption(OptionNumber(number), value))
    return encoded(message, message.mtype, message.token)


def changed(datagram, **members):
    message = Message.decode(datagram)
    for name, value in members.items():
        setattr(message if name in ("code", "payload") else message.opt, name, value)
    return encoded(message)


def numbers_in(datagram):
    return [int(option.number) for option in Message.decode(datagram).opt.option_list()]


@pytest.mark.parametrize("id_context", [None, b"", b"sixteen of them."])
@pytest.mark.parametrize("ids", [(b"", b"\0"), (b"seven i", b""), (b"ab", b"seven i")])
def test_both_directions_with_aiocoap(ids, id_context):
    ours = End.derived(*ids, id_context=id_context)
    theirs = Aiocoap(*ids[::-1], id_context=id_context, number=2**40 - 40)
    inner = {"uri_path": ["a", "b" * 200], "uri_query": ["q=1"], "block1": (1, True, 2)}
    inner |= {"no_response": 26, "size1": 999, "etags": [b"tag"], "request_tag": [b"rt"]}
    for length in 0, 1, 15, 16, 17, 300:
        request = coap(POST, bytes(length), uri_host="sensor", **inner)
        response = coap(CHANGED, bytes(length), max_age=5, block2=(0, False, 1))

        protected, exchange = ours.ask(request)
        assert numbers_in(protected) == [3, 9]
        opened, request_id = theirs.open(protected)
        opened.opt.uri_host = "sensor"
        assert encoded(opened) == request
        assert ours.hear(theirs.seal(response, request_id)[0], exchange) == response

        protected, request_id = theirs.seal(request)
        opened, exchange = ours.serve(protected)
        assert opened == request
        for has_number in False, True:
            protected = ours.answer(response, exchange)
            assert (numbers_in(protected), number_of(protected) is not None) == ([9], has_number)
            assert encoded(theirs.open(protected, request_id)[0]) == response


def test_any_options_come_back_in_a_buffer_of_just_their_size():
    chance, (client, server) = random.Random(1), pair()
    numbers = [*OUTSIDE, 1, 4, 8, 11, 15, 20, 48, 252, 280, 308, 2000, 65535]
    for _ in range(300):
        picked = chance.sample(numbers, chance.randrange(7))
        options = [(n, b"a" * chance.choice([0, 1, 12, 13, 268, 269])) for n in picked]
        options = [(n, b"coap://" + v if n == 35 else v) for n, v in options]
        request = with_options(coap(POST, b"x" * chance.randrange(2), token=b""), options)
        protected, _ = client.ask(request)
        assert set(numbers_in(protected)) == OUTSIDE & set(picked) | {9}
        assert refusal(server.serve, protected, len(request) - 1) == "BUFFER"
        assert server.serve(protected, len(request))[0] == request


def test_only_options_of_class_u_are_taken_from_outside():
    client, server = pair()
    added = [(1, b"x"), (6, b""), (11, b"admin"), (14, b"\1"), (23, b"\1"), (252, b"e"), (999, b"")]
    protected = with_options(client.ask(ASK)[0], [*added, (16, b"\5")])
    assert server.serve(protected)[0] == with_options(ASK, [(16, b"\5")])


@pytest.mark.parametrize(
    "added", [*([(35, uri.encode())] for uri in WITH_PATHS), [(9, b"")], [(3, b"a"), (3, b"b")]]
)
def test_outer_options_that_are_refused(added):
    client, server = pair()
    assert refusal(server.serve, with_options(client.ask(ASK)[0], added)) == "FORMAT"


def sealed(plaintext):
    """The client's first request, with any plaintext."""
    keys = Aiocoap(b"c", b"s")
    nonce = bytes(a ^ b for a, b in zip(b"\1\0\0\0\0\0\0c" + bytes(5), keys.common_iv, strict=True))
    associated = b"\x83\x68Encrypt0\x40\x49\x85\1\x81\x0a\x41c\x41\0\x40"
    return coap(
        POST, AESCCM(keys.sender_key, 8).encrypt(nonce, plaintext, associated), oscore=b"\x09\0c"
    )


def test_an_inner_option_replaces_the_outer():
    protected = changed(sealed(b"\1\x32in"), uri_host="out")
    assert pair()[1].serve(protected)[0] == coap(GET, uri_host="in")


@pytest.mark.parametrize(
    "plaintext",
    [b"", b"\0", b"\x45", b"\1\xff", b"\1\xb2a", b"\1\xf0", b"\1\x0f", b"\1\xe0\xff\0", b"\1\xd0"],
)
def test_a_genuine_request_with_a_malformed_plaintext(plaintext):
    assert refusal(pair()[1].serve, sealed(plaintext)) == "FORMAT"


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        *(
            (bytes.fromhex(text), "FORMAT")
            for text in ("", "00", "0863", "0100", "290063", "0a000063")
        ),
        *(
            (bytes.fromhex(text), "FORMAT")
            for text in ("0e01020304050663", "0b01", "1900", "19000263")
        ),
        (b"\x09\0d", "PEER"),
        (b"\x09\0", "PEER"),
        (b"\x19\0\0c", "PEER"),
        (b"\x19\0\xff" + bytes(255) + b"c", "PEER"),
        (b"\x09\1c", "TAG"),
        (None, "UNPROTECTED"),
    ],
)
def test_a_wrong_oscore_option(option, cause):
    client, server = pair()
    protected, _ = client.ask(ASK)
    assert refusal(server.serve, changed(protected, oscore=option)) == cause
    assert server.serve(protected)[0] == ASK


def test_every_cut_and_every_flipped_bit_behind_the_token_is_refused():
    client, server = pair(id_context=b"id")
    request, asked = client.ask(ASK)

    def spoilt(message):
        yield from (message[:length] for length in range(len(message)))
        for bit in range(8 * (len(message) - 6)):
            yield (int.from_bytes(message) ^ 1 << bit).to_bytes(len(message))

    causes = {refusal(server.serve, message, 64) for message in spoilt(request)}
    assert causes == {"FORMAT", "UNPROTECTED", "PEER", "TAG"}
    response = server.answer(REPLY, server.serve(request)[1])
    causes = {refusal(client.hear, message, asked, 64) for message in spoilt(response)}
    assert causes == {"FORMAT", "UNPROTECTED", "TAG"}
    assert client.hear(response, asked) == REPLY


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (REPLY, "FORMAT"),
        (b"\x40\0\0\0", "FORMAT"),
        (b"\x80" + ASK[1:], "FORMAT"),
        (b"\x49\1" + bytes(11), "FORMAT"),
        (ASK + b"\xff", "FORMAT"),
        (ASK + b"\xe0\xfe\xf0", "FORMAT"),
        (with_options(WATCH, [(6, b"")]), "FORMAT"),
        (with_options(ASK, [(6, b"long")]), "FORMAT"),
        (coap(GET, oscore=b""), "UNSUPPORTED"),
        (with_options(ASK, [(21, b"")]), "UNSUPPORTED"),
        *((coap(GET, proxy_uri=uri), "UNSUPPORTED") for uri in WITH_PATHS),
        (coap(POST, bytes(65_280)), "LENGTH"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[:16].hex(),
)
def test_a_request_that_cannot_be_protected(message, cause):
    assert refusal(pair()[0].ask, message) == cause


def test_the_longest_message_and_the_most_overhead():
    ours = End.derived(b"seven i", b"", id_context=bytes(16))
    theirs = Aiocoap(b"", b"seven i", id_context=bytes(16))
    protected, exchange = ours.ask(ASK)
    ours.hear(theirs.seal(coap(CONTENT, echo=bytes(40)), theirs.open(protected)[1])[0], exchange)
    request = coap(POST, bytes(65_280 - 14), observe=2**23, proxy_scheme="c")
    protected, _ = ours.ask(request)
    assert len(request) == 65_280
    assert MOST_OVERHEAD - 16 < len(protected) - len(request) <= MOST_OVERHEAD - 4  # for the number
    assert theirs.open(protected)[0].opt.echo == bytes(40)
    assert theirs.open(ours.ask(ASK)[0])[0].opt.echo is None


@pytest.mark.parametrize("start", [0, 230, 2**16 - 99, 2**32 - 99, 2**40 - 5000])
def test_the_window_takes_each_of_the_newest_32_numbers_once(start):
    chance, server, theirs = random.Random(start), pair()[1], Aiocoap(b"c", b"s")
    seen, causes = set(), set()
    for _ in range(250):
        newest = max(seen, default=start)
        step = chance.choice([chance.randint(-34, 3)] * 30 + [31, 32, 33, 127, 128, 256, -256])
        theirs.sender_sequence_number = number = min(max(newest + step, 0), 2**40 - 2)
        is_new = number not in seen and (not seen or number > newest - 32)
        causes.add(cause := refusal(server.serve, theirs.seal(ASK)[0]))
        assert cause == ("OK" if is_new else "REPLAY")
        seen |= {number} if is_new else set()
    assert len(causes) == 2


def test_a_request_s_nonce_is_used_once_whatever_is_done_with_its_exchange():
    client, server = pair()
    (first, _), (late, _), (last, _) = (client.ask(ASK) for _ in range(3))
    exchanges = [server.serve(request)[1] for request in (first, last, late)]
    copy = type(exchanges[1]).from_buffer_copy(exchanges[1])
    assert refusal(server.answer, REPLY, copy, size=12) == "BUFFER"
    numbers = [number_of(server.answer(REPLY, exchange)) for exchange in (*exchanges, copy)]
    assert numbers == [0, None, 1, 2]


def test_a_response_counts_once_and_only_for_its_request():
    client, server = pair()
    (request, asked), (_, other) = client.ask(ASK), client.ask(ASK)
    _, served = server.serve(request)
    first, second = server.answer(REPLY, served), server.answer(REPLY, served)
    assert [refusal(client.hear, response, other) for response in (first, second)] == ["TAG"] * 2
    assert refusal(client.hear, request, asked) == "FORMAT"
    assert refusal(client.hear, first, served) == refusal(server.answer, REPLY, asked) == "STATE"
    assert client.hear(first, asked) == REPLY
    assert [refusal(client.hear, response, asked) for response in (first, second)] == ["REPLAY"] * 2


def test_aiocoap_reads_our_notifications():
    server, theirs = pair()[1], Aiocoap(b"c", b"s")
    protected, request_id = theirs.seal(WATCH)
    opened, exchange = server.serve(protected)
    assert opened == WATCH
    for count in range(3):
        notification = server.answer(coap(CONTENT, b"21", observe=70 + count), exchange)
        outer = Message.decode(notification)
        assert (outer.code, outer.opt.observe, number_of(notification)) == (
            CONTENT,
            70 + count,
            count,
        )
        assert theirs.open(notification, request_id)[0].payload == b"21"


def test_notifications_are_taken_from_older_to_newer():
    client, theirs = pair()[0], Aiocoap(b"s", b"c", number=2**24 + 5)
    protected, exchange = client.ask(WATCH)
    assert (str(Message.decode(protected).code), numbers_in(protected)) == ("FETCH", [6, 9])
    opened, request_id = theirs.open(protected)
    assert encoded(opened) == WATCH
    news, end = coap(CONTENT, b"21", observe=0), coap(NOT_FOUND)
    sent = [theirs.seal(message, request_id)[0] for message in (news, news, news, end, news)]
    assert number_of(sent[0]) is None

    def hear(index):
        return Message.decode(client.hear(sent[index], exchange)).opt.observe

    assert (hear(0), refusal(hear, 0), hear(2)) == (0, "REPLAY", 7)
    assert [refusal(hear, index) for index in (0, 1, 2)] == ["REPLAY"] * 3
    assert (hear(3), refusal(hear, 4)) == (None, "REPLAY")


def test_an_observation_ends_with_a_response_that_counts_as_newer():
    client, server = pair()
    request, asked = client.ask(WATCH)
    _, served = server.serve(request)
    client.hear(server.answer(coap(CONTENT, b"21", observe=0), served), asked)
    end = server.answer(coap(NOT_FOUND), served)
    assert (number_of(end), client.hear(end, asked)) == (1, coap(NOT_FOUND))


def test_a_proxy_s_uri_may_have_a_port_and_an_ipv6_address():
    client, server = pair()
    request = coap(GET, proxy_uri="coap://[::1]:5683")
    assert server.serve(client.ask(request)[0])[0] == request


def test_a_notification_needs_a_request_with_observe():
    (client, server), theirs = pair(), Aiocoap(b"s", b"c")
    protected, asked = client.ask(ASK)
    news = coap(CONTENT, observe=0)
    assert refusal(server.answer, news, server.serve(protected)[1]) == "FORMAT"
    assert refusal(client.hear, theirs.seal(news, theirs.open(protected)[1])[0], asked) == "FORMAT"


@pytest.mark.parametrize(
    ("cause", "code"),
    {"FORMAT": "4.02", "PEER": "4.01", "REPLAY": "4.01", "TAG": "4.00", "UNPROTECTED": "4.01",
     "BUFFER": "4.13", "LENGTH": "4.13", "STORAGE": "5.00"}.items(),
)  # fmt: skip
def test_the_error_responses(cause, code):
    for request, mtype in (ASK + b"\xff", ACK), (coap(GET, mtype=NON), NON):
        response = Message.decode(End().refuse(request, cause))
        found = response.code.dotted, response.mtype, response.mid, response.token
        assert (*found, response.opt.max_age) == (code, mtype, 0x1234, b"tk", 0)


@pytest.mark.parametrize("message", [b"", ASK[:5], REPLY, coap(GET, mtype=ACK), b"\x40\0\0\0"])
def test_what_is_no_request_gets_no_response(message):
    assert refusal(End().refuse, message, "FORMAT") == "FORMAT"


@pytest.mark.parametrize("id_context", [None, b"", b"group"])
def test_a_server_reads_the_ids_first(id_context):
    request, _ = Aiocoap(b"kid", b"", id_context=id_context).seal(ASK)
    origin = layout("mote_oscore_origin")()
    library().check("mote_oscore_identify", ctypes.byref(origin), request, len(request))
    assert ctypes.string_at(origin.kid, origin.kid_length) == b"kid"
    context = origin.kid_context and ctypes.string_at(origin.kid_context, origin.kid_context_length)
    assert (context, origin.message_3) == (id_context, None)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"own": b"s"}, "RANGE"),
        ({"own": b"", "peer": b""}, "RANGE"),
        ({"own": b"\0", "peer": b""}, "OK"),
        *(({name: bytes(n)}, "LENGTH") for name, n in (("own", 8), ("peer", 8), ("secret", 15))),
        *(({name: bytes(n)}, "LENGTH") for name, n in (("id_context", 17), ("salt", 65))),
    ],
)
def test_the_limits_of_a_context(values, cause):
    assert refusal(End.derived, **{"own": b"c", "peer": b"s"} | values) == cause


def test_the_longest_salt():
    protected, _ = pair(salt=b"s" * 64)[0].ask(ASK)
    assert encoded(Aiocoap(b"s", b"c", salt=b"s" * 64).open(protected)[0]) == ASK
