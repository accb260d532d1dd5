"""JSON Web Keys (RFC 7517, 7518 and 8037). They are read as DER, which the key classes check."""

import base64
import json
import math
import re
from collections.abc import Mapping
from typing import Any

from asn1crypto import core, keys

from motecrypt.curves import c25519
from motecrypt.curves.catalog import Curve, all_curves, find_curve
from motecrypt.errors import InvalidKeyError, MotecryptError
from motecrypt.keys import asn1
from motecrypt.limits import DER_BYTES
from motecrypt.values import decode_base64

MARK = re.compile(r'"kty"\s*+:')

# The members of an RSA key, with their names in PKCS#1.
RSA_MEMBERS = {
    "n": "modulus",
    "e": "public_exponent",
    "d": "private_exponent",
    "p": "prime1",
    "q": "prime2",
    "dp": "exponent1",
    "dq": "exponent2",
    "qi": "coefficient",
}
_REGISTERED_CURVES = {"secp256r1": "P-256", "secp256k1": "secp256k1", "secp384r1": "P-384"}
_MEMBER_BYTES = DER_BYTES // len(RSA_MEMBERS)

Jwk = dict[str, Any]


def _bytes(key: Jwk, name: str) -> bytes:
    if name not in key:
        raise InvalidKeyError(f'the JSON Web Key has no "{name}"')
    value = decode_base64(key[name]) if isinstance(key[name], str) else None
    if not value or len(value) > _MEMBER_BYTES:
        raise InvalidKeyError(f'the JSON Web Key\'s "{name}" is not base64url, or is too long')
    return value


def _ec(key: Jwk) -> core.Sequence:
    name = str(key.get("crv"))
    if name.lower() in c25519.NAMES:
        raise InvalidKeyError(f'a JSON Web Key on {name} must have the "kty" OKP, not EC')
    try:
        curve = find_curve(name)
    except MotecryptError:
        curves = ", ".join(all_curves())
        what = f"the curve {name[:20]} is not supported; the curves are {curves}"
        raise InvalidKeyError(what if "crv" in key else 'the JSON Web Key has no "crv"') from None
    # Some writers drop a leading zero, and some add one for the sign.
    x, y = (_bytes(key, name).lstrip(b"\0").rjust(curve.field_bytes, b"\0") for name in "xy")
    point, named = b"\4" + x + y, keys.ECDomainParameters(name="named", value=curve.oid)
    if "d" in key:
        scalar = _bytes(key, "d")
        return asn1.EcPrivateKey(
            {"version": 1, "scalar": scalar, "parameters": named, "public_key": point}
        )
    algorithm = {"oid": asn1.EC_OID, "parameters": named.chosen}
    return asn1.PublicKeyInfo({"algorithm": algorithm, "key": point})


def _crt_numbers(n: int, e: int, d: int) -> dict[str, int]:
    """What a key may leave out. The primes come by NIST SP 800-56B, appendix C.2."""
    try:
        m, r = divmod((d * e - 1) * math.gcd(n - 1, d * e - 1), n)
        prime_sum = (n - r) // (m + 1) + 1
        p = (prime_sum + math.isqrt(prime_sum**2 - 4 * n)) // 2
        q = n // p
        return {"p": p, "q": q, "dp": d % (p - 1), "dq": d % (q - 1), "qi": pow(q, -1, p)}
    except (ValueError, ZeroDivisionError):
        raise InvalidKeyError(
            "the RSA key is damaged: its numbers do not belong together"
        ) from None


def _rsa(key: Jwk) -> core.Sequence:
    if "oth" in key:
        raise InvalidKeyError("RSA keys with more than two primes are not supported")
    names = "ne" if "d" not in key else "ned" if "p" not in key else RSA_MEMBERS
    numbers = {name: int.from_bytes(_bytes(key, name)) for name in names}
    if names == "ned":
        numbers |= _crt_numbers(**numbers)
    fields = {RSA_MEMBERS[name]: number for name, number in numbers.items()}
    return keys.RSAPrivateKey({"version": 0, **fields}) if "d" in key else keys.RSAPublicKey(fields)


def _okp(key: Jwk) -> core.Sequence:
    """As RFC 8410 has these keys."""
    oids = [oid for oid, name in asn1.ALGORITHM_NAMES.items() if name == key.get("crv")]
    if not oids or oids[0] in asn1.SCHEME_OIDS.values():
        raise InvalidKeyError('the JSON Web Key\'s "crv" is missing or unknown')
    algorithm, public = {"oid": oids[0]}, _bytes(key, "x")
    if "d" not in key:
        return asn1.PublicKeyInfo({"algorithm": algorithm, "key": public})
    secret = core.OctetString(_bytes(key, "d")).dump()
    return asn1.PrivateKeyInfo(
        {"version": 1, "algorithm": algorithm, "key": secret, "public_key": public}
    )


_READERS = {"EC": _ec, "RSA": _rsa, "OKP": _okp}


def to_der(text: str) -> bytes:
    """Of the one key in a document, such as a set. Text may stand around that."""
    found: list[Jwk] = []

    def note(members: Jwk) -> None:
        if "kty" in members:
            found.append(members)

    try:
        _, end = json.JSONDecoder(object_hook=note).raw_decode(text, max(text.find("{"), 0))
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InvalidKeyError(f"the JSON Web Key is damaged: it is not valid JSON{where}") from None
    count = len(found) + len(MARK.findall(text, end))
    if count != 1:
        raise InvalidKeyError(f"the file holds {count} keys; keep one in each file")
    if not found:
        raise InvalidKeyError("the JSON Web Key follows other JSON; keep it alone in its file")
    kind = str(found[0]["kty"])
    if kind not in _READERS:
        raise InvalidKeyError(f"JSON Web Keys of the kind {kind[:20]!r} are not supported")
    return bytes(_READERS[kind](found[0]).dump())


def curve_name(curve: Curve) -> str:
    if curve.name not in _REGISTERED_CURVES:
        raise InvalidKeyError(f"JSON Web Keys have no name for {curve.name}")
    return _REGISTERED_CURVES[curve.name]


def rsa_members(pkcs1: Mapping[str, int]) -> dict[str, bytes]:
    numbers = {name: pkcs1[field] for name, field in RSA_MEMBERS.items() if field in pkcs1}
    return {name: x.to_bytes((x.bit_length() + 7) // 8) for name, x in numbers.items()}


def dump(members: Mapping[str, str | bytes]) -> bytes:
    def base64url(value: bytes) -> str:
        return base64.urlsafe_b64encode(value).decode().rstrip("=")

    return json.dumps(members, indent=2, default=base64url).encode() + b"\n"
