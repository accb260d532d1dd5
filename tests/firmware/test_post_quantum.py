"""The image verifier with HSS and ML-DSA."""

import ctypes
import hashlib
import struct
from pathlib import Path

import pytest

from tests.firmware.checker import INFO, PAYLOAD
from tests.firmware.post_quantum import HSS, KINDS, MLDSA, signed
from tests.host import builds
from tests.pqsig.calls import Storage, flipped, mldsa_set, source
from tests.support import imgtool
from tests.support.exact import exact
from tests.support.imgtool import area, split
from tests.support.marks import sweep

ORDER = (
    "load_address payload_offset payload_length flags major minor revision build security_counter"
)
_READ = ctypes.CFUNCTYPE(
    ctypes.c_uint8, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_size_t
)
kinds = pytest.mark.parametrize("kind", KINDS)


class _Slot(ctypes.Structure):
    _fields_ = (("read", _READ), ("context", ctypes.c_void_p), ("size", ctypes.c_uint32))


def check(kind, key, image, hash="sha256", **switches):
    """The status. A good image must give INFO, and any other nothing."""
    library, info = builds.load("limb64", **switches), exact(28, offset=0)
    storage = image if isinstance(image, Storage) else Storage(image)
    slot = ctypes.pointer(_Slot(_READ(storage.read), None, len(storage.data)))
    arguments = source(key), library.address(f"mote_{hash}"), slot
    if kind == "hss":
        status = library.mote_firmware_hss_verify(info, *arguments)
    else:
        status = library.mote_firmware_mldsa_verify(info, mldsa_set(library, kind), *arguments)
    found = dict(zip(ORDER.split(), struct.unpack("<4I2BH2I", info.raw), strict=True))
    assert found == (INFO if status == "OK" else dict.fromkeys(INFO, 0))
    return status


def usual(kind, **options):
    return signed(kind, imgtool.sign(None, PAYLOAD), **options)


@kinds
def test_what_other_libraries_sign(kind):
    key, image = usual(kind)
    stored = Storage(image + bytes(9))
    assert check(kind, Storage(key), stored) == "OK"
    once = len(image) - (0 if kind == "hss" else len(split(image)[1][-1][1]))
    assert set(stored.times_read()[:once]) == {1}


@pytest.mark.compat
@pytest.mark.parametrize("kind", ["hss", "ml-dsa-44"])
def test_the_first_format_stays_good(kind):
    text = Path(__file__).with_name("samples").joinpath(f"{kind}_v1.hex").read_text()
    assert check(kind, *map(bytes.fromhex, text.split("\n\n"))) == "OK"


@kinds
def test_each_failure_has_its_status(kind):
    key, image = usual(kind)
    covered, (*others, (record, signature)) = split(image)
    assert check(kind, key, flipped(image, 100)) == "DIGEST"
    rehashed = (
        (0x10, hashlib.sha256(flipped(covered, 100)).digest()),
        others[1],
        (record, signature),
    )
    assert check(kind, key, flipped(covered, 100) + area(rehashed)) == "SIGNATURE"
    altered = (flipped(signature, at, 0x80) for at in (0, 1000, len(signature) - 1))
    for wrong in (*altered, signature[:-1], signature + b"\0", b""):
        assert check(kind, key, covered + area([*others, (record, wrong)])) == "SIGNATURE"
    assert check(kind, key, covered + area(others)) == "KEY"
    assert check(kind, key, covered + area([*others, (HSS + MLDSA - record, signature)])) == "KEY"
    assert check(kind, key, image[:-1]) == "LENGTH"
    assert check(kind, b"", image) == "KEY"
    assert check(kind, Storage(key, lambda *_: None), image) == "STORAGE"
    failing = Storage(image, lambda at, _: image if at < len(image) - 500 else None)
    assert check(kind, key, failing) == "STORAGE"


@kinds
def test_another_key_is_refused_before_the_payload_is_read(kind):
    stored = Storage(usual(kind, seed=1)[1])
    assert check(kind, usual(kind)[0], stored) == "KEY"
    assert stored.times_read()[100] == 0


def test_one_image_may_have_a_signature_of_every_kind():
    image, keys = imgtool.sign(imgtool.key_of("ecdsa-p256"), PAYLOAD), {}
    for kind in KINDS:
        keys[kind], image = signed(kind, image)
    for kind, owner in ((kind, owner) for kind in KINDS for owner in KINDS):
        assert check(kind, keys[owner], image) == ("OK" if kind == owner else "KEY")


def test_a_slot_whose_signature_changes_between_passes():
    key, image = usual("ml-dsa-44")
    z_at = len(image) - 2420 + 32
    for lie in range(4):
        texts = {(z_at, lie): flipped(image, z_at)}
        liar = Storage(image, lambda *read, texts=texts: texts.get(read, image))
        assert check("ml-dsa-44", key, liar) == "FAULT"


@sweep
def test_a_wider_hash_suits_ml_dsa_alone():
    unsigned = imgtool.sign(None, PAYLOAD, "--sha 512")
    for kind, status in (("ml-dsa-65", "OK"), ("hss", "UNSUPPORTED")):
        key, image = signed(kind, unsigned, hash=hashlib.sha512)
        assert check(kind, key, image, "sha512", hash_max_bytes=64) == status
