"""ML-DSA keys (FIPS 204, the pure form). Our C verifies, and `cryptography` signs."""

import hmac
from dataclasses import dataclass
from typing import Any, Self

from motecrypt import hashes
from motecrypt.binding.native import Bytes, check, ffi, lib, span
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, SignatureError
from motecrypt.hashes import Message, SignatureHash
from motecrypt.keys import post_quantum
from motecrypt.keys.base import PrivateKey
from motecrypt.keys.envelope import Envelope
from motecrypt.keys.post_quantum import PostQuantumPublicKey, Source, oids_of, scheme_named
from motecrypt.keys.verifying import MessageVerifyingKey, unchanging

SEED_BYTES = 32
_RHO_BYTES = 32  # of a public key, ahead of its vector t1


@dataclass(frozen=True)
class _Sizes:
    public: int
    expanded: int
    signature: int
    security_bits: int


SETS = {"ml-dsa-44": _Sizes(1312, 2560, 2420, 128), "ml-dsa-65": _Sizes(1952, 4032, 3309, 192)}


def _checked(context: Bytes) -> bytes:
    context = bytes(memoryview(context))
    if len(context) > (most := lib.MOTE_MLDSA_MAX_CONTEXT_BYTES):
        raise MotecryptError(f"a context has at most {most} bytes, not {len(context)}")
    return context


def _signer(scheme: str, seed: bytes) -> Any:
    import cryptography.exceptions  # slow to import, and needed only for a private key

    try:
        from cryptography.hazmat.primitives.asymmetric import mldsa

        return getattr(mldsa, f"MLDSA{scheme[-2:]}PrivateKey").from_seed_bytes(seed)
    except (ImportError, cryptography.exceptions.UnsupportedAlgorithm):
        raise MotecryptError(
            "ML-DSA private keys need the package cryptography 48 or later, on an OpenSSL that "
            f"has ML-DSA, as in its wheels; this is version {cryptography.__version__}"
        ) from None


def _without_seed(scheme: str) -> InvalidKeyError:
    return InvalidKeyError(
        f"this {scheme.upper()} key is expanded and has no seed, which signing here needs; "
        "export it with its seed, or export its public key"
    )


class MlDsaPublicKey(PostQuantumPublicKey, MessageVerifyingKey, oid=oids_of(SETS)):
    """A key that verifies. Get one from `load`, `parse`, `from_bytes` or a private key."""

    _algorithm = "ML-DSA"

    @classmethod
    def from_bytes(cls, scheme: str, data: Bytes) -> Self:
        """Any bytes of the right length are a key."""
        key = cls(scheme_named(scheme, SETS), data)
        key._check_length(SETS[key.scheme].public)
        return key

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        return cls.from_bytes(post_quantum.scheme_of(envelope), envelope.key)

    def _warning(self) -> str | None:
        text = f"the {self.description} public key is like blank memory, so anyone can sign for it"
        return text if set(self.to_bytes()[_RHO_BYTES:]) in ({0}, {0xFF}) else None

    @property
    def security_bits(self) -> int:
        """That of the AES key or the hash with which NIST ranks the set. 0 for a blank key."""
        return 0 if self._warning() else SETS[self.scheme].security_bits

    def verify(self, signature: Bytes, message: Message, *, context: Bytes = b"") -> None:
        """Raises SignatureError, or FormatError for a malformed signature."""
        self._verify(signature, self._digest_of(message, "none"), "none", context=context)

    def _check(
        self, signature: Bytes, digest: Message, *, hash: SignatureHash, context: Bytes = b""
    ) -> None:
        context, source = _checked(context), Source(signature)
        if len(signature) != (size := SETS[self.scheme].signature):
            raise FormatError(
                f"the signature is malformed: one by {self.description} has {size} bytes, "
                f"not {len(signature)}"
            )
        job, chosen = ffi.new("mote_mldsa_verify_job *"), post_quantum.c_set(self.scheme)
        key = self._source.pointer
        lib.mote_mldsa_verify_start(job, chosen, key, *span(context), source.pointer)
        for chunk in hashes.chunks(digest):
            lib.mote_mldsa_verify_update(job, *span(chunk))
        lib.mote_mldsa_verify_step(job, lib.MOTE_BUDGET_ALL)
        causes = {
            lib.MOTE_ERR_FORMAT: FormatError("the signature's hints are malformed"),
            lib.MOTE_ERR_SIGNATURE: SignatureError(
                "the signature is wrong for this key, message and context"
            ),
        }
        check(lib.mote_mldsa_verify_finish(job), causes)


class MlDsaPrivateKey(PrivateKey, oid=oids_of(SETS)):
    """A seed that signs. Get one from `generate`, `load`, `parse` or `from_bytes`."""

    def __init__(self, scheme: str, seed: bytes) -> None:
        self._signer = _signer(scheme, seed)
        self._public_key = MlDsaPublicKey(scheme, self._signer.public_key().public_bytes_raw())

    @classmethod
    def generate(cls, scheme: str = "ml-dsa-44") -> Self:
        return cls.from_bytes(scheme, post_quantum.new_seed(SEED_BYTES))

    @classmethod
    def from_bytes(cls, scheme: str, data: Bytes) -> Self:
        """The seed, of 32 bytes."""
        scheme, seed = scheme_named(scheme, SETS), bytes(memoryview(data))
        if len(seed) == SETS[scheme].expanded:
            raise _without_seed(scheme)
        if len(seed) != SEED_BYTES:
            name = scheme.upper()
            raise InvalidKeyError(f"an {name} seed has {SEED_BYTES} bytes, not {len(seed)}")
        if hmac.compare_digest(seed[1:], seed[:-1]):
            raise post_quantum.blank_seed(scheme)
        return cls(scheme, seed)

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        scheme = post_quantum.scheme_of(envelope)
        seed, expanded = post_quantum.seed_and_expanded(envelope, SEED_BYTES)
        if seed is None:
            raise _without_seed(scheme)
        key = cls.from_bytes(scheme, seed)
        agree = expanded is None or key._expands_to(expanded)
        post_quantum.check_halves(envelope, key.public_key, agree=agree)
        return key

    def _expands_to(self, expanded: bytes) -> bool:
        from motecrypt.keys.mldsa_expanded import is_expansion  # slow to import, and seldom needed

        return len(expanded) == SETS[self.scheme].expanded and is_expansion(
            self.scheme, self.to_bytes(), self._public_key.to_bytes(), expanded
        )

    @property
    def public_key(self) -> MlDsaPublicKey:
        return self._public_key

    @property
    def scheme(self) -> str:
        return self._public_key.scheme

    def to_bytes(self) -> bytes:
        """The seed."""
        return bytes(self._signer.private_bytes_raw())

    def _envelope(self) -> Envelope:
        return post_quantum.private_envelope(self.scheme, "seed", self.to_bytes())

    def sign(self, message: Message, *, context: Bytes = b"") -> bytes:
        """It is always hedged, and holds a file in memory."""
        context = _checked(context)
        return bytes(self._signer.sign(unchanging(message, "ML-DSA"), context))
