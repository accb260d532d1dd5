"""EDHOC: one side of a whole handshake, from its start to an exported key."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import cbor2

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, Operation, drawn_as, feed_rng
from motecrypt.lab.operations.ec import CurveOperation, load_secret
from motecrypt.lab.subjects.curve import C25519Subject, CurveSubject

if TYPE_CHECKING:
    from motecrypt.lab.reference.edhoc import Handshake

_KEY_BYTES = 16
_LABEL = 32768


@dataclass(frozen=True)
class _Scene:
    handshake: "Handshake"
    own_credential: bytes
    trusted: bytes  # the peer's credential, or a storage image with the authority's key


def _framed(*parts: bytes) -> bytes:
    return b"".join(len(part).to_bytes(1) + part for part in parts)


def _play(
    operation: Operation[Any],
    device: Device,
    inputs: Inputs,
    scene: _Scene,
    is_initiator: bool,
    drawn: bytes,
) -> Call:
    """The operation's first two roots are its function and its role."""
    handshake = scene.handshake
    odd = handshake.message_1, handshake.message_3()
    even = handshake.message_2(), handshake.message_4()
    sent, received = (odd, even) if is_initiator else (even, odd)
    expected = b"".join(sent) + handshake.export(_LABEL, _KEY_BYTES)

    feed_rng(device, drawn)
    out = device.put(len(expected))
    names = (f"a message {number}" for number in ((2, 4) if is_initiator else (1, 3)))
    script = device.put(_framed(scene.own_credential, *map(inputs.received, names, received)))
    function, role = operation.roots[:2]
    call = operation.call(device, function, out, script, device.put(scene.trusted), role)
    operation.expect(device.read(out, len(expected)) == expected)
    return call


class Edhoc(CurveOperation):
    """With message 4. The session, the keys and the message buffer lie on the measured stack."""

    def __init__(self, role: str, by_value: bool) -> None:
        self._is_initiator, self._by_value = role == "initiator", by_value
        self.side_of = "edhoc-cwt" if by_value else "edhoc"
        self.name = f"{self.side_of}-{role}"
        function = "bench_edhoc_cwt" if by_value else "bench_edhoc"
        self.roots = (function, f"mote_edhoc_role_{role}", "bench_secret_scalar", "bench_rng_feed")
        form = "edhoc_cwt.c" if by_value else "edhoc_key_id.c"
        self.sources = (form, "edhoc.c", "edhoc_p256.c", "ec_keys.c", "rng.c")

    def supports(self, subject: CurveSubject) -> bool:
        return subject.curve.name == "secp256r1"

    def _scene(self, key: int, ephemeral: int, order: int, inputs: Inputs) -> _Scene:
        # These are slow to load, and every command lists the operations.
        from motecrypt import Authority, Credential, EcPrivateKey
        from motecrypt.gateway.provision.credential import sign_credential
        from motecrypt.lab.reference.edhoc import Handshake, Side

        authority = Authority.generate(inputs.public.randbytes)

        def side(id: int, key: int, ephemeral: int) -> Side:
            public = EcPrivateKey.from_bytes("secp256r1", key.to_bytes(32)).public_key
            signed = Credential(id, public, sign_credential(authority.key, id, public))
            if self._by_value:
                return Side(key, ephemeral, signed.encoded, None)
            return Side(key, ephemeral, signed.claims, signed.kid)

        own = side(1, key, ephemeral)
        peer = side(2, inputs.public.randrange(1, order), inputs.public.randrange(1, order))
        handshake = Handshake(own, peer) if self._is_initiator else Handshake(peer, own)
        if self._by_value:
            image = authority.issue(1, inputs.public.randbytes, revocations=4).image
            return _Scene(handshake, own.credential, image)
        return _Scene(handshake, own.credential, _framed(peer.credential))

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        order = subject.curve.n
        key, ephemeral = load_secret(device, subject.curve, inputs), inputs.secret(order)
        scene = self._scene(key, ephemeral, order, inputs)
        return _play(self, device, inputs, scene, self._is_initiator, drawn_as(ephemeral, order))


class EdhocOnX25519(Operation[C25519Subject]):
    """Suite 0 by key id, and otherwise the same."""

    kind = "x25519"
    side_of = "edhoc"
    sources = ("edhoc_x25519.c", "edhoc.c", "rng.c")

    def __init__(self, role: str) -> None:
        self._is_initiator, self.name = role == "initiator", f"edhoc-{role}"
        self.roots = (
            "bench_edhoc_x25519",
            f"mote_edhoc_role_{role}",
            "bench_edhoc_x25519_secret",
            "bench_rng_feed",
        )

    def run(self, device: Device, subject: C25519Subject, inputs: Inputs) -> Call:
        from motecrypt.lab.reference.edhoc import Handshake, Side, public_x

        def side(id: int, key: bytes, ephemeral: bytes) -> Side:
            cose_key = {1: 1, 2: id.to_bytes(2), -1: 4, -2: public_x(int.from_bytes(key), 0)}
            claims = cbor2.dumps({8: {1: cose_key}})
            return Side(int.from_bytes(key), int.from_bytes(ephemeral), claims, id.to_bytes(2))

        key, ephemeral = inputs.secret_bytes(32), inputs.secret_bytes(32)
        device.write(device.call_for_address("bench_edhoc_x25519_secret"), key)
        own = side(1, key, ephemeral)
        peer = side(2, inputs.public.randbytes(32), inputs.public.randbytes(32))
        handshake = Handshake(own, peer, 0) if self._is_initiator else Handshake(peer, own, 0)
        scene = _Scene(handshake, own.credential, _framed(peer.credential))
        return _play(self, device, inputs, scene, self._is_initiator, ephemeral)


_ROLES = ("initiator", "responder")
OPERATIONS = (
    *(Edhoc(role, by_value) for by_value in (False, True) for role in _ROLES),
    *map(EdhocOnX25519, _ROLES),
)
