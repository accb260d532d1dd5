"""Finds the DER in a key file, however the file was saved, pasted or quoted."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from asn1crypto import parser

from motecrypt import values
from motecrypt.errors import FormatError, InvalidKeyError
from motecrypt.keys import jwk, openssh
from motecrypt.limits import DER_BYTES, size_text
from motecrypt.text import decode_text
from motecrypt.values import Contents

C_HEADER = re.compile(r"MOTE_V1_BYTES\(|Written by `motecrypt header`")

_BEGIN = re.compile(r"-{4,5} ?BEGIN\s([A-Z0-9#.\s]{1,64}?) ?-{4,5}")
_END = re.compile(r"-{4,5} ?END\s")
_PROC_TYPE = re.compile(r"Proc-Type:\s*4,\s*ENCRYPTED", re.IGNORECASE)
_DEK_INFO = re.compile(r"DEK-Info:\s*([\w-]+),\s*([0-9A-F]+)", re.IGNORECASE)
_SEQUENCE = b"\x30"
_KEY_START = re.compile(rb"\x30(?:[\0-\x7f]|\x81.|\x82..)[\x02\x30]", re.DOTALL)
_DER_PADDING = b"\0\xff\x1a \t\r\n"


@dataclass(frozen=True)
class Block:
    der: bytes = field(repr=False)  # or, for OpenSSH's private keys, their own format
    dek_info: tuple[str, str] | None = None  # the cipher and IV of traditional encryption
    encoding: str = "PEM"
    container: str = ""  # where the DER was made from another format


@dataclass(frozen=True)
class _Section:
    label: str
    body: str | None  # None where the END line is missing


def _whole_value(data: bytes) -> bytes:
    """The DER value that fills `data`, but for a final newline or a slot's padding."""
    try:
        length = parser.peek(data[:DER_BYTES])
    except (ValueError, RecursionError):
        if len(data) > DER_BYTES:
            raise InvalidKeyError(
                f"the key's DER is too large: over {size_text(DER_BYTES)}"
            ) from None
        raise InvalidKeyError("the key is truncated or damaged: its DER ends too early") from None
    if data[length:].strip(_DER_PADDING):
        raise InvalidKeyError(f"the key is damaged: {len(data) - length} bytes follow its DER")
    return data[:length]


def _unescape(text: str) -> str:
    """Undoes string literals. Some JSON writers escape even + and =."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    return re.sub(r"\\[rnt]", "\n", text)


def _sections(text: str) -> list[_Section]:
    pieces = _BEGIN.split(_unescape(text))
    return [
        _Section(
            " ".join(label.split()), rest[: end.start()] if (end := _END.search(rest)) else None
        )
        for label, rest in zip(pieces[1::2], pieces[2::2], strict=True)
    ]


def _decode(section: _Section) -> Block:
    if section.body is None:
        raise InvalidKeyError(f"the file is truncated: END {section.label} is missing")
    dek_info = _DEK_INFO.search(section.body)
    body = _PROC_TYPE.sub("", _DEK_INFO.sub("", section.body))
    der = values.decode_base64(body)
    if not der:
        raise InvalidKeyError(f"the {section.label} block is damaged: it is not valid base64")
    if der.startswith(openssh.MAGIC):
        return Block(der, container="OpenSSH")
    if dek_info and len(der) <= DER_BYTES:
        return Block(der, (dek_info[1], dek_info[2]))
    return Block(_whole_value(der))


def _only(blocks: set[Block]) -> Block:
    if len(blocks) > 1:
        raise InvalidKeyError(f"the file holds {len(blocks)} keys; keep one in each file")
    return blocks.pop()


def _choose(sections: list[_Section], want_private: bool) -> Block:
    endings = ["PUBLIC KEY", "CERTIFICATE", "REQUEST"]
    endings.insert(0 if want_private else len(endings), "PRIVATE KEY")
    for ending in endings:
        found = [section for section in sections if section.label.endswith(ending)]
        if found:
            # A chain of certificates starts with its owner's. Among keys there is no such rule.
            return _only(set(map(_decode, found if ending.endswith("KEY") else found[:1])))
    raise InvalidKeyError(f"the file holds {sections[0].label}, and no key")


def _in_text(text: str, want_private: bool) -> Block | None:
    """The formats that say what they are."""
    sections = [each for each in _sections(text) if not each.label.startswith("SSH2 PUBLIC")]
    if sections:
        return _choose(sections, want_private)
    if blobs := openssh.public_blobs(text):
        blob = _only({Block(blob) for blob in blobs}).der
        return Block(_whole_value(openssh.public_der(blob)), None, "base64", "OpenSSH")
    if jwk.MARK.search(text):
        return Block(_whole_value(jwk.to_der(text)), None, "JSON", "JWK")
    if _END.search(text):
        raise InvalidKeyError("the file is truncated: its BEGIN line is missing or damaged")
    if C_HEADER.search(text):
        raise InvalidKeyError("the file is a C header; give the key file that it was made from")
    return None


def _encoded(file: Contents, want_private: bool) -> Block:
    """DER, or any other key file, in binary, hex or base64."""
    if _KEY_START.match(file.data):
        with suppress(InvalidKeyError):  # a certificate may have hex in its names
            return Block(_whole_value(file.data), encoding="DER")
    # DER vouches for base64 that is spaced too oddly to be recognised.
    if _KEY_START.match(value := values.decode_base64(file.text) or b""):
        return Block(_whole_value(value), encoding="base64")
    try:
        encoding, value = file.recognise()
    except FormatError as error:
        raise InvalidKeyError(str(error)) from None
    if encoding != "binary" and (block := _in_text(decode_text(value), want_private)):
        return replace(block, encoding=encoding)
    if encoding == "hex" and not _KEY_START.match(value):
        raise InvalidKeyError("the file is bare hex, which names no curve")
    if value[:1] == _SEQUENCE:
        return Block(_whole_value(value), encoding="DER" if encoding == "binary" else encoding)
    raise InvalidKeyError("not a key: the file is neither PEM nor DER")


def find_block(file: Contents, *, want_private: bool) -> Block:
    """The part of a file that best suits what is wanted, which may still be of another kind."""
    if not file.text.strip():
        raise InvalidKeyError("the file is empty")
    return _in_text(file.text, want_private) or _encoded(file, want_private)
