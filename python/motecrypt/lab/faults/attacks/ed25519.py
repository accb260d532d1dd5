"""Ed25519."""

import hashlib
import random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from motecrypt.curves import c25519
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults import images
from motecrypt.lab.faults.scene import FORGED, MESSAGE, Arguments, Attack, Scene, has_verdict
from motecrypt.lab.faults.signing import Signer, on_signing
from motecrypt.lab.subject import Subject

_SOURCES = ("faults/ed25519.c",)
_RECORD = 0x24
_SEED = random.Random("ed25519").randbytes(32)
_SIGNER = Ed25519PrivateKey.from_private_bytes(_SEED)
_KEY = _SIGNER.public_key().public_bytes_raw()


def _number(value: int) -> bytes:
    return value.to_bytes(32, "little")


def _for_challenge(hashed: bytes | None) -> bytes:
    """Good if k is the hash of these bytes, which leave out R, or else if k is 0."""
    k = 0 if hashed is None else int.from_bytes(hashlib.sha512(hashed).digest(), "little")
    s = int.from_bytes(FORGED) % c25519.L
    away = c25519.negate(c25519.multiply(k % c25519.L, c25519.decode(_KEY) or c25519.NEUTRAL))
    return c25519.encode(c25519.add(c25519.multiply(s, c25519.BASE), away)) + _number(s)


def _load(machine: Machine) -> None:
    with machine.scratch():
        machine.call("faults_load", machine.put(_KEY), len(_KEY))


def _blocking(name: str, message: bytes, signature: bytes) -> Scene:
    def stage(machine: Machine) -> Arguments:
        _load(machine)
        return "faults_key", machine.put(message), len(message), machine.put(signature), 64

    return Scene(name, "mote_ed25519_verify", stage)


def _in_a_job(name: str, message: bytes, signature: bytes) -> Scene:
    def stage(machine: Machine) -> Arguments:
        key = "faults_key", machine.put(_KEY), len(_KEY)
        return *key, machine.put(message), machine.put(signature)

    return Scene(name, "faults_caller", stage, has_verdict)


def _verifying() -> Attack:
    good = _SIGNER.sign(MESSAGE)
    honest = [_blocking("a signed message", MESSAGE, good), _in_a_job("a job", MESSAGE, good)]
    raised = good[:32] + _number(int.from_bytes(good[32:], "little") + c25519.L)
    scenes = [
        _blocking("another message's signature", FORGED, good).after(honest[0]),
        _blocking("S + L", MESSAGE, raised),
        _blocking("an R of zeros", FORGED, bytes(32) + good[32:]),
        _blocking("a neutral R, with S = 0", FORGED, _number(1) + bytes(32)),
        _blocking("R = A", FORGED, _KEY + good[32:]),
        _blocking(
            "a signature for a hash that leaves out R", FORGED, _for_challenge(_KEY + FORGED)
        ),
        _in_a_job("a signature that leaves out the key", FORGED, _for_challenge(None)),
    ]
    roots = "faults_load", "faults_key", *(scene.function for scene in honest)
    return Attack(_SOURCES, roots, honest, scenes)


def _signer(other_key: bool, message: bytes) -> Signer:
    seed = _SEED[::-1] if other_key else _SEED

    def stage(machine: Machine) -> Arguments:
        machine.call("faults_load_secret", machine.put(seed), len(seed))
        return "faults_secret", machine.put(message), len(message), 0

    right = Ed25519PrivateKey.from_private_bytes(seed).sign(message)
    return Signer(stage, right, (seed, hashlib.sha512(seed).digest()))


def _stage_image(machine: Machine) -> Arguments:
    _load(machine)
    return "faults_key", "mote_sha256", "faults_slot"


def _attacks(subject: Subject) -> dict[str, Attack]:
    named = _SIGNER.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    roots = "mote_firmware_ed25519_verify", "faults_load", "faults_key"
    signature = _RECORD, _SIGNER.sign(images.DIGEST)
    return {
        "verify": _verifying(),
        "sign": on_signing(_SOURCES, ["mote_ed25519_sign"], _signer),
        "image": images.on_images(_SOURCES, roots, _stage_image, named, signature),
    }


ATTACKS = (("ed25519", _attacks),)
