"""EDHOC (RFC 9528; method 3, cipher suites 0, 2 and 3): the C library's sessions."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from motecrypt.binding.native import (
    Bytes,
    CData,
    check,
    ffi,
    lib,
    new_secret,
    output,
    span,
    system_rng,
)
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError
from motecrypt.gateway.edhoc_application import Application, EdhocItem, Items, Peers, encoded
from motecrypt.gateway.edhoc_errors import EdhocError, peer_error, refusals
from motecrypt.gateway.provision.credential import Credential
from motecrypt.gateway.provision.identity import Identity
from motecrypt.keys.ec import EcPrivateKey
from motecrypt.keys.x25519 import X25519PrivateKey

Party = Identity | tuple[EcPrivateKey | X25519PrivateKey, Credential | Bytes]

_CURVE_OF_SUITE = {0: "x25519", 2: "secp256r1", 3: "secp256r1"}
_MAX_MESSAGE: int = lib.MOTE_EDHOC_MAX_MESSAGE_BYTES
_MAX_EXPORT = 255 * 32
_MAX_CONTEXT = 65535


def _check_range(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise MotecryptError(f"{name} must be {least:,} to {most:,}, not {value:,}")
    return value


def _own_members(party: Party) -> tuple[str, dict[str, object]]:
    """The party's curve, and what a configuration holds of it."""
    key, own = (party.key(), party.credential()) if isinstance(party, Identity) else party
    credential = encoded(own)
    members = {"credential": ffi.new("uint8_t[]", credential), "credential_length": len(credential)}
    if isinstance(key, X25519PrivateKey):
        curve, x, members["x25519_key"] = "x25519", key.public_key.to_bytes(), key._pointer
    elif isinstance(key, EcPrivateKey) and key.curve == "secp256r1":
        curve, x, members["key"] = key.curve, key.public_key.to_bytes("x"), key._handle.pointer
    else:
        raise InvalidKeyError(f"EDHOC needs a private key on secp256r1 or X25519, not {key!r}")
    if x not in credential:
        raise InvalidKeyError("the credential is not that of this private key")
    return curve, members


def _suites_for(curves: Sequence[str], suites: Sequence[int] | None) -> list[int]:
    if suites is None:
        return [0 if curve == "x25519" else 2 for curve in curves]
    if not suites or len(set(suites)) != len(suites) or not set(suites) <= set(_CURVE_OF_SUITE):
        raise MotecryptError(f"suites are some of 0, 2 and 3, each once, not {list(suites)}")
    for suite in suites:
        if _CURVE_OF_SUITE[suite] not in curves:
            raise InvalidKeyError(f"suite {suite} needs a key on {_CURVE_OF_SUITE[suite]}")
    return list(suites)


class _Session:
    _role: CData

    def __init__(
        self,
        identity: Party,
        *,
        peers: Peers | None = None,
        by_value: bool = False,
        accept_by_value: bool | None = None,
        message_4: bool = False,
        connection_id: Bytes = b"",
        padding: int = 0,
        preferred_suites: Sequence[int] = (),
        suites: Sequence[int] | None = None,
        second_identity: Party | None = None,
        whole_cwt: bool = False,
        trust: Callable[[bytes], bool] | None = None,
        items: Items | None = None,
        on_item: Callable[[int, EdhocItem], bool] | None = None,
    ) -> None:
        """`identity` is a provisioned one, or a key with its CWT or CCS.

        `peers` gives the credential for a key id. `by_value` sends our credential instead of our
        key id. docs/guides/edhoc.md has the rest.
        """
        parties = [identity] if second_identity is None else [identity, second_identity]
        network = next((party for party in parties if isinstance(party, Identity)), None)
        self._own = dict(map(_own_members, parties))  # the configurations keep nothing alive
        if len(self._own) != len(parties):
            raise InvalidKeyError("the second identity must be on the other curve")
        chosen = _suites_for(list(self._own), suites)
        accepts = by_value and network is not None if accept_by_value is None else accept_by_value
        if accepts and network is None:
            raise MotecryptError("only an Identity has an authority to check a CWT against")
        if not accepts and peers is None and trust is None:
            raise MotecryptError("no peer could be accepted: give peers, trust or accept_by_value")
        own_id = bytes(memoryview(connection_id))
        most = lib.MOTE_EDHOC_MAX_CONNECTION_ID_BYTES
        refused = [_check_range("a cipher suite", s, -32768, 32767) for s in preferred_suites]

        self._shared = {
            "rng": system_rng,
            "connection_id": ffi.new("uint8_t[]", own_id) if own_id else ffi.NULL,
            "connection_id_length": _check_range(
                "the length of a connection id", len(own_id), 0, most
            ),
            "preferred_suites": ffi.new("int16_t[]", refused),
            "preferred_suite_count": len(refused),
            "by_value": bool(by_value),
            "message_4": bool(message_4),
            "whole_cwt": bool(whole_cwt),
            "padding": _check_range("the padding", padding, 0, 255),
        }
        self._configs = {
            curve: ffi.new("mote_edhoc_config *", self._shared | members)
            for curve, members in self._own.items()
        }
        pairs = [
            (getattr(lib, f"mote_edhoc_suite_{suite}"), self._configs[_CURVE_OF_SUITE[suite]])
            for suite in chosen
        ]
        self._choices = ffi.new("mote_edhoc_choice[]", pairs)
        self._application = Application(peers, network, trust, items, on_item)
        self._handle = ffi.new_handle(self._application)
        self._network = network if accepts else None
        self._lock, self._changing = threading.RLock(), False
        self._session = new_secret("mote_edhoc")
        self._attach()
        lib.mote_edhoc_start_with(self._session, self._role, self._choices, len(pairs))
        self._open()

    def _open(self) -> None:
        causes = {
            lib.MOTE_ERR_FORMAT: FormatError("the credential is no CWT or CCS with a key id"),
            lib.MOTE_ERR_KEY: InvalidKeyError("the credential holds no key on the suite's curve"),
            lib.MOTE_ERR_SUITE: MotecryptError("a suite of ours cannot be preferred to itself"),
            lib.MOTE_ERR_LENGTH: MotecryptError(
                f"the key id is too long, or a message would exceed {_MAX_MESSAGE} bytes"
            ),
        }
        write = partial(lib.mote_edhoc_write, self._session)
        self._opening = output(write, _MAX_MESSAGE, causes=causes)

    def _attach(self) -> None:
        """On a copy of the image, since another thread may update its revocation list."""
        self._copy = None if self._network is None else Identity(self._network.image)
        storage = ffi.NULL if self._copy is None else self._copy._storage
        for curve, config in self._configs.items():
            signed_by_us = storage if curve == "secp256r1" else ffi.NULL
            lib.host_edhoc_attach(config, self._handle, signed_by_us)

    @contextmanager
    def _change(self) -> Iterator[None]:
        """A callback runs in the middle of a message: it may ask the session, not change it."""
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
        with self._change():
            self._attach()
            self._application.has_given_items = False
            status = lib.mote_edhoc_read(self._session, *span(message))
            if status == lib.MOTE_ERR_REFUSED:
                raise peer_error(lib.mote_edhoc_peer_error(self._session), message)
            check(status, refusals())
            status = lib.mote_edhoc_step(self._session, lib.MOTE_BUDGET_ALL)
            if status == lib.MOTE_ERR_LENGTH and self._application.has_given_items:
                raise MotecryptError(f"our items would take a message over {_MAX_MESSAGE} bytes")
            check(status, refusals())
            return output(partial(lib.mote_edhoc_write, self._session), _MAX_MESSAGE)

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

    def renegotiate(self) -> bytes:
        """After error code 2: a new `message_1`, for our first suite that the peer offered."""
        causes = {
            lib.MOTE_ERR_SUITE: MotecryptError("the peer has offered no other suite of ours"),
            lib.MOTE_ERR_STATE: MotecryptError("the session does not wait for message 2"),
        }
        with self._change():
            check(lib.mote_edhoc_renegotiate(self._session), causes)
            self._open()
        return self._opening


class EdhocResponder(_Session):
    """Receives messages 1 and 3."""

    _role = lib.mote_edhoc_responder
