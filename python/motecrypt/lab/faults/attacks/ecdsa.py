"""ECDSA, and signing with EC-Schnorr."""

import hashlib
import random

from asn1crypto import algos, keys

import motecrypt
from motecrypt.curves.catalog import Curve
from motecrypt.curves.prime import PrimeCurve
from motecrypt.lab import reference
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults import images
from motecrypt.lab.faults.scene import FORGED, MESSAGE, Arguments, Attack, Scene, has_verdict
from motecrypt.lab.faults.signing import Signer, on_signing
from motecrypt.lab.subjects.curve import CurveSubject

_SOURCES = ("faults/ecdsa.c",)
_RECORD = 0x22
# Its runs of equal bytes let a skipped load or store pass for the right one.
_DIGEST = bytes(8) + b"\x5a" * 8 + MESSAGE[16:]


class _Forger:
    def __init__(self, curve: Curve, under_table: bool = False) -> None:
        self.curve, self.pick = curve, random.Random(curve.name)
        self.secret = self.pick.randrange(1, curve.n)
        self.point = reference.multiple(curve, self.secret)
        self.key = reference.uncompressed(curve, self.point)
        self.prefix, self.under_table = f"mote_curve_{curve.name}", under_table

    def ops_and_key(self) -> tuple[str, str]:
        """The symbols that a verification takes first."""
        if self.under_table:
            return f"{self.prefix}_table_verify", "faults_table"
        return f"{self.prefix}_verify", "faults_key"

    def pair(self, r: int, s: int) -> bytes:
        return r.to_bytes(self.curve.order_bytes) + s.to_bytes(self.curve.order_bytes)

    def sign(self, digest: bytes) -> bytes:
        return reference.ecdsa_sign(self.curve, self.secret, digest)

    def _multiple(self, point: tuple[int, int]) -> tuple[int, int]:
        """x of a random multiple, and the inverse of its factor."""
        k = self.pick.randrange(1, self.curve.n)
        return reference.multiple(self.curve, k, point)[0] % self.curve.n, pow(k, -1, self.curve.n)

    def without_key(self, digest: bytes) -> bytes:
        """Good if u2 Q is left out."""
        r, inverse = self._multiple(self.curve.generator)
        return self.pair(r, reference.leftmost_bits(self.curve, digest) * inverse % self.curve.n)

    def without_digest(self) -> bytes:
        """Good if u1 G is left out, or the digest is zero."""
        r, inverse = self._multiple(self.point)
        return self.pair(r, r * inverse % self.curve.n)

    def of_itself(self) -> bytes:
        """Good if it is taken for the digest too, since u1 is then u2."""
        r, inverse = self._multiple(reference.multiple(self.curve, self.secret + 1))  # G + Q
        return self.pair(r, r * inverse % self.curve.n)

    def of_key_alone(self) -> bytes:
        """Good if the chain ends before it has begun, or restarts at its last addition."""
        r = self.point[0] % self.curve.n
        return self.pair(
            r, r * pow(self.pick.randrange(1, self.curve.n, 4), -1, self.curve.n) % self.curve.n
        )

    def load(self, machine: Machine) -> None:
        with machine.scratch():
            machine.call("faults_load", machine.put(self.key), len(self.key))
            if self.under_table:
                machine.call("faults_build_table")

    def of_digest(self, name: str, digest: bytes, signature: bytes) -> Scene:
        return self._blocking(name, "verify_digest", (), digest, signature)

    def of_message(self, name: str, message: bytes, signature: bytes) -> Scene:
        return self._blocking(name, "verify", ("mote_sha256",), message, signature)

    def _blocking(self, name: str, call: str, hash_: Arguments, data: bytes, rs: bytes) -> Scene:
        def stage(machine: Machine) -> Arguments:
            self.load(machine)
            given = machine.put(data), len(data), machine.put(rs), len(rs)
            return *self.ops_and_key(), *hash_, *given

        family = "mote_ecdsa_table" if self.under_table else "mote_ecdsa"
        return Scene(name, f"{family}_{call}_with", stage)

    def in_a_job(self, name: str, digest: bytes, signature: bytes) -> Scene:
        def stage(machine: Machine) -> Arguments:
            key = machine.put(self.key), len(self.key)
            return *key, machine.put(digest), machine.put(signature), len(signature)

        return Scene(name, "faults_caller", stage, has_verdict)


def _verifying(forger: _Forger) -> Attack:
    curve, good = forger.curve, forger.sign(_DIGEST)
    signed = forger.sign(hashlib.sha256(MESSAGE).digest())
    honest = [
        forger.of_digest("a signed digest", _DIGEST, good),
        forger.of_message("a signed message", MESSAGE, signed),
    ]
    near = _DIGEST[:7] + b"\1" + _DIGEST[8:]
    r = int.from_bytes(good[: curve.order_bytes])
    scenes = [
        forger.of_digest("a digest with one bit changed", near, good).after(honest[0]),
        forger.of_digest("r = s = 0", _DIGEST, forger.pair(0, 0)),
        forger.of_digest("r = s = n", _DIGEST, forger.pair(curve.n, curve.n)),
        forger.of_digest("s = 0", _DIGEST, forger.pair(r, 0)),
        forger.of_digest("r = x(Q)", MESSAGE, forger.of_key_alone()),
        forger.of_digest("a signature that leaves out the digest", FORGED, forger.without_digest()),
        forger.of_digest("a signature that is its own digest", FORGED, forger.of_itself()),
        forger.of_message("another message's signature", FORGED, signed).after(honest[1]),
        forger.of_message("a signature for a digest of zeros", FORGED, forger.without_digest()),
    ]
    keyless = "a signature that leaves out the key", FORGED, forger.without_key(FORGED)
    sources, roots = [*_SOURCES], ["faults_load", "mote_sha256", *forger.ops_and_key()]
    if forger.under_table:
        sources.append("faults/ecdsa_table.c")
        roots.append("faults_build_table")
        scenes.append(forger.of_digest(*keyless))
    else:
        honest.append(forger.in_a_job("a signed digest in a job", _DIGEST, good))
        scenes.append(forger.in_a_job(*keyless))
    return Attack(sources, (*roots, *(scene.function for scene in honest)), honest, scenes)


def _signing(forger: _Forger, function: str) -> Attack:
    curve, ops = forger.curve, f"{forger.prefix}_sign"

    def signer(other_key: bool, message: bytes) -> Signer:
        scalar = curve.n - forger.secret if other_key else forger.secret
        secret = scalar.to_bytes(curve.order_bytes)

        def stage(machine: Machine) -> Arguments:
            machine.call("faults_load_secret", machine.put(secret), len(secret))
            return ops, "faults_secret", "mote_sha256", machine.put(message), len(message), 0

        if "schnorr" in function:  # its nonce is the library's own, so the host's build makes it
            key = motecrypt.EcPrivateKey.from_bytes(curve.name, secret)
            return Signer(stage, key.sign_schnorr(message, hedged=False), [secret])
        right = reference.ecdsa_sign(curve, scalar, hashlib.sha256(message).digest())
        return Signer(stage, right, [secret])

    return on_signing(_SOURCES, (function, ops, "mote_sha256"), signer)


def _images(forger: _Forger) -> Attack:
    def der(signature: bytes) -> bytes:
        return bytes(algos.DSASignature.from_p1363(signature).dump())

    def stage(machine: Machine) -> Arguments:
        forger.load(machine)
        return *names, "faults_key", "mote_sha256", "faults_slot"

    names = f"{forger.prefix}_verify", f"{forger.prefix}_named"
    algorithm = {"algorithm": "ec", "parameters": ("named", forger.curve.oid)}
    key = keys.PublicKeyInfo({"algorithm": algorithm, "public_key": forger.key}).dump()
    roots = "mote_firmware_ecdsa_verify_with", "faults_load", "faults_key", *names
    forged = {"a signature for a hash of zeros": der(forger.without_digest())}
    signature = _RECORD, der(forger.sign(images.DIGEST))
    return images.on_images(_SOURCES, roots, stage, key, signature, forged)


def _attacks(subject: CurveSubject) -> dict[str, Attack]:
    forger = _Forger(subject.curve)
    attacks = {
        "verify": _verifying(forger),
        "sign": _signing(forger, "mote_ecdsa_sign_with"),
        "schnorr-sign": _signing(forger, "mote_schnorr_sign_with"),
        "image": _images(forger),
    }
    if isinstance(subject.curve, PrimeCurve):
        attacks["verify-table"] = _verifying(_Forger(subject.curve, under_table=True))
    return attacks


ATTACKS = (("curve", _attacks),)
