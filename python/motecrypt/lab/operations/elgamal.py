"""EC-ElGamal on a 16-bit value, with the reader's key provisioned."""

from collections.abc import Sequence

from motecrypt.curves.catalog import Curve
from motecrypt.curves.group import Point
from motecrypt.curves.prime import PrimeCurve
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, drawn_as, feed_rng
from motecrypt.lab.operations.ec import CurveOperation, other_party
from motecrypt.lab.operations.tables import UnderTable, provisioned_party
from motecrypt.lab.subjects.curve import CurveSubject

VALUES = 1 << 16
PLACE = "bench_elgamal_coordinate"
MASK = 2  # its place, after those of two ciphertexts


def secret_value(inputs: Inputs) -> int:
    value = inputs.secret(VALUES + 1) - 1
    inputs.derived(value)
    return value


def _places(device: Device, function: str, *arguments: int, count: int = 4) -> list[int]:
    return [device.call_for_address(function, *arguments, index) for index in range(count)]


def _write(device: Device, curve: Curve, places: list[int], points: Sequence[Point]) -> None:
    values = [value for point in points for value in point or (0, 0)]
    for place, value in zip(places, values, strict=True):
        device.write(place, value.to_bytes(curve.field_bytes, "little"))


def _result(device: Device, curve: Curve, places: list[int]) -> list[Point]:
    x1, y1, x2, y2 = (device.read_int(place, curve.field_bytes) for place in places)
    return [(x1, y1), (x2, y2)]


def encryption(curve: Curve, key: Point, value: int, nonce: int) -> list[Point]:
    masked = curve.add(curve.multiply(nonce, key), curve.multiply(value, curve.generator))
    return [curve.multiply(nonce, curve.generator), masked]


def load_recipient(device: Device, curve: Curve, inputs: Inputs) -> Point:
    """Fills bench_public. Needs the root bench_public_coordinate."""
    _, key = other_party(curve, inputs)
    _write(device, curve, _places(device, "bench_public_coordinate", count=2), [key])
    return key


def _load_mask(device: Device, curve: Curve, inputs: Inputs) -> tuple[Point, int]:
    """Fills bench_mask, and returns its key and nonce."""
    key, nonce = provisioned_party(curve)[1], inputs.secret(curve.n)
    mask = encryption(curve, key, (curve.n - 1) // 2, nonce)
    inputs.derived(*(value.to_bytes(curve.field_bytes) for point in mask for value in point or ()))
    _write(device, curve, _places(device, PLACE, MASK), mask)
    return key, nonce


class Elgamal(CurveOperation):
    def __init__(self) -> None:
        self.sources = (
            f"{self.roots[0].removeprefix('bench_')}.c",
            "elgamal.c",
            "ec_keys.c",
            "rng.c",
        )

    def encrypt(self, device: Device, curve: Curve, inputs: Inputs, key: Point) -> Call:
        value, nonce = secret_value(inputs), inputs.secret(curve.n)
        places = _places(device, PLACE, 0)
        feed_rng(device, drawn_as(nonce, curve.n))
        call = self.call(device, self.roots[0], value)
        self.expect(_result(device, curve, places) == encryption(curve, key, value, nonce))
        return call


class EncryptToTable(UnderTable, Elgamal):
    name = "elgamal-encrypt"
    roots = ("bench_elgamal_encrypt", PLACE, "bench_rng_feed")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        return self.encrypt(device, subject.curve, inputs, provisioned_party(subject.curve)[1])


class EncryptToKey(Elgamal):
    name = "elgamal-encrypt-key"
    roots = ("bench_elgamal_encrypt_key", PLACE, "bench_rng_feed", "bench_public_coordinate")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        key = load_recipient(device, subject.curve, inputs)
        return self.encrypt(device, subject.curve, inputs, key)


class EncryptOnBinaryCurve(EncryptToKey):
    """Those curves have no key tables."""

    name = EncryptToTable.name

    def supports(self, subject: CurveSubject) -> bool:
        return not isinstance(subject.curve, PrimeCurve)


class EncryptPrepared(Elgamal):
    name = "elgamal-encrypt-prepared"
    roots = ("bench_elgamal_encrypt_prepared", PLACE)

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, value = subject.curve, secret_value(inputs)
        key, nonce = _load_mask(device, curve, inputs)
        places = _places(device, PLACE, 0)
        call = self.call(device, self.roots[0], value)
        self.expect(_result(device, curve, places) == encryption(curve, key, value, nonce))
        return call


class Rerandomize(Elgamal):
    name = "elgamal-rerandomize"
    roots = ("bench_elgamal_rerandomize", PLACE)

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve
        key, nonce = _load_mask(device, curve, inputs)
        given = [other_party(curve, inputs)[1] for _ in range(2)]
        places = _places(device, PLACE, 0)
        _write(device, curve, places, given)
        call = self.call(device, self.roots[0])
        expected = map(curve.add, given, encryption(curve, key, 0, nonce))
        self.expect(_result(device, curve, places) == list(expected))
        return call


class Add(Elgamal):
    name = "elgamal-add"
    roots = ("bench_elgamal_add", PLACE)
    has_secrets = False

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve
        terms = [[other_party(curve, inputs)[1] for _ in range(2)] for _ in range(2)]
        places = [_places(device, PLACE, which) for which in range(2)]
        for place, term in zip(places, terms, strict=True):
            _write(device, curve, place, term)
        call = self.call(device, self.roots[0])
        self.expect(_result(device, curve, places[0]) == list(map(curve.add, *terms)))
        return call


OPERATIONS = (
    EncryptToTable(),
    EncryptOnBinaryCurve(),
    EncryptToKey(),
    EncryptPrepared(),
    Rerandomize(),
    Add(),
)
