"""ML-KEM in the host's build, on bytes."""

import ctypes
from ctypes import byref, c_size_t, c_uint8, c_void_p

from tests.support.hostlib import rng_from

LEVELS = (512, 768, 1024)
CIPHERTEXT_BYTES = {512: 768, 768: 1088, 1024: 1568}
ACCESS = ctypes.CFUNCTYPE(c_uint8, c_void_p, c_size_t, c_void_p, c_size_t)


class _Source(ctypes.Structure):
    _fields_ = (("read", ACCESS), ("at", c_void_p), ("length", c_size_t), ("storage", c_uint8))


class _Sink(ctypes.Structure):
    _fields_ = (("write", ACCESS), ("at", c_void_p), ("size", c_size_t))


def buffer_of(content):
    return ctypes.create_string_buffer(content, len(content))


def source(content):
    """Of bytes or a buffer. Anything else is a source already."""
    if isinstance(content, bytes):
        content = buffer_of(content)
    if not isinstance(content, ctypes.Array):
        return content
    return byref(_Source(ACCESS(), ctypes.cast(content, c_void_p), len(content), 0))


def source_read_by(read, length):
    """`read(offset, size)` gives the bytes."""

    def access(_context, offset, out, size):
        ctypes.memmove(out, read(offset, size), size)
        return 0

    return byref(_Source(ACCESS(access), None, length, 0))


def sink(buffer):
    return byref(_Sink(ACCESS(), ctypes.cast(buffer, c_void_p), len(buffer)))


def sink_into(pieces):
    """Appends each (offset, bytes)."""

    def access(_context, offset, data, size):
        pieces.append((offset, ctypes.string_at(data, size)))
        return 0

    return byref(_Sink(ACCESS(access), None, 2**64 - 1))


class Kem:
    def __init__(self, library, level):
        self.library, self.level = library, level
        self.set = library.address(f"mote_mlkem{level}")

    def keygen(self, seed):
        public, expanded = (
            buffer_of(bytes(n)) for n in (self.level * 3 // 2 + 32, self.level * 3 + 96)
        )
        arguments = sink(public), sink(expanded), self.set, seed, len(seed)
        self.library.check("mote_mlkem_keygen_from_seed", *arguments)
        return public.raw, expanded.raw

    def encapsulate_into(self, target, public, message):
        arguments = target, self.set, source(public), rng_from(lambda size: message)
        return self.library.output("mote_mlkem_encapsulate", *arguments)

    def encapsulate(self, public, message):
        ciphertext = buffer_of(bytes(CIPHERTEXT_BYTES[self.level]))
        return self.encapsulate_into(sink(ciphertext), public, message), ciphertext.raw

    def decapsulate(self, key, ciphertext):
        arguments = self.set, source(key), source(ciphertext)
        return self.library.output("mote_mlkem_decapsulate", *arguments)
