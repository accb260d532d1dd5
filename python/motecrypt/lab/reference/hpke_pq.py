"""HPKE's post-quantum KEMs (draft-ietf-hpke-pq), with the sender's randomness as a seed."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha3_256, shake_256

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from motecrypt.lab.reference.mlkem import SETS

_LATTICE = SETS["ml-kem-768"]
_LABEL = b"\\.//^\\"


@dataclass(frozen=True)
class Kem:
    seed_bytes: int
    keygen: Callable[..., tuple[bytes, bytes]]  # as MlKem's: the public key and the private one
    encapsulate: Callable[[bytes, bytes], tuple[bytes, bytes]]  # the shared secret and enc


def expand(seed: bytes) -> tuple[bytes, X25519PrivateKey]:
    """ML-KEM's seed and the key of X25519."""
    expanded = shake_256(seed).digest(96)
    return expanded[:64], X25519PrivateKey.from_private_bytes(expanded[64:])


def _xwing_keygen(seed: bytes, rho: bytes | None = None) -> tuple[bytes, bytes]:
    lattice, curve = expand(seed)
    return _LATTICE.keygen(lattice, rho)[0] + curve.public_key().public_bytes_raw(), seed


def _xwing_encapsulate(public: bytes, seed: bytes) -> tuple[bytes, bytes]:
    (lattice, curve), theirs = expand(seed), public[-32:]
    shared, ciphertext = _LATTICE.encapsulate(public[:-32], lattice[:32])
    agreed = curve.exchange(X25519PublicKey.from_public_bytes(theirs))
    ours = curve.public_key().public_bytes_raw()
    return sha3_256(shared + agreed + ours + theirs + _LABEL).digest(), ciphertext + ours


KEMS = {
    "mlkem768": Kem(64, _LATTICE.keygen, _LATTICE.encapsulate),
    "xwing": Kem(32, _xwing_keygen, _xwing_encapsulate),
}
