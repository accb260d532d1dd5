"""What `motecrypt verify` needs of a public key, whatever its algorithm."""

from abc import abstractmethod
from functools import partial
from typing import Any, ClassVar

from motecrypt.binding.native import Bytes
from motecrypt.errors import FormatError, MotecryptError
from motecrypt.files import too_large
from motecrypt.hashes import Message, Readable, SignatureHash, chunks
from motecrypt.keys import near_miss
from motecrypt.keys.base import PublicKey
from motecrypt.limits import DATA_BYTES


def unchanging(message: Message, signer: str, advice: str = "") -> Bytes:
    """Signing reads its inputs twice, and fails if they change in between.

    Another thread can write to a buffer, and another process to a file, even a mapped one.
    """
    if type(message) is bytes:
        return message
    if not isinstance(message, Readable):
        return bytes(memoryview(message))
    copy = bytearray()
    for chunk in chunks(message):
        copy += chunk
        if len(copy) > DATA_BYTES:
            error = too_large(f"{signer} to sign in memory", DATA_BYTES)
            raise FormatError(f"{error}{advice}")
    return copy


class _ReadOnce:
    """Keeps the search for a near miss from taking a spent file for an empty message."""

    def __init__(self, file: Readable) -> None:
        self._file, self._is_spent = file, False

    def read(self, size: int, /) -> bytes:
        if self._is_spent:
            raise MotecryptError("the message has been read")
        chunk = self._file.read(size)
        self._is_spent = chunk == b""
        return chunk


def read_once(message: Message) -> Message:
    return _ReadOnce(message) if isinstance(message, Readable) else message


class VerifyingKey(PublicKey):
    # The options for each layout of a signature, the default first.
    _signature_forms: ClassVar[list[near_miss.Options]]
    # The hash that the commands take where none is named: for a message, and for a digest.
    _message_hash: ClassVar[SignatureHash] = "sha256"
    _digest_hash: ClassVar[SignatureHash] = "sha256"

    @abstractmethod
    def _digest_of(self, message: Message, hash: SignatureHash) -> Any:
        """What `_check` and `sign_digest` take. It may still have to read from `message`."""

    @abstractmethod
    def _check(self, signature: Bytes, digest: Any, *, hash: SignatureHash) -> None:
        """`verify_digest`, without a search for the cause of a refusal."""

    def _verify(self, signature: Bytes, digest: Any, hash: SignatureHash, **form: object) -> None:
        check = partial(self._check, digest=digest, hash=hash)
        given = near_miss.Reading("binary", False, form)
        near_miss.verify(check, bytes(memoryview(signature)), given, self._signature_forms)


class MessageVerifyingKey(VerifyingKey):
    """Its algorithm signs the message itself, and never a digest."""

    _signature_forms: ClassVar = [{}]
    _message_hash = "none"

    def _digest_of(self, message: Message, hash: SignatureHash) -> Message:
        return read_once(message)
