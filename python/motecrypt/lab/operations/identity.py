"""The stored generator, and what a mote does with its provisioned identity."""

import hmac
import zlib
from typing import TYPE_CHECKING, cast

import motecrypt
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs
from motecrypt.lab.operations.ec import CurveOperation
from motecrypt.lab.subjects.curve import CurveSubject

if TYPE_CHECKING:  # importing it would load the extension, which most operations do without
    from motecrypt.gateway.provision.credential import IdentityCurve

SEED_BYTES = 32
REVOKED = range(100, 116)


class ReferenceDrbg:
    """HMAC_DRBG with SHA-256 (SP 800-90A, 10.1.2)."""

    def __init__(self, seed: bytes) -> None:
        self._key, self._value = bytes(32), b"\x01" * 32
        self._update(seed)

    def _advance(self) -> bytes:
        self._value = hmac.digest(self._key, self._value, "sha256")
        return self._value

    def _update(self, data: bytes) -> None:
        for round in (b"\0", b"\1")[: 2 if data else 1]:
            self._key = hmac.digest(self._key, self._value + round + data, "sha256")
            self._advance()

    def generate(self, size: int, extra: bytes = b"") -> bytes:
        if extra:
            self._update(extra)
        out = b"".join(self._advance() for _ in range(0, size, 32))
        self._update(extra)
        return out[:size]


def _checked(item: bytes) -> bytes:
    return item + zlib.crc32(item).to_bytes(4)


def seed_record(seed: bytes) -> bytes:
    return 2 * _checked(b"\x01" + seed)


class IdentityOperation(CurveOperation):
    sources = ("identity.c", "ec_keys.c")

    def supports(self, subject: CurveSubject) -> bool:
        return subject.curve.name in ("secp256r1", "sect163k1")

    def provision(
        self, subject: CurveSubject, inputs: Inputs
    ) -> tuple["IdentityCurve", "motecrypt.Authority", "motecrypt.Identity"]:
        authority = motecrypt.Authority.generate(inputs.public.randbytes)
        mote = authority.issue(1, inputs.public.randbytes, revocations=len(REVOKED))
        return cast("IdentityCurve", subject.curve.name), authority, mote


class StoredRng(IdentityOperation):
    """Starts the generator, and draws 32 bytes."""

    name = "stored-rng"
    roots = ("bench_stored_rng",)

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        seed = inputs.secret_bytes(SEED_BYTES)
        stored = seed_record(seed)
        inputs.derived(stored[1 : len(stored) // 2])
        image, out, drbg = device.put(stored), device.put(32), ReferenceDrbg(seed)
        call = self.call(device, self.roots[0], image, out, 32)
        record = seed_record(drbg.generate(SEED_BYTES))
        self.expect(device.read(image, len(record)) == record)
        self.expect(device.read(out, 32) == drbg.generate(32))
        return call


class IdentitySecret(IdentityOperation):
    name = "identity-secret"
    roots = ("bench_identity_secret", "bench_secret_scalar")

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, _, mote = self.provision(subject, inputs)
        scalar, size = inputs.secret(subject.curve.n), subject.curve.order_bytes
        old, new = _checked(mote.key(curve).to_bytes()), _checked(scalar.to_bytes(size))
        inputs.derived(new)
        place = device.call_for_address("bench_secret_scalar")
        call = self.call(device, self.roots[0], device.put(mote.image.replace(old, new)))
        self.expect(device.read_int(place, size) == scalar)
        return call


class CredentialVerify(IdentityOperation):
    name = "credential-verify"
    roots = ("bench_credential_verify", "bench_public_coordinate")
    has_secrets = False

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, authority, mote = self.provision(subject, inputs)
        peer = authority.issue(2, inputs.public.randbytes).credential(curve)
        places = [device.call_for_address("bench_public_coordinate", i) for i in range(2)]
        arguments = device.put(mote.image), device.put(peer.encoded), len(peer.encoded)
        call = self.call(device, self.roots[0], *arguments)
        point = b"".join(device.read(place, subject.curve.field_bytes)[::-1] for place in places)
        self.expect(point == peer.public_key.to_bytes("raw"))
        return call


class RevocationUpdate(IdentityOperation):
    """Of a list of 16 ids."""

    name = "revocation-update"
    roots = ("bench_revocation_update",)
    has_secrets = False

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve, authority, mote = self.provision(subject, inputs)
        signed, image = authority.revocation_list(REVOKED, 1, curve), device.put(mote.image)
        call = self.call(device, self.roots[0], image, device.put(signed), len(signed))
        kept = 2 * _checked(signed[: -2 * subject.curve.order_bytes])
        self.expect(device.read(image, len(mote.image)) == mote.image[: -len(kept)] + kept)
        return call


OPERATIONS = (StoredRng(), IdentitySecret(), CredentialVerify(), RevocationUpdate())
