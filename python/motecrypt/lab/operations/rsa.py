"""RSA with e = 65537 and SHA-256. The key's bytes are not charged."""

from functools import cache

from cryptography.hazmat.primitives.asymmetric import padding, rsa, utils
from cryptography.hazmat.primitives.hashes import SHA256

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.operations.ec import DIGEST_BYTES, MESSAGE_BYTES
from motecrypt.lab.rsa_keys import patterned_key, pkcs1_der, seeded_key
from motecrypt.lab.subjects.rsa import RsaSubject

_OAEP = padding.OAEP(padding.MGF1(SHA256()), SHA256(), None)
_SEED_BYTES = 16
_KEY_ROOTS = ("bench_rsa_bytes", "bench_rsa_key_in_ram")


def _pkcs1_signature(key: rsa.RSAPrivateKey, digest: bytes) -> bytes:
    return key.sign(digest, padding.PKCS1v15(), utils.Prehashed(SHA256()))


@cache
def _ciphertext(key: rsa.RSAPublicNumbers, message: bytes) -> bytes:
    """OAEP is randomised, and an audit must be able to repeat a run."""
    return key.public_key().encrypt(message, _OAEP)


def _place_key(device: Device, key: bytes) -> None:
    """In flash, where a mote keeps it, unless the host cannot write there."""
    if device.writes_flash:
        device.write("bench_rsa_bytes", key)
    else:
        with device.unobserved():
            device.call("bench_rsa_key_in_ram", device.put(key))


class RsaOperation(Operation[RsaSubject]):
    kind = "rsa"
    sources: tuple[str, ...] = ("rsa.c", "rsa_key.c", "rng.c")

    def load_public(self, device: Device, bits: int, inputs: Inputs) -> rsa.RSAPrivateKey:
        key = seeded_key(bits, inputs.public.getrandbits(64))
        _place_key(device, key.public_key().public_numbers().n.to_bytes(bits // 8))
        return key

    def load_secret(self, device: Device, bits: int, inputs: Inputs) -> rsa.RSAPrivateKey:
        key = patterned_key(bits, inputs.secret(2 ** (bits // 2)), inputs.secret(2 ** (bits // 2)))
        der = pkcs1_der(key)
        numbers = key.private_numbers()
        parts = numbers.d, numbers.p, numbers.q, numbers.dmp1, numbers.dmq1, numbers.iqmp
        inputs.derived(*(part.to_bytes(-(-part.bit_length() // 8)) for part in parts))
        _place_key(device, der)
        with device.unobserved():
            self.call(device, "bench_rsa_import", len(der))
        feed_rng(device, inputs.secret_bytes(_SEED_BYTES))
        return key


class RsaPublic(RsaOperation):
    """PKCS#1 v1.5 verification, from n and a digest."""

    name = "rsa-public"
    roots = ("bench_rsa_verify", *_KEY_ROOTS)
    has_secrets = False

    def run(self, device: Device, subject: RsaSubject, inputs: Inputs) -> Call:
        key = self.load_public(device, subject.bits, inputs)
        digest = inputs.public.randbytes(DIGEST_BYTES)
        arguments = device.put(digest), device.put(_pkcs1_signature(key, digest))
        if inputs.first:  # a verifier that accepts everything must not get a figure
            with device.unobserved(), device.scratch():
                other = device.put(digest[::-1])
                refused = device.call("bench_rsa_verify", other, arguments[1], returns=1).value
            self.expect(refused != 0, "it accepted a signature of another digest")
        return self.call(device, "bench_rsa_verify", *arguments)


class RsaPrivate(RsaOperation):
    """PKCS#1 v1.5 signing of a digest, blinded and checked."""

    name = "rsa-private"
    roots = ("bench_rsa_sign", "bench_rsa_import", "bench_rng_feed", *_KEY_ROOTS)

    def run(self, device: Device, subject: RsaSubject, inputs: Inputs) -> Call:
        key = self.load_secret(device, subject.bits, inputs)
        digest, size = inputs.public.randbytes(DIGEST_BYTES), subject.bits // 8
        out = device.put(size)
        call = self.call(device, "bench_rsa_sign", out, device.put(digest))
        self.expect(device.read(out, size) == _pkcs1_signature(key, digest))
        return call


class RsaEncrypt(RsaOperation):
    name = "rsa-encrypt"
    roots = ("bench_rsa_encrypt", "bench_rng_feed", *_KEY_ROOTS)

    def run(self, device: Device, subject: RsaSubject, inputs: Inputs) -> Call:
        key = self.load_public(device, subject.bits, inputs)
        message, size = inputs.secret_bytes(MESSAGE_BYTES), subject.bits // 8
        feed_rng(device, inputs.secret_bytes(_SEED_BYTES))
        out = device.put(size)
        call = self.call(device, "bench_rsa_encrypt", out, device.put(message), len(message))
        try:
            decrypted = key.decrypt(device.read(out, size), _OAEP)
        except ValueError:
            decrypted = None
        self.expect(decrypted == message)
        return call


class RsaDecrypt(RsaOperation):
    name = "rsa-decrypt"
    roots = ("bench_rsa_decrypt", "bench_rsa_import", "bench_rng_feed", *_KEY_ROOTS)

    def run(self, device: Device, subject: RsaSubject, inputs: Inputs) -> Call:
        key = self.load_secret(device, subject.bits, inputs)
        message = inputs.secret_bytes(MESSAGE_BYTES)
        public, size = key.public_key().public_numbers(), subject.bits // 8
        crafted = {"of 1": (1).to_bytes(size), "of n - 1": (public.n - 1).to_bytes(size)}
        place = device.put(inputs.received("a ciphertext", _ciphertext(public, message), crafted))
        call = self.call(device, "bench_rsa_decrypt", place)
        self.expect(device.read(place, size) == message.ljust(size, b"\0"))
        return call


OPERATIONS = (RsaPublic(), RsaPrivate(), RsaEncrypt(), RsaDecrypt())
