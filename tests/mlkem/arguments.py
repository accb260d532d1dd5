"""What the examples of tests/arguments pass to ML-KEM-512."""

import ctypes

from motecrypt.lab.reference.mlkem import SETS
from tests.mlkem.calls import ACCESS

_SEED = bytes(range(64))
_PUBLIC, _EXPANDED = SETS["ml-kem-512"].keygen(_SEED)
_, _CIPHERTEXT = SETS["ml-kem-512"].encapsulate(_PUBLIC, _SEED[:32])


def _source(content):
    def make(scene):
        def read(_context, offset, out, length):
            ctypes.memmove(out, content[offset : offset + length], length)
            return scene.fails("STORAGE")

        return scene.structure("mote_source", read=ACCESS(read), length=len(content))

    return make


def _sink(size):
    def make(scene):
        write = ACCESS(lambda *_: scene.fails("STORAGE"))
        return scene.structure("mote_sink", write=write, size=size)

    return make


_SET = {"set": "&mote_mlkem512"}
KEYGEN = _SET | {"public_key": _sink(len(_PUBLIC)), "expanded_key": _sink(len(_EXPANDED))}
FROM_SEED = KEYGEN | {"seed": _SEED}
ENCAPSULATE = _SET | {"ciphertext": _sink(len(_CIPHERTEXT)), "public_key": _source(_PUBLIC)}
DECAPSULATE = _SET | {"key": _source(_EXPANDED), "ciphertext": _source(_CIPHERTEXT)}
