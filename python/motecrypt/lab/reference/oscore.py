"""One shape of OSCORE request (RFC 8613), from OpenSSL's HKDF and AES-CCM."""

from dataclasses import dataclass

import cbor2
from cryptography.hazmat.primitives.ciphers.aead import AESCCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

_ALGORITHM = 10
_POST = b"\x02"
_PATH = b"\xb1r"  # Uri-Path "r"


@dataclass(frozen=True)
class FirstRequest:
    """A confirmable POST to /r, with sequence number 0."""

    secret: bytes
    salt: bytes
    client_id: bytes
    message_id_and_token: bytes
    payload: bytes

    def _derive(self, id: bytes, kind: str, length: int) -> bytes:
        info = cbor2.dumps([id, None, _ALGORITHM, kind, length])
        return HKDF(SHA256(), length, self.salt, info).derive(self.secret)

    @property
    def _header(self) -> bytes:
        return (
            bytes([0x40 + len(self.message_id_and_token) - 2]) + _POST + self.message_id_and_token
        )

    @property
    def plain(self) -> bytes:
        return self._header + _PATH + b"\xff" + self.payload

    @property
    def protected(self) -> bytes:
        kid, number = self.client_id, b"\0"
        padded = bytes([len(kid)]) + kid.rjust(7, b"\0") + number.rjust(5, b"\0")
        nonce = bytes(a ^ b for a, b in zip(padded, self._derive(b"", "IV", 13), strict=True))
        external = cbor2.dumps([1, [_ALGORITHM], kid, number, b""])
        sealed = AESCCM(self._derive(kid, "Key", 16), 8).encrypt(
            nonce, _POST + _PATH + b"\xff" + self.payload, cbor2.dumps(["Encrypt0", b"", external])
        )
        fields = b"\x09" + number + kid
        return self._header + bytes([0x90 + len(fields)]) + fields + b"\xff" + sealed
