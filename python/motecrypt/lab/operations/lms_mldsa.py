"""Verifying LMS and ML-DSA, with the key and the signature in flash."""

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation
from motecrypt.lab.reference.lms import hss_signed
from motecrypt.lab.reference.mldsa import mldsa_signed
from motecrypt.lab.subjects.scheme import SchemeSubject

MESSAGE_BYTES = 32
HEIGHT, WIDTH = 10, 4


class _Operation(Operation[SchemeSubject]):
    has_secrets = False

    def __init__(self, kind: str, name: str, function: str) -> None:
        stem = kind.replace("-", "")
        self.kind, self.name, self.function = kind, name, f"bench_{stem}_{function}"
        self.sources = (f"{stem}.c", "signed_sources.c", "signed_room.c")
        self.roots = (self.function,)


class Verify(_Operation):
    def __init__(self, kind: str) -> None:
        super().__init__(kind, "verify", "verify")
        self.roots += ("bench_signed_place", "bench_signed_room")

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        message = inputs.public.randbytes(MESSAGE_BYTES)
        if self.kind == "lms":
            key, signature = hss_signed(inputs.public, message, [(HEIGHT, WIDTH)])
        else:
            key, signature = mldsa_signed(inputs.public, subject.name, message)
        place, in_ram = device.put(message), 0
        if device.writes_flash:
            device.write("bench_signed_room", key + signature)
        else:
            in_ram = device.put(key + signature)
        with device.unobserved():
            device.call("bench_signed_place", in_ram, len(key), len(signature))
        if inputs.first:
            self.expect_refusal(device, self.function, (place, len(message)), place, message)
        return self.call(device, self.function, place, len(message))


class Selftest(_Operation):
    def __init__(self, kind: str) -> None:
        super().__init__(kind, "selftest-verify", "selftest")

    def samples(self, subject: SchemeSubject) -> int:
        return 1

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        return self.call(device, self.function)


OPERATIONS = tuple(made(kind) for kind in ("lms", "ml-dsa") for made in (Verify, Selftest))
