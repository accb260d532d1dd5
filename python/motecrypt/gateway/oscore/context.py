"""The C library's OSCORE context, as an object."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from motecrypt.binding.native import Bytes, CData, check, ffi, lib, new_secret, span
from motecrypt.errors import FormatError, InvalidKeyError, KeyExhaustedError, MotecryptError
from motecrypt.files import PathName
from motecrypt.gateway.edhoc import EdhocInitiator, EdhocResponder
from motecrypt.gateway.oscore.context_file import ContextFile
from motecrypt.gateway.oscore.messages import raise_refusal, response_to

_RESERVE = 255
_SECRET_LABEL, _SALT_LABEL = 0, 1  # RFC 9528, A.1


class OscoreExchange:
    """Ties the responses to their request. A context makes it."""

    def __init__(self, context: "OscoreContext") -> None:
        self._context, self._binding = context, ffi.new("mote_oscore_exchange *")


class OscoreContext:
    """What we share with one peer, as client and as server. Threads may share it.

    Make one with `derive`, `from_edhoc` or `load`. Messages are whole CoAP datagrams.
    """

    def __init__(self) -> None:
        self._context = new_secret("mote_oscore")
        self._file: ContextFile | None = None
        self._lock, self._process, self._is_open = threading.RLock(), os.getpid(), False

    @classmethod
    def derive(
        cls,
        secret: Bytes,
        *,
        sender_id: Bytes,
        recipient_id: Bytes,
        salt: Bytes = b"",
        id_context: Bytes | None = None,
        state: PathName | None = None,
        single_use: bool = False,
        reserve: int = _RESERVE,
    ) -> Self:
        """The sequence numbers go on from those in the file `state`, which is made if need be.

        Without one, `single_use` must promise that these values never serve twice.
        """
        if state is None and not single_use:
            raise MotecryptError("a fixed secret needs a state file, or it would repeat nonces")
        params = ffi.new("mote_oscore_params *", {"single_use": bool(single_use)})
        given = {"secret": secret, "salt": salt, "id_context": id_context}
        given |= {"sender_id": sender_id, "recipient_id": recipient_id}
        spans = {name: span(value) for name, value in given.items() if value is not None}
        for name, (pointer, length) in spans.items():
            setattr(params, name, pointer)
            setattr(params, f"{name}_length", length)
        causes = {
            lib.MOTE_ERR_RANGE: InvalidKeyError("the two ids must differ"),
            lib.MOTE_ERR_LENGTH: InvalidKeyError(
                "the secret must have at least 16 bytes, the salt at most "
                f"{lib.MOTE_OSCORE_MAX_SALT_BYTES}, an id at most {lib.MOTE_OSCORE_MAX_ID_BYTES}, "
                f"and the ID context at most {lib.MOTE_OSCORE_MAX_ID_CONTEXT_BYTES}"
            ),
        }
        self = cls()
        check(lib.mote_oscore_derive(self._context, params), causes)
        if state is not None:
            self._attach(state, reserve, create=True)
        self._is_open = True
        return self

    @classmethod
    def from_edhoc(
        cls,
        session: EdhocInitiator | EdhocResponder,
        *,
        state: PathName | None = None,
        reserve: int = _RESERVE,
    ) -> Self:
        """Ends the session, so that no second context can come from it."""
        own, peer = session.connection_id, session.peer_connection_id
        if not session.established or own is None or peer is None:
            raise MotecryptError("the session is not established, or has given its context")
        self = cls.derive(
            session.export(_SECRET_LABEL, 16),
            salt=session.export(_SALT_LABEL, 8),
            sender_id=peer,
            recipient_id=own,
            state=state,
            single_use=True,
            reserve=reserve,
        )
        session.abort()
        return self

    @classmethod
    def load(cls, state: PathName, *, reserve: int = _RESERVE) -> Self:
        """The context in a state file. Its first request gets a challenge."""
        self = cls()
        self._attach(state, reserve, create=False)
        self._is_open = True
        return self

    def _attach(self, path: PathName, reserve: int, *, create: bool) -> None:
        if not 0 <= reserve <= 0xFFFF:
            raise MotecryptError(f"the reserve must be from 0 to 65,535, not {reserve:,}")
        self._file = file = ContextFile(path, create=create)
        damaged = FormatError(f"{file.name} is damaged: it holds no context")
        causes = {
            lib.MOTE_ERR_STATE: damaged,
            lib.MOTE_ERR_UNPROVISIONED: damaged,
            lib.MOTE_ERR_FORMAT: FormatError(
                f"{file.name} holds a record that this release cannot use"
            ),
        }
        try:
            function = lib.mote_oscore_store if create else lib.mote_oscore_load
            check(function(self._context, file.nvm, reserve), causes)
            file.flush()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _use(self) -> Iterator[None]:
        """No result leaves before the file has its sequence number."""
        if os.getpid() != self._process:
            raise MotecryptError("a forked process cannot use this context: it would repeat nonces")
        with self._lock:
            if not self._is_open:
                raise MotecryptError("the context is closed")
            yield
            if self._file:
                self._file.flush()

    def _transform(
        self, function: Callable[..., int], exchange: OscoreExchange, message: Bytes
    ) -> bytes:
        if exchange._context is not self:
            raise MotecryptError("the exchange belongs to another context")
        data, data_length = span(message)
        size = (
            min(data_length, lib.MOTE_OSCORE_MAX_MESSAGE_BYTES) + lib.MOTE_OSCORE_MAX_OVERHEAD_BYTES
        )
        out, length, response = ffi.new("uint8_t[]", size), ffi.new("size_t *"), None
        try:
            with self._use():
                context: CData = self._context
                status = function(out, size, length, exchange._binding, context, data, data_length)
                if status != lib.MOTE_OK and function is lib.mote_oscore_unprotect_request:
                    response = response_to(message, status, context)
            raise_refusal(status, response)
            causes = {
                lib.MOTE_ERR_STATE: MotecryptError("the exchange is of the other role"),
                lib.MOTE_ERR_EXHAUSTED: KeyExhaustedError("the sequence numbers have run out"),
            }
            check(status, causes)
            return bytes(ffi.buffer(out, length[0]))
        finally:
            lib.mote_wipe(out, size)

    def protect_request(self, request: Bytes) -> tuple[bytes, OscoreExchange]:
        exchange = OscoreExchange(self)
        return self._transform(lib.mote_oscore_protect_request, exchange, request), exchange

    def unprotect_response(self, response: Bytes, exchange: OscoreExchange) -> bytes:
        """Raises OscoreError. If its reason is "echo", protect and send the request again."""
        return self._transform(lib.mote_oscore_unprotect_response, exchange, response)

    def unprotect_request(self, request: Bytes) -> tuple[bytes, OscoreExchange]:
        """Raises OscoreError, with the response to send."""
        exchange = OscoreExchange(self)
        return self._transform(lib.mote_oscore_unprotect_request, exchange, request), exchange

    def protect_response(self, response: Bytes, exchange: OscoreExchange) -> bytes:
        return self._transform(lib.mote_oscore_protect_response, exchange, response)

    def close(self) -> None:
        """Wipes the keys, and lets go of the file."""
        is_owner = os.getpid() == self._process  # in a fork the lock might never be released
        with self._lock if is_owner else threading.RLock():
            self._is_open = False
            lib.mote_wipe(self._context, ffi.sizeof("mote_oscore"))
            if self._file:
                self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
