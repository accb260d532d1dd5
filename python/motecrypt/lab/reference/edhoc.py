"""EDHOC (RFC 9528; method 3) without our C, to check a board. Never for real keys."""

import hashlib
import hmac
from dataclasses import dataclass
from functools import cached_property

from cbor2 import dumps
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.ciphers.aead import AESCCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDFExpand

_KCWT, _KCCS = b"\xa1\x0d", b"\xa1\x0e"


def public_x(scalar: int, suite: int = 2) -> bytes:
    """In suite 0, a private key is the number's 32 big-endian bytes."""
    if suite == 0:
        key = x25519.X25519PrivateKey.from_private_bytes(scalar.to_bytes(32))
        return key.public_key().public_bytes_raw()
    return (
        ec.derive_private_key(scalar, ec.SECP256R1()).public_key().public_numbers().x.to_bytes(32)
    )


def shared(scalar: int, x: bytes, suite: int = 2) -> bytes:
    if suite == 0:
        key = x25519.X25519PrivateKey.from_private_bytes(scalar.to_bytes(32))
        return key.exchange(x25519.X25519PublicKey.from_public_bytes(x))
    point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), b"\x02" + x)
    return ec.derive_private_key(scalar, ec.SECP256R1()).exchange(ec.ECDH(), point)


def kdf(key: bytes, label: int, context: bytes, length: int) -> bytes:
    return HKDFExpand(SHA256(), length, dumps(label) + dumps(context) + dumps(length)).derive(key)


def compact(identifier: bytes) -> bytes:
    is_integer = len(identifier) == 1 and identifier[0] & 0xDF < 24
    return identifier if is_integer else dumps(identifier)


def _hash(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def _extract(salt: bytes, secret: bytes) -> bytes:
    return hmac.digest(salt, secret, "sha256")


def _sealed(key: bytes, label: int, transcript: bytes, text: bytes, tag_bytes: int) -> bytes:
    cipher = AESCCM(kdf(key, label, transcript, 16), tag_length=tag_bytes)
    nonce = kdf(key, label + 1, transcript, 13)
    return dumps(cipher.encrypt(nonce, text, dumps(["Encrypt0", b"", transcript])))


@dataclass(frozen=True)
class Side:
    key: int
    ephemeral: int
    credential: bytes  # CRED_x
    key_id: bytes | None  # None sends the credential by value
    connection_id: bytes = b""
    ead: bytes = b""  # of message 2 or 3

    def plaintext(
        self, start: bytes, key: bytes, label: int, transcript: bytes, mac_bytes: int
    ) -> bytes:
        header = _KCCS if self.credential[0] >> 5 == 5 else _KCWT  # a CCS is a map
        full = header + self.credential if self.key_id is None else dumps({4: self.key_id})
        context = start + full + dumps(transcript) + self.credential + self.ead
        sent = full if self.key_id is None else compact(self.key_id)
        return start + sent + dumps(kdf(key, label, context, mac_bytes)) + self.ead


@dataclass(frozen=True)
class Handshake:
    """All that two sides send and derive. The attributes have the standard's names."""

    initiator: Side
    responder: Side
    suites: int | tuple[int, ...] = 2
    ead_1: bytes = b""

    @property
    def suite(self) -> int:
        return self.suites if isinstance(self.suites, int) else self.suites[-1]

    @property
    def mac_bytes(self) -> int:
        return 16 if self.suite == 3 else 8

    @cached_property
    def g_x(self) -> bytes:
        return public_x(self.initiator.ephemeral, self.suite)

    @cached_property
    def message_1(self) -> bytes:
        start = dumps(3) + dumps(self.suites) + dumps(self.g_x)
        return start + compact(self.initiator.connection_id) + self.ead_1

    @cached_property
    def g_y(self) -> bytes:
        return public_x(self.responder.ephemeral, self.suite)

    @cached_property
    def th_2(self) -> bytes:
        return _hash(dumps(self.g_y), dumps(_hash(self.message_1)))

    @cached_property
    def prk_2e(self) -> bytes:
        return _extract(self.th_2, shared(self.initiator.ephemeral, self.g_y, self.suite))

    @cached_property
    def prk_3e2m(self) -> bytes:
        g_rx = shared(self.responder.key, self.g_x, self.suite)
        return _extract(kdf(self.prk_2e, 1, self.th_2, 32), g_rx)

    @cached_property
    def plaintext_2(self) -> bytes:
        c_r = compact(self.responder.connection_id)
        return self.responder.plaintext(c_r, self.prk_3e2m, 2, self.th_2, self.mac_bytes)

    @cached_property
    def th_3(self) -> bytes:
        return _hash(dumps(self.th_2), self.plaintext_2, self.responder.credential)

    @cached_property
    def prk_4e3m(self) -> bytes:
        return _extract(
            kdf(self.prk_3e2m, 5, self.th_3, 32), shared(self.initiator.key, self.g_y, self.suite)
        )

    @cached_property
    def plaintext_3(self) -> bytes:
        return self.initiator.plaintext(b"", self.prk_4e3m, 6, self.th_3, self.mac_bytes)

    @cached_property
    def th_4(self) -> bytes:
        return _hash(dumps(self.th_3), self.plaintext_3, self.initiator.credential)

    @cached_property
    def prk_out(self) -> bytes:
        return kdf(self.prk_4e3m, 7, self.th_4, 32)

    def message_2(self, plaintext: bytes | None = None) -> bytes:
        text = self.plaintext_2 if plaintext is None else plaintext
        stream = kdf(self.prk_2e, 0, self.th_2, len(text)) if text else b""
        return dumps(self.g_y + bytes(a ^ b for a, b in zip(text, stream, strict=True)))

    def message_3(self, plaintext: bytes | None = None) -> bytes:
        text = self.plaintext_3 if plaintext is None else plaintext
        return _sealed(self.prk_3e2m, 3, self.th_3, text, self.mac_bytes)

    def message_4(self, ead: bytes = b"") -> bytes:
        return _sealed(self.prk_4e3m, 8, self.th_4, ead, self.mac_bytes)

    def export(self, label: int, length: int, context: bytes = b"") -> bytes:
        return kdf(kdf(self.prk_out, 10, b"", 32), label, context, length)
