"""COSE_Sign1 (RFC 9052), through the C library."""

from collections.abc import Mapping
from dataclasses import dataclass

import cbor2

from motecrypt.binding.native import Bytes, CData, check, ffi, lib, output, span, system_rng
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, SignatureError
from motecrypt.keys import hss
from motecrypt.keys.base import Key, PrivateKey, PublicKey
from motecrypt.keys.ec import EcPrivateKey, EcPublicKey
from motecrypt.keys.ec_native import x_only_error
from motecrypt.keys.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

_ALGORITHM_LABEL = 1


@dataclass(frozen=True)
class _Algorithm:
    name: str
    numbers: tuple[int, ...]  # RFC 9053's, and then RFC 9864's
    signature_bytes: int | None


_ON_CURVE = {
    "secp256r1": _Algorithm("ES256", (-7, -9), 64),
    "secp384r1": _Algorithm("ES384", (-35, -51), 96),
}
_EDDSA = _Algorithm("EdDSA", (-8, -19), 64)
_HSS = _Algorithm("HSS", (-46,), None)  # RFC 8778
_NAMES = {n: each.name for each in (*_ON_CURVE.values(), _EDDSA, _HSS) for n in each.numbers}

_REFUSALS = {
    lib.MOTE_ERR_FORMAT: "is not a COSE_Sign1 in CBOR's shortest form, or repeats a parameter",
    lib.MOTE_ERR_UNSUPPORTED: "names no algorithm by number, or has an unknown critical parameter",
    lib.MOTE_ERR_LENGTH: "has more than 16 header parameters",
}


def _algorithm_for(key: Key) -> tuple[_Algorithm, CData]:
    """With the key as C takes it."""
    if isinstance(key, Ed25519PrivateKey | Ed25519PublicKey):
        return _EDDSA, key._pointer
    if isinstance(key, EcPrivateKey | EcPublicKey) and key.curve in _ON_CURVE:
        return _ON_CURVE[key.curve], key._handle.pointer
    if isinstance(key, hss.HssPublicKey):
        return _HSS, key._source.pointer
    raise InvalidKeyError(
        f"COSE_Sign1 takes a key on secp256r1, secp384r1 or Ed25519, or HSS to verify, not {key!r}"
    )


class _Fields:
    """A mote_cose, which keeps alive what it points to."""

    def __init__(self) -> None:
        self.cose = ffi.new("mote_cose *")
        self._kept: list[CData] = []

    def hold(self, data: Bytes) -> tuple[CData, int]:
        """A copy, since another thread could change a buffer between two readings."""
        self._kept.append(span(bytes(memoryview(data))))
        return self._kept[-1]  # type: ignore[no-any-return]

    def set(self, name: str, data: Bytes) -> None:
        pointer, length = self.hold(data)
        setattr(self.cose, name, pointer)
        setattr(self.cose, f"{name}_length", length)

    def get(self, name: str) -> bytes | None:
        pointer = getattr(self.cose, name)
        return bytes(ffi.buffer(pointer, getattr(self.cose, f"{name}_length"))) if pointer else None


def _parsed(message: Bytes) -> _Fields:
    fields = _Fields()
    causes = {status: FormatError(f"the message {text}") for status, text in _REFUSALS.items()}
    check(lib.mote_cose_parse(fields.cose, *fields.hold(message)), causes)
    return fields


def cose_sign(
    key: PrivateKey,
    payload: Bytes,
    *,
    detached: bool = False,
    external: Bytes = b"",
    key_id: Bytes | None = None,
    protected: Mapping[int | str, object] | None = None,
    hedged: bool = False,
) -> bytes:
    """A tagged COSE_Sign1. The key decides the algorithm, which `protected` need not name."""
    algorithm, pointer = _algorithm_for(key)
    if not isinstance(key, PrivateKey):
        raise InvalidKeyError("this is a public key, and a private key is needed")
    header = cbor2.dumps(
        {_ALGORITHM_LABEL: algorithm.numbers[0], **(protected or {})}, canonical=True
    )
    fields = _Fields()
    fields.set("payload", payload)
    fields.set("external", external)
    fields.set("protected_header", header)
    if key_id is not None:
        fields.set("key_id", key_id)
    cose = fields.cose
    cose.detached = bool(detached)
    size = lib.MOTE_COSE_OVERHEAD_BYTES + len(header) + cose.key_id_length
    size += 0 if detached else cose.payload_length
    causes = {
        lib.MOTE_ERR_KEY: InvalidKeyError(f"the header's algorithm is not {algorithm.name}"),
        lib.MOTE_ERR_FORMAT: FormatError("the header is malformed, or has a key id beside key_id"),
        **{
            status: FormatError(f"the header {_REFUSALS[status]}")
            for status in (lib.MOTE_ERR_UNSUPPORTED, lib.MOTE_ERR_LENGTH)
        },
    }
    sign = getattr(lib, f"mote_cose_{algorithm.name.lower()}_sign")
    return output(sign, size, pointer, cose, system_rng if hedged else ffi.NULL, causes=causes)


def cose_key_id(message: Bytes) -> bytes | None:
    """Which key a message claims to be signed with. Nothing is verified."""
    return _parsed(message).get("key_id")


def cose_verify(
    key: PublicKey, message: Bytes, *, payload: Bytes | None = None, external: Bytes = b""
) -> bytes:
    """Returns the payload. Give a detached one; an attached one must equal what is given."""
    algorithm, pointer = _algorithm_for(key.public_key if isinstance(key, PrivateKey) else key)
    fields = _parsed(message)
    cose = fields.cose
    if cose.algorithm not in algorithm.numbers:
        named = _NAMES.get(cose.algorithm, f"algorithm {cose.algorithm}")
        raise SignatureError(
            f"the message is signed with {named}, and this key is for {algorithm.name}"
        )
    if cose.detached and payload is None:
        raise MotecryptError("the message's payload is detached, and none was given")
    if payload is not None:
        if not cose.detached and fields.get("payload") != bytes(memoryview(payload)):
            raise SignatureError("the message holds another payload")
        fields.set("payload", payload)
    fields.set("external", external)
    causes: dict[int, MotecryptError] = {
        lib.MOTE_ERR_SIGNATURE: SignatureError("the signature is wrong for this key and message"),
        lib.MOTE_ERR_LENGTH: FormatError(
            f"the signature is malformed: one by {algorithm.name} has "
            f"{algorithm.signature_bytes} bytes, not {cose.signature_length}"
        ),
        lib.MOTE_ERR_KEY: x_only_error(),
    }
    if algorithm is _HSS:
        causes |= hss.refusals(cose.signature_length)
    check(getattr(lib, f"mote_cose_{algorithm.name.lower()}_verify")(pointer, cose), causes)
    return fields.get("payload") or b""
