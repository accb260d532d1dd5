"""COSE_Sign1 with ES256 and EdDSA. cbor2 lays out the messages that the board's must equal."""

import hashlib
from collections.abc import Callable

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from motecrypt.lab import reference
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation
from motecrypt.lab.operations.c25519 import KEY_BYTES, C25519Operation, load_ed25519_key
from motecrypt.lab.operations.ec import load_secret, other_party
from motecrypt.lab.subjects.curve import C25519Subject, CurveSubject

_PAYLOAD_BYTES = 40
_ES256, _EDDSA = -7, -8

Signer = Callable[[bytes], bytes]


def _message(algorithm: int, payload: bytes, sign: Signer) -> bytes:
    header = cbor2.dumps({1: algorithm})
    signature = sign(cbor2.dumps(["Signature1", header, b"", payload]))
    return cbor2.dumps(cbor2.CBORTag(18, [header, {}, payload, signature]))


def _sign(
    operation: Operation[CurveSubject] | Operation[C25519Subject],
    device: Device,
    inputs: Inputs,
    algorithm: int,
    sign: Signer,
) -> Call:
    payload = inputs.public.randbytes(_PAYLOAD_BYTES)
    expected = _message(algorithm, payload, sign)
    out = device.put(len(expected))
    arguments = out, len(expected), device.put(payload), len(payload)
    call = operation.call(device, operation.roots[0], *arguments)
    operation.expect(device.read(out, len(expected)) == expected)
    return call


def _verify(
    operation: Operation[CurveSubject] | Operation[C25519Subject],
    device: Device,
    inputs: Inputs,
    signer: bytes,
    algorithm: int,
    sign: Signer,
) -> Call:
    payload = inputs.public.randbytes(_PAYLOAD_BYTES)
    message = _message(algorithm, payload, sign)
    place = device.put(message)
    arguments = device.put(signer), len(signer), place, len(message)
    if inputs.first:
        at = place + message.index(payload)
        operation.expect_refusal(device, operation.roots[0], arguments, at, payload)
    return operation.call(device, operation.roots[0], *arguments)


class Es256(Operation[CurveSubject]):
    kind = "curve"
    sources = ("cose_es256.c", "ec_keys.c")

    def __init__(self, verb: str) -> None:
        self.name, self.has_secrets = f"cose-{verb}", verb == "sign"
        self.roots = (f"bench_cose_es256_{verb}", "bench_secret_scalar")

    def supports(self, subject: CurveSubject) -> bool:
        return subject.curve.name == "secp256r1"

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        curve = subject.curve

        def sign(signed: bytes) -> bytes:
            return reference.ecdsa_sign(curve, scalar, hashlib.sha256(signed).digest())

        if self.has_secrets:
            scalar = load_secret(device, curve, inputs)
            return _sign(self, device, inputs, _ES256, sign)
        scalar, point = other_party(curve, inputs)
        return _verify(self, device, inputs, reference.uncompressed(curve, point), _ES256, sign)


class Eddsa(C25519Operation):
    def __init__(self, verb: str) -> None:
        super().__init__("ed25519", f"cose-{verb}", f"_cose_{verb}")
        self.has_secrets = verb == "sign"

    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        if self.has_secrets:
            return _sign(self, device, inputs, _EDDSA, load_ed25519_key(self, device, inputs).sign)
        key = Ed25519PrivateKey.from_private_bytes(inputs.public.randbytes(KEY_BYTES))
        return _verify(self, device, inputs, key.public_key().public_bytes_raw(), _EDDSA, key.sign)


OPERATIONS = tuple(kind(verb) for kind in (Es256, Eddsa) for verb in ("sign", "verify"))
