"""Why an EDHOC session refuses a message."""

from typing import Literal

import cbor2

from motecrypt.binding.native import Bytes, Causes, lib
from motecrypt.errors import MotecryptError

Reason = Literal[
    "format", "unsupported", "suite", "peer", "revoked", "authentication", "replay", "refused",
    "state",
]  # fmt: skip

_REFUSALS: dict[int, tuple[Reason, str]] = {
    lib.MOTE_ERR_FORMAT: ("format", "the message, or the peer's credential, is malformed"),
    lib.MOTE_ERR_LENGTH: ("format", "the message, or a part of it, has the wrong length"),
    lib.MOTE_ERR_RANGE: ("format", "the peer's key has a coordinate outside the field"),
    lib.MOTE_ERR_POINT: ("format", "the peer's key is not a point on secp256r1"),
    lib.MOTE_ERR_SUBGROUP: ("format", "the peer's key is a point of small order"),
    lib.MOTE_ERR_KEY: ("unsupported", "the peer's credential holds no key on the suite's curve"),
    lib.MOTE_ERR_BUFFER: ("unsupported", "the peer's credential is too long for its message"),
    lib.MOTE_ERR_UNSUPPORTED: (
        "unsupported",
        "the peer uses another method, a critical EAD item, or a form of credential not accepted",
    ),
    lib.MOTE_ERR_SUITE: ("suite", "the peer did not select the first of its suites that we have"),
    lib.MOTE_ERR_PEER: ("peer", "the peer is unknown"),
    lib.MOTE_ERR_REVOKED: ("revoked", "the peer's credential is revoked"),
    lib.MOTE_ERR_SIGNATURE: (
        "authentication",
        "the peer's credential is forged, or of another network",
    ),
    lib.MOTE_ERR_TAG: ("authentication", "the message was altered, or is not from that peer"),
    lib.MOTE_ERR_REPLAY: ("replay", "the message was received before"),
    lib.MOTE_ERR_STATE: ("state", "the session expects no message"),
}


class EdhocError(MotecryptError):
    """A message was refused. The session goes on waiting, unless it is aborted.

    Where the reason is "refused", the message was the peer's error, and `code` is its ERR_CODE.
    Code 0 ends the session.
    """

    def __init__(self, text: str, reason: Reason, code: int | None, status: int) -> None:
        super().__init__(text)
        self.reason, self.code, self._status = reason, code, status

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.reason, self.code, self._status)


def peer_error(code: int, message: Bytes) -> EdhocError:
    try:
        info = cbor2.loads(b"\x82" + bytes(message))[1]
    except cbor2.CBORDecodeError:
        info = "unreadable"
    texts = {2: f"it supports the cipher suites {info!a}", 3: "it does not know our credential"}
    text = f"the peer sent error {code}: {texts.get(code, ascii(info))}"
    return EdhocError(text, "refused", code, lib.MOTE_ERR_REFUSED)


def refusals() -> Causes:
    return {
        status: EdhocError(text, reason, None, status)
        for status, (reason, text) in _REFUSALS.items()
    }
