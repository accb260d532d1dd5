"""One side of Malan's exchange, from its ephemeral key to the derived one."""

import struct

from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.operation import Inputs, drawn_as, feed_rng
from motecrypt.lab.operations.ec import CurveOperation, load_secret
from motecrypt.lab.reference.exchange import CURVE, Party, agree, compressed
from motecrypt.lab.subjects.curve import CurveSubject

_TALK = struct.Struct("22s22s22s8s8s32s")  # bench_talk


class Exchange(CurveOperation):
    sources = ("exchange.c", "ec_keys.c", "rng.c")

    def __init__(self, *, mqv: bool) -> None:
        self.name, self.mqv = "exchange-mqv" if mqv else "exchange", mqv
        self.roots = (f"bench_{self.name.replace('-', '_')}", "bench_rng_feed")
        self.roots += ("bench_secret_scalar",) if mqv else ()

    def supports(self, subject: CurveSubject) -> bool:
        return subject.curve.name == CURVE.name

    def run(self, device: Device, subject: CurveSubject, inputs: Inputs) -> Call:
        ephemeral, peer_key = (inputs.public.randrange(1, CURVE.n) for _ in range(2))
        peer = Party(2, ephemeral, peer_key if self.mqv else 0)
        mote = Party(1, inputs.secret(CURVE.n), self.mqv and load_secret(device, CURVE, inputs))
        key, tags = agree(mote, peer)
        feed_rng(device, drawn_as(mote.ephemeral, CURVE.n))
        theirs = inputs.received("an offer", compressed(ephemeral)), compressed(peer_key)
        tag = inputs.received("a confirmation", tags[2]) if self.mqv else tags[2]
        talk = device.put(_TALK.pack(b"", *theirs, b"", tag, b""))
        call = self.call(device, self.roots[0], talk)
        ours = tags[1] if self.mqv else b""
        expected = _TALK.pack(compressed(mote.ephemeral), *theirs, ours, tags[2], key)
        self.expect(device.read(talk, _TALK.size) == expected)
        return call


OPERATIONS = (Exchange(mqv=False), Exchange(mqv=True))
