"""X25519 and Ed25519. OpenSSL, through `cryptography`, checks every result."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, feed_rng
from motecrypt.lab.subjects.curve import C25519Subject

KEY_BYTES = 32
MESSAGE_BYTES = 32
SMALL_ORDER = {"of order 4": (1).to_bytes(KEY_BYTES, "little")}


class C25519Operation(Operation[C25519Subject]):
    def __init__(self, kind: str, name: str, function: str) -> None:
        self.kind, self.name, self.function = kind, name, f"bench_{kind}{function}"
        self.sources = (f"{kind}.c", "rng.c")
        self.roots = (self.function, f"bench_{kind}_secret", f"bench_{kind}_public")

    def key_places(self, device: Device) -> list[int]:
        """Where the firmware keeps the bytes of its private key, and of its public one."""
        return [device.call_for_address(root) for root in self.roots[1:3]]


class Keygen(C25519Operation):
    def __init__(self, kind: str) -> None:
        super().__init__(kind, "keygen", "_keygen")
        self.roots += ("bench_rng_feed",)

    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        places, secret = self.key_places(device), inputs.secret_bytes(KEY_BYTES)
        feed_rng(device, secret)
        call = self.call(device, self.function)
        family = X25519PrivateKey if self.kind == "x25519" else Ed25519PrivateKey
        public = family.from_private_bytes(secret).public_key().public_bytes_raw()
        self.expect([device.read(place, KEY_BYTES) for place in places] == [secret, public])
        return call


class Agree(C25519Operation):
    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        secret = inputs.secret_bytes(KEY_BYTES)
        device.write(self.key_places(device)[0], secret)
        peer = X25519PrivateKey.from_private_bytes(inputs.public.randbytes(KEY_BYTES)).public_key()
        out = device.put(KEY_BYTES)
        sent = inputs.received("a u", peer.public_bytes_raw(), SMALL_ORDER)
        call = self.call(device, self.function, out, device.put(sent))
        shared = X25519PrivateKey.from_private_bytes(secret).exchange(peer)
        self.expect(device.read(out, KEY_BYTES) == shared)
        return call


def load_ed25519_key(
    operation: C25519Operation, device: Device, inputs: Inputs
) -> Ed25519PrivateKey:
    seed = inputs.secret_bytes(KEY_BYTES)
    key = Ed25519PrivateKey.from_private_bytes(seed)
    parts = seed, key.public_key().public_bytes_raw()
    for place, part in zip(operation.key_places(device), parts, strict=True):
        device.write(place, part)
    return key


class Sign(C25519Operation):
    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        key = load_ed25519_key(self, device, inputs)
        message = inputs.received("a message", inputs.public.randbytes(MESSAGE_BYTES))
        out = device.put(2 * KEY_BYTES)
        call = self.call(device, self.function, out, device.put(message), len(message))
        self.expect(device.read(out, 2 * KEY_BYTES) == key.sign(message))
        return call


class Verify(C25519Operation):
    has_secrets = False

    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        key = Ed25519PrivateKey.from_private_bytes(inputs.public.randbytes(KEY_BYTES))
        message = inputs.public.randbytes(MESSAGE_BYTES)
        signer, place = device.put(key.public_key().public_bytes_raw()), device.put(message)
        arguments = signer, place, len(message), device.put(key.sign(message))
        if inputs.first:
            self.expect_refusal(device, self.function, arguments, place, message)
        return self.call(device, self.function, *arguments)


class Selftest(C25519Operation):
    has_secrets = False

    def samples(self, subject: C25519Subject) -> int:
        return 1

    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        return self.call(device, self.function)


OPERATIONS = (
    Keygen("x25519"),
    Agree("x25519", "ecdh", ""),
    Selftest("x25519", "selftest-ecdh", "_selftest"),
    Keygen("ed25519"),
    Sign("ed25519", "sign", "_sign"),
    Verify("ed25519", "verify", "_verify"),
    Selftest("ed25519", "selftest-sign", "_selftest_sign"),
    Selftest("ed25519", "selftest-verify", "_selftest_verify"),
)
