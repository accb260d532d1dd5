"""The curve calls of a host library, on Python values."""

import ctypes

from motecrypt.curves.catalog import find_curve
from motecrypt.lab.reference import leftmost_bits

SEC1, UNCOMPRESSED, COMPRESSED, RAW, RAW_LE, X, X_LE = range(7)


class EciesOptions(ctypes.Structure):
    _fields_ = (
        ("uncompressed", ctypes.c_bool),
        ("kdf_info", ctypes.c_char_p),
        ("kdf_info_length", ctypes.c_size_t),
        ("mac_info", ctypes.c_char_p),
        ("mac_info_length", ctypes.c_size_t),
    )


def ecies_options(compressed=True, kdf_info=b"", mac_info=b""):
    infos = kdf_info, len(kdf_info), mac_info, len(mac_info)
    return ctypes.pointer(EciesOptions(not compressed, *infos))


class Ec:
    def __init__(self, library, curve):
        self.library = library
        self.curve = find_curve(curve) if isinstance(curve, str) else curve
        self.descriptor = library.curve(self.curve.name)

    def ops(self, operation):
        return self.library.ops(self.curve.name, operation)

    def encode(self, point):
        return b"\x04" + b"".join(value.to_bytes(self.curve.field_bytes) for value in point)

    def secret(self, scalar):
        data = scalar.to_bytes(self.curve.order_bytes)
        return self.library.make("mote_ec_secret_import", self.descriptor, data, len(data))

    def public(self, data, form=SEC1):
        """From bytes, or from (x, y)."""
        data = self.encode(data) if isinstance(data, tuple) else data
        return self.library.make(
            "mote_ec_public_import_with", self.ops("import"), form, data, len(data)
        )

    def export(self, public, form=UNCOMPRESSED):
        return self.library.output("mote_ec_public_export", public, form)

    def public_of(self, scalar):
        secret = self.secret(scalar)
        return self.library.make("mote_ec_public_from_secret_with", self.ops("sign"), secret)

    def keygen(self, rng):
        """The private scalar and the encoded public key."""
        public = self.library.new_for("mote_ec_public_import_with")
        secret = self.library.make("mote_ec_keygen_with", public, self.ops("sign"), rng)
        scalar = int.from_bytes(self.library.output("mote_ec_secret_export", secret))
        return scalar, self.export(public)

    def ecdh(self, scalar, public, cofactor=False):
        call = "mote_ecdh_cofactor_with" if cofactor else "mote_ecdh_with"
        return self.library.output(call, self.ops("ecdh"), self.secret(scalar), public)

    def sign_digest(self, scalar, digest, hash_name="sha256", rng=None):
        descriptors = self.ops("sign"), self.secret(scalar), self.hash(hash_name)
        return self.library.output(
            "mote_ecdsa_sign_digest_with", *descriptors, digest, len(digest), rng
        )

    def good_verdict(self, digest):
        """The status for a good signature of it."""
        is_zero = leftmost_bits(self.curve, digest) % self.curve.n == 0
        return "FAULT" if is_zero and self.library.is_hardened else "OK"

    def verify_digest(self, public, digest, signature):
        """The status's name."""
        return self.library.mote_ecdsa_verify_digest_with(
            self.ops("verify"), public, digest, len(digest), signature, len(signature)
        )

    def sign(self, scalar, message, hash_name="sha256", rng=None):
        descriptors = self.ops("sign"), self.secret(scalar), self.hash(hash_name)
        return self.library.output("mote_ecdsa_sign_with", *descriptors, message, len(message), rng)

    def verify(self, public, message, signature, hash_name="sha256"):
        """The status's name."""
        inputs = message, len(message), signature, len(signature)
        return self.library.mote_ecdsa_verify_with(
            self.ops("verify"), public, self.hash(hash_name), *inputs
        )

    def signature(self, r, s):
        return r.to_bytes(self.curve.order_bytes) + s.to_bytes(self.curve.order_bytes)

    def to_der(self, signature):
        return self.library.output("mote_ecdsa_to_der", self.descriptor, signature, len(signature))

    def from_der(self, der):
        return self.library.output("mote_ecdsa_from_der", self.descriptor, der, len(der))

    def encrypt(self, public, message, rng, legacy=False, **options):
        call = "mote_ecies_legacy_encrypt_with" if legacy else "mote_ecies_encrypt_with"
        inputs = public, message, len(message), ecies_options(**options), rng
        return self.library.output(call, self.ops("encrypt"), *inputs, size=len(message) + 161)

    def decrypt(self, scalar, ciphertext, legacy_length=None, **options):
        """In the legacy profile if it is given the message's length."""
        inputs = self.ops("decrypt"), self.secret(scalar), ciphertext, len(ciphertext)
        inputs += (ecies_options(**options),)
        if legacy_length is None:
            return self.library.output("mote_ecies_decrypt_with", *inputs, size=len(ciphertext))
        out = ctypes.create_string_buffer(legacy_length)
        self.library.check("mote_ecies_legacy_decrypt_with", out, legacy_length, *inputs)
        return out.raw

    def hash(self, name):
        return self.library.address(f"mote_{name}")
