"""ML-KEM keys (FIPS 203), through the C library."""

import hmac
from dataclasses import dataclass
from typing import Self

from asn1crypto import pem

from motecrypt.binding.native import Bytes, check, lib, output, span, system_rng
from motecrypt.errors import FormatError, InvalidKeyError
from motecrypt.keys import post_quantum
from motecrypt.keys.base import PrivateKey
from motecrypt.keys.c_header import DEFAULT_NAME
from motecrypt.keys.envelope import Envelope
from motecrypt.keys.post_quantum import PostQuantumPublicKey, Sink, Source, oids_of, scheme_named

SEED_BYTES, SHARED_BYTES = 64, 32
_TAIL_BYTES = 64  # of an expanded key, behind its public key: the hash of that, and z


@dataclass(frozen=True)
class _Sizes:
    public: int
    expanded: int
    ciphertext: int
    security_bits: int


SETS = {
    "ml-kem-512": _Sizes(800, 1632, 768, 128),
    "ml-kem-768": _Sizes(1184, 2400, 1088, 192),
    "ml-kem-1024": _Sizes(1568, 3168, 1568, 256),
}


class MlKemPublicKey(PostQuantumPublicKey, oid=oids_of(SETS)):
    """An encapsulation key. Get one from `load`, `parse`, `from_bytes` or a private key."""

    _algorithm = "ML-KEM"

    @classmethod
    def from_bytes(cls, scheme: str, data: Bytes) -> Self:
        """The bytes that a mote sends."""
        key = cls(scheme_named(scheme, SETS), data)
        key._check_length(SETS[key.scheme].public)
        key.encapsulate()  # in which the library checks the key
        return key

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        return cls.from_bytes(post_quantum.scheme_of(envelope), envelope.key)

    @property
    def security_bits(self) -> int:
        """That of the AES key with which NIST ranks the set."""
        return SETS[self.scheme].security_bits

    def encapsulate(self) -> tuple[bytes, bytes]:
        """A new shared secret, and the ciphertext that gives it to the private key's owner."""
        ciphertext = Sink(SETS[self.scheme].ciphertext)
        text = f"the {self.description} public key is damaged: it has a coefficient of 3329 or more"
        chosen = post_quantum.c_set(self.scheme)
        arguments = ciphertext.pointer, chosen, self._source.pointer, system_rng
        causes = {lib.MOTE_ERR_RANGE: InvalidKeyError(text)}
        secret = output(lib.mote_mlkem_encapsulate, SHARED_BYTES, *arguments, causes=causes)
        return secret, bytes(ciphertext.buffer)


class MlKemPrivateKey(PrivateKey, oid=oids_of(SETS)):
    """A decapsulation key. Get one from `generate`, `load`, `parse` or `from_bytes`."""

    def __init__(self, public: MlKemPublicKey, expanded: Source, seed: Source | None) -> None:
        self._public_key, self._expanded, self._seed = public, expanded, seed

    @classmethod
    def generate(cls, scheme: str = "ml-kem-768") -> Self:
        return cls.from_bytes(scheme, post_quantum.new_seed(SEED_BYTES))

    @classmethod
    def from_bytes(cls, scheme: str, data: Bytes) -> Self:
        """A seed or an expanded key, as the length tells."""
        scheme, data = scheme_named(scheme, SETS), bytes(memoryview(data))
        if len(data) not in (SEED_BYTES, SETS[scheme].expanded):
            raise InvalidKeyError(
                f"an {scheme.upper()} private key has {SEED_BYTES} bytes as a seed, "
                f"or {SETS[scheme].expanded} expanded, not {len(data)}"
            )
        return (cls._from_seed if len(data) == SEED_BYTES else cls._from_expanded)(scheme, data)

    @classmethod
    def _from_seed(cls, scheme: str, seed: Bytes) -> Self:
        public, expanded = Sink(SETS[scheme].public), Sink(SETS[scheme].expanded)
        sinks, chosen = (public.pointer, expanded.pointer), post_quantum.c_set(scheme)
        status = lib.mote_mlkem_keygen_from_seed(*sinks, chosen, *span(seed))
        check(status, {lib.MOTE_ERR_RANGE: post_quantum.blank_seed(scheme)})
        return cls(MlKemPublicKey(scheme, bytes(public.buffer)), expanded.buffer, Source(seed))

    @classmethod
    def _from_expanded(cls, scheme: str, data: bytes) -> Self:
        """The hash in it covers only its public key, so a trial checks its secret vector."""
        sizes = SETS[scheme]
        if len(data) != sizes.expanded:
            raise InvalidKeyError(
                f"an expanded {scheme.upper()} key has {sizes.expanded} bytes, not {len(data)}"
            )
        public = MlKemPublicKey(scheme, data[:-_TAIL_BYTES][-sizes.public :])
        key, (secret, ciphertext) = cls(public, Source(data), None), public.encapsulate()
        if not hmac.compare_digest(key.decapsulate(ciphertext), secret):
            raise InvalidKeyError("the expanded key is damaged: it does not match its public key")
        return key

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        scheme = post_quantum.scheme_of(envelope)
        seed, expanded = post_quantum.seed_and_expanded(envelope, SEED_BYTES)
        key = cls._from_seed(scheme, seed) if seed else cls._from_expanded(scheme, expanded or b"")
        agree = expanded is None or hmac.compare_digest(expanded, bytes(key._expanded))
        post_quantum.check_halves(envelope, key.public_key, agree=agree)
        return key

    @property
    def public_key(self) -> MlKemPublicKey:
        return self._public_key

    @property
    def scheme(self) -> str:
        return self._public_key.scheme

    def decapsulate(self, ciphertext: Bytes) -> bytes:
        """The shared secret. A wrong ciphertext of the right length gives an unrelated one."""
        source, size = Source(ciphertext), SETS[self.scheme].ciphertext
        causes = {
            lib.MOTE_ERR_KEY: InvalidKeyError("the expanded key is damaged: its hash is wrong"),
            lib.MOTE_ERR_LENGTH: FormatError(
                f"an {self.description} ciphertext has {size} bytes, not {source.pointer.length}"
            ),
        }
        arguments = post_quantum.c_set(self.scheme), self._expanded.pointer, source.pointer
        return output(lib.mote_mlkem_decapsulate, SHARED_BYTES, *arguments, causes=causes)

    def to_bytes(self, *, expanded: bool = False) -> bytes:
        """The seed, unless the key came without it or is to be `expanded`."""
        return bytes(self._expanded if expanded or self._seed is None else self._seed)

    def _envelope(self, expanded: bool = False) -> Envelope:
        data = self.to_bytes(expanded=expanded)
        form = "seed" if len(data) == SEED_BYTES else "expanded"
        return post_quantum.private_envelope(self.scheme, form, data)

    def to_der(self, *, expanded: bool = False) -> bytes:
        return self._envelope(expanded).dump()

    def to_pem(self, *, expanded: bool = False) -> bytes:
        return bytes(pem.armor("PRIVATE KEY", self.to_der(expanded=expanded)))

    def to_c_header(self, name: str = DEFAULT_NAME, *, expanded: bool = False) -> str:
        """The public key's header, with the private key too."""
        return self._public_key._header(name, self.to_bytes(expanded=expanded))
