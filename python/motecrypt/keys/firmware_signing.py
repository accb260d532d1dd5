"""Appends our records for HSS and ML-DSA to an image that imgtool wrote."""

import struct

from motecrypt.binding.native import lib
from motecrypt.errors import FormatError, InvalidKeyError, SignatureError
from motecrypt.hashes import HashName, digest
from motecrypt.keys.base import PublicKey
from motecrypt.keys.firmware import MAGIC, refusal, verify_firmware
from motecrypt.keys.hss import HssPublicKey
from motecrypt.keys.mldsa import MlDsaPublicKey

_HEAD = struct.Struct("<HH")  # of the trailer and of a record: a type, and a length
_LENGTHS = struct.Struct("<8xHHI16x")  # in the header: its own, the protected area's, the payload's
_TRAILER, _MOST_TRAILER_BYTES = 0x6907, 0xFFFF
_KEY_HASH, _HSS, _MLDSA = 0x01, 0xE0, 0xE1
_HASHES: dict[int, HashName] = {0x10: "sha256", 0x11: "sha384", 0x12: "sha512"}


def _trailer(image: bytes) -> tuple[int, dict[int, list[bytes]]]:
    """Where it starts, and the values of its records by type."""
    if not image.startswith(MAGIC):
        raise refusal(lib.MOTE_ERR_FORMAT, image)
    try:
        start = sum(_LENGTHS.unpack_from(image))
        magic, length = _HEAD.unpack_from(image, start)
        at, records = start + _HEAD.size, dict[int, list[bytes]]()
        while magic == _TRAILER and at < start + length:
            kind, size = _HEAD.unpack_from(image, at)
            at += _HEAD.size + size
            records.setdefault(kind, []).append(image[at - size : at])
    except struct.error:
        raise refusal(lib.MOTE_ERR_LENGTH, image) from None
    if magic != _TRAILER or at != start + length:
        raise refusal(lib.MOTE_ERR_FORMAT, image)
    if at > len(image):
        raise refusal(lib.MOTE_ERR_LENGTH, image)
    if at < len(image):
        raise FormatError(
            f"{len(image) - at:,} bytes follow the image, where the signature would go; "
            "have imgtool write it without --pad and --confirm"
        )
    return start, records


class UnsignedImage:
    """An image that is fit to get a signature under `key`. What is to be signed is `digest`."""

    def __init__(self, key: PublicKey, image: bytes) -> None:
        if not isinstance(key, HssPublicKey | MlDsaPublicKey):
            raise InvalidKeyError(
                f"only signatures by HSS and ML-DSA are added here, not by this key "
                f"({key.description}); imgtool signs with curves and RSA"
            )
        self._key, self._image = key, image
        self._start, records = _trailer(image)
        kind = next((kind for kind in _HASHES if kind in records), None)
        if kind is None:
            raise FormatError("the image has no record of its hash")
        hash = _HASHES[kind]
        if isinstance(key, HssPublicKey) and hash != "sha256":
            raise FormatError(f"the image's hash is {hash}, and HSS needs imgtool's sha256")
        self.digest = digest(memoryview(image)[: self._start], hash)
        if set(records[kind]) != {self.digest}:
            raise refusal(lib.MOTE_ERR_DIGEST, image)
        self._key_hash = digest(key.to_bytes(), hash)
        if self._key_hash in records.get(_KEY_HASH, []):
            raise FormatError("the image already has a signature under this key")

    def with_signature(self, signature: bytes) -> bytes:
        """Only an image that a bootloader would accept is returned."""
        try:
            self._key.verify(signature, self.digest)
        except SignatureError:
            raise SignatureError(
                "the signature is not this key's over the bytes of the image's digest"
            ) from None
        kind = _HSS if isinstance(self._key, HssPublicKey) else _MLDSA
        records = self._image[self._start + _HEAD.size :]
        length = len(records) + len(self._key_hash) + len(signature) + 3 * _HEAD.size
        if length > _MOST_TRAILER_BYTES:
            raise FormatError(f"the image's trailer would have {length:,} bytes, over 65,535")
        for each, value in (_KEY_HASH, self._key_hash), (kind, signature):
            records += _HEAD.pack(each, len(value)) + value
        image = self._image[: self._start] + _HEAD.pack(_TRAILER, length) + records
        verify_firmware(self._key, image)
        return image
