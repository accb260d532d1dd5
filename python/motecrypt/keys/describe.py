"""What a file holds: a key, a signature, a ciphertext or a bare key. It never shows a secret."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from motecrypt.curves import c25519
from motecrypt.curves.catalog import all_curves
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, PassphraseError
from motecrypt.keys import hss, mldsa, mlkem
from motecrypt.keys.algorithms import C25519_PRIVATE, C25519_PUBLIC, SCHEME_PUBLIC, EcPublicKey
from motecrypt.keys.armor import find_block
from motecrypt.keys.base import key_from
from motecrypt.keys.ec_native import PointFormat
from motecrypt.keys.ecdsa import SignatureFormat, to_raw, without_padding
from motecrypt.keys.envelope import Passphrase, holds_key, open_envelope
from motecrypt.keys.rsa import GENERATED_SIZES
from motecrypt.values import Contents

Facts = dict[str, object]


@dataclass
class _Candidates:
    """Bare bytes name neither their format nor their curve, so each that suits them is listed."""

    found: list[Facts] = field(default_factory=list)

    def add(self, kind: str, format: str, fits: list[str], **more: object) -> None:
        if fits:
            self.found.append({"kind": kind, "format": format, "fits": fits, **more})


def _names_where(test: Callable[[str], object], among: Iterable[str] = ()) -> list[str]:
    """Among the curves, unless others are given."""
    names = []
    for name in among or all_curves():
        with suppress(MotecryptError):
            names += [name] if test(name) else []
    return names


def _in_range(name: str, data: bytes, count: int) -> bool:
    """Whether these are `count` scalars of the curve."""
    curve = all_curves()[name]
    width = curve.order_bytes
    numbers = (int.from_bytes(data[at : at + width]) for at in range(0, len(data), width))
    return len(data) == count * width and all(0 < number < curve.n for number in numbers)


def _certain(data: bytes) -> list[Facts]:
    """Formats with a structure that other bytes do not have by chance."""
    candidates = _Candidates()
    with suppress(FormatError):
        der = without_padding(data)
        fits = _signature_on(der, "der")
        candidates.add("ECDSA signature", "der", fits, padding_bytes=len(data) - len(der))
    for format in ("uncompressed", "raw", "raw-le"):
        candidates.add("public key", format, _point_of(data, format))
    fits = _names_where(lambda name: SCHEME_PUBLIC[name](data), [*mlkem.SETS, hss.SCHEME, "x-wing"])
    candidates.add("public key", "raw", fits)
    fits = _names_where(lambda name: mlkem.MlKemPrivateKey._from_expanded(name, data), mlkem.SETS)
    candidates.add("private key", "expanded", fits)
    candidates.add("HSS signature", "raw", [hss.SCHEME] * hss.is_hss_signature(data))
    return candidates.found


def _signature_on(data: bytes, format: SignatureFormat) -> list[str]:
    return _names_where(lambda name: _in_range(name, to_raw(all_curves()[name], data, format), 2))


def _point_of(data: bytes, format: PointFormat) -> list[str]:
    return _names_where(lambda name: EcPublicKey.from_bytes(name, data, format))


def _suits_ed25519(data: bytes) -> bool:
    """Whether these are a point and a scalar, as its signatures are."""
    point, scalar = data[:32], int.from_bytes(data[32:], "little")
    return len(data) == 64 and scalar < c25519.L and c25519.decode(point) is not None


def _possible(data: bytes) -> list[Facts]:
    candidates = _Candidates()
    candidates.add("public key", "compressed", _point_of(data, "compressed"))
    if fits := _signature_on(data, "raw"):  # which most little-endian ones also fit
        candidates.add("ECDSA signature", "raw", fits)
    else:
        candidates.add("ECDSA signature", "raw-le", _signature_on(data, "raw-le"))
    candidates.add("Ed25519 signature", "raw", ["ed25519"] * _suits_ed25519(data))
    fits = _names_where(lambda name: _in_range(name, data, 1))
    fits += _names_where(lambda name: C25519_PRIVATE[name].from_bytes(data), c25519.NAMES)
    candidates.add("private key", "scalar", fits)
    fits = _names_where(lambda name: C25519_PUBLIC[name].from_bytes(data), c25519.NAMES)
    candidates.add("public key", "raw", fits)
    sizes = [f"RSA-{bits}" for bits in GENERATED_SIZES if bits == 8 * len(data)]
    candidates.add("RSA signature or ciphertext", "raw", sizes)
    fits = [name for name, each in mlkem.SETS.items() if each.ciphertext == len(data)]
    candidates.add("ML-KEM ciphertext", "raw", fits)
    fits = [name for name, each in mldsa.SETS.items() if each.signature == len(data)]
    candidates.add("ML-DSA signature", "raw", fits)
    fits = [name for name, each in mldsa.SETS.items() if each.public == len(data)]
    candidates.add("public key", "raw", fits)
    return candidates.found


def _key(file: Contents, passphrase: Passphrase) -> Facts:
    asked = []

    def ask() -> str | bytes:
        asked.append(True)
        if passphrase is None:
            raise PassphraseError("the key is protected")
        return passphrase() if callable(passphrase) else passphrase

    block = find_block(file, want_private=True)
    try:
        envelope = open_envelope(block, ask)
    except PassphraseError:
        if passphrase is not None:
            raise
        return {"kind": "private key", "encoding": block.encoding, "protected": True}
    key = key_from(envelope)
    return {
        "kind": "private key" if envelope.private else "public key",
        **key._facts(),
        "security_bits": key.security_bits,
        "fingerprint": key.fingerprint,
        "container": envelope.container,
        "encoding": block.encoding,
        "protected": bool(asked),
        **({"warning": warning} if (warning := key._warning()) else {}),
    }


def describe(file: Contents, passphrase: Passphrase = None) -> Facts:
    """Without a passphrase, a protected key is only said to be one."""
    if found := _certain(file.data):
        return _bare(file.data, "binary", found)
    try:
        return _key(file, passphrase)
    except InvalidKeyError as error:
        if holds_key(file):
            raise
        refusal = error
    encoding, value = file.recognise()
    if encoding == "binary" and file.is_plain:
        raise refusal
    if found := _certain(value) or _possible(value):
        return _bare(value, encoding, found)
    if encoding == "hex" or (encoding == "binary" and "neither PEM nor DER" in str(refusal)):
        raise FormatError(f"its {len(value)} bytes are no key or signature of a supported kind")
    raise refusal


def _bare(data: bytes, encoding: str, candidates: list[Facts]) -> Facts:
    return {
        "kind": "bare bytes",
        "encoding": encoding,
        "bytes": len(data),
        "candidates": candidates,
    }
