"""What can be done to a message without a context."""

from dataclasses import dataclass
from typing import Literal

import cbor2

from motecrypt.binding.native import Bytes, CData, check, ffi, lib, output, span
from motecrypt.errors import FormatError, MotecryptError

Reason = Literal[
    "format", "unsupported", "unprotected", "peer", "authentication", "replay", "echo"
]  # fmt: skip

_REFUSALS: dict[int, tuple[Reason, str]] = {
    lib.MOTE_ERR_FORMAT: ("format", "the message is malformed, or of the wrong kind for this call"),
    lib.MOTE_ERR_LENGTH: (
        "format",
        f"the message has over {lib.MOTE_OSCORE_MAX_MESSAGE_BYTES:,} bytes",
    ),
    lib.MOTE_ERR_UNSUPPORTED: (
        "unsupported",
        "the message has an OSCORE or EDHOC option, or a Proxy-Uri with a path or a query",
    ),
    lib.MOTE_ERR_UNPROTECTED: ("unprotected", "the message has no OSCORE option"),
    lib.MOTE_ERR_PEER: ("peer", "the message is for another context"),
    lib.MOTE_ERR_TAG: ("authentication", "the message was altered, or is not for these keys"),
    lib.MOTE_ERR_REPLAY: ("replay", "the message was seen before, or is too old"),
    lib.MOTE_ERR_ECHO: ("echo", "the request must be sent again, with the server's Echo"),
}


class OscoreError(MotecryptError):
    """A message was refused. For a request, `response` is what to send back, or None."""

    def __init__(self, text: str, reason: Reason, response: bytes | None = None) -> None:
        super().__init__(text)
        self.reason, self.response = reason, response

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.reason, self.response)


def raise_refusal(status: int, response: bytes | None = None) -> None:
    if status in _REFUSALS:
        reason, text = _REFUSALS[status]
        raise OscoreError(text, reason, response)


def response_to(request: Bytes, cause: int, context: CData = ffi.NULL) -> bytes | None:
    """None if the message must get no response."""
    causes = {lib.MOTE_ERR_FORMAT: FormatError()}
    size = 2 * lib.MOTE_OSCORE_MAX_OVERHEAD_BYTES
    try:
        return output(lib.mote_oscore_refuse, size, cause, context, *span(request), causes=causes)
    except FormatError:
        return None


def _part(pointer: CData, length: int) -> bytes | None:
    return None if pointer == ffi.NULL else bytes(ffi.buffer(pointer, length))


@dataclass(frozen=True)
class OscoreOrigin:
    """What a request says of its sender, none of it proved yet. As `mote_oscore_origin`."""

    kid: bytes
    kid_context: bytes | None
    message_3: bytes | None
    unknown_response: bytes | None  # to send if there is no such context


def oscore_origin(request: Bytes) -> OscoreOrigin:
    """Raises OscoreError."""
    origin, message = ffi.new("mote_oscore_origin *"), span(request)
    status = lib.mote_oscore_identify(origin, *message)
    response = response_to(request, status or lib.MOTE_ERR_PEER)
    raise_refusal(status, response)
    check(status)
    return OscoreOrigin(
        bytes(ffi.buffer(origin.kid, origin.kid_length)),
        _part(origin.kid_context, origin.kid_context_length),
        _part(origin.message_3, origin.message_3_length),
        response,
    )


def edhoc_coap_payload(connection_id: Bytes | None, message: Bytes) -> bytes:
    """For a client's POST. `connection_id` is the peer's, and None for message 1."""
    if connection_id is None:
        return cbor2.dumps(True) + bytes(message)
    id = bytes(connection_id)
    is_integer = len(id) == 1 and id[0] & ~0x20 < 24
    return (id if is_integer else cbor2.dumps(id)) + bytes(message)


def edhoc_coap_parse(payload: Bytes) -> tuple[bytes | None, bytes]:
    """For a server: its own connection id, or None for a new session, and the message."""
    found, given = ffi.new("mote_edhoc_coap_request *"), span(payload)
    causes = {
        lib.MOTE_ERR_FORMAT: FormatError(
            "the payload starts with neither true nor a connection id"
        ),
        lib.MOTE_ERR_LENGTH: FormatError("the payload has no message behind its prefix"),
    }
    check(lib.mote_edhoc_coap_parse(found, *given), causes)
    message = bytes(ffi.buffer(found.message, found.message_length))
    return _part(found.connection_id, found.connection_id_length), message
