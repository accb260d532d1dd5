"""EDHOC (RFC 9528; method 3, cipher suite 2): the C library's sessions."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal

import cbor2

from motecrypt.binding.native import (
    Bytes,
    CData,
    callback,
    check,
    ffi,
    lib,
    new_secret,
    output,
    span,
    system_rng,
)
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError
from motecrypt.gateway.provision.credential import MAX_ID, Credential
from motecrypt.gateway.provision.identity import Identity
from motecrypt.keys.ec import EcPrivateKey

Reason = Literal[
    "format", "unsupported", "suite", "peer", "revoked", "authentication", "replay", "refused",
    "state",
]  # fmt: skip
Peers = Mapping[bytes, Credential | Bytes] | Callable[[bytes], Credential | Bytes | None]

_MAX_MESSAGE: int = lib.MOTE_EDHOC_MAX_MESSAGE_BYTES
_MAX_EXPORT = 255 * 32
_MAX_CONTEXT = 65535

_REFUSALS: dict[int, tuple[Reason, str]] = {
    lib.MOTE_ERR_FORMAT: ("format", "the message, or the peer's credential, is malformed"),
    lib.MOTE_ERR_LENGTH: ("format", "the message, or a part of it, has the wrong length"),
    lib.MOTE_ERR_RANGE: ("format", "the peer's key has a coordinate outside the field"),
    lib.MOTE_ERR_POINT: ("format", "the peer's key is not a point on secp256r1"),
    lib.MOTE_ERR_KEY: ("unsupported", "the peer's credential holds no secp256r1 key"),
    lib.MOTE_ERR_BUFFER: ("unsupported", "the peer's credential is too long for its message"),
    lib.MOTE_ERR_UNSUPPORTED: (
        "unsupported",
        "the peer uses another method, a critical EAD item, or a form of credential not accepted",
    ),
    lib.MOTE_ERR_SUITE: ("suite", "the peer did not select cipher suite 2"),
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
    """

    def __init__(self, text: str, reason: Reason, code: int | None, status: int) -> None:
        super().__init__(text)
        self.reason, self.code, self._status = reason, code, status

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.reason, self.code, self._status)


def _peer_error(code: int, message: Bytes) -> EdhocError:
    try:
        info = cbor2.loads(b"\x82" + bytes(message))[1]
    except cbor2.CBORDecodeError:
        info = "unreadable"
    texts = {2: f"it supports the cipher suites {info!a}", 3: "it does not know our credential"}
    text = f"the peer sent error {code}: {texts.get(code, ascii(info))}"
    return EdhocError(text, "refused", code, lib.MOTE_ERR_REFUSED)


def _encoded(credential: Credential | Bytes) -> bytes:
    if isinstance(credential, Credential):
        return credential.encoded
    return memoryview(credential).tobytes()


class _Finder:
    """The C library calls this with a key id."""

    def __init__(self, peers: Peers, identity: Identity | None) -> None:
        self._find = peers.get if isinstance(peers, Mapping) else peers
        self._identity = identity

    def find(self, key_id: bytes) -> bytes | int:
        """A credential, or the status that refuses it."""
        id = int.from_bytes(key_id) if len(key_id) == 2 else 0
        if self._identity and 1 <= id <= MAX_ID and self._identity.is_revoked(id):
            return int(lib.MOTE_ERR_REVOKED)
        found = self._find(key_id)
        return int(lib.MOTE_ERR_PEER) if found is None else _encoded(found)


@callback("edhoc_find", failure=lib.MOTE_ERR_PEER)
def _find(finder: CData, out: CData, size: int, length: CData, id: CData, id_length: int) -> int:
    found: bytes | int = ffi.from_handle(finder).find(bytes(ffi.buffer(id, id_length)))
    if isinstance(found, int):
        return found
    if len(found) > size:
        return int(lib.MOTE_ERR_BUFFER)
    ffi.memmove(out, found, len(found))
    length[0] = len(found)
    return int(lib.MOTE_OK)


def _check_range(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise MotecryptError(f"{name} must be {least:,} to {most:,}, not {value:,}")
    return value


class _Session:
    _role: CData

    def __init__(
        self,
        identity: Identity | tuple[EcPrivateKey, Credential | Bytes],
        *,
        peers: Peers | None = None,
        by_value: bool = False,
        accept_by_value: bool | None = None,
        message_4: bool = False,
        connection_id: Bytes | None = None,
        padding: int = 0,
        preferred_suites: Sequence[int] = (),
    ) -> None:
        """`identity` is a provisioned one, or a key with its CWT or CCS.

        `peers` gives the credential for a key id. `by_value` sends our CWT instead of our key id.
        `accept_by_value`, which defaults to it, admits any mote of the identity's network.
        """
        network = identity if isinstance(identity, Identity) else None
        key, own = (
            (identity.key(), identity.credential()) if isinstance(identity, Identity) else identity
        )
        credential = _encoded(own)
        if not isinstance(key, EcPrivateKey) or key.curve != "secp256r1":
            raise InvalidKeyError(f"EDHOC needs a private key on secp256r1, not {key!r}")
        if key.public_key.to_bytes("x") not in credential:
            raise InvalidKeyError("the credential is not that of this private key")
        accepts = by_value if accept_by_value is None else accept_by_value
        if accepts and network is None:
            raise MotecryptError("only an Identity has an authority to check a CWT against")
        if not accepts and peers is None:
            raise MotecryptError("no peer could be accepted: give peers, or accept_by_value")
        most = lib.MOTE_EDHOC_MAX_CONNECTION_ID_BYTES
        own_id = b"" if connection_id is None else bytes(connection_id)
        _check_range("the length of a connection id", len(own_id), 0, most)
        suites = [_check_range("a cipher suite", s, -32768, 32767) for s in preferred_suites]

        pointers = {
            "key": key._handle.pointer,
            "credential": ffi.new("uint8_t[]", list(credential)),
            "connection_id": ffi.NULL if connection_id is None else ffi.new("uint8_t[]", own_id),
            "preferred_suites": ffi.new("int16_t[]", suites),
        }
        values = {
            "rng": system_rng,
            "credential_length": len(credential),
            "connection_id_length": len(own_id),
            "preferred_suite_count": len(suites),
            "by_value": bool(by_value),
            "message_4": bool(message_4),
            "padding": _check_range("the padding", padding, 0, 255),
        }
        self._pointers = pointers  # the configuration does not keep them alive
        self._config = ffi.new("mote_edhoc_config *", pointers | values)
        self._finder = _Finder({} if peers is None else peers, network)
        self._finder_handle = ffi.new_handle(self._finder)
        self._network = network if accepts else None
        self._lock, self._changing = threading.RLock(), False
        self._session = new_secret("mote_edhoc")
        self._trust()
        lib.mote_edhoc_start(self._session, self._role, self._config)
        form = "CWT" if by_value else "CWT or CCS"
        causes = {
            lib.MOTE_ERR_FORMAT: FormatError(f"the credential is no {form} with a key id"),
            lib.MOTE_ERR_KEY: InvalidKeyError("the credential holds no secp256r1 key"),
            lib.MOTE_ERR_SUITE: MotecryptError("suite 2 cannot be preferred to itself"),
            lib.MOTE_ERR_LENGTH: MotecryptError(
                f"the key id is too long, or a message would exceed {_MAX_MESSAGE} bytes"
            ),
        }
        write = partial(lib.mote_edhoc_write, self._session)
        self._opening = output(write, _MAX_MESSAGE, causes=causes)

    def _trust(self) -> None:
        """On a copy of the image, since another thread may update its revocation list."""
        self._copy = None if self._network is None else Identity(self._network.image)
        storage = ffi.NULL if self._copy is None else self._copy._storage
        lib.host_edhoc_trust(self._config, self._finder_handle, storage)

    @contextmanager
    def _change(self) -> Iterator[None]:
        """`peers` runs in the middle of a message: it may ask the session, but not change it."""
        with self._lock:
            if self._changing:
                raise MotecryptError("peers cannot call receive or abort on the session that asks")
            try:
                self._changing = True
                yield
            finally:
                self._changing = False

    def receive(self, message: Bytes) -> bytes:
        """Returns the message to send back, which is empty if none is due. Raises EdhocError."""
        causes = {
            status: EdhocError(text, reason, None, status)
            for status, (reason, text) in _REFUSALS.items()
        }
        with self._change():
            self._trust()
            status = lib.mote_edhoc_read(self._session, *span(message))
            if status == lib.MOTE_ERR_REFUSED:
                raise _peer_error(lib.mote_edhoc_peer_error(self._session), message)
            check(status, causes)
            write = partial(lib.mote_edhoc_write, self._session)
            return output(write, _MAX_MESSAGE, causes=causes)

    def abort(self, error: EdhocError | None = None) -> bytes:
        """Wipes the session, and returns the error message that tells the peer why."""
        cause = lib.MOTE_ERR_TAG if error is None else error._status
        causes = {lib.MOTE_ERR_STATE: MotecryptError("the session is aborted already")}
        with self._change():
            abort = partial(lib.mote_edhoc_abort, self._session)
            return output(abort, _MAX_MESSAGE, cause, causes=causes)

    @property
    def established(self) -> bool:
        with self._lock:
            return bool(lib.mote_edhoc_established(self._session))

    def _learnt(self, function: Callable[..., int]) -> bytes | None:
        out, length = ffi.new("uint8_t[]", lib.MOTE_EDHOC_MAX_KEY_ID_BYTES), ffi.new("size_t *")
        with self._lock:
            status = function(self._session, out, len(out), length)
        return bytes(ffi.buffer(out, length[0])) if status == lib.MOTE_OK else None

    @property
    def peer_key_id(self) -> bytes | None:
        """None until the peer is authenticated."""
        return self._learnt(lib.mote_edhoc_peer_key_id)

    @property
    def connection_id(self) -> bytes | None:
        """A responder's is None until it has accepted message 1."""
        return self._learnt(lib.mote_edhoc_connection_id)

    @property
    def peer_connection_id(self) -> bytes | None:
        return self._learnt(lib.mote_edhoc_peer_connection_id)

    def _with_key(self, function: Callable[..., int], *arguments: object, context: Bytes) -> None:
        _check_range("the length of a context", len(context), 0, _MAX_CONTEXT)
        with self._lock:
            status = function(self._session, *arguments, *span(context))
        check(status, {lib.MOTE_ERR_STATE: MotecryptError("the session is not established")})

    def export(self, label: int, length: int, context: Bytes = b"") -> bytes:
        """EDHOC_Exporter. Labels 0 and 1 are OSCORE's, and those from 32768 for private use."""
        out = ffi.new("uint8_t[]", _check_range("the length", length, 0, _MAX_EXPORT))
        _check_range("the label", label, 0, 65535)
        try:
            self._with_key(lib.mote_edhoc_export, out, length, label, context=context)
            return bytes(ffi.buffer(out))
        finally:
            lib.mote_wipe(out, length)

    def update_key(self, context: Bytes) -> None:
        """EDHOC_KeyUpdate. The peer must do the same, with the same context."""
        self._with_key(lib.mote_edhoc_key_update, context=context)


class EdhocInitiator(_Session):
    """Sends `message_1`, and receives messages 2 and 4."""

    _role = lib.mote_edhoc_initiator

    @property
    def message_1(self) -> bytes:
        return self._opening


class EdhocResponder(_Session):
    """Receives messages 1 and 3."""

    _role = lib.mote_edhoc_responder
