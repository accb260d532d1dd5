"""Checks an image of MCUboot's imgtool with the C that a bootloader runs."""

from collections.abc import Callable
from dataclasses import dataclass

from motecrypt.binding.native import CData, curve_ops, ffi, lib, workspace
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, SignatureError
from motecrypt.hashes import HashName, find_hash
from motecrypt.keys.base import PublicKey
from motecrypt.keys.ec import EcPublicKey
from motecrypt.keys.ed25519 import Ed25519PublicKey
from motecrypt.keys.hss import HssPublicKey
from motecrypt.keys.mldsa import MlDsaPublicKey
from motecrypt.keys.post_quantum import c_set
from motecrypt.keys.rsa import RsaPublicKey

MAGIC = bytes.fromhex("3db8f396")
_FLAGS = slice(16, 20)
_ENCRYPTED = 0x04 | 0x08  # with AES-128, or AES-256
_HASH_OF_CURVE: dict[str, HashName] = {"secp256r1": "sha256", "secp384r1": "sha384"}

_Verifier = Callable[[CData, CData, CData], int]  # of the result, the hash and the slot


@dataclass(frozen=True)
class Firmware:
    version: str
    security_counter: int
    scheme: str
    hash: HashName
    payload_offset: int
    payload_length: int
    load_address: int
    flags: int


def _ways(key: PublicKey) -> list[tuple[str, HashName, _Verifier]]:
    """All in which imgtool signs with such a key, or we add a signature."""
    if isinstance(key, EcPublicKey) and key.curve in _HASH_OF_CURVE:
        curve = curve_ops(key.curve), getattr(lib, f"named_{key.curve}"), key._handle.pointer

        def ecdsa(info: CData, *rest: CData) -> int:
            return int(lib.mote_firmware_ecdsa_verify_with(info, *curve, *rest))

        return [("ecdsa", _HASH_OF_CURVE[key.curve], ecdsa)]
    if isinstance(key, RsaPublicKey) and key.bits in (2048, 3072):
        work = workspace(lib.rsa_public_words(key.bits))
        return [("rsa", "sha256", _on(lib.mote_firmware_rsa_verify, key._handle.pointer, *work))]
    if isinstance(key, Ed25519PublicKey):
        usual = _on(lib.mote_firmware_ed25519_verify, key._pointer)
        pure = _on(lib.mote_firmware_ed25519_pure_verify, key._pointer)
        return [
            ("ed25519", "sha256", usual),
            ("ed25519", "sha512", usual),
            ("ed25519-pure", "sha512", pure),
        ]
    if isinstance(key, HssPublicKey):
        return [("hss", "sha256", _on(lib.mote_firmware_hss_verify, key._source.pointer))]
    if isinstance(key, MlDsaPublicKey):
        set_and_key = c_set(key.scheme), key._source.pointer

        def mldsa(info: CData, *rest: CData) -> int:
            return int(lib.mote_firmware_mldsa_verify(info, *set_and_key, *rest))

        return [
            ("ml-dsa", "sha256", mldsa),
            ("ml-dsa", "sha384", mldsa),
            ("ml-dsa", "sha512", mldsa),
        ]
    raise InvalidKeyError(
        f"imgtool does not sign with this key ({key.description}), "
        "but with secp256r1, secp384r1, Ed25519, RSA-2048 or RSA-3072; "
        "our own records are for HSS and ML-DSA"
    )


def _on(function: Callable[..., int], key: CData, *work: object) -> _Verifier:
    return lambda info, hash, slot: function(info, key, hash, slot, *work)


def refusal(status: int, image: bytes) -> MotecryptError:
    """It may look at bytes that nobody signed, since it only explains."""
    if image.startswith(MAGIC[::-1]):
        return FormatError("this image is big-endian, and only little-endian ones are read")
    if not image.startswith(MAGIC):
        return FormatError("this is no image of imgtool's: it does not start with their header")
    damaged = "the image does not match its own hash: it is damaged"
    if int.from_bytes(image[_FLAGS], "little") & _ENCRYPTED:
        damaged = "the image is encrypted, and its signature is of the plaintext"
    causes: dict[int, MotecryptError] = {
        lib.MOTE_ERR_FORMAT: FormatError("the image's header or its records are malformed"),
        lib.MOTE_ERR_LENGTH: FormatError("the file ends before the image does"),
        lib.MOTE_ERR_KEY: SignatureError("the image has no signature under this key"),
        lib.MOTE_ERR_DIGEST: SignatureError(damaged),
        lib.MOTE_ERR_SIGNATURE: SignatureError("the image's signature is wrong"),
    }
    return causes[status]


def verify_firmware(key: PublicKey, image: bytes) -> Firmware:
    memory, info = ffi.from_buffer(image), ffi.new("mote_firmware_info *")
    slot = ffi.new("mote_firmware_slot *", lib.host_slot(memory, len(image)))
    telling = lib.MOTE_ERR_KEY  # what a way gives that does not suit the image
    for scheme, hash, verify in _ways(key):
        status = verify(info, find_hash(hash), slot)
        if status == lib.MOTE_OK:
            version = f"{info.major}.{info.minor}.{info.revision}+{info.build}"
            places = info.payload_offset, info.payload_length, info.load_address
            return Firmware(version, info.security_counter, scheme, hash, *places, info.flags)
        if telling == lib.MOTE_ERR_KEY:
            telling = status
    raise refusal(telling, image)
