"""Takes a key out of its container, and puts one in.

A container is told by the shape of its DER, so a PEM block with the wrong label reads too.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from asn1crypto import core, csr, parser, x509

from motecrypt.errors import InvalidKeyError, PassphraseError
from motecrypt.keys import asn1, jwk, openssh
from motecrypt.keys.armor import C_HEADER, Block, find_block
from motecrypt.keys.asn1 import DSA_OID, EC_OID, RSA_OID
from motecrypt.values import Contents

Passphrase = str | bytes | Callable[[], str | bytes] | None

_ENCRYPTED_PKCS8 = "SO"
_PKCS12 = ("IS", "ISS")
_KEY_TEXT = re.compile(r"BEGIN [A-Z0-9 ]{0,32}(PRIVATE|PUBLIC) KEY")
_TAG_LETTERS = {0x02: "I", 0x03: "B", 0x04: "O", 0x30: "S"}


@dataclass(frozen=True)
class Envelope:
    algorithm: str  # an OID
    parameters: bytes  # the algorithm's, as DER; empty if there are none
    private: bool
    key: bytes = field(repr=False)  # in the algorithm's own encoding
    public_key: bytes | None = None  # where PKCS#8 carries one beside the private key
    container: str = field(default="", compare=False)  # what it was read from, for people

    def dump(self) -> bytes:
        """PKCS#8 or SubjectPublicKeyInfo."""
        parameters = core.Any.load(self.parameters) if self.parameters else None
        algorithm = {"oid": self.algorithm, "parameters": parameters}
        fields = {"algorithm": algorithm, "key": self.key}
        if self.private:
            return bytes(asn1.PrivateKeyInfo({"version": 0, **fields}).dump())
        return bytes(asn1.PublicKeyInfo(fields).dump())


def _shape(der: bytes) -> str:
    """A letter for each member of a SEQUENCE: Integer, Bit string, Octet string, Sequence."""
    rest = core.Sequence.load(der).contents
    letters: list[str] = []
    while rest and len(letters) < 10:
        letters.append(_TAG_LETTERS.get(rest[0], "?"))
        rest = rest[parser.peek(rest) :]
    return "".join(letters)


def _from_info(der: bytes, private: bool) -> Envelope:
    info = (asn1.PrivateKeyInfo if private else asn1.PublicKeyInfo).load(der)
    oid, parameters = info["algorithm"]["oid"].dotted, info["algorithm"]["parameters"].dump()
    public_key = info["public_key"].native if private else None
    container = "PKCS#8" if private else "SubjectPublicKeyInfo"
    return Envelope(oid, parameters, private, info["key"].native, public_key, container)


def _subject_key(der: bytes) -> bytes:
    """Of a certificate or a request for one. Its signature is not checked."""
    if _shape(core.Sequence.load(der)[0].dump()).startswith("ISS?"):
        info = csr.CertificationRequest.load(der)["certification_request_info"]["subject_pk_info"]
    else:
        info = x509.Certificate.load(der)["tbs_certificate"]["subject_public_key_info"]
    return bytes(info.dump())


def _from_der(der: bytes) -> Envelope:
    shape = _shape(der)
    if re.fullmatch(r"ISO\?*", shape):
        return _from_info(der, private=True)
    if shape == "SB":
        return _from_info(der, private=False)
    if shape == "SSB":
        return replace(_from_info(_subject_key(der), private=False), container="X.509")
    if re.fullmatch(r"IO\?*", shape):
        return Envelope(EC_OID, b"", True, der, container="SEC 1")
    if re.fullmatch("I{9}S?", shape):
        return Envelope(RSA_OID, b"", True, der, container="PKCS#1")
    if shape == "II" and len(core.Sequence.load(der)[1].contents) <= 8:  # else a signature
        return Envelope(RSA_OID, b"", False, der, container="PKCS#1")
    if shape == "I" * 6:
        return Envelope(DSA_OID, b"", True, der)
    if shape in _PKCS12:
        raise InvalidKeyError("PKCS#12 is not supported; take the key out with `openssl pkcs12`")
    raise InvalidKeyError("not a key: the file holds DER of another kind")


def _plain_der(block: Block, ask: Callable[[], bytes]) -> bytes:
    if block.der.startswith(openssh.MAGIC):
        return openssh.private_der(block.der, ask)
    if not block.dek_info and _shape(block.der) != _ENCRYPTED_PKCS8:
        return block.der
    from motecrypt.keys import protection  # slow to import, and seldom needed

    if block.dek_info:
        return protection.open_traditional(block.der, *block.dek_info, ask)
    return protection.open_pkcs8(block.der, ask)


def open_envelope(block: Block, passphrase: Passphrase) -> Envelope:
    def ask() -> bytes:
        given = passphrase() if callable(passphrase) else passphrase
        if given is None:
            raise PassphraseError("the key is protected, and no passphrase was given")
        return given.encode(errors="surrogateescape") if isinstance(given, str) else given

    with asn1.parsing():
        envelope = _from_der(_plain_der(block, ask))
    return replace(envelope, container=block.container or envelope.container)


def holds_key(file: Contents) -> bool:
    """Whether a file looks like a key, even one that is protected, unsupported or damaged."""
    if any(mark.search(file.text) for mark in (_KEY_TEXT, C_HEADER, jwk.MARK, openssh.LINE)):
        return True
    try:
        with asn1.parsing():
            block = find_block(file, want_private=True)
            if block.container or block.dek_info:
                return True
            return _shape(block.der) in (_ENCRYPTED_PKCS8, *_PKCS12) or bool(_from_der(block.der))
    except InvalidKeyError:
        return False
