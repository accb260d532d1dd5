"""The first message of HPKE's base mode (RFC 9180), with HKDF-SHA256 and no info."""

import hmac

from cryptography.hazmat.primitives.ciphers.aead import AESGCM, ChaCha20Poly1305

KEM_IDS = {"p256": 0x10, "x25519": 0x20, "mlkem768": 0x41, "xwing": 0x647A}
_AEADS: dict[str, tuple[int, type[AESGCM | ChaCha20Poly1305], int]] = {
    "aes128_gcm": (1, AESGCM, 16),
    "chacha20_poly1305": (3, ChaCha20Poly1305, 32),
}


def _extract(suite: bytes, salt: bytes, label: bytes, material: bytes = b"") -> bytes:
    return hmac.digest(salt, b"HPKE-v1" + suite + label + material, "sha256")


def _expand(suite: bytes, key: bytes, label: bytes, info: bytes, length: int) -> bytes:
    text = length.to_bytes(2) + b"HPKE-v1" + suite + label + info + b"\1"
    return hmac.digest(key, text, "sha256")[:length]


def key_and_nonce(kem: str, aead: str, shared: bytes) -> tuple[bytes, bytes]:
    """From any KEM's shared secret."""
    aead_id, _, key_bytes = _AEADS[aead]
    suite = b"HPKE" + KEM_IDS[kem].to_bytes(2) + b"\0\1" + aead_id.to_bytes(2)
    context = b"\0" + _extract(suite, b"", b"psk_id_hash") + _extract(suite, b"", b"info_hash")
    secret = _extract(suite, shared, b"secret")
    key = _expand(suite, secret, b"key", context, key_bytes)
    return key, _expand(suite, secret, b"base_nonce", context, 12)


def first_ciphertext(kem: str, aead: str, shared: bytes, message: bytes) -> bytes:
    key, nonce = key_and_nonce(kem, aead, shared)
    return _AEADS[aead][1](key).encrypt(nonce, message, None)


def seal(kem: str, aead: str, agreed: bytes, enc: bytes, recipient: bytes, message: bytes) -> bytes:
    """`enc` and the ciphertext, from the Diffie-Hellman secret and the recipient's public key."""
    suite = b"KEM" + KEM_IDS[kem].to_bytes(2)
    extracted = _extract(suite, b"", b"eae_prk", agreed)
    shared = _expand(suite, extracted, b"shared_secret", enc + recipient, 32)
    return enc + first_ciphertext(kem, aead, shared, message)
