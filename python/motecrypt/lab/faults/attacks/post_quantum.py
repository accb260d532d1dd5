"""HSS and ML-DSA, with the key and the signature in flash."""

import hashlib
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults import images
from motecrypt.lab.faults.scene import FORGED, MESSAGE, Arguments, Attack, Scene, has_verdict
from motecrypt.lab.reference.lms import hss_signed, lms_leaf
from motecrypt.lab.reference.mldsa import SETS, N, mldsa_signed
from motecrypt.lab.subjects.scheme import SchemeSubject

_ROOTS = ("bench_signed_place", "bench_signed_room", "bench_signer", "bench_signature")
_LEVELS = ((5, 4), (5, 4))  # two, so that one may be forged
_LOWER_KEY_BYTES = 56


def _place(machine: Machine, key: bytes, signature: bytes = b"") -> None:
    machine.write("bench_signed_room", key + signature)
    machine.call("bench_signed_place", 0, len(key), len(signature))


@dataclass(frozen=True)
class _Scheme:
    stem: str  # of its file, and of its calls
    record: int
    descriptor: str
    signed: Callable[[bytes], tuple[bytes, bytes]]  # a key, and its signature of a message
    arguments: Callable[[int], Arguments]  # of the blocking call, for the message's address

    def attacks(
        self, forgeries: Callable[[bytes, bytes], Mapping[str, bytes]]
    ) -> dict[str, Attack]:
        """`forgeries` gets the key and a signature of MESSAGE. Its first is tried in a job."""
        sources = (
            f"faults/{self.stem.replace('hss', 'lms')}.c",
            "bench/signed_sources.c",
            "bench/signed_room.c",
        )
        key, good = self.signed(MESSAGE)

        def scene(name: str, message: bytes, signature: bytes, in_a_job: bool = False) -> Scene:
            def stage(machine: Machine) -> Arguments:
                _place(machine, key, signature)
                return [machine.put(message)] if in_a_job else self.arguments(machine.put(message))

            if in_a_job:
                return Scene(name, "faults_caller", stage, has_verdict)
            return Scene(name, f"mote_{self.stem}_verify", stage)

        def stage_image(machine: Machine) -> Arguments:
            _place(machine, image_key)
            first = (self.descriptor,) if self.stem == "mldsa" else ()
            return *first, "bench_signer", "mote_sha256", "faults_slot"

        honest = [scene("a signed message", MESSAGE, good), scene("a job", MESSAGE, good, True)]
        scenes = [scene("another message's signature", FORGED, good).after(honest[0])]
        for index, (name, signature) in enumerate(forgeries(key, good).items()):
            scenes.append(scene(name, FORGED, signature, in_a_job=index == 0))
        roots = *_ROOTS, self.descriptor
        image_key, of_image = self.signed(images.DIGEST)
        checks = f"mote_firmware_{self.stem}_verify", *roots
        return {
            "verify": Attack(sources, (*roots, *(s.function for s in honest)), honest, scenes),
            "image": images.on_images(
                sources, checks, stage_image, image_key, (self.record, of_image)
            ),
        }


def _hss_forgeries(key: bytes, good: bytes) -> dict[str, bytes]:
    _, own = hss_signed(random.Random("forger"), FORGED, _LEVELS)
    upper = 4 + (len(good) - 4 - _LOWER_KEY_BYTES) // 2
    above, lower = good[: upper + _LOWER_KEY_BYTES], good[upper + _LOWER_KEY_BYTES :]
    name, height = above[-48:-32], _LEVELS[-1][0]
    digest = hashlib.sha256(name + lower[:4] + b"\x81\x81" + lower[8:40] + MESSAGE).digest()
    early = lms_leaf(name, lower, MESSAGE, *_LEVELS[-1]) + lower[-32 * height :]
    return {
        "a lower tree of the forger's own": good[:upper] + own[upper:],
        "a signed message's hash as the randomizer": above + lower[:8] + digest + lower[40:],
        "a signed leaf and its path as the chains": above
        + lower[:40]
        + early
        + lower[40 + len(early) :],
    }


def _hss(subject: SchemeSubject) -> dict[str, Attack]:
    return _Scheme(
        "hss",
        0xE0,
        "mote_sha256",
        lambda message: hss_signed(random.Random("lms"), message, _LEVELS),
        lambda message: ("bench_signer", "mote_sha256", message, len(MESSAGE), "bench_signature"),
    ).attacks(_hss_forgeries)


def _mldsa(subject: SchemeSubject) -> dict[str, Attack]:
    p, descriptor = SETS[subject.name], subject.defines()["BENCH_SCHEME"]

    def forgeries(key: bytes, good: bytes) -> dict[str, bytes]:
        """With z = 0 and no hints, w1 is all zeros if c t1 is left out."""
        bits, w1_bits = p.gamma1.bit_length(), 6 if p.rows == 4 else 4
        z = sum(p.gamma1 << bits * at for at in range(N)).to_bytes(N // 8 * bits, "little")
        mu = hashlib.shake_256(hashlib.shake_256(key).digest(64) + bytes(2) + FORGED).digest(64)

        def committed(rows: int) -> bytes:
            challenge = hashlib.shake_256(mu + bytes(rows * N // 8 * w1_bits))
            return challenge.digest(p.challenge_bytes) + z * p.columns + bytes(p.omega + p.rows)

        return {
            "a signature that leaves out the key": committed(p.rows),
            "a commitment to no rows": committed(0),
        }

    return _Scheme(
        "mldsa",
        0xE1,
        descriptor,
        lambda message: mldsa_signed(random.Random("mldsa"), subject.name, message),
        lambda message: (
            descriptor,
            "bench_signer",
            message,
            len(MESSAGE),
            0,
            0,
            "bench_signature",
        ),
    ).attacks(forgeries)


ATTACKS = (("lms", _hss), ("ml-dsa", _mldsa))
