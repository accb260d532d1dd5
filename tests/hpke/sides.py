"""The AEADs and HPKE through the C calls, on the host or on a simulated board."""

import ctypes
from functools import cache
from pathlib import Path

from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives.asymmetric import ec, x25519
from cryptography.hazmat.primitives.ciphers.aead import AESGCM, ChaCha20Poly1305
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from pyhpke import AEADId, CipherSuite, KDFId, KEMId, KEMKey

from tests.support.exact import ExactLibrary, exact
from tests.support.hostlib import STANDARD_BUILDS, CallError, status_names
from tests.support.vectors import read_cases, vector_json

KEMS = {"p256": 0x10, "x25519": 0x20}
AEADS = {"aes128_gcm": 1, "chacha20_poly1305": 3}
OPENSSL = {"aes128_gcm": (AESGCM, 16), "chacha20_poly1305": (ChaCha20Poly1305, 32)}
ENC_BYTES = {"p256": 65, "x25519": 32}
SUITES = [(kem, aead) for kem in KEMS for aead in AEADS]


class Pair:
    """A key of OpenSSL's, with the bytes that a mote imports."""

    def __init__(self, kem, secret):
        self.secret = secret
        if kem == "p256":
            self.key = ec.derive_private_key(int.from_bytes(secret), ec.SECP256R1())
            form = Encoding.X962, PublicFormat.UncompressedPoint
        else:
            self.key = x25519.X25519PrivateKey.from_private_bytes(secret)
            form = Encoding.Raw, PublicFormat.Raw
        self.public = self.key.public_key().public_bytes(*form)
        self.for_pyhpke = KEMKey.from_pyca_cryptography_key(self.key)
        self.public_for_pyhpke = KEMKey.from_pyca_cryptography_key(self.key.public_key())


def cryptography_suite(kem, aead):
    cipher = hpke.AEAD.AES_128_GCM if aead == "aes128_gcm" else hpke.AEAD.CHACHA20_POLY1305
    return hpke.Suite(getattr(hpke.KEM, kem.upper()), hpke.KDF.HKDF_SHA256, cipher)


def pyhpke_suite(kem, aead):
    return CipherSuite.new(KEMId(KEMS[kem]), KDFId.HKDF_SHA256, AEADId(AEADS[aead]))


def aead_vectors():
    """The AEAD, key, nonce, associated data, plaintext or None, ciphertext and tag."""
    for name in ("gcmEncryptExtIV128", "gcmDecrypt128"):
        for case in read_cases(f"gcm/{name}.rsp", "Tag"):
            plain = case.bytes("PT") if "PT" in case else None
            inputs = map(case.bytes, ("Key", "IV", "AAD"))
            yield "aes128_gcm", *inputs, plain, case.bytes("CT"), case.bytes("Tag")
    for case in vector_json("chacha20poly1305/rfc8439.json")["aead"]:
        names = "key", "nonce", "aad", "plaintext", "ciphertext", "tag"
        yield "chacha20_poly1305", *(bytes.fromhex(case[name]) for name in names)


class Side:
    """Subclasses say how memory is reached. Every argument is a number, and all memory lasts."""

    def structure(self, *members):
        words = (value % 256**self.width for value in members)  # an AVR's RAM has an offset
        return self.put(b"".join(word.to_bytes(self.width, "little") for word in words))

    def sized(self, data):
        return self.put(data), len(data)

    def check(self, name, *arguments):
        if (status := status_names()[self.call(name, *arguments)]) != "OK":
            raise CallError(status)

    def output(self, name, size, *arguments):
        out, length = self.put(b"\xee" * size), self.structure(1)
        try:
            self.check(name, out, size, length, *arguments)
        except CallError:
            assert self.read(out, size) + self.read(length, self.width) == bytes(size + self.width)
            raise
        return self.read(out, int.from_bytes(self.read(length, self.width), "little"))

    def aead(self, direction, aead, key, nonce, associated, text, tag_length=16):
        inputs = *self.sized(key), *self.sized(nonce), *self.sized(associated)
        descriptor = self.address(f"mote_{aead}") if isinstance(aead, str) else aead
        arguments = descriptor, self.structure(*inputs, tag_length), *self.sized(text)
        return self.output(f"mote_aead_{direction}", len(text) + 16, *arguments)

    def key(self, kem, kind, data, curve="secp256r1"):
        if data is None:
            return 0
        key = self.put(bytes(80))
        if kem == "x25519":
            self.check(f"mote_x25519_{kind}_import", key, *self.sized(data))
        else:
            call = "secret_import" if kind == "secret" else "public_import_uncompressed"
            self.check(
                f"mote_ec_{call}", key, self.address(f"mote_curve_{curve}"), *self.sized(data)
            )
        return key

    def config(self, kem, aead, recipient, sender=None, key=None, info=b""):
        """A key is bytes, or the address of one."""
        given = ("public", recipient), ("public", sender), ("secret", key)
        keys = (k if isinstance(k, int) else self.key(kem, kind, k) for kind, k in given)
        descriptor = self.address(f"mote_hpke_{aead}") if isinstance(aead, str) else aead
        return self.structure(descriptor, *keys, *self.sized(info))

    def seal(self, kem, config, associated, message, rng):
        inputs = config, *self.sized(associated), *self.sized(message), rng
        return self.output(f"mote_hpke_{kem}_seal", len(message) + 81, *inputs)

    def open(self, kem, config, associated, sealed):
        inputs = config, *self.sized(associated), *self.sized(sealed)
        return self.output(f"mote_hpke_{kem}_open", len(sealed), *inputs)

    def sender(self, kem, config, rng):
        context, out = self.put(bytes(104)), self.put(bytes(ENC_BYTES[kem]))
        self.check(f"mote_hpke_{kem}_sender", context, out, ENC_BYTES[kem], config, rng)
        return context, self.read(out, ENC_BYTES[kem])

    def recipient(self, kem, config, enc):
        context = self.put(bytes(104))
        self.check(f"mote_hpke_{kem}_recipient", context, config, *self.sized(enc))
        return context

    def next(self, direction, context, associated, text):
        inputs = context, *self.sized(associated), *self.sized(text)
        return self.output(f"mote_hpke_{direction}", len(text) + 16, *inputs)

    def export(self, context, label, size):
        out = self.put(bytes(size))
        self.check("mote_hpke_export", out, size, context, *self.sized(label))
        return self.read(out, size)


@cache
def _library(build, flags=()):
    probes = [Path(__file__).with_name("probes.c")]
    return ExactLibrary(probes, flags=flags, **STANDARD_BUILDS[build])


class Host(Side):
    width = ctypes.sizeof(ctypes.c_void_p)
    read = staticmethod(ctypes.string_at)

    def __init__(self, build="limb64", flags=()):
        self.library, self._kept = _library(build, flags), []

    def put(self, data, offset=0):
        self._kept.append(exact(data, offset))
        return ctypes.addressof(self._kept[-1])

    def address(self, symbol):
        return ctypes.cast(self.library.address(symbol), ctypes.c_void_p).value

    def call(self, name, *arguments, returns=ctypes.c_uint8):
        return self.library.value(returns, name, *arguments)


class Board(Side):
    def __init__(self, mote):
        self.mote, self.width = mote, mote.core.pointer_bytes
        self.address, self.read = mote.address, mote.read

    def put(self, data):
        return self.mote.put(data or b"\0")

    def call(self, name, *arguments):
        self.last = self.mote.call(name, *arguments, returns=1)
        assert not self.last.clobbered
        return self.last.value
