"""HPKE's single-shot calls on 40 bytes, in the base mode."""

from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from motecrypt.curves.catalog import find_curve
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.operations.ec import MESSAGE_BYTES
from motecrypt.lab.reference import hpke
from motecrypt.lab.subject import Subject

KEY_BYTES = 32
TAG_BYTES = 16


class _P256:
    name, kind, curve = "p256", "curve", "secp256r1"

    def __init__(self, scalar: int) -> None:
        self._key = ec.derive_private_key(scalar, ec.SECP256R1())
        point = self._key.public_key()
        self.public = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        numbers = scalar, point.public_numbers().x, point.public_numbers().y
        self.on_the_board = [number.to_bytes(KEY_BYTES, "little") for number in numbers]

    def agree(self, peer: bytes) -> bytes:
        point = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), peer)
        return self._key.exchange(ec.ECDH(), point)


class _X25519:
    name = kind = curve = "x25519"

    def __init__(self, scalar: int) -> None:
        self._key = X25519PrivateKey.from_private_bytes(scalar.to_bytes(KEY_BYTES))
        self.public = self._key.public_key().public_bytes_raw()
        self.on_the_board = [scalar.to_bytes(KEY_BYTES), self.public]

    def agree(self, peer: bytes) -> bytes:
        return self._key.exchange(X25519PublicKey.from_public_bytes(peer))


class _Hpke(Operation[Any]):
    sources = ("hpke.c", "rng.c")
    direction: str

    def __init__(self, kem: type[_P256 | _X25519], aead: str, suffix: str) -> None:
        self.kem, self.aead, self.kind = kem, aead, kem.kind
        self.name = f"hpke-{self.direction}{suffix}"
        prefix = f"bench_hpke_{kem.name}"
        self.roots = (f"{prefix}_{aead}_{self.direction}", f"{prefix}_key", "bench_rng_feed")

    @property
    def bound(self) -> int:
        """Below it, any number but 0 is a private key on either curve."""
        return find_curve("secp256r1").n

    def supports(self, subject: Subject) -> bool:
        return subject.value == self.kem.curve

    def load_recipient(self, device: Device, key: _P256 | _X25519) -> None:
        for index, part in enumerate(key.on_the_board):
            device.write(device.call_for_address(self.roots[1], index), part)


class Seal(_Hpke):
    direction = "seal"

    def run(self, device: Device, subject: Subject, inputs: Inputs) -> Call:
        recipient = self.kem(inputs.public.randrange(1, self.bound))
        self.load_recipient(device, recipient)
        message = inputs.secret_bytes(MESSAGE_BYTES)
        feed_rng(device, inputs.secret_bytes(32))
        size = len(recipient.public) + len(message) + TAG_BYTES
        out = device.put(size)
        call = self.call(device, self.roots[0], out, size, device.put(message), len(message))
        sealed = device.read(out, size)
        enc = sealed[: len(recipient.public)]
        try:
            parts = recipient.agree(enc), enc, recipient.public
        except ValueError:
            self.expect(False, "its enc is not a valid public key")
        self.expect(sealed == hpke.seal(self.kem.name, self.aead, *parts, message))
        return call


class Open(_Hpke):
    direction = "open"

    def run(self, device: Device, subject: Subject, inputs: Inputs) -> Call:
        recipient = self.kem(inputs.secret(self.bound))
        self.load_recipient(device, recipient)
        enc = self.kem(inputs.public.randrange(1, self.bound)).public
        message = inputs.secret_bytes(MESSAGE_BYTES)
        parts = recipient.agree(enc), enc, recipient.public
        sealed = hpke.seal(self.kem.name, self.aead, *parts, message)
        sealed = inputs.received("an enc", enc) + inputs.received("a text", sealed[len(enc) :])
        out = device.put(len(message))
        call = self.call(device, self.roots[0], out, len(message), device.put(sealed), len(sealed))
        self.expect(device.read(out, len(message)) == message)
        return call


OPERATIONS = tuple(
    direction(kem, aead, suffix)
    for kem in (_P256, _X25519)
    for aead, suffix in (("aes128_gcm", ""), ("chacha20_poly1305", "-chacha"))
    for direction in (Seal, Open)
)
