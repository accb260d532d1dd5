"""The gateway side of motecrypt. The names in `__all__` are the API; submodules are private."""

import importlib
from typing import TYPE_CHECKING

from motecrypt.errors import (
    AuthenticationError,
    DecryptionError,
    FormatError,
    InvalidKeyError,
    KeyExhaustedError,
    MotecryptError,
    PassphraseError,
    ReplayError,
    RevokedError,
    SignatureError,
    UnknownPeerError,
)

if TYPE_CHECKING:
    from motecrypt.gateway.aggregation.elgamal import ElGamalCiphertext
    from motecrypt.gateway.aggregation.reader import Aggregate, PedsReader
    from motecrypt.gateway.aggregation.records import PedsConfig
    from motecrypt.gateway.edhoc import EdhocInitiator, EdhocResponder
    from motecrypt.gateway.edhoc_application import EdhocItem
    from motecrypt.gateway.edhoc_errors import EdhocError
    from motecrypt.gateway.link import Link, LinkMessage, Neighbour
    from motecrypt.gateway.oscore.context import OscoreContext, OscoreExchange
    from motecrypt.gateway.oscore.messages import (
        OscoreError,
        OscoreOrigin,
        edhoc_coap_parse,
        edhoc_coap_payload,
        oscore_origin,
    )
    from motecrypt.gateway.pairing.events import Paired, PairingFailed, SendPacket
    from motecrypt.gateway.pairing.gateway import Pairing
    from motecrypt.gateway.provision.authority import Authority
    from motecrypt.gateway.provision.credential import Credential
    from motecrypt.gateway.provision.identity import Identity
    from motecrypt.gateway.provision.register import Register
    from motecrypt.hashes import digest, hkdf, x963_kdf
    from motecrypt.hex_text import parse_hex
    from motecrypt.keys.aead import aead_open, aead_seal
    from motecrypt.keys.cose import cose_key_id, cose_sign, cose_verify
    from motecrypt.keys.dh import DhSecret

    # A program may sign and encrypt with what it has typed as PrivateKey or PublicKey, so type
    # checkers see the classes that do both. At run time these are the bases of every key.
    from motecrypt.keys.dual_use import DualUsePrivateKey as PrivateKey
    from motecrypt.keys.dual_use import DualUsePublicKey as PublicKey
    from motecrypt.keys.ec import EcPrivateKey, EcPublicKey, curve_names
    from motecrypt.keys.ecdsa import der_signature_length, signature_to_der, signature_to_raw
    from motecrypt.keys.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
    from motecrypt.keys.hpke import HpkeRecipient, HpkeSender, hpke_open, hpke_seal
    from motecrypt.keys.hss import HssPublicKey
    from motecrypt.keys.mldsa import MlDsaPrivateKey, MlDsaPublicKey
    from motecrypt.keys.mlkem import MlKemPrivateKey, MlKemPublicKey
    from motecrypt.keys.rsa import RsaPrivateKey, RsaPublicKey
    from motecrypt.keys.x25519 import X25519PrivateKey, X25519PublicKey
    from motecrypt.keys.xwing import XWingPrivateKey, XWingPublicKey
    from motecrypt.values import parse_base64

__version__ = "0.1.0"
__all__ = [
    "Aggregate",
    "AuthenticationError",
    "Authority",
    "Credential",
    "DecryptionError",
    "DhSecret",
    "EcPrivateKey",
    "EcPublicKey",
    "Ed25519PrivateKey",
    "Ed25519PublicKey",
    "EdhocError",
    "EdhocInitiator",
    "EdhocItem",
    "EdhocResponder",
    "ElGamalCiphertext",
    "FormatError",
    "HpkeRecipient",
    "HpkeSender",
    "HssPublicKey",
    "Identity",
    "InvalidKeyError",
    "KeyExhaustedError",
    "Link",
    "LinkMessage",
    "MlDsaPrivateKey",
    "MlDsaPublicKey",
    "MlKemPrivateKey",
    "MlKemPublicKey",
    "MotecryptError",
    "Neighbour",
    "OscoreContext",
    "OscoreError",
    "OscoreExchange",
    "OscoreOrigin",
    "Paired",
    "Pairing",
    "PairingFailed",
    "PassphraseError",
    "PedsConfig",
    "PedsReader",
    "PrivateKey",
    "PublicKey",
    "Register",
    "ReplayError",
    "RevokedError",
    "RsaPrivateKey",
    "RsaPublicKey",
    "SendPacket",
    "SignatureError",
    "UnknownPeerError",
    "X25519PrivateKey",
    "X25519PublicKey",
    "XWingPrivateKey",
    "XWingPublicKey",
    "__version__",
    "aead_open",
    "aead_seal",
    "cose_key_id",
    "cose_sign",
    "cose_verify",
    "curve_names",
    "der_signature_length",
    "digest",
    "edhoc_coap_parse",
    "edhoc_coap_payload",
    "hkdf",
    "hpke_open",
    "hpke_seal",
    "oscore_origin",
    "parse_base64",
    "parse_hex",
    "signature_to_der",
    "signature_to_raw",
    "x963_kdf",
]

# These load at first use: they need the extension, and the build itself imports this package.
_MODULE_OF = {
    "Aggregate": "gateway.aggregation.reader",
    "Authority": "gateway.provision.authority",
    "Credential": "gateway.provision.credential",
    "DhSecret": "keys.dh",
    "EcPrivateKey": "keys.algorithms",
    "EcPublicKey": "keys.algorithms",
    "Ed25519PrivateKey": "keys.algorithms",
    "Ed25519PublicKey": "keys.algorithms",
    "EdhocError": "gateway.edhoc_errors",
    "EdhocInitiator": "gateway.edhoc",
    "EdhocItem": "gateway.edhoc_application",
    "EdhocResponder": "gateway.edhoc",
    "ElGamalCiphertext": "gateway.aggregation.elgamal",
    "HpkeRecipient": "keys.hpke",
    "HpkeSender": "keys.hpke",
    "HssPublicKey": "keys.algorithms",
    "Identity": "gateway.provision.identity",
    "Link": "gateway.link",
    "LinkMessage": "gateway.link",
    "MlDsaPrivateKey": "keys.algorithms",
    "MlDsaPublicKey": "keys.algorithms",
    "MlKemPrivateKey": "keys.algorithms",
    "MlKemPublicKey": "keys.algorithms",
    "Neighbour": "gateway.link",
    "OscoreContext": "gateway.oscore.context",
    "OscoreError": "gateway.oscore.messages",
    "OscoreExchange": "gateway.oscore.context",
    "OscoreOrigin": "gateway.oscore.messages",
    "Paired": "gateway.pairing.events",
    "Pairing": "gateway.pairing.gateway",
    "PairingFailed": "gateway.pairing.events",
    "PedsConfig": "gateway.aggregation.records",
    "PedsReader": "gateway.aggregation.reader",
    "PrivateKey": "keys.algorithms",
    "PublicKey": "keys.algorithms",
    "Register": "gateway.provision.register",
    "RsaPrivateKey": "keys.algorithms",
    "RsaPublicKey": "keys.algorithms",
    "SendPacket": "gateway.pairing.events",
    "X25519PrivateKey": "keys.algorithms",
    "X25519PublicKey": "keys.algorithms",
    "XWingPrivateKey": "keys.algorithms",
    "XWingPublicKey": "keys.algorithms",
    "aead_open": "keys.aead",
    "aead_seal": "keys.aead",
    "cose_key_id": "keys.cose",
    "cose_sign": "keys.cose",
    "cose_verify": "keys.cose",
    "curve_names": "keys.ec",
    "der_signature_length": "keys.ecdsa",
    "digest": "hashes",
    "edhoc_coap_parse": "gateway.oscore.messages",
    "edhoc_coap_payload": "gateway.oscore.messages",
    "hkdf": "hashes",
    "hpke_open": "keys.hpke",
    "hpke_seal": "keys.hpke",
    "oscore_origin": "gateway.oscore.messages",
    "parse_base64": "values",
    "parse_hex": "hex_text",
    "signature_to_der": "keys.ecdsa",
    "signature_to_raw": "keys.ecdsa",
    "x963_kdf": "hashes",
}

if not TYPE_CHECKING:  # so that type checkers still catch a mistyped name

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
