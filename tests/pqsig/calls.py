"""The LMS and ML-DSA verifiers of a host build, over sources that a test controls."""

import ctypes
from collections import Counter

from tests.support.exact import exact

_READ = ctypes.CFUNCTYPE(
    ctypes.c_uint8, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t
)


class _Source(ctypes.Structure):
    _fields_ = (
        ("read", _READ),
        ("context", ctypes.c_void_p),
        ("length", ctypes.c_size_t),
        ("storage", ctypes.c_uint8),
    )


class Storage:
    """Bytes behind a callback. `content(offset, turn)` may stand in for them, or be None to fail.

    `turn` counts the earlier reads at that offset.
    """

    def __init__(self, data, content=None):
        self.data, self.content = data, content or (lambda offset, turn: data)
        self.reads = []

    def read(self, _context, offset, out, length):
        turn = sum(span.start == offset for span in self.reads)
        self.reads.append(range(offset, offset + length))
        if (data := self.content(offset, turn)) is None:
            return 255
        ctypes.memmove(out, data[offset : offset + length].ljust(length), length)
        return 0

    def times_read(self):
        """Of each byte. It also checks that every read was one that a source must serve."""
        assert all(0 < len(span) <= 128 and span.stop <= len(self.data) for span in self.reads)
        counts = Counter(at for span in self.reads for at in span)
        return [counts[at] for at in range(len(self.data))]


def source(data):
    if isinstance(data, Storage):
        return ctypes.pointer(_Source(_READ(data.read), None, len(data.data), 0))
    buffer = exact(data)
    made = ctypes.pointer(_Source(_READ(), ctypes.addressof(buffer), len(data), 0))
    made.buffer = buffer
    return made


def lms_verdict(library, key, message, signature, form="hss", hash=None):
    hash = hash or library.address("mote_sha256")
    verify = getattr(library, f"mote_{form}_verify")
    return verify(source(key), hash, message, len(message), source(signature))


def mldsa_set(library, name):
    return library.address(f"mote_{name.lower().replace('-', '')}")


def mldsa_verdict(library, name, key, message, signature, context=b""):
    inputs = message, len(message), context, len(context)
    return library.mote_mldsa_verify(
        mldsa_set(library, name), source(key), *inputs, source(signature)
    )


def flipped(data, at, bits=1):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]
