"""The authority's signature on a mote's id and public key: see docs/guides/provisioning.md."""

from dataclasses import dataclass, field
from typing import Literal, Self, get_args

import cbor2

from motecrypt.binding.native import Bytes, Causes, CData, check, ffi, lib, span
from motecrypt.curves.catalog import find_curve
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, unknown_name
from motecrypt.keys.cose import cose_sign
from motecrypt.keys.ec import EcPrivateKey, EcPublicKey
from motecrypt.keys.ec_native import Handle

IdentityCurve = Literal["secp256r1", "sect163k1"]
CURVES: tuple[IdentityCurve, ...] = get_args(IdentityCurve)
MAX_ID: int = lib.MOTE_MAX_ID

_COMPACT_TAG = b"\x11"
_CWT_VERSION = 1


def identity_ops(curve: IdentityCurve) -> CData:
    if curve not in CURVES:
        raise unknown_name("curve for an identity", curve, CURVES)
    return getattr(lib, f"credential_ops_{curve}")


def check_id(id: int) -> int:
    if not 1 <= id <= MAX_ID:
        raise MotecryptError(f"an id is 1 to {MAX_ID}, not {id}")
    return id


def malformed(curve: IdentityCurve, length: int) -> Causes:
    bad_key = InvalidKeyError(f"the credential holds no valid public key on {curve}")
    return {
        lib.MOTE_ERR_LENGTH: FormatError(f"{length} bytes are no credential on {curve}"),
        lib.MOTE_ERR_FORMAT: FormatError("the credential is malformed, or of another version"),
        **dict.fromkeys((lib.MOTE_ERR_RANGE, lib.MOTE_ERR_POINT, lib.MOTE_ERR_SUBGROUP), bad_key),
    }


@dataclass(frozen=True)
class Credential:
    """`encoded` is a CWT on secp256r1, and the compact form on sect163k1."""

    id: int
    public_key: EcPublicKey = field(compare=False)
    encoded: bytes = field(repr=False)

    @classmethod
    def parse_trusted(cls, data: Bytes, curve: IdentityCurve = "secp256r1") -> Self:
        """Checks neither signature nor revocation. For a peer's, use `Identity.verify`."""
        key, id = ffi.new("mote_ec_public *"), ffi.new("uint16_t *")
        status = lib.mote_credential_read_trusted_with(key, id, identity_ops(curve), *span(data))
        check(status, malformed(curve, len(data)))
        return cls(id[0], EcPublicKey(Handle(find_curve(curve), key)), bytes(data))

    @property
    def kid(self) -> bytes:
        """The id as a COSE key id."""
        return self.id.to_bytes(2)

    @property
    def claims(self) -> bytes:
        """The claims inside a CWT, which are EDHOC's credential by key id."""
        if self.public_key.curve != "secp256r1":
            raise MotecryptError("only a credential on secp256r1 is a CWT, with claims")
        return self.encoded[lib.MOTE_CWT_CLAIMS_OFFSET :][: lib.MOTE_CWT_CLAIMS_BYTES]


def sign_credential(authority: EcPrivateKey, id: int, key: EcPublicKey) -> bytes:
    kid = check_id(id).to_bytes(2)
    if key.curve == "sect163k1":
        body = _COMPACT_TAG + kid + key.to_bytes("compressed")
        return body + authority.sign(body, format="raw")
    point = key.to_bytes("raw")
    claims = cbor2.dumps({8: {1: {1: 2, 2: kid, -1: 1, -2: point[:32], -3: point[32:]}}})
    return cose_sign(authority, claims, protected={"v": _CWT_VERSION})
