"""What the examples of tests/arguments pass to HPKE's post-quantum KEMs."""

from tests.hpke.pq_keys import ENC_BYTES, Pair
from tests.mlkem.arguments import _sink as sink

_INFO = b"info"


def _config(kem, member, key):
    names = {"kem": f"&mote_hpke_{kem}", "aead": "&mote_hpke_chacha20_poly1305", "info": _INFO}

    def make(scene):
        source = scene.structure("mote_source", context=scene.buffer(key), length=len(key))
        return scene.structure("mote_hpke_pq_config", **names, **{member: source})

    return make


def sending(kem):
    return {"config": _config(kem, "recipient", Pair(kem).public), "enc": sink(ENC_BYTES[kem])}


def opening(kem):
    pair, size = Pair(kem), ENC_BYTES[kem]
    sealed = pair.seal("chacha20_poly1305", b"twenty bytes of text", _INFO)
    return {
        "config": _config(kem, "key", pair.seed),
        "enc": lambda scene: scene.source(sealed[:size]),
        "associated": b"",
        "ciphertext": sealed[size:],
    }
