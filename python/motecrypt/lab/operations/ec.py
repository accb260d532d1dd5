"""Key generation, ECDH, ECDSA and ECIES."""

from motecrypt.curves.binary import BinaryCurve
from motecrypt.curves.catalog import Curve
from motecrypt.lab import reference
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.subjects.curve import CurveSubject

DIGEST_BYTES = 32
MESSAGE_BYTES = 40


def load_secret(device: Device, curve: Curve, inputs: Inputs) -> int:
    """Fills bench_secret of firmware/bench/ec_keys.c. Needs the root bench_secret_scalar."""
    scalar = inputs.secret(curve.n)
    address = device.call_for_address("bench_secret_scalar")
    device.write(address, scalar.to_bytes(curve.order_bytes, "little"))
    return scalar


def other_party(curve: Curve, inputs: Inputs) -> tuple[int, tuple[int, int]]:
    scalar = inputs.public.randrange(1, curve.n)
    return scalar, reference.multiple(curve, scalar)


def put_point(device: Device, curve: Curve, point: tuple[int, int]) -> tuple[int, int]:
    """The address and length of its uncompressed encoding."""
    encoded = reference.uncompressed(curve, point)
    return device.put(encoded), len(encoded)


def sent_point(
    curve: Curve, inputs: Inputs, point: tuple[int, int], name: str = "a point"
) -> bytes:
    """Its uncompressed encoding, or what an attacker sends in its place."""
    crafted = {"that is the generator": curve.generator}
    if isinstance(curve, BinaryCurve):  # y^2 = b
        crafted["of order 2"] = 0, curve.gf.square_root(curve.b)
    encoded = {how: reference.uncompressed(curve, other) for how, other in crafted.items()}
    return inputs.received(name, reference.uncompressed(curve, point), encoded)


class CurveOperation(Operation[CurveSubject]):
    kind = "curve"

    def party(self, device: Device, curve: Curve, inputs: Inputs) -> tuple[int, tuple[int, ...]]:
        """The other side's private key, and the arguments that give the mote its public one."""
        scalar, point = other_party(curve, inputs)
        sent = sent_point(curve, inputs, point)
        return scalar, (device.put(sent), len(sent))


class Keygen(CurveOperation):
    name = "keygen"
    sources = ("keygen.c", "ec_keys.c", "rng.c")
    roots = ("bench_keygen", "bench_rng_feed", "bench_secret_scalar", "bench_public_coordinate")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve
        place = device.call_for_address("bench_secret_scalar")
        places = [device.call_for_address("bench_public_coordinate", i) for i in range(2)]
        feed_rng(device, inputs.candidate(curve.n))
        call = self.call(device, "bench_keygen")
        scalar = device.read_int(place, curve.order_bytes)
        point = tuple(device.read_int(address, curve.field_bytes) for address in places)
        self.expect(0 < scalar < curve.n and point == reference.multiple(curve, scalar))
        return call


class Ecdh(CurveOperation):
    name = "ecdh"
    sources = ("ecdh.c", "ec_keys.c")
    roots = ("bench_ecdh", "bench_secret_scalar")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, size = subject.curve, subject.curve.field_bytes
        scalar = load_secret(device, curve, inputs)
        _, peer = other_party(curve, inputs)
        out, sent = device.put(size), sent_point(curve, inputs, peer)
        call = self.call(device, "bench_ecdh", out, size, device.put(sent), len(sent))
        self.expect(device.read(out, size) == reference.shared_secret(curve, scalar, peer))
        return call


class Sign(CurveOperation):
    name = "sign"
    sources = ("sign.c", "ec_keys.c")
    roots = ("bench_sign", "bench_secret_scalar")

    def samples(self, subject: CurveSubject) -> int:
        """More where RFC 6979 often rejects a candidate, since each try costs three HMACs."""
        return 64 if subject.often_rejects else 8

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, size = subject.curve, 2 * subject.curve.order_bytes
        scalar = load_secret(device, curve, inputs)
        digest = inputs.received("a digest", inputs.public.randbytes(DIGEST_BYTES))
        out = device.put(size)
        call = self.call(device, "bench_sign", out, size, device.put(digest))
        self.expect(device.read(out, size) == reference.ecdsa_sign(curve, scalar, digest))
        return call


class Verify(CurveOperation):
    name = "verify"
    sources: tuple[str, ...] = ("verify.c", "ec_keys.c")
    roots: tuple[str, ...] = ("bench_verify",)
    has_secrets = False

    def signature(self, curve: Curve, scalar: int, digest: bytes) -> bytes:
        return reference.ecdsa_sign(curve, scalar, digest)

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve
        scalar, signer = self.party(device, curve, inputs)
        digest = inputs.public.randbytes(DIGEST_BYTES)
        signature = self.signature(curve, scalar, digest)
        place = device.put(digest)
        arguments = (
            *signer,
            place,
            device.put(signature),
            len(signature),
        )
        if inputs.first:
            self.expect_refusal(device, self.roots[0], arguments, place, digest)
        return self.call(device, self.roots[0], *arguments)


class EciesEncrypt(CurveOperation):
    name = "ecies-encrypt"
    sources: tuple[str, ...] = ("ecies_encrypt.c", "ec_keys.c", "rng.c")
    roots = ("bench_ecies_encrypt", "bench_rng_feed")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, width = subject.curve, subject.curve.field_bytes
        scalar, recipient = self.party(device, curve, inputs)
        message = inputs.secret_bytes(MESSAGE_BYTES)
        feed_rng(device, inputs.secret_bytes(32))
        size = 1 + 2 * width + len(message) + reference.TAG_BYTES
        out = device.put(size)
        arguments = *recipient, device.put(message), len(message)
        call = self.call(device, self.roots[0], out, size, *arguments)
        ciphertext = device.read(out, size)
        x, y = (int.from_bytes(ciphertext[start : start + width]) for start in (1, 1 + width))
        self.expect(curve.contains(x, y))
        sealed = reference.ecies_seal(reference.shared_secret(curve, scalar, (x, y)), message)
        self.expect(ciphertext == reference.uncompressed(curve, (x, y)) + sealed)
        return call


class EciesDecrypt(CurveOperation):
    name = "ecies-decrypt"
    sources = ("ecies_decrypt.c", "ec_keys.c")
    roots = ("bench_ecies_decrypt", "bench_secret_scalar")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve
        scalar = load_secret(device, curve, inputs)
        _, ephemeral = other_party(curve, inputs)
        message = inputs.secret_bytes(MESSAGE_BYTES)
        sealed = reference.ecies_seal(reference.shared_secret(curve, scalar, ephemeral), message)
        ciphertext = sent_point(curve, inputs, ephemeral) + inputs.received("a text", sealed)
        out = device.put(len(message))
        arguments = out, len(message), device.put(ciphertext), len(ciphertext)
        call = self.call(device, "bench_ecies_decrypt", *arguments)
        self.expect(device.read(out, len(message)) == message)
        return call


OPERATIONS = (Keygen(), Ecdh(), Sign(), Verify(), EciesEncrypt(), EciesDecrypt())
