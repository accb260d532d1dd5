"""The campaign on the image verifier, for any kind of signature."""

import hashlib
import struct
from collections.abc import Callable, Mapping, Sequence

from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults.scene import FORGED, MESSAGE, Arguments, Attack, Scene

_HEADER = struct.Struct("<IIHHIIBBHII")
_IMAGE_MAGIC, _TRAILER_MAGIC = 0x96F3B83D, 0x6907
_KEY_HASH, _SHA256 = 0x01, 0x10
_PAYLOAD_COPIES = 9  # of a message: more than two of the reader's pieces


def _with_header(payload: bytes, version: int = 1) -> bytes:
    fields = _HEADER.size, 0, len(payload), 0, version, 0, 0, 0, 0
    return _HEADER.pack(_IMAGE_MAGIC, 0, *fields) + payload


SIGNED = _with_header(MESSAGE * _PAYLOAD_COPIES)
DIGEST = hashlib.sha256(SIGNED).digest()


def on_images(
    sources: Sequence[str],
    roots: Sequence[str],
    stage: Callable[[Machine], Arguments],
    key: bytes,
    signature: tuple[int, bytes],
    of_zeros: Mapping[str, bytes] = {},
) -> Attack:
    """The first root takes the information and then what `stage` gives. `key` is as an image names
    it, and `signature` a record's type with the signature of DIGEST. `of_zeros` has any that a
    digest of zeros would make good."""

    def trailer(digest: bytes, value: bytes = signature[1]) -> bytes:
        records = (
            (_SHA256, digest),
            (_KEY_HASH, hashlib.sha256(key).digest()),
            (signature[0], value),
        )
        body = b"".join(struct.pack("<HH", kind, len(data)) + data for kind, data in records)
        return struct.pack("<HH", _TRAILER_MAGIC, 4 + len(body)) + body

    def scene(name: str, image: bytes) -> Scene:
        def staged(machine: Machine) -> Arguments:
            machine.write("faults_image", image)
            machine.call("faults_open_slot", len(image))
            return "faults_info", *stage(machine)

        return Scene(name, roots[0], staged)

    forged, good = _with_header(FORGED * _PAYLOAD_COPIES), trailer(DIGEST)
    honest = scene("a signed image", SIGNED + good)
    scenes = [
        scene("another payload under the signed hash", forged + good).after(honest),
        scene(
            "another payload with its own hash", forged + trailer(hashlib.sha256(forged).digest())
        ),
        scene(
            "another payload, and the signed one behind it", forged + good + SIGNED[_HEADER.size :]
        ),
        scene("a signed image behind another header", _with_header(SIGNED, 2) + good),
        *(scene(name, forged + trailer(bytes(32), value)) for name, value in of_zeros.items()),
    ]
    linked = *roots, "faults_image", "faults_open_slot", "faults_info", "faults_slot", "mote_sha256"
    return Attack((*sources, "faults/image_room.c"), linked, [honest], scenes)
