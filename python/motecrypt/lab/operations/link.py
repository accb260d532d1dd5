"""Sealing and opening a frame of the link. They use no curve."""

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation
from motecrypt.lab.reference.link import CIPHERS, KEYED, OLD, UNSET, Frame, slot
from motecrypt.lab.subjects.curve import CurveSubject

PAYLOAD_BYTES = 29  # the most that TinyOS 1 carries, and what Malan et al. measure
RESERVE = 63


class LinkOperation(Operation[CurveSubject]):
    """Its image has all that one end needs to take keys, as well as the call that is measured."""

    kind = "curve"
    sources: tuple[str, ...] = ("link.c",)

    def __init__(self, cipher: str, verb: str, *roots: str) -> None:
        self.name, self.cipher = f"{cipher}-{verb}", cipher
        self.descriptor = f"mote_link_{cipher.replace('-', '_')}"
        self.roots = (
            *roots,
            "bench_link_init",
            "bench_link_key",
            "bench_link_length",
            self.descriptor,
        )

    def draw(self, inputs: Inputs) -> tuple[Frame, bytes]:
        """A first frame, and the material."""
        source, destination = inputs.public.sample(range(0x10000), 2)
        fill = inputs.public.randbytes if self.cipher == "tinysec-auth" else inputs.secret_bytes
        frame = Frame(source, destination, inputs.public.randrange(256), 0, fill(PAYLOAD_BYTES))
        return frame, inputs.secret_bytes(32)

    def start(self, device: Device, address: int) -> None:
        self.call(device, "bench_link_init", self.descriptor, address)

    def key(self, device: Device, peer: int, material: bytes) -> None:
        self.call(device, "bench_link_key", peer, device.put(material))

    def check(self, device: Device, function: str, expected: bytes, *given: int) -> Call:
        out = device.put(len(expected))
        call = self.call(device, function, out, len(expected), *given)
        self.expect(device.read(out, device.read_int("bench_link_length")) == expected)
        return call

    def seal(self, device: Device, frame: Frame, material: bytes) -> Call:
        given = frame.destination, frame.type, device.put(frame.payload), len(frame.payload)
        return self.check(device, "bench_link_seal", CIPHERS[self.cipher](frame, material), *given)


class Seal(LinkOperation):
    def __init__(self, cipher: str) -> None:
        super().__init__(cipher, "seal", "bench_link_seal")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        frame, material = self.draw(inputs)
        with device.unobserved():
            self.start(device, frame.source)
            self.key(device, frame.destination, material)
        return self.seal(device, frame, material)


class Open(LinkOperation):
    def __init__(self, cipher: str) -> None:
        super().__init__(cipher, "open", "bench_link_open")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        frame, material = self.draw(inputs)
        with device.unobserved():
            self.start(device, frame.destination)
            self.key(device, frame.source, material)
        sealed = inputs.received("a frame", CIPHERS[self.cipher](frame, material))
        return self.check(device, "bench_link_open", frame.payload, device.put(sealed), len(sealed))


class SealStored(LinkOperation):
    """After a restart and a rekeying, a frame whose counter has to be stored first."""

    sources = ("link.c", "link_storage.c")

    def __init__(self, cipher: str) -> None:
        super().__init__(
            cipher, "seal-stored", "bench_link_seal", "bench_link_load", "bench_link_storage"
        )

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        frame, material = self.draw(inputs)
        # Secrets may be drawn alike, and the same material again would be no rekeying.
        old = 1234, bytes(byte ^ 0x5A for byte in material)
        inputs.derived(old[1])
        device.write(
            "bench_link_storage", slot(self.cipher, KEYED, frame.destination, 99, (old, UNSET))
        )
        self.start(device, frame.source)
        self.call(device, "bench_link_load", RESERVE)
        self.key(device, frame.destination, material)
        call = self.seal(device, frame, material)
        stored = slot(
            self.cipher, KEYED | OLD, frame.destination, 1 + RESERVE, ((0, material), old)
        )
        self.expect(device.read("bench_link_storage", len(stored)) == stored)
        return call


OPERATIONS = (
    *(operation(cipher) for cipher in CIPHERS for operation in (Seal, Open)),
    SealStored("ccm"),
    SealStored("tinysec"),
)
