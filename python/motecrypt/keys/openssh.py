"""OpenSSH's keys, as DER. `cryptography` reads them, and opens the protected ones."""

import base64
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from motecrypt.errors import InvalidKeyError, PassphraseError
from motecrypt.keys import asn1
from motecrypt.limits import BCRYPT_ROUNDS, OPENSSH_BYTES, size_text
from motecrypt.values import decode_base64

MAGIC = b"openssh-key-v1\0"

# A .pub file, a certificate, or a line of authorized_keys or known_hosts.
LINE = re.compile(r"(?<![\w@.-])(?:ecdsa-sha2|ssh|sk)-[\w@.-]{1,64}[ \t]++(AAAA[\w+/=]*+)")
_RFC_4716 = re.compile(r"BEGIN SSH2 PUBLIC KEY -{4}([\s\S]*?)(?=-{4}|\Z)")
_HEADER = re.compile(r"^[^:\n]*+:[^\n\\]*+(?:\\\s*+[^\n\\]*+)*", re.MULTILINE)


def _strings(data: bytes, count: int) -> list[bytes]:
    """The first of RFC 4251's strings."""
    found = []
    for _ in range(count):
        end = 4 + int.from_bytes(data[:4])
        found.append(data[4:end])
        data = data[end:]
    return found


@contextmanager
def _reading(wrong: InvalidKeyError | None = None) -> Iterator[None]:
    from cryptography.exceptions import InvalidTag, UnsupportedAlgorithm

    try:
        with warnings.catch_warnings(action="ignore"):  # of DSA, which is refused later
            yield
    except UnsupportedAlgorithm as error:
        # It quotes a name from the file, which after damage may run on into the secret.
        name = re.search(r"'([\w@.-]{1,64})'$", str(error))
        cause = f"uses {name[1]}, which is not supported" if name else "is damaged"
        raise InvalidKeyError(f"the OpenSSH key {cause}") from None
    except (ValueError, TypeError, NotImplementedError, InvalidTag, struct.error):
        raise wrong or InvalidKeyError("the OpenSSH key is damaged") from None


def public_blobs(text: str) -> list[bytes]:
    text = "\n".join(text.splitlines())  # RFC 4716 also lets CR alone end a line
    bodies = [*LINE.findall(text), *(_HEADER.sub("", body) for body in _RFC_4716.findall(text))]
    return [decode_base64(body) or b"" for body in bodies]


def public_der(blob: bytes) -> bytes:
    """A certificate gives its key, and is not checked."""
    from cryptography.hazmat.primitives import serialization as formats  # slow to import

    with _reading():
        (kind,) = _strings(blob, 1)
        key = formats.load_ssh_public_key(kind + b" " + base64.b64encode(blob))
        return key.public_bytes(formats.Encoding.DER, formats.PublicFormat.SubjectPublicKeyInfo)


def _with_public_key(der: bytes, blob: bytes) -> bytes:
    """So that Ed25519's is checked, which older versions of `cryptography` leave undone."""
    kind, point = _strings(blob, 2)
    if kind != b"ssh-ed25519":
        return der
    info = asn1.PrivateKeyInfo.load(der)
    info["public_key"] = point
    return bytes(info.dump())


def private_der(data: bytes, ask: Callable[[], bytes]) -> bytes:
    from cryptography.hazmat.primitives import serialization as formats

    if len(data) > OPENSSH_BYTES:
        raise InvalidKeyError(f"the OpenSSH key is too large: over {size_text(OPENSSH_BYTES)}")
    cipher, kdf, costs = _strings(data.removeprefix(MAGIC), 3)
    # Behind those three and their lengths comes the number of keys, and then the public one.
    (blob,) = _strings(data[len(MAGIC + cipher + kdf + costs) + 4 * 4 :], 1)
    if int.from_bytes(costs[-4:]) > BCRYPT_ROUNDS:
        raise InvalidKeyError(f"the key is protected with over {BCRYPT_ROUNDS:,} rounds of bcrypt")
    passphrase = None if cipher in (b"none", b"") else ask()
    line = b"-----%s OPENSSH PRIVATE KEY-----\n"
    text = line % b"BEGIN" + base64.encodebytes(data) + line % b"END"
    with _reading(None if passphrase is None else PassphraseError("the passphrase is wrong")):
        der = formats.load_ssh_private_key(text, passphrase).private_bytes(
            formats.Encoding.DER, formats.PrivateFormat.PKCS8, formats.NoEncryption()
        )
    return _with_public_key(der, blob)
