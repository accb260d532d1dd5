"""HSS public keys (RFC 8554, and SP 800-208's SHA-256 sets), through the C library."""

from contextlib import suppress
from typing import Self

from asn1crypto import core

from motecrypt import hashes
from motecrypt.binding.native import Bytes, Causes, CData, check, ffi, lib, span
from motecrypt.errors import FormatError, InvalidKeyError, SignatureError
from motecrypt.hashes import Message, SignatureHash
from motecrypt.keys import post_quantum
from motecrypt.keys.envelope import Envelope
from motecrypt.keys.post_quantum import PostQuantumPublicKey, Source
from motecrypt.keys.verifying import MessageVerifyingKey

SCHEME = "lms"
_HEAD_BYTES = 28  # of a key, ahead of its root: the levels, the two types and the identifier
_TREES = range(5, 15)  # their types: five heights with hashes of 32 bytes, then with 24
_ONE_LEVEL = (1).to_bytes(4)


def _started(key: Source, signature: Source) -> CData:
    job = ffi.new("mote_lms_verify_job *")
    lib.mote_hss_verify_start(job, key.pointer, lib.mote_sha256, signature.pointer)
    return job


def _first_status(key: Bytes, signature: Bytes) -> int:
    """The start of a job checks the key, and then the signature's types and length."""
    sources = Source(key), Source(signature)
    return int(lib.mote_lms_verify_step(_started(*sources), 1))


def is_hss_key(data: bytes) -> bool:
    return _first_status(data, b"") == int(lib.MOTE_ERR_LENGTH)


def is_hss_signature(data: bytes) -> bool:
    """Whether it is laid out as one by some key."""
    head = (int.from_bytes(data[:4]) % 256 + 1).to_bytes(4)
    keys = (
        head + tree.to_bytes(4) + data[8:12] + bytes(16 + (32 if tree < 10 else 24))
        for tree in _TREES
    )
    return any(_first_status(key, data) == lib.MOTE_PENDING for key in keys)


class HssPublicKey(PostQuantumPublicKey, MessageVerifyingKey, oid=post_quantum.oids_of([SCHEME])):
    """The root of a tree of one-time keys. Get one from `load`, `parse` or `from_bytes`."""

    _algorithm = "HSS"

    @classmethod
    def from_bytes(cls, data: Bytes) -> Self:
        """The 60 or 52 bytes of RFC 8554, which start with the count of levels."""
        data = bytes(memoryview(data))
        if is_hss_key(data):
            return cls(SCHEME, data)
        if is_hss_key(_ONE_LEVEL + data):
            raise InvalidKeyError(
                "this is a key of bare LMS; for HSS put the bytes 00 00 00 01 in front of it, "
                "and 00 00 00 00 in front of its signatures"
            )
        if _first_status(data, b"") == lib.MOTE_ERR_UNSUPPORTED:
            raise InvalidKeyError(
                "the HSS key's types are not those of SHA-256 or SHA-256/192; "
                "the sets on SHAKE are not supported"
            )
        raise InvalidKeyError(
            f"these {len(data)} bytes are no HSS public key, which has 1 to 8 levels, "
            "and 60 bytes, or 52 with SHA-256/192"
        )

    @classmethod
    def _from_envelope(cls, envelope: Envelope) -> Self:
        """RFC 8708 put the key in an OCTET STRING, and RFC 9708 does not."""
        post_quantum.scheme_of(envelope)
        data = envelope.key
        with suppress(ValueError):
            data = core.OctetString.load(data, strict=True).native
        return cls.from_bytes(data)

    @property
    def description(self) -> str:
        return "HSS"

    @property
    def security_bits(self) -> int:
        """The length of its hashes."""
        return 8 * (len(self.to_bytes()) - _HEAD_BYTES)

    def _facts(self) -> dict[str, object]:
        """The key names the height and the width only of its top level."""
        levels, tree, one_time = self.to_bytes()[3:12:4]
        height, width = 5 * (tree % 5 + 1), 1 << (one_time - 1) % 4
        return super()._facts() | {"levels": levels, "height": height, "w": width}

    def _c_macro(self) -> str:
        return "hss"

    def verify(self, signature: Bytes, message: Message) -> None:
        """Raises SignatureError, or FormatError for a malformed signature."""
        self._verify(signature, self._digest_of(message, "none"), "none")

    def _check(self, signature: Bytes, digest: Message, *, hash: SignatureHash) -> None:
        causes = refusals(len(signature))
        # Before the message is read, so that another reading of the signature can still have it.
        if (status := _first_status(self.to_bytes(), signature)) != lib.MOTE_PENDING:
            check(status, causes)
        source = Source(signature)
        job = _started(self._source, source)
        for chunk in hashes.chunks(digest):
            lib.mote_lms_verify_update(job, *span(chunk))
        lib.mote_lms_verify_step(job, lib.MOTE_BUDGET_ALL)
        check(lib.mote_lms_verify_finish(job), causes)


def refusals(signature_length: int) -> Causes:
    return {
        lib.MOTE_ERR_SIGNATURE: SignatureError("the signature is wrong for this key and message"),
        lib.MOTE_ERR_LENGTH: FormatError(
            f"the signature is malformed: none by this HSS key has {signature_length} bytes"
        ),
        lib.MOTE_ERR_FORMAT: FormatError(
            "the signature is malformed: its levels, types or leaf do not suit this HSS key"
        ),
    }
