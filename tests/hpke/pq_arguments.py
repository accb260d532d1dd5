"""What the examples of tests/arguments pass to HPKE's post-quantum KEMs."""

from motecrypt import hpke_seal
from tests.hpke.pq_keys import ENC_BYTES, Pair
from tests.mlkem.arguments import _sink as sink

_OPTIONS = {"aead": "chacha20poly1305", "info": b"info", "associated": b"node 7"}


def _config(kem, member, key):
    names = {"kem": f"&mote_hpke_{kem}", "aead": "&mote_hpke_chacha20_poly1305"}

    def make(scene):
        source = scene.structure("mote_source", context=scene.buffer(key), length=len(key))
        return scene.structure(
            "mote_hpke_pq_config", **names, info=_OPTIONS["info"], **{member: source}
        )

    return make


def sending(kem):
    return {"config": _config(kem, "recipient", Pair(kem).public), "enc": sink(ENC_BYTES[kem])}


def opening(kem):
    pair, size = Pair(kem), ENC_BYTES[kem]
    sealed = hpke_seal(pair.ours.public_key, bytes(range(20)), **_OPTIONS)
    return {
        "config": _config(kem, "key", pair.seed),
        "enc": lambda scene: scene.source(sealed[:size]),
        "associated": _OPTIONS["associated"],
        "ciphertext": sealed[size:],
    }
