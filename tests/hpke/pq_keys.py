"""Keys of the post-quantum KEMs in `cryptography`, with the bytes that a mote reads."""

from hashlib import shake_256

from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from motecrypt import MlKemPrivateKey, XWingPrivateKey
from tests.hpke.sides import AEADS, cryptography_suite

ENC_BYTES = {"mlkem768": 1088, "xwing": 1120}
SUITES = [(kem, aead) for kem in ENC_BYTES for aead in AEADS]


class Pair:
    def __init__(self, kem, name="gateway"):
        self.kem = kem
        self.seed = shake_256(name.encode()).digest(32 if kem == "xwing" else 64)
        if kem == "xwing":
            expanded = shake_256(self.seed).digest(96)
            lattice = MLKEM768PrivateKey.from_seed_bytes(expanded[:64])
            halves = lattice, X25519PrivateKey.from_private_bytes(expanded[64:])
            self.key = hpke.MLKEM768X25519PrivateKey(*halves)
        else:
            self.key = MLKEM768PrivateKey.from_seed_bytes(self.seed)
            halves = (self.key,)
        self.public = b"".join(half.public_key().public_bytes_raw() for half in halves)

    @property
    def ours(self):
        if self.kem == "xwing":
            return XWingPrivateKey.from_bytes(self.seed)
        return MlKemPrivateKey.from_bytes("ml-kem-768", self.seed)

    def _suite(self, aead):
        return cryptography_suite("mlkem768_x25519" if self.kem == "xwing" else self.kem, aead)

    def seal(self, aead, message, info=b""):
        return self._suite(aead).encrypt(message, self.key.public_key(), info)

    def open(self, aead, sealed, info=b""):
        return self._suite(aead).decrypt(sealed, self.key, info)
