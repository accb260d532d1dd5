"""The ASN.1 structures of key files.

asn1crypto's own versions interpret the algorithm, and reject curves that they do not know.
These leave both to us.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from asn1crypto import core, keys

from motecrypt.errors import InvalidKeyError

EC_OID = "1.2.840.10045.2.1"
RSA_OID = "1.2.840.113549.1.1.1"
RSA_PSS_OID = "1.2.840.113549.1.1.10"
DSA_OID = "1.2.840.10040.4.1"
X25519_OID = "1.3.101.110"
ED25519_OID = "1.3.101.112"

# By the name that `--scheme` takes.
SCHEME_OIDS = {
    "ml-kem-512": "2.16.840.1.101.3.4.4.1",
    "ml-kem-768": "2.16.840.1.101.3.4.4.2",
    "ml-kem-1024": "2.16.840.1.101.3.4.4.3",
    "ml-dsa-44": "2.16.840.1.101.3.4.3.17",
    "ml-dsa-65": "2.16.840.1.101.3.4.3.18",
    "lms": "1.2.840.113549.1.9.16.3.17",
    "x-wing": "1.3.6.1.4.1.62253.25722",
}

# For messages. Those of RFC 8410 are also the "crv" of a JSON Web Key.
ALGORITHM_NAMES = {
    DSA_OID: "DSA",
    "1.2.840.113549.1.3.1": "DH",
    "1.2.840.10046.2.1": "DH",
    X25519_OID: "X25519",
    "1.3.101.111": "X448",
    ED25519_OID: "Ed25519",
    "1.3.101.113": "Ed448",
    **{oid: scheme.upper() for scheme, oid in SCHEME_OIDS.items()},
    "2.16.840.1.101.3.4.3.19": "ML-DSA-87",
    **{f"2.16.840.1.101.3.4.3.{number}": "SLH-DSA" for number in range(20, 32)},
    **{f"2.16.840.1.101.3.4.3.{number}": "HashML-DSA" for number in range(32, 35)},
    "1.3.6.1.5.5.7.6.34": "XMSS",
    "1.3.6.1.5.5.7.6.35": "XMSS^MT",
}

_OPTIONAL = {"optional": True}


class Algorithm(core.Sequence):
    _fields: ClassVar = [("oid", core.ObjectIdentifier), ("parameters", core.Any, _OPTIONAL)]


class PrivateKeyInfo(core.Sequence):
    """PKCS#8, with the public key of RFC 5958."""

    _fields: ClassVar = [
        ("version", core.Integer),
        ("algorithm", Algorithm),
        ("key", core.OctetString),
        ("attributes", keys.Attributes, {"implicit": 0, **_OPTIONAL}),
        ("public_key", core.OctetBitString, {"implicit": 1, **_OPTIONAL}),
    ]


class PublicKeyInfo(core.Sequence):
    _fields: ClassVar = [("algorithm", Algorithm), ("key", core.OctetBitString)]


class EncryptedPrivateKeyInfo(core.Sequence):
    _fields: ClassVar = [("algorithm", Algorithm), ("data", core.OctetString)]


class Pbes2(core.Sequence):
    _fields: ClassVar = [("kdf", Algorithm), ("cipher", Algorithm)]


class Pbkdf2(core.Sequence):
    _fields: ClassVar = [
        ("salt", core.OctetString),
        ("iterations", core.Integer),
        ("key_length", core.Integer, _OPTIONAL),
        ("prf", Algorithm, _OPTIONAL),
    ]


class Scrypt(core.Sequence):
    _fields: ClassVar = [
        ("salt", core.OctetString),
        ("n", core.Integer),
        ("r", core.Integer),
        ("p", core.Integer),
        ("key_length", core.Integer, _OPTIONAL),
    ]


class EcPrivateKey(core.Sequence):
    """SEC 1, C.4."""

    _fields: ClassVar = [
        ("version", core.Integer),
        ("scalar", core.OctetString),
        ("parameters", keys.ECDomainParameters, {"explicit": 0, **_OPTIONAL}),
        ("public_key", core.OctetBitString, {"explicit": 1, **_OPTIONAL}),
    ]


class SeedAndExpandedKey(core.Sequence):
    _fields: ClassVar = [("seed", core.OctetString), ("expanded", core.OctetString)]


class SeedOrExpandedKey(core.Choice):
    """A private key of ML-DSA (RFC 9881, section 6), and likewise of ML-KEM."""

    _alternatives: ClassVar = [
        ("seed", core.OctetString, {"implicit": 0}),
        ("expanded", core.OctetString),
        ("both", SeedAndExpandedKey),
    ]


@contextmanager
def parsing() -> Iterator[None]:
    """Goes around every use of a parsed structure, since asn1crypto reads fields on demand."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InvalidKeyError("the key is damaged: its ASN.1 structure is malformed") from None
