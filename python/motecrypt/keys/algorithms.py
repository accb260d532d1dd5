"""Every class of key. Import them from here to read a key file.

A class makes itself known to `parse` when it is defined, so this module is the list of algorithms.
"""

from collections.abc import Callable
from functools import partial

from motecrypt.keys import hss, mldsa, mlkem, xwing
from motecrypt.keys.base import PrivateKey, PublicKey
from motecrypt.keys.ec import EcPrivateKey, EcPublicKey
from motecrypt.keys.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from motecrypt.keys.hss import HssPublicKey
from motecrypt.keys.mldsa import MlDsaPrivateKey, MlDsaPublicKey
from motecrypt.keys.mlkem import MlKemPrivateKey, MlKemPublicKey
from motecrypt.keys.rsa import RsaPrivateKey, RsaPublicKey
from motecrypt.keys.x25519 import X25519PrivateKey, X25519PublicKey
from motecrypt.keys.xwing import XWingPrivateKey, XWingPublicKey

__all__ = [
    "EcPrivateKey",
    "EcPublicKey",
    "Ed25519PrivateKey",
    "Ed25519PublicKey",
    "HssPublicKey",
    "MlDsaPrivateKey",
    "MlDsaPublicKey",
    "MlKemPrivateKey",
    "MlKemPublicKey",
    "PrivateKey",
    "PublicKey",
    "RsaPrivateKey",
    "RsaPublicKey",
    "X25519PrivateKey",
    "X25519PublicKey",
    "XWingPrivateKey",
    "XWingPublicKey",
]

# The curves that have classes of their own, by the name that `--curve` takes.
C25519_PRIVATE: dict[str, type[X25519PrivateKey | Ed25519PrivateKey]] = {
    "x25519": X25519PrivateKey,
    "ed25519": Ed25519PrivateKey,
}
C25519_PUBLIC: dict[str, type[X25519PublicKey | Ed25519PublicKey]] = {
    "x25519": X25519PublicKey,
    "ed25519": Ed25519PublicKey,
}

# The post-quantum keys, by the name that `--scheme` takes.
SCHEME_PRIVATE: dict[str, type[MlKemPrivateKey | MlDsaPrivateKey | xwing.OnlySet]] = {
    **dict.fromkeys(mlkem.SETS, MlKemPrivateKey),
    **dict.fromkeys(mldsa.SETS, MlDsaPrivateKey),
    xwing.SCHEME: xwing.OnlySet,
}
SCHEME_PUBLIC: dict[str, Callable[[bytes], PublicKey]] = {
    **{scheme: partial(MlKemPublicKey.from_bytes, scheme) for scheme in mlkem.SETS},
    **{scheme: partial(MlDsaPublicKey.from_bytes, scheme) for scheme in mldsa.SETS},
    hss.SCHEME: HssPublicKey.from_bytes,
    xwing.SCHEME: XWingPublicKey.from_bytes,
}
