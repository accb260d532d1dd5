"""AES-128-GCM and ChaCha20-Poly1305 on 1 KiB. OpenSSL, through `cryptography`, checks them."""

from cryptography.hazmat.primitives.ciphers.aead import AESGCM, ChaCha20Poly1305

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs
from motecrypt.lab.operations.ec import CurveOperation
from motecrypt.lab.subjects.curve import CurveSubject

MESSAGE_BYTES = 1024
_CIPHERS: dict[str, tuple[type[AESGCM | ChaCha20Poly1305], int]] = {
    "gcm": (AESGCM, 16),
    "chacha20poly1305": (ChaCha20Poly1305, 32),
}


class Aead(CurveOperation):
    """In place. It uses no curve."""

    sources = ("aead.c",)

    def __init__(self, cipher: str, direction: str) -> None:
        self.name, self.roots = f"{cipher}-{direction}", (f"bench_{cipher}_{direction}",)
        self.cipher, self.key_bytes = _CIPHERS[cipher]
        self.seals = direction == "seal"

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        key, nonce = inputs.secret_bytes(self.key_bytes), inputs.public.randbytes(12)
        message = inputs.secret_bytes(MESSAGE_BYTES)
        sealed = self.cipher(key).encrypt(nonce, message, None)
        plain = message.ljust(len(sealed), b"\0")
        text = device.put(plain if self.seals else inputs.received("a ciphertext", sealed))
        call = self.call(
            device, self.roots[0], text, len(sealed), device.put(key), device.put(nonce)
        )
        self.expect(device.read(text, len(sealed)) == (sealed if self.seals else plain))
        return call


OPERATIONS = tuple(Aead(cipher, way) for cipher in _CIPHERS for way in ("seal", "open"))
