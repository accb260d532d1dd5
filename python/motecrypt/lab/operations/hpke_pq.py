"""HPKE's single-shot calls on 40 bytes, with ML-KEM-768 and with X-Wing. Keys lie in flash."""

from hashlib import sha256

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.operations.ec import MESSAGE_BYTES
from motecrypt.lab.operations.hpke import TAG_BYTES
from motecrypt.lab.operations.mlkem import BYTES, FOLD_BYTES, give_sources
from motecrypt.lab.reference import hpke, hpke_pq
from motecrypt.lab.subjects.scheme import SchemeSubject

_AEAD = "aes128_gcm"
_CONTEXT_BYTES = 104  # at least sizeof(mote_hpke_context)


class _HpkePq(Operation[SchemeSubject]):
    kind = "ml-kem"
    sources = ("hpke_pq.c", "mlkem.c", "mlkem_room.c", "rng.c")
    direction: str
    helpers: tuple[str, ...]

    def __init__(self, kem: str, suffix: str) -> None:
        self.kem, self.descriptor = kem, f"mote_hpke_{kem}"
        self.name = f"hpke-{self.direction}{suffix}"
        self.function = f"bench_hpke_pq_{self.direction}"
        helpers = (f"bench_{name}" for name in ("mlkem_source", "mlkem_room", *self.helpers))
        self.roots = (self.function, self.descriptor, *helpers)

    def supports(self, subject: SchemeSubject) -> bool:
        return subject.name == "ml-kem-768"


class Seal(_HpkePq):
    """`enc` is streamed, as it must be on a small board, into sums of every 16th byte."""

    direction, helpers = "seal", ("mlkem_sink", "rng_feed")

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        kem = hpke_pq.KEMS[self.kem]
        public, _ = kem.keygen(inputs.public.randbytes(kem.seed_bytes))
        drawn, message = inputs.secret_bytes(BYTES), inputs.secret_bytes(MESSAGE_BYTES)
        length = len(message).to_bytes(device.pointer_bytes, "little")
        hedged = b"motecrypt HPKE\0" + drawn + sha256(public).digest() + length + message
        shared, enc = kem.encapsulate(public, sha256(hedged).digest())
        give_sources(device, public)
        sums, out = device.put(FOLD_BYTES), device.put(len(message) + TAG_BYTES)
        with device.unobserved():
            device.call("bench_mlkem_sink", 0, sums, len(enc), 1)
        feed_rng(device, drawn)
        arguments = out, device.put(message), len(message), self.descriptor
        call = self.call(device, self.function, *arguments)
        folded = bytes(sum(enc[start::FOLD_BYTES]) % 256 for start in range(FOLD_BYTES))
        self.expect(device.read(sums, FOLD_BYTES) == folded)
        sealed = hpke.first_ciphertext(self.kem, _AEAD, shared, message)
        self.expect(device.read(out, len(sealed)) == sealed)
        return call


class Open(_HpkePq):
    """With ML-KEM's expanded key, or X-Wing's seed. An audit of that one covers the setup."""

    direction, helpers = "open", ("hpke_pq_pinned",)

    def run(self, device: Device, subject: SchemeSubject, inputs: Inputs) -> Call:
        kem = hpke_pq.KEMS[self.kem]
        seed = b"".join(inputs.secret_bytes(BYTES) for _ in range(kem.seed_bytes // BYTES))
        rho = inputs.public.randbytes(BYTES) if inputs.compared else None
        public, key = kem.keygen(seed, rho)
        shared, enc = kem.encapsulate(public, inputs.public.randbytes(BYTES))
        inputs.derived(key[: (len(key) - 3 * BYTES) // 2] if key != seed else seed)
        give_sources(device, key, inputs.received("an enc", enc))
        if rho is not None and key == seed:
            context = device.put(_CONTEXT_BYTES)
            arguments = context, device.put(rho), self.descriptor
            call = self.call(device, "bench_hpke_pq_pinned", *arguments)
            derived, _ = hpke.key_and_nonce(self.kem, _AEAD, shared)
            self.expect(derived in device.read(context, _CONTEXT_BYTES))
            return call
        message = inputs.secret_bytes(MESSAGE_BYTES)
        sealed, out = (
            hpke.first_ciphertext(self.kem, _AEAD, shared, message),
            device.put(len(message)),
        )
        call = self.call(
            device, self.function, out, device.put(sealed), len(sealed), self.descriptor
        )
        self.expect(device.read(out, len(message)) == message)
        return call


OPERATIONS = tuple(
    direction(kem, suffix)
    for kem, suffix in (("mlkem768", ""), ("xwing", "-xwing"))
    for direction in (Seal, Open)
)
