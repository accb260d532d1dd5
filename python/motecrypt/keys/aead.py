"""AES-128-GCM and ChaCha20-Poly1305."""

from collections.abc import Callable
from typing import Literal

from motecrypt.binding.native import Bytes, CData, ffi, lib, output, span
from motecrypt.errors import DecryptionError, FormatError, InvalidKeyError, unknown_name

AeadName = Literal["aes128gcm", "chacha20poly1305"]
_C_NAMES = {"aes128gcm": "aes128_gcm", "chacha20poly1305": "chacha20_poly1305"}
AEAD_NAMES = tuple(_C_NAMES)


def descriptor(name: AeadName, prefix: str = "mote_") -> CData:
    if name not in _C_NAMES:
        raise unknown_name("AEAD", name, AEAD_NAMES)
    return getattr(lib, prefix + _C_NAMES[name])


def _check_length(what: str, length: int, least: int, most: int) -> None:
    if not least <= length <= most:
        wanted = least if least == most else f"{least} to {most}"
        raise FormatError(f"{what} has {wanted} bytes, not {length}")


def _call(
    function: Callable[..., int],
    name: AeadName,
    inputs: tuple[Bytes, Bytes, Bytes, Bytes],
    tag_length: int,
) -> bytes:
    aead = descriptor(name)
    key, nonce, text, associated = map(span, inputs)
    if key[1] != aead.key_bytes:
        raise InvalidKeyError(f"a key of {name} has {aead.key_bytes} bytes, not {key[1]}")
    _check_length(f"a nonce of {name}", nonce[1], aead.min_nonce_bytes, aead.max_nonce_bytes)
    _check_length(f"a tag of {name}", tag_length, aead.min_tag_bytes, aead.max_tag_bytes)
    params = ffi.new("mote_aead_params *", {"tag_length": tag_length})
    params.key, params.key_length = key
    params.nonce, params.nonce_length = nonce
    params.associated, params.associated_length = associated
    causes = {
        lib.MOTE_ERR_TAG: DecryptionError(
            "authentication failed: the ciphertext was altered, "
            "or made with another key, nonce or associated data"
        )
    }
    if text[1] < tag_length and function is lib.mote_aead_open:
        raise FormatError(f"the ciphertext is malformed: {text[1]} bytes are too short for a tag")
    return output(function, text[1] + tag_length, aead, params, *text, causes=causes)


def aead_seal(
    aead: AeadName,
    key: Bytes,
    nonce: Bytes,
    message: Bytes,
    *,
    associated: Bytes = b"",
    tag_length: int = 16,
) -> bytes:
    """The ciphertext and then the tag. Never use a nonce twice under a key."""
    return _call(lib.mote_aead_seal, aead, (key, nonce, message, associated), tag_length)


def aead_open(
    aead: AeadName,
    key: Bytes,
    nonce: Bytes,
    ciphertext: Bytes,
    *,
    associated: Bytes = b"",
    tag_length: int = 16,
) -> bytes:
    """Raises DecryptionError if anything was altered."""
    return _call(lib.mote_aead_open, aead, (key, nonce, ciphertext, associated), tag_length)
