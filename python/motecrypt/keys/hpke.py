"""HPKE (RFC 9180) with HKDF-SHA256, in its base and authenticated modes.

Its post-quantum KEMs are those of draft-ietf-hpke-pq, which have the base mode only.
"""

from collections.abc import Callable
from threading import Lock

from motecrypt.binding.native import (
    Bytes,
    Causes,
    CData,
    check,
    ffi,
    lib,
    new_secret,
    output,
    span,
    system_rng,
)
from motecrypt.errors import (
    DecryptionError,
    FormatError,
    InvalidKeyError,
    KeyExhaustedError,
    MotecryptError,
)
from motecrypt.keys.aead import AeadName, descriptor
from motecrypt.keys.base import PrivateKey, PublicKey
from motecrypt.keys.ec import EcPrivateKey, EcPublicKey
from motecrypt.keys.ec_native import x_only_error
from motecrypt.keys.mlkem import MlKemPrivateKey, MlKemPublicKey
from motecrypt.keys.post_quantum import PostQuantumPublicKey, Sink, Source
from motecrypt.keys.x25519 import X25519PrivateKey, X25519PublicKey
from motecrypt.keys.xwing import XWingPrivateKey, XWingPublicKey

_MAX_EXPORT_BYTES = 255 * 32
_POST_QUANTUM = {"ml-kem-768": "mlkem768", "x-wing": "xwing"}  # each scheme's KEM in C


def _held(key: object, kind: type[PrivateKey | PublicKey], role: str) -> tuple[str, CData]:
    """The name of the key's KEM in C, and its object there."""
    if not isinstance(key, kind):
        raise InvalidKeyError(f"{role} must be a {kind.__name__}, not {type(key).__name__}")
    if isinstance(key, X25519PrivateKey | X25519PublicKey):
        return "x25519", key._pointer
    if isinstance(key, EcPrivateKey | EcPublicKey) and key.curve == "secp256r1":
        return "p256", key._handle.pointer
    if isinstance(key, MlKemPublicKey | XWingPublicKey) and key.scheme in _POST_QUANTUM:
        return _POST_QUANTUM[key.scheme], key._source.pointer
    if isinstance(key, MlKemPrivateKey) and key.scheme in _POST_QUANTUM:
        return _POST_QUANTUM[key.scheme], key._expanded.pointer
    if isinstance(key, XWingPrivateKey):
        return _POST_QUANTUM[key.scheme], key._seed.pointer
    raise InvalidKeyError(
        "HPKE takes keys on secp256r1 or X25519, or of ML-KEM-768 or X-Wing, "
        f"and {role} is {key.description}"
    )


class _Config:
    """One side's C structure, and the calls on it. It keeps alive all that this points to."""

    def __init__(
        self,
        recipient: PublicKey,
        sender: PublicKey | None,
        key: PrivateKey | None,
        aead: AeadName,
        info: Bytes,
    ) -> None:
        self.kem, pointer = _held(recipient, PublicKey, "the recipient's key")
        self._kept = recipient, sender, key, span(info)
        self.pointer = ffi.new(f"mote_hpke_{self.family}_config *", {"recipient": pointer})
        self.pointer.aead = descriptor(aead, "mote_hpke_")
        self.pointer.info, self.pointer.info_length = self._kept[-1]
        self.enc_bytes: int = getattr(lib, f"MOTE_HPKE_{self.kem.upper()}_ENC_BYTES")
        self._choose_mode(recipient, sender)
        if key is not None:
            self.pointer.key = _held(key, PrivateKey, "the private key")[1]

    @property
    def family(self) -> str:
        """As in the names of the C calls."""
        return self.kem

    def _choose_mode(self, recipient: PublicKey, sender: PublicKey | None) -> None:
        if sender is not None:
            kem, pointer = _held(sender, PublicKey, "the sender's key")
            if kem != self.kem:
                raise InvalidKeyError(
                    f"the keys are on different curves: {recipient.description} for the recipient, "
                    f"and {sender.description} for the sender"
                )
            self.pointer.sender = pointer

    def _call(self, name: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(lib, f"mote_hpke_{self.family}_{name}")
        return function

    def seal(self, associated: Bytes, message: Bytes) -> bytes:
        data, length = span(message)
        inputs = self.pointer, *span(associated), data, length, system_rng
        size = self.enc_bytes + length + lib.MOTE_HPKE_TAG_BYTES
        return output(self._call("seal"), size, *inputs, causes=_sender_causes())

    def open(self, associated: Bytes, sealed: Bytes, causes: Causes) -> bytes:
        data, length = span(sealed)
        inputs = self.pointer, *span(associated), data, length
        return output(self._call("open"), length, *inputs, causes=causes)

    def send(self, context: CData) -> bytes:
        """Sets the context up, and returns `enc`."""
        enc = bytearray(self.enc_bytes)
        check(self._call("sender")(context, *span(enc), self.pointer, system_rng), _sender_causes())
        return bytes(enc)

    def receive(self, context: CData, enc: Bytes, causes: Causes) -> None:
        check(self._call("recipient")(context, self.pointer, *span(enc)), causes)


class _PostQuantumConfig(_Config):
    """These calls take `enc` by itself, as a sink or a source."""

    @property
    def family(self) -> str:
        return "pq"

    def _choose_mode(self, recipient: PublicKey, sender: PublicKey | None) -> None:
        if sender is not None:
            raise InvalidKeyError(
                f"HPKE has no authenticated mode with {recipient.description}, "
                "so it takes no sender's key; sign the message instead"
            )
        self.pointer.kem = getattr(lib, f"mote_hpke_{self.kem}")

    def seal(self, associated: Bytes, message: Bytes) -> bytes:
        enc, (data, length) = Sink(self.enc_bytes), span(message)
        inputs = enc.pointer, self.pointer, *span(associated), data, length, system_rng
        size = length + lib.MOTE_HPKE_TAG_BYTES
        ciphertext = output(self._call("seal"), size, *inputs, causes=_sender_causes())
        return bytes(enc.buffer) + ciphertext

    def open(self, associated: Bytes, sealed: Bytes, causes: Causes) -> bytes:
        whole = memoryview(ffi.buffer(*span(sealed)))
        enc, (data, length) = Source(whole[: self.enc_bytes]), span(whole[self.enc_bytes :])
        inputs = self.pointer, enc.pointer, *span(associated), data, length
        return output(self._call("open"), length, *inputs, causes=causes)

    def send(self, context: CData) -> bytes:
        enc = Sink(self.enc_bytes)
        status = self._call("sender")(context, enc.pointer, self.pointer, system_rng)
        check(status, _sender_causes())
        return bytes(enc.buffer)

    def receive(self, context: CData, enc: Bytes, causes: Causes) -> None:
        source = Source(enc)
        check(self._call("recipient")(context, self.pointer, source.pointer), causes)


def _kind_for(recipient: PublicKey) -> type[_Config]:
    return _PostQuantumConfig if isinstance(recipient, PostQuantumPublicKey) else _Config


def _sending(to: PublicKey, sender: PrivateKey | None, aead: AeadName, info: Bytes) -> _Config:
    if sender is None:
        return _kind_for(to)(to, None, None, aead, info)
    _held(sender, PrivateKey, "the sender's key")
    return _kind_for(to)(to, sender.public_key, sender, aead, info)


def _receiving(key: PrivateKey, sender: PublicKey | None, aead: AeadName, info: Bytes) -> _Config:
    _held(key, PrivateKey, "the recipient's key")
    if isinstance(sender, X25519PublicKey) and sender._warning():
        raise InvalidKeyError("the sender's key has small order, so it authenticates nobody")
    return _kind_for(key.public_key)(key.public_key, sender, key, aead, info)


def _sender_causes() -> Causes:
    small = InvalidKeyError("the recipient's key has small order, so it can keep no secret")
    return {lib.MOTE_ERR_KEY: x_only_error(), lib.MOTE_ERR_SUBGROUP: small}


def _recipient_causes(wrong_length: str) -> Causes:
    point = lib.MOTE_ERR_FORMAT, lib.MOTE_ERR_RANGE, lib.MOTE_ERR_POINT
    malformed = "the ciphertext is malformed"
    return {
        **dict.fromkeys(
            point, FormatError(f"{malformed}: its enc is not an uncompressed secp256r1 point")
        ),
        lib.MOTE_ERR_SUBGROUP: FormatError(f"{malformed}: its enc has small order"),
        lib.MOTE_ERR_LENGTH: FormatError(f"{malformed}: {wrong_length}"),
        lib.MOTE_ERR_KEY: x_only_error(),
        lib.MOTE_ERR_TAG: DecryptionError(
            "authentication failed: the ciphertext was altered, "
            "or made with another key, sender, AEAD, info or associated data"
        ),
    }


def hpke_seal(
    to: PublicKey,
    message: Bytes,
    *,
    aead: AeadName = "aes128gcm",
    info: Bytes = b"",
    associated: Bytes = b"",
    sender: PrivateKey | None = None,
) -> bytes:
    """One message, as enc and then the ciphertext. A `sender` makes it the authenticated mode."""
    return _sending(to, sender, aead, info).seal(associated, message)


def hpke_open(
    key: PrivateKey,
    sealed: Bytes,
    *,
    aead: AeadName = "aes128gcm",
    info: Bytes = b"",
    associated: Bytes = b"",
    sender: PublicKey | None = None,
) -> bytes:
    """Raises DecryptionError unless all the options are those of `hpke_seal`."""
    config, (_, length) = _receiving(key, sender, aead, info), span(sealed)
    causes = _recipient_causes(f"{length} bytes are too short for an enc and a tag")
    return config.open(associated, sealed, causes)


class _Context:
    def __init__(self) -> None:
        self._context = new_secret("mote_hpke_context")
        self._lock = Lock()  # two threads must not get one sequence number

    def _next(
        self, function: Callable[..., int], text: Bytes, associated: Bytes, causes: Causes
    ) -> bytes:
        data, length = span(text)
        spent = KeyExhaustedError("the context's sequence number has run out: set up a new one")
        with self._lock:
            return output(
                function,
                length + lib.MOTE_HPKE_TAG_BYTES,
                *(self._context, *span(associated), data, length),
                causes={**causes, lib.MOTE_ERR_EXHAUSTED: spent},
            )

    def export(self, label: Bytes, length: int) -> bytes:
        """A secret that both sides get for the same label and length."""
        if not 0 <= length <= _MAX_EXPORT_BYTES:
            raise MotecryptError(f"HPKE exports 0 to {_MAX_EXPORT_BYTES} bytes, not {length}")
        secret = bytearray(length)
        check(lib.mote_hpke_export(*span(secret), self._context, *span(label)))
        return bytes(secret)


class HpkeSender(_Context):
    """A context for several messages. The recipient needs its `enc`, and then each in order."""

    def __init__(
        self,
        to: PublicKey,
        *,
        aead: AeadName = "aes128gcm",
        info: Bytes = b"",
        sender: PrivateKey | None = None,
    ) -> None:
        super().__init__()
        self.enc = _sending(to, sender, aead, info).send(self._context)

    def seal(self, message: Bytes, *, associated: Bytes = b"") -> bytes:
        return self._next(lib.mote_hpke_seal, message, associated, {})


class HpkeRecipient(_Context):
    """The other side of an `HpkeSender`. Wrong keys or options show only when `open` fails."""

    def __init__(
        self,
        key: PrivateKey,
        enc: Bytes,
        *,
        aead: AeadName = "aes128gcm",
        info: Bytes = b"",
        sender: PublicKey | None = None,
    ) -> None:
        super().__init__()
        config, (_, length) = _receiving(key, sender, aead, info), span(enc)
        causes = _recipient_causes(f"its enc has {length} bytes, and not {config.enc_bytes}")
        config.receive(self._context, enc, causes)

    def open(self, ciphertext: Bytes, *, associated: Bytes = b"") -> bytes:
        """The next message. After an error it still waits for that one."""
        causes = {
            lib.MOTE_ERR_LENGTH: FormatError(
                "the ciphertext is malformed: it is shorter than a tag"
            ),
            lib.MOTE_ERR_TAG: DecryptionError(
                "authentication failed: the ciphertext was altered, is out of order, "
                "or was made with another context or associated data"
            ),
        }
        return self._next(lib.mote_hpke_open, ciphertext, associated, causes)
