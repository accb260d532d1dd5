"""What ML-KEM, ML-DSA and HSS keys share: a scheme's name, and its standard's bytes."""

from collections.abc import Collection
from typing import ClassVar

from asn1crypto import core

from motecrypt.binding.native import Bytes, CData, check, ffi, lib, span, system_rng
from motecrypt.errors import InvalidKeyError, unknown_name
from motecrypt.keys import asn1
from motecrypt.keys.base import PublicKey
from motecrypt.keys.c_header import DEFAULT_NAME, post_quantum_header
from motecrypt.keys.envelope import Envelope


class Source:
    """A copy of some bytes as a mote_source, which is wiped when Python drops it."""

    def __init__(self, data: Bytes) -> None:
        data = bytes(memoryview(data))
        wipe, size = lib.mote_wipe, len(data)
        self._array = ffi.gc(ffi.new("uint8_t[]", data), lambda array: wipe(array, size))
        fields = {"context": self._array, "length": size, "storage": lib.MOTE_IN_RAM}
        self.pointer: CData = ffi.new("mote_source *", fields)

    def __bytes__(self) -> bytes:
        return bytes(ffi.buffer(self._array, self.pointer.length))


class Sink:
    """A buffer as a mote_sink."""

    def __init__(self, size: int) -> None:
        self.buffer = Source(bytes(size))
        fields = {"context": self.buffer.pointer.context, "size": size}
        self.pointer: CData = ffi.new("mote_sink *", fields)


def scheme_named(name: str, among: Collection[str]) -> str:
    if name.lower() in among:
        return name.lower()
    if name.upper() in asn1.ALGORITHM_NAMES.values():
        raise InvalidKeyError(f"{name} is not supported here; choose from {', '.join(among)}")
    raise unknown_name("scheme", name, among)


def _c_name(scheme: str) -> str:
    return f"mote_{scheme.replace('-', '')}"


def c_set(scheme: str) -> CData:
    """Its mote_mlkem or mote_mldsa."""
    return getattr(lib, _c_name(scheme))


def new_seed(size: int) -> bytearray:
    seed = bytearray(size)
    check(system_rng.fill(system_rng.context, *span(seed)))
    return seed


def blank_seed(scheme: str) -> InvalidKeyError:
    return InvalidKeyError(f"the {scheme.upper()} seed is one byte repeated, like blank memory")


def oids_of(schemes: Collection[str]) -> tuple[str, ...]:
    return tuple(asn1.SCHEME_OIDS[scheme] for scheme in schemes)


def scheme_of(envelope: Envelope) -> str:
    scheme = next(name for name, oid in asn1.SCHEME_OIDS.items() if oid == envelope.algorithm)
    if envelope.parameters:
        raise InvalidKeyError(f"the {scheme.upper()} key has parameters, which its format forbids")
    return scheme


def seed_and_expanded(envelope: Envelope, seed_bytes: int) -> tuple[bytes | None, bytes | None]:
    """A private key has at least one of the two."""
    name = scheme_of(envelope).upper()
    if envelope.key[:-seed_bytes] in (b"", bytes([core.OctetString.tag, seed_bytes])):
        raise InvalidKeyError(
            f"the {name} key has no seed with the tag [0], so it may follow an early draft; "
            f"`motecrypt keygen --from-bytes` takes the {seed_bytes} bytes of a bare seed"
        )
    choice = asn1.SeedOrExpandedKey.load(envelope.key, strict=True)
    parts = choice.native if choice.name == "both" else {choice.name: choice.native}
    seed, expanded = parts.get("seed"), parts.get("expanded")
    if seed is not None and len(seed) != seed_bytes:
        raise InvalidKeyError(f"an {name} seed has {seed_bytes} bytes, not {len(seed)}")
    return seed, expanded


def private_envelope(scheme: str, form: str, data: bytes) -> Envelope:
    """`form` is "seed" or "expanded"."""
    key = asn1.SeedOrExpandedKey(name=form, value=data).dump()
    return Envelope(asn1.SCHEME_OIDS[scheme], b"", True, key)


def check_halves(envelope: Envelope, public: "PostQuantumPublicKey", *, agree: bool) -> None:
    """`agree` is whether the file's seed and expanded key do, or it has only one."""
    if not agree:
        raise InvalidKeyError("the expanded key in the file does not match its seed")
    if envelope.public_key not in (None, public.to_bytes()):
        raise InvalidKeyError("the public key in the file does not match its private key")


class PostQuantumPublicKey(PublicKey):
    _algorithm: ClassVar[str]

    def __init__(self, scheme: str, data: Bytes) -> None:
        self._scheme, self._source = scheme, Source(data)

    @property
    def scheme(self) -> str:
        """The name that `--scheme` takes."""
        return self._scheme

    @property
    def description(self) -> str:
        return self._scheme.upper()

    def _check_length(self, expected: int) -> None:
        if (length := self._source.pointer.length) != expected:
            raise InvalidKeyError(
                f"an {self.description} public key has {expected} bytes, not {length}"
            )

    def to_bytes(self) -> bytes:
        """The bytes that a mote reads."""
        return bytes(self._source)

    def _envelope(self) -> Envelope:
        return Envelope(asn1.SCHEME_OIDS[self._scheme], b"", False, self.to_bytes())

    def _facts(self) -> dict[str, object]:
        return {"algorithm": self._algorithm, "scheme": self._scheme}

    def _c_macro(self) -> str:
        """What follows the key's name in its header's #define."""
        return f"{self._algorithm.lower().replace('-', '')} {_c_name(self._scheme)}"

    def to_c_header(self, name: str = DEFAULT_NAME) -> str:
        """A header that keeps the key in flash. Its C names start with `name`."""
        return self._header(name, None)

    def _header(self, name: str, secret: bytes | None) -> str:
        if warning := self._warning():
            raise InvalidKeyError(warning)
        about = self.description, self.fingerprint, self._c_macro()
        return post_quantum_header(name, *about, self.to_bytes(), secret)
