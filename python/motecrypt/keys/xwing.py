"""Keys of X-Wing, the hybrid of ML-KEM-768 and X25519 that HPKE calls MLKEM768-X25519.

Their files are those of draft-connolly-cfrg-xwing-kem, which hold the bare bytes.
"""

from typing import Self

from motecrypt.binding.native import Bytes, check, lib, span
from motecrypt.errors import InvalidKeyError
from motecrypt.keys import asn1, post_quantum
from motecrypt.keys.base import PrivateKey
from motecrypt.keys.c_header import DEFAULT_NAME
from motecrypt.keys.envelope import Envelope
from motecrypt.keys.mlkem import MlKemPublicKey
from motecrypt.keys.post_quantum import PostQuantumPublicKey, Sink, Source
from motecrypt.keys.x25519 import X25519PublicKey

SCHEME = "x-wing"
SEED_BYTES, PUBLIC_BYTES = 32, 1216
_POINT_BYTES = 32
_OID = asn1.SCHEME_OIDS[SCHEME]


class XWingPublicKey(PostQuantumPublicKey, oid=_OID):
    """A recipient of HPKE. Get one from `load`, `parse`, `from_bytes` or a private key."""

    _algorithm = "X-Wing"

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        """The bytes that a mote sends: the key of ML-KEM-768, and then that of X25519."""
        key = cls(SCHEME, data)
        key._check_length(PUBLIC_BYTES)
        MlKemPublicKey.from_bytes("ml-kem-768", key.to_bytes()[:-_POINT_BYTES])
        return key

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        post_quantum.scheme_of(envelope)  # which refuses parameters
        return cls.from_bytes(envelope.key)

    @property
    def description(self) -> str:
        return self._algorithm

    @property
    def security_bits(self) -> int:
        """That of ML-KEM-768. If that should fall, X25519's 128 remain."""
        return 192

    def _warning(self) -> str | None:
        return X25519PublicKey.from_bytes(self.to_bytes()[-_POINT_BYTES:])._warning()

    def _c_macro(self) -> str:
        return "kem mote_hpke_xwing"


class XWingPrivateKey(PrivateKey, oid=_OID):
    """Get one from `generate`, `load`, `parse` or `from_bytes`."""

    def __init__(self, public: XWingPublicKey, seed: Source) -> None:
        self._public_key, self._seed = public, seed

    @classmethod
    def generate(cls) -> Self:
        return cls.from_bytes(post_quantum.new_seed(SEED_BYTES))

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        """The seed."""
        public, (seed, length) = Sink(PUBLIC_BYTES), span(data)
        causes = {
            lib.MOTE_ERR_LENGTH: InvalidKeyError(
                f"an X-Wing private key has {SEED_BYTES} bytes, not {length}"
            ),
            lib.MOTE_ERR_RANGE: post_quantum.blank_seed(SCHEME),
        }
        check(lib.mote_xwing_keygen_from_seed(public.pointer, seed, length), causes)
        return cls(XWingPublicKey(SCHEME, bytes(public.buffer)), Source(data))

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        post_quantum.scheme_of(envelope)
        key = cls.from_bytes(envelope.key)
        post_quantum.check_halves(envelope, key.public_key, agree=True)
        return key

    @property
    def public_key(self) -> XWingPublicKey:
        return self._public_key

    @property
    def scheme(self) -> str:
        return SCHEME

    def to_bytes(self) -> bytes:
        """The seed."""
        return bytes(self._seed)

    def _envelope(self) -> Envelope:
        return Envelope(_OID, b"", True, self.to_bytes())

    def to_c_header(self, name: str = DEFAULT_NAME) -> str:
        """The public key's header, with the private key too."""
        return self._public_key._header(name, self.to_bytes())


class OnlySet:
    """Makes private keys as the classes of the schemes with several sets do, for `--scheme`."""

    @staticmethod
    def generate(_scheme: str, /) -> XWingPrivateKey:
        return XWingPrivateKey.generate()

    @staticmethod
    def from_bytes(_scheme: str, data: Bytes, /) -> XWingPrivateKey:
        return XWingPrivateKey.from_bytes(data)
