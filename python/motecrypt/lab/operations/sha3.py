"""SHA-3 on a long input, and SHAKE with a long output. They use no curve."""

import hashlib
from collections.abc import Callable

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs
from motecrypt.lab.operations.ec import CurveOperation
from motecrypt.lab.subjects.curve import CurveSubject


class Sponge(CurveOperation):
    sources = ("sha3.c",)

    def __init__(self, name: str, input_bytes: int, expected: Callable[[bytes], bytes]) -> None:
        self.name, self.input_bytes, self.expected = name, input_bytes, expected
        self.roots = (f"bench_{name.replace('-', '_')}",)

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        data = inputs.secret_bytes(self.input_bytes)
        expected = self.expected(data)
        out = device.put(len(expected))
        call = self.call(device, self.roots[0], out, len(expected), device.put(data), len(data))
        self.expect(device.read(out, len(expected)) == expected)
        return call


OPERATIONS = (
    Sponge("sha3-256", 1024, lambda data: hashlib.sha3_256(data).digest()),
    Sponge("shake128", 32, lambda data: hashlib.shake_128(data).digest(1024)),
)
