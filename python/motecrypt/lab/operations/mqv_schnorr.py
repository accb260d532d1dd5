"""ECMQV and EC-Schnorr."""

from motecrypt.curves.catalog import Curve
from motecrypt.lab import reference
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs
from motecrypt.lab.operations.ec import (
    DIGEST_BYTES,
    CurveOperation,
    Sign,
    Verify,
    load_secret,
    other_party,
    sent_point,
)
from motecrypt.lab.reference.mqv_schnorr import mqv_secret, schnorr_nonce, schnorr_sign
from motecrypt.lab.subjects.curve import CurveSubject


class Ecmqv(CurveOperation):
    """Imports both of the peer's points. Making one's own ephemeral key is `keygen`."""

    name = "ecmqv"
    sources = ("ecmqv.c", "ec_keys.c")
    roots = ("bench_ecmqv", "bench_secret_scalar", "bench_ephemeral_number")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, size = subject.curve, subject.curve.field_bytes
        key, ephemeral = load_secret(device, curve, inputs), inputs.secret(curve.n)
        numbers = (ephemeral, curve.order_bytes), (reference.multiple(curve, ephemeral)[0], size)
        for index, (number, width) in enumerate(numbers):
            address = device.call_for_address("bench_ephemeral_number", index)
            device.write(address, number.to_bytes(width, "little"))
        points = [other_party(curve, inputs)[1] for _ in range(2)]
        encoded = reference.uncompressed(curve, points[0]) + sent_point(curve, inputs, points[1])
        out = device.put(size)
        call = self.call(device, "bench_ecmqv", out, size, device.put(encoded), len(encoded) // 2)
        self.expect(device.read(out, size) == mqv_secret(curve, key, ephemeral, *points))
        return call


class SchnorrSign(Sign):
    """Of a message as long as the digest that `sign` takes."""

    name = "schnorr-sign"
    sources = ("schnorr.c", "ec_keys.c")
    roots = ("bench_schnorr_sign", "bench_secret_scalar")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, size = subject.curve, DIGEST_BYTES + subject.curve.order_bytes
        key, message = load_secret(device, curve, inputs), inputs.public.randbytes(DIGEST_BYTES)
        out = device.put(size)
        call = self.call(device, self.roots[0], out, size, device.put(message), len(message))
        signature = device.read(out, size)
        nonce = schnorr_nonce(curve, key, signature)
        self.expect(nonce != 0 and signature == schnorr_sign(curve, key, nonce, message))
        return call


class SchnorrVerify(Verify):
    name = "schnorr-verify"
    sources = ("schnorr.c", "ec_keys.c")
    roots = ("bench_schnorr_verify",)

    def signature(self, curve: Curve, scalar: int, digest: bytes) -> bytes:
        return schnorr_sign(curve, scalar, int.from_bytes(digest) % (curve.n - 1) + 1, digest)


OPERATIONS = (Ecmqv(), SchnorrSign(), SchnorrVerify())
