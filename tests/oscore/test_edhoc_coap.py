"""EDHOC over CoAP, and the context that it gives: RFC 9529's trace, and aiocoap's client."""

import asyncio
import ctypes

import aiocoap
import cbor2
import pytest
from aiocoap import CHANGED, CONTENT, GET, Message

from motecrypt import (
    EdhocInitiator,
    EdhocResponder,
    FormatError,
    InvalidKeyError,
    MotecryptError,
    OscoreContext,
    edhoc_coap_parse,
    edhoc_coap_payload,
    oscore_origin,
)
from tests.arguments.stage import layout
from tests.edhoc.parties import complete, identity, trace, traced
from tests.edhoc.session import STATUS, Session
from tests.oscore.ends import HUNG_SECONDS, Aiocoap, End, coap, encoded, free_port, library, refusal
from tests.support import hostlib

ASK = coap(GET, uri_path=["t"])
# Connection ids, and how they stand before a message (RFC 9528, 3.3.2).
PREFIXES = {
    b"": "40",
    b"\x17": "17",
    b"\x18": "4118",
    b"\x37": "37",
    b"\x38": "4138",
    b"ab": "426162",
}


def python_session(kind, own, peer, **options):
    known = identity(peer).credential()
    return kind(identity(own), peers={known.kid: known}, **options)


@pytest.mark.parametrize(("connection_id", "prefix"), [*PREFIXES.items(), (None, "f5")])
def test_the_prefix_in_python(connection_id, prefix):
    payload = bytes.fromhex(prefix) + b"message"
    assert edhoc_coap_payload(connection_id, b"message") == payload
    assert edhoc_coap_parse(payload) == (connection_id, b"message")


@pytest.mark.parametrize("payload", ["", "f5", "00", "f400", "410000", "181800", "4361", "580000"])
def test_a_malformed_payload(payload):
    with pytest.raises(FormatError):
        edhoc_coap_parse(bytes.fromhex(payload))


def test_the_codes():
    codes = {
        name: library().value(ctypes.c_uint8, "mote_edhoc_coap_code", status)
        for status, name in hostlib.status_names().items()
    }
    found = [aiocoap.Code(codes[name]).dotted for name in ("OK", "REFUSED", "SUITE", "TAG", "RNG")]
    assert found == ["2.04", "2.04", "4.00", "4.00", "5.00"]


def named(role, connection_id, **members):
    ids = {"connection_id": connection_id, "connection_id_length": len(connection_id)}
    return Session(traced(), role, **ids, **members)


def parsed(payload):
    found = layout("mote_edhoc_coap_request")()
    library().check("mote_edhoc_coap_parse", ctypes.byref(found), payload, len(payload))
    id_ = found.connection_id and ctypes.string_at(found.connection_id, found.connection_id_length)
    return id_, ctypes.string_at(found.message, found.message_length)


def context_of(session):
    return End(library().make("mote_oscore_from_edhoc", session.state))


def carry(client, server):
    """Gives the payloads of the client's requests."""
    payloads = []
    while payload := client.output("coap_write"):
        payloads.append(payload)
        if reply := server.answer(parsed(payload)[1]):
            assert client.read(reply) == "OK"
        else:
            break
    return payloads


@pytest.mark.parametrize(("connection_id", "prefix"), PREFIXES.items())
def test_the_forward_flow(connection_id, prefix):
    client, server = named("initiator", b"me"), named("responder", connection_id)
    first, second = carry(client, server)
    assert (first[:1], parsed(first)[0]) == (b"\xf5", None)
    assert second.hex().startswith(prefix)
    assert parsed(second) == (connection_id, second[len(prefix) // 2 :])
    request, _ = context_of(client).ask(ASK)
    assert oscore_origin(request).kid == connection_id
    assert context_of(server).serve(request)[0] == ASK


def test_the_reverse_flow():
    client, server = named("responder", b"me"), named("initiator", b"ab")
    assert client.read(server.write()) == "OK"
    assert [parsed(payload)[0] for payload in carry(client, server)] == [b"ab", b"ab"]
    assert context_of(server).serve(context_of(client).ask(ASK)[0])[0] == ASK


def test_a_client_s_error_message():
    client, server = named("initiator", b"me"), named("responder", b"ab")
    client.answer(server.answer(client.write()))
    connection_id, message = parsed(client.output("coap_abort", STATUS["TAG"]))
    assert (connection_id, server.read(message), server.peer_error) == (b"ab", "REFUSED", 1)
    early = named("initiator", b"me")
    assert early.output("coap_abort", STATUS["TAG"]) == b""
    assert not any(client.state.raw + early.state.raw)


@pytest.mark.parametrize("role", ["initiator", "responder"])
def test_the_context_of_the_published_trace(role):
    session = Session(traced(), role)
    session.write()
    assert refusal(context_of, session) == "STATE"
    complete(session, traced())
    ids = trace("Server's OSCORE Sender ID"), trace("Client's OSCORE Sender ID")
    values = trace("OSCORE Master Secret (Raw"), trace("OSCORE Master Salt (Raw")
    peer = Aiocoap(*ids[:: 1 if role == "initiator" else -1], *values)
    assert encoded(peer.open(context_of(session).ask(ASK)[0])[0]) == ASK
    assert refusal(context_of, session) == "STATE"


@pytest.mark.parametrize(("connection_id", "cause"), [(b"me", "RANGE"), (bytes(8), "LENGTH")])
def test_connection_ids_that_make_no_context(connection_id, cause):
    client, server = named("initiator", b"me"), named("responder", connection_id)
    carry(client, server)
    assert refusal(context_of, client) == refusal(context_of, server) == cause
    assert client.established


def test_python_refuses_equal_ids_and_a_second_context(tmp_path):
    def established(server_id):
        client = python_session(EdhocInitiator, 1, 2, connection_id=b"a")
        server = python_session(EdhocResponder, 2, 1, connection_id=server_id)
        server.receive(client.receive(server.receive(client.message_1)))
        return client, server

    with pytest.raises(InvalidKeyError, match="must differ"):
        OscoreContext.from_edhoc(established(b"a")[0])
    client, server = established(b"b")
    OscoreContext.from_edhoc(client, state=tmp_path / "state").close()
    request, _ = OscoreContext.load(tmp_path / "state").protect_request(ASK)
    assert OscoreContext.from_edhoc(server).unprotect_request(request)[0] == ASK
    with pytest.raises(MotecryptError, match="has given its context"):
        OscoreContext.from_edhoc(server)


class Server(asyncio.DatagramProtocol):
    """For one client, whose random id cannot equal our empty one. It answers duplicates alike."""

    def __init__(self, combined):
        self.session = python_session(EdhocResponder, 2, 1, message_4=not combined)
        self.answers, self.context, self.steps = {}, None, []

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, data, address):
        if data not in self.answers:
            self.answers[data] = self.answer(data, Message.decode(data))
        self.transport.sendto(self.answers[data], address)

    def answer(self, data, request):
        def reply(code, payload):
            return coap(code, payload, token=request.token).replace(b"\x12\x34", data[2:4], 1)

        if request.opt.uri_path == (".well-known", "edhoc"):
            connection_id, message = edhoc_coap_parse(request.payload)
            self.steps.append(connection_id)
            return reply(CHANGED, self.session.receive(message))
        origin = oscore_origin(data)
        if origin.message_3:
            self.steps.append(("combined", origin.kid))
            self.session.receive(origin.message_3)
        self.context = self.context or OscoreContext.from_edhoc(self.session)
        plain, exchange = self.context.unprotect_request(data)
        options = Message.decode(plain).opt
        assert not options.edhoc
        return self.context.protect_response(reply(CONTENT, options.uri_path[0].encode()), exchange)


@pytest.mark.parametrize("choice", [{}, {"use_combined_edhoc": False}], ids=["default", "apart"])
def test_aiocoap_s_client_shakes_hands_with_our_server(choice):
    own, peer = ({14: cbor2.loads(identity(id_).credential().claims)} for id_ in (1, 2))
    entry = {"suite": 2, "method": 3, "own_cred_style": "by-key-id", "own_cred": own}
    entry |= {"peer_cred": peer, "private_key": {1: 2, -1: 1, -4: identity(1).key().to_bytes()}}
    server = Server(combined=not choice)

    async def fetch():
        loop = asyncio.get_running_loop()
        transport, _ = await loop.create_datagram_endpoint(lambda: server, ("127.0.0.1", 0))
        origin = f"coap://127.0.0.1:{transport.get_extra_info('sockname')[1]}"
        client = await aiocoap.Context.create_server_context(
            None, bind=("127.0.0.1", free_port()), transports=["oscore", "simplesocketserver"]
        )
        client.client_credentials.load_from_dict({f"{origin}/*": {"edhoc-oscore": entry | choice}})
        try:
            first = await client.request(Message(code=GET, uri=f"{origin}/one")).response
            again = Message(code=GET, uri_path=["two"])
            again.remote = first.remote  # or else aiocoap shakes hands again
            return [first.payload, (await client.request(again).response).payload]
        finally:
            await client.shutdown()
            transport.close()

    assert asyncio.run(asyncio.wait_for(fetch(), HUNG_SECONDS)) == [b"one", b"two"]
    assert server.steps == [None, b"" if choice else ("combined", b"")]
