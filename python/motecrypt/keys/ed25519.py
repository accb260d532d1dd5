"""Ed25519 keys (RFC 8032). The hash "none" is plain Ed25519, and "sha512" is Ed25519ph."""

from typing import ClassVar, Literal

from motecrypt import hashes
from motecrypt.binding.native import Bytes, CData, check, ffi, lib, output, span, system_rng
from motecrypt.curves import c25519
from motecrypt.errors import FormatError, InvalidKeyError, MotecryptError, SignatureError
from motecrypt.hashes import Message, SignatureHash
from motecrypt.keys.asn1 import ED25519_OID
from motecrypt.keys.c25519 import C25519PrivateKey, C25519PublicKey
from motecrypt.keys.verifying import VerifyingKey, read_once, unchanging

Ed25519Hash = Literal["none", "sha512"]

SIGNATURE_BYTES: int = lib.MOTE_ED25519_SIGNATURE_BYTES


def _is_prehashed(hash: SignatureHash, context: Bytes = b"") -> bool:
    if hash not in ("none", "sha512"):
        raise InvalidKeyError(f"Ed25519 takes the hash none, or sha512 for Ed25519ph, not {hash}")
    if hash == "none" and span(context)[1]:
        raise MotecryptError(
            "a context needs Ed25519ph, which is the hash sha512; Ed25519ctx is not supported"
        )
    return hash == "sha512"


def _unchanging(message: Message) -> Bytes:
    return unchanging(message, "Ed25519", "; Ed25519ph, which is the hash sha512, takes any size")


def _prehashed_inputs(digest: Message, context: Bytes) -> tuple[CData, int, CData, int]:
    digest, context = _unchanging(digest), _unchanging(context)
    if len(digest) != (size := hashes.digest_size("sha512")):
        raise FormatError(f"a sha512 digest has {size} bytes, not {len(digest)}")
    if len(context) > (most := lib.MOTE_ED25519_MAX_CONTEXT_BYTES):
        raise MotecryptError(f"a context has at most {most} bytes, not {len(context)}")
    return *span(digest), *span(context)


class Ed25519PublicKey(C25519PublicKey, VerifyingKey, oid=ED25519_OID):
    """A point of the curve. Get one from `load`, `parse`, `from_bytes` or a private key."""

    _oid = ED25519_OID
    _harm_of_small_order = "anyone can make signatures that it accepts"
    _signature_forms: ClassVar = [{}]
    _message_hash = "none"
    _digest_hash = "sha512"

    def _has_small_order(self) -> bool:
        point = c25519.decode(self.to_bytes())
        return point is None or c25519.multiply(8, point) == c25519.NEUTRAL

    def verify(
        self,
        signature: Bytes,
        message: Message,
        *,
        hash: Ed25519Hash = "none",
        context: Bytes = b"",
    ) -> None:
        """Raises SignatureError, or FormatError for a signature of the wrong length."""
        self._verify(signature, self._digest_of(message, hash), hash, context=context)

    def verify_digest(
        self, signature: Bytes, digest: Bytes, *, hash: Ed25519Hash = "sha512", context: Bytes = b""
    ) -> None:
        """Ed25519ph. With the hash "none", the digest is the message of plain Ed25519."""
        self._verify(signature, digest, hash, context=context)

    def _digest_of(self, message: Message, hash: SignatureHash) -> Message:
        """Plain Ed25519 hashes the message behind half the signature, so it stays unread."""
        if _is_prehashed(hash):
            return hashes.digest(message, "sha512")
        return read_once(message)

    def _check(
        self, signature: Bytes, digest: Message, *, hash: SignatureHash, context: Bytes = b""
    ) -> None:
        is_prehashed, job = _is_prehashed(hash, context), ffi.new("mote_ed25519_verify_job *")
        if len(signature) != SIGNATURE_BYTES:
            raise FormatError(
                f"the signature is malformed: one by Ed25519 has {SIGNATURE_BYTES} bytes, "
                f"not {len(signature)}"
            )
        if is_prehashed:
            inputs = _prehashed_inputs(digest, context)
            lib.mote_ed25519ph_verify_start(job, self._pointer, *inputs, *span(signature))
        else:
            lib.mote_ed25519_verify_start(job, self._pointer, *span(signature))
            for chunk in hashes.chunks(digest):
                lib.mote_ed25519_verify_update(job, *span(chunk))
        scheme = "Ed25519ph with this context" if is_prehashed else "plain Ed25519"
        wrong = SignatureError(f"the signature is wrong for this key and message, as {scheme}")
        lib.mote_ed25519_verify_step(job, lib.MOTE_BUDGET_ALL)
        check(lib.mote_ed25519_verify_finish(job), {lib.MOTE_ERR_SIGNATURE: wrong})


class Ed25519PrivateKey(C25519PrivateKey[Ed25519PublicKey], oid=ED25519_OID):
    """A seed and its point. Get one from `generate`, `load`, `parse` or `from_bytes`."""

    _oid = ED25519_OID
    _public_class = Ed25519PublicKey

    def sign(
        self,
        message: Message,
        *,
        hash: Ed25519Hash = "none",
        context: Bytes = b"",
        hedged: bool = False,
    ) -> bytes:
        """It is deterministic unless `hedged`. Plain Ed25519 holds a file in memory."""
        return self._sign(self.public_key._digest_of(message, hash), hash, context, hedged)

    def sign_digest(
        self,
        digest: Bytes,
        *,
        hash: Ed25519Hash = "sha512",
        context: Bytes = b"",
        hedged: bool = False,
    ) -> bytes:
        """Ed25519ph. With the hash "none", the digest is the message of plain Ed25519."""
        return self._sign(digest, hash, context, hedged)

    def _sign(self, data: Message, hash: Ed25519Hash, context: Bytes, hedged: bool) -> bytes:
        inputs: tuple[object, ...]
        if _is_prehashed(hash, context):
            sign, inputs = lib.mote_ed25519ph_sign, _prehashed_inputs(data, context)
        else:
            sign, inputs = lib.mote_ed25519_sign, span(_unchanging(data))
        rng = system_rng if hedged else ffi.NULL
        return output(sign, SIGNATURE_BYTES, self._pointer, *inputs, rng)
