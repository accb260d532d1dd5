"""RSA with e = 65537 and SHA-256."""

import hashlib
import math

from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults import images
from motecrypt.lab.faults.scene import FORGED, MESSAGE, Arguments, Attack, Scene, has_verdict
from motecrypt.lab.faults.signing import Signer, holds_a_secret, on_checked_signing
from motecrypt.lab.rsa_keys import E, pkcs1_der, seeded_key
from motecrypt.lab.subjects.rsa import RsaSubject

_SOURCES = ("faults/rsa.c", "bench/rsa_key.c")
_ROOTS = ("bench_rsa_bytes", "faults_work_bytes", "mote_sha256")
_RECORDS = {2048: 0x20, 3072: 0x23}
_SALT = bytes(range(32))


def _work(machine: Machine, signs: bool = False) -> tuple[int, int]:
    size = machine.call("faults_work_bytes", signs, returns=machine.pointer_bytes).value
    return machine.put(size), size


class _Forger:
    def __init__(self, bits: int) -> None:
        self.signer, self.size = seeded_key(bits, 1), bits // 8
        self.numbers = self.signer.private_numbers()
        self.n = self.numbers.public_numbers.n

    def pkcs1(self, message: bytes) -> bytes:
        return self.signer.sign(message, padding.PKCS1v15(), SHA256())

    def pss_block(self, message: bytes) -> bytes:
        """RFC 8017, 9.1.1, with a fixed salt."""
        h = hashlib.sha256(bytes(8) + hashlib.sha256(message).digest() + _SALT).digest()
        length = self.size - len(h) - 1
        mask = b"".join(hashlib.sha256(h + i.to_bytes(4)).digest() for i in range(length // 32 + 1))
        masked = int.from_bytes(b"\1" + _SALT) ^ int.from_bytes(mask[:length])
        return (masked % (1 << 8 * length - 1)).to_bytes(length) + h + b"\xbc"

    def raised(self, number: bytes, exponent: int) -> bytes:
        return pow(int.from_bytes(number), exponent, self.n).to_bytes(self.size)

    def pss(self, message: bytes) -> bytes:
        return self.raised(self.pss_block(message), self.numbers.d)

    def load(self, machine: Machine) -> None:
        machine.write("bench_rsa_bytes", self.n.to_bytes(self.size))
        machine.call("faults_load", self.size)

    def blocking(self, name: str, scheme: str, message: bytes, signature: bytes) -> Scene:
        def stage(machine: Machine) -> Arguments:
            self.load(machine)
            salt = (len(_SALT),) if scheme == "pss" else ()
            given = machine.put(message), len(message), machine.put(signature), self.size
            return "faults_key", "mote_sha256", *salt, *given, *_work(machine)

        return Scene(name, f"mote_rsa_{scheme}_verify", stage)

    def in_a_job(self, name: str, message: bytes, signature: bytes) -> Scene:
        def stage(machine: Machine) -> Arguments:
            machine.write("bench_rsa_bytes", self.n.to_bytes(self.size))
            digest = machine.put(hashlib.sha256(message).digest())
            return self.size, digest, machine.put(signature), self.size

        return Scene(name, "faults_caller", stage, has_verdict)

    def signer_of(self, message: bytes) -> Signer:
        def stage(machine: Machine) -> Arguments:
            machine.write("bench_rsa_bytes", der := pkcs1_der(self.signer))
            machine.call("faults_load_secret", len(der))
            given = machine.put(message), len(message), 0
            return "faults_secret", "mote_sha256", *given, *_work(machine, signs=True)

        key, right = self.numbers, self.pkcs1(message)
        halves = int.from_bytes(right) % key.p, int.from_bytes(right) % key.q
        secrets = key.d, key.p, key.q, key.dmp1, key.dmq1, key.iqmp, *halves
        return Signer(stage, right, [s.to_bytes(self.size).lstrip(b"\0") for s in secrets])

    def gives_key_away(self, signer: Signer, released: bytes) -> bool:
        """By being right or zero modulo one prime alone, or by holding part of a secret."""
        wrong, right = int.from_bytes(released), int.from_bytes(signer.right)
        factors = {math.gcd(number, self.n) for number in (wrong, wrong - right)}
        return bool(factors - {1, self.n}) or holds_a_secret(signer, released)


def _verifying(forger: _Forger) -> Attack:
    pkcs1, pss = forger.pkcs1(MESSAGE), forger.pss(MESSAGE)
    honest = [
        forger.blocking("a PKCS#1 signature", "pkcs1", MESSAGE, pkcs1),
        forger.blocking("a PSS signature", "pss", MESSAGE, pss),
        forger.in_a_job("a job", MESSAGE, pkcs1),
    ]
    block = forger.raised(forger.pkcs1(FORGED), E)
    scenes = [
        forger.blocking("another message's signature", "pkcs1", FORGED, pkcs1).after(honest[0]),
        forger.blocking("another message's PSS signature", "pss", FORGED, pss).after(honest[1]),
        forger.blocking(
            "a PSS block as its own signature", "pss", FORGED, forger.pss_block(FORGED)
        ),
        forger.blocking("a signature of zeros", "pkcs1", FORGED, bytes(forger.size)),
        forger.in_a_job("a PKCS#1 block as its own signature", FORGED, block),
    ]
    if (raised := int.from_bytes(pkcs1) + forger.n) < 256**forger.size:
        scenes.append(forger.blocking("s + n", "pkcs1", MESSAGE, raised.to_bytes(forger.size)))
    roots = *_ROOTS, "faults_load", "faults_key", *(scene.function for scene in honest)
    return Attack(_SOURCES, roots, honest, scenes)


def _attacks(subject: RsaSubject) -> dict[str, Attack]:
    forger = _Forger(subject.bits)

    def stage_image(machine: Machine) -> Arguments:
        forger.load(machine)
        return "faults_key", "mote_sha256", "faults_slot", *_work(machine)

    signing = ("mote_rsa_pkcs1_sign", *_ROOTS), forger.signer_of(MESSAGE)
    attacks = {
        "verify": _verifying(forger),
        "sign": on_checked_signing(_SOURCES, *signing, forger.gives_key_away),
    }
    if subject.bits in _RECORDS:
        roots = "mote_firmware_rsa_verify", *_ROOTS, "faults_load", "faults_key"
        named = forger.signer.public_key().public_bytes(Encoding.DER, PublicFormat.PKCS1)
        signature = _RECORDS[subject.bits], forger.pss(images.SIGNED)
        attacks["image"] = images.on_images(_SOURCES, roots, stage_image, named, signature)
    return attacks


ATTACKS = (("rsa", _attacks),)
