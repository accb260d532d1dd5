"""Protecting and verifying an OSCORE request. They use no curve."""

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation
from motecrypt.lab.operations.link import PAYLOAD_BYTES
from motecrypt.lab.subjects.curve import CurveSubject


class Oscore(Operation[CurveSubject]):
    """Its image also has the derivation of the context, which is not measured."""

    kind = "curve"
    sources = ("oscore.c",)

    def __init__(self, verb: str) -> None:
        self.name, self._function = f"oscore-{verb}", f"bench_oscore_{verb}"
        self._is_client = verb == "protect"
        self.roots = (self._function, "bench_oscore_derive", "bench_oscore_length")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        # It is slow to load, and every command lists the operations.
        from motecrypt.lab.reference.oscore import FirstRequest

        ids = bytes(inputs.public.sample(range(256), 2))  # the client's, and the server's
        secret, salt, payload = map(inputs.secret_bytes, (16, 8, PAYLOAD_BYTES))
        request = FirstRequest(secret, salt, ids[:1], inputs.public.randbytes(4), payload)
        given, expected = request.plain, request.protected
        if not self._is_client:
            given, expected, ids = inputs.received("a request", expected), given, ids[::-1]
        out, message = device.put(len(expected)), device.put(given)
        with device.unobserved():
            self.call(device, "bench_oscore_derive", device.put(secret + salt + ids))
        call = self.call(device, self._function, out, len(expected), message, len(given))
        self.expect(device.read(out, device.read_int("bench_oscore_length")) == expected)
        return call


OPERATIONS = (Oscore("protect"), Oscore("unprotect"))
