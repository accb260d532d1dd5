"""HPKE (RFC 9180) with HKDF-SHA256, in its base and authenticated modes."""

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
from motecrypt.keys.x25519 import X25519PrivateKey, X25519PublicKey

_MAX_EXPORT_BYTES = 255 * 32


def _held(key: object, kind: type[PrivateKey | PublicKey], role: str) -> tuple[str, CData]:
    """The name of the key's KEM in C, and its object there."""
    if not isinstance(key, kind):
        raise InvalidKeyError(f"{role} must be a {kind.__name__}, not {type(key).__name__}")
    if isinstance(key, X25519PrivateKey | X25519PublicKey):
        return "x25519", key._pointer
    if isinstance(key, EcPrivateKey | EcPublicKey) and key.curve == "secp256r1":
        return "p256", key._handle.pointer
    raise InvalidKeyError(
        f"HPKE takes keys on secp256r1 or X25519, and {role} is {key.description}"
    )


class _Config:
    """One side's C structure. It keeps alive all that this points to."""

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
        self.pointer = ffi.new(f"mote_hpke_{self.kem}_config *", {"recipient": pointer})
        self.pointer.aead = descriptor(aead, "mote_hpke_")
        self.pointer.info, self.pointer.info_length = self._kept[-1]
        self.enc_bytes: int = getattr(lib, f"MOTE_HPKE_{self.kem.upper()}_ENC_BYTES")
        if sender is not None:
            kem, pointer = _held(sender, PublicKey, "the sender's key")
            if kem != self.kem:
                raise InvalidKeyError(
                    f"the keys are on different curves: {recipient.description} for the recipient, "
                    f"and {sender.description} for the sender"
                )
            self.pointer.sender = pointer
        if key is not None:
            self.pointer.key = _held(key, PrivateKey, "the private key")[1]

    def call(self, name: str) -> Callable[..., int]:
        function: Callable[..., int] = getattr(lib, f"mote_hpke_{self.kem}_{name}")
        return function


def _sending(to: PublicKey, sender: PrivateKey | None, aead: AeadName, info: Bytes) -> _Config:
    if sender is None:
        return _Config(to, None, None, aead, info)
    _held(sender, PrivateKey, "the sender's key")
    return _Config(to, sender.public_key, sender, aead, info)


def _receiving(key: PrivateKey, sender: PublicKey | None, aead: AeadName, info: Bytes) -> _Config:
    _held(key, PrivateKey, "the recipient's key")
    if isinstance(sender, X25519PublicKey) and sender._warning():
        raise InvalidKeyError("the sender's key has small order, so it authenticates nobody")
    return _Config(key.public_key, sender, key, aead, info)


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
    config, (data, length) = _sending(to, sender, aead, info), span(message)
    inputs = config.pointer, *span(associated), data, length, system_rng
    size = config.enc_bytes + length + lib.MOTE_HPKE_TAG_BYTES
    return output(config.call("seal"), size, *inputs, causes=_sender_causes())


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
    config, (data, length) = _receiving(key, sender, aead, info), span(sealed)
    causes = _recipient_causes(f"{length} bytes are too short for an enc and a tag")
    inputs = config.pointer, *span(associated), data, length
    return output(config.call("open"), length, *inputs, causes=causes)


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
        config = _sending(to, sender, aead, info)
        enc = bytearray(config.enc_bytes)
        status = config.call("sender")(self._context, *span(enc), config.pointer, system_rng)
        check(status, _sender_causes())
        self.enc = bytes(enc)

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
        config, (data, length) = _receiving(key, sender, aead, info), span(enc)
        causes = _recipient_causes(f"its enc has {length} bytes, and not {config.enc_bytes}")
        check(config.call("recipient")(self._context, config.pointer, data, length), causes)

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
