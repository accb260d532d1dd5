"""Finite-field Diffie-Hellman."""

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.subjects.rsa import DhSubject


def _exponent(subject: DhSubject, inputs: Inputs) -> bytes:
    group, size = subject.group, subject.secret_bytes
    bounded = not group.is_safe and size == group.secret_bytes
    return inputs.secret(group.order if bounded else 256**size).to_bytes(size)


class DhOperation(Operation[DhSubject]):
    kind = "dh"
    sources = ("dh.c", "rng.c")


class DhKeygen(DhOperation):
    """Drawing an exponent, and its public value."""

    name = "dh-keygen"
    roots = ("bench_dh_keygen", "bench_rng_feed")

    def run(self, device: Device, subject: DhSubject, inputs: Inputs) -> Call:
        group, exponent = subject.group, _exponent(subject, inputs)
        feed_rng(device, exponent)
        size = group.bits // 8
        out = device.put(size)
        call = self.call(device, "bench_dh_keygen", out, len(exponent))
        expected = pow(group.g, int.from_bytes(exponent), group.p)
        self.expect(device.read(out, size) == expected.to_bytes(size))
        return call


class DhAgree(DhOperation):
    """The shared secret, with every check of the peer's value."""

    name = "dh"
    roots = ("bench_dh", "bench_dh_import")

    def run(self, device: Device, subject: DhSubject, inputs: Inputs) -> Call:
        group, exponent = subject.group, _exponent(subject, inputs)
        with device.unobserved(), device.scratch():
            self.call(device, "bench_dh_import", device.put(exponent), len(exponent))
        size = group.bits // 8
        peer = pow(group.g, inputs.public.randrange(1, 256**group.secret_bytes), group.p)
        crafted = {"of 1": (1).to_bytes(size), "of order 2": (group.p - 1).to_bytes(size)}
        place = device.put(inputs.received("a value", peer.to_bytes(size), crafted))
        call = self.call(device, "bench_dh", place)
        expected = pow(peer, int.from_bytes(exponent), group.p)
        self.expect(device.read(place, size) == expected.to_bytes(size))
        return call


OPERATIONS = (DhKeygen(), DhAgree())
