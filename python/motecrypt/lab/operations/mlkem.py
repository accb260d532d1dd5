"""ML-KEM, with its inputs in flash. Each call checks its key, and that is counted."""

from collections.abc import Callable

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.reference.mlkem import SETS
from motecrypt.lab.subjects.scheme import SchemeSubject

BYTES = 32  # of a message, a shared secret, and each half of a seed
FOLD_BYTES = 16  # see firmware/bench/mlkem.c
_JOB_ROOM = 2800


def give_sources(device: Device, *contents: bytes) -> None:
    """In flash, where a mote keeps a key, unless the host cannot write there."""
    offset = 0
    for which, content in enumerate(contents):
        in_ram = 0 if device.writes_flash else device.put(content)
        if device.writes_flash:
            device.write(device.address("bench_mlkem_room") + offset, content)
        with device.unobserved():
            device.call("bench_mlkem_source", which, in_ram, offset, len(content))
        offset += len(content)


def give_sinks(device: Device, *expected: bytes) -> Callable[[], bool]:
    """Buffers, or streams where those do not fit. Returns the test of what they got."""
    room, held = device.board.ram_bytes - _JOB_ROOM, {}
    for which, content in enumerate(expected):
        folds = len(content) > room or (not device.writes_flash and room < _JOB_ROOM)
        sums = bytes(sum(content[i::FOLD_BYTES]) % 256 for i in range(FOLD_BYTES))
        place = device.put(FOLD_BYTES if folds else len(content))
        held[place] = sums if folds else content
        room -= len(held[place])
        with device.unobserved():
            device.call("bench_mlkem_sink", which, place, len(content), int(folds))
    return lambda: all(device.read(place, len(data)) == data for place, data in held.items())


class _Operation(Operation[SchemeSubject]):
    kind = "ml-kem"
    sources = ("mlkem.c", "mlkem_room.c", "rng.c")

    def __init__(self, name: str, function: str, *helpers: str) -> None:
        self.name, self.function = name, f"bench_mlkem_{function}"
        self.roots = (self.function, *(f"bench_{helper}" for helper in helpers))

    def call_on_seed(self, device: Device, out: int, rho: bytes | None) -> Call:
        if rho is None:
            return self.call(device, self.function, out)
        return self.call(device, f"{self.function}_pinned", out, device.put(rho))


def _secret_seed(inputs: Inputs) -> tuple[bytes, bytes | None]:
    """And for an audit, the one rho that stands for every seed's."""
    seed = inputs.secret_bytes(BYTES) + inputs.secret_bytes(BYTES)
    return seed, inputs.public.randbytes(BYTES) if inputs.compared else None


class Keygen(_Operation):
    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        seed, rho = _secret_seed(inputs)
        written, out = give_sinks(device, *SETS[subject.name].keygen(seed, rho)), device.put(64)
        feed_rng(device, seed)
        call = self.call_on_seed(device, out, rho)
        self.expect(written() and device.read(out, len(seed)) == seed)
        return call


class Encapsulate(_Operation):
    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        kem, message = SETS[subject.name], inputs.secret_bytes(BYTES)
        public, _ = kem.keygen(inputs.public.randbytes(2 * BYTES))
        shared, ciphertext = kem.encapsulate(public, message)
        give_sources(device, inputs.received("a key", public))
        written, out = give_sinks(device, ciphertext), device.put(BYTES)
        feed_rng(device, message)
        call = self.call(device, self.function, out)
        self.expect(written() and device.read(out, BYTES) == shared)
        return call


class Decapsulate(_Operation):
    """Whether the ciphertext is a right one is part of the secret."""

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        kem, (seed, rho) = SETS[subject.name], _secret_seed(inputs)
        public, expanded = kem.keygen(seed, rho)
        shared, ciphertext = kem.encapsulate(public, inputs.secret_bytes(BYTES))
        if not inputs.first and inputs.secret(3) == 2:
            ciphertext = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
            shared = kem.rejection(seed, ciphertext)
        from_seed = self.name.endswith("seed")
        inputs.derived(expanded[: len(public) - BYTES])
        sent = inputs.received("a ciphertext", ciphertext)
        give_sources(device, seed if from_seed else expanded, sent)
        out = device.put(BYTES)
        call = self.call_on_seed(device, out, rho if from_seed else None)
        self.expect(device.read(out, BYTES) == shared)
        return call


class Selftest(_Operation):
    has_secrets = False

    def supports(self, subject: SchemeSubject) -> bool:
        return subject.name == "ml-kem-512"

    def samples(self, subject: SchemeSubject) -> int:
        return 1

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        return self.call(device, self.function)


_SOURCES = ("mlkem_source", "mlkem_room")
OPERATIONS = (
    Keygen("keygen", "keygen", "mlkem_keygen_pinned", "mlkem_sink", "rng_feed"),
    Encapsulate("encapsulate", "encapsulate", *_SOURCES, "mlkem_sink", "rng_feed"),
    Decapsulate("decapsulate", "decapsulate", *_SOURCES),
    Decapsulate("decapsulate-seed", "decapsulate", "mlkem_decapsulate_pinned", *_SOURCES),
    Selftest("selftest", "selftest"),
)
