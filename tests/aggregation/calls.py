"""ElGamal and TinyPEDS in a host library, beside their definitions in Python integers."""

import ctypes
import hmac
import random

from motecrypt.curves.catalog import find_curve
from motecrypt.lab.reference import uncompressed
from tests.support import hostlib

UNCOMPRESSED, COMPRESSED = 1, 2
UINT16, INT16, UINT32, INT32 = range(4)
MODULUS = 2**48
CUT = 200  # the status of a write that the power cuts short


class Elgamal:
    def __init__(self, library, curve, secret=None):
        self.library, self.curve = library, find_curve(curve)
        self.ops = library.ops(curve, "elgamal_all")
        self.random = random.Random(curve)
        self.secret = secret or self.nonce()
        self.point = self.times_g(self.secret)
        data = uncompressed(self.curve, self.point)
        self.key = library.make(
            "mote_ec_public_import_with", library.ops(curve), 0, data, len(data)
        )

    def nonce(self):
        return self.random.randrange(1, self.curve.n)

    def times_g(self, scalar):
        return self.curve.multiply(scalar % self.curve.n, self.curve.generator)

    def rng(self, nonce):
        data = (nonce << -self.curve.n.bit_length() % 8).to_bytes(self.curve.order_bytes)
        return hostlib.rng_from(lambda size: data)

    def table(self, points=8):
        self.room = ctypes.create_string_buffer(80 * (points + 1))
        ops = self.library.ops(self.curve.name)
        return self.library.make(
            "mote_ec_table_build_with", self.room, len(self.room), ops, self.key
        )

    def expected(self, value, nonce, form=UNCOMPRESSED):
        """The bytes of the encryption."""
        curve, parts = self.curve, []
        for point in map(self.times_g, (nonce, nonce * self.secret + value)):
            if point is None:
                parts.append(bytes(1 + curve.field_bytes * (3 - form)))
            elif form == COMPRESSED:
                parts.append(
                    bytes([2 + curve.y_bit(*point)]) + point[0].to_bytes(curve.field_bytes)
                )
            else:
                parts.append(uncompressed(curve, point))
        return b"".join(parts)

    def make(self, call, *arguments):
        return self.library.make(f"mote_elgamal_{call}_with", self.ops, *arguments)

    def read(self, data, form=UNCOMPRESSED):
        return self.make("import", form, data, len(data))

    def given(self, value, nonce):
        return self.read(self.expected(value, nonce))

    def write(self, ciphertext, form=UNCOMPRESSED):
        return self.library.output("mote_elgamal_export", ciphertext, form)


_ACCESS = ctypes.CFUNCTYPE(
    ctypes.c_uint8, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t
)


class Eeprom:
    """The power fails after `budget` more bytes, and spoils the next, or leaves `residue` there."""

    residue = None

    def __init__(self, size=50):
        self.data, self.budget = bytearray(b"\xff" * size), None
        self._callbacks = _ACCESS(self._read), _ACCESS(self._write)
        self.nvm = (_ACCESS * 3)(*self._callbacks)

    def _read(self, _context, offset, out, length):
        ctypes.memmove(out, bytes(self.data[offset : offset + length]), length)
        return 0

    def _write(self, _context, offset, source, length):
        for place, byte in enumerate(ctypes.string_at(source, length), offset):
            if self.budget == 0:
                self.data[place] = byte ^ 0x55 if self.residue is None else self.residue
                return CUT
            self.budget = self.budget and self.budget - 1
            self.data[place] = byte
        return 0


class Config(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("ops", "reader", "table", "rng")),
        *((name, ctypes.c_int32) for name in ("low", "high")),
        ("members", ctypes.c_uint8),
        *((name, ctypes.c_bool) for name in ("unmasked", "squares")),
    )


def chain(key, epoch):
    """The key after an epoch, and that epoch's two pads, for a key provisioned at epoch 0."""
    for now in range(epoch + 1):
        output = hmac.digest(key, b"P\x01" + now.to_bytes(4), "sha256")
        key = output[:16]
    return key, int.from_bytes(output[16:22]), int.from_bytes(output[22:28])


class Cluster:
    def __init__(self, elgamal, low, high, members, unmasked=False, squares=False, number=0):
        self.library, self.number = elgamal.library, number
        self._held = elgamal.ops, elgamal.key, None, hostlib.seeded_rng(number)
        pointers = (ctypes.cast(pointer, ctypes.c_void_p) for pointer in self._held)
        self.config = ctypes.pointer(Config(*pointers, low, high, members, unmasked, squares))
        self.keys = [bytes([number, index]) * 8 for index in range(members)]
        self.eeproms = [Eeprom() for _ in self.keys]
        for key, eeprom in zip(self.keys, self.eeproms, strict=True):
            self.library.check("mote_peds_provision", eeprom.nvm, key, 16, 0)
        self.members = [self.boot(index) for index in range(members)]

    def boot(self, index, reserve=0):
        nvm = self.eeproms[index].nvm
        return self.library.make("mote_peds_member_load", self.config, index, nvm, reserve)

    def report(self, index, epoch, reading):
        return self.library.output("mote_peds_report", self.members[index], epoch, reading % 2**32)

    def open(self, epoch):
        return self.library.make("mote_peds_head_open", self.config, self.number, epoch)

    def record(self, epoch, readings):
        head = self.open(epoch)
        for index, reading in readings.items():
            packet = self.report(index, epoch, reading)
            self.library.check("mote_peds_head_receive", head, packet, len(packet))
        return self.library.output("mote_peds_head_close", head)


class Store:
    def __init__(self, cluster, size):
        self.library, self.room = cluster.library, ctypes.create_string_buffer(size)
        self.store = self.library.make("mote_peds_store_init", cluster.config, self.room, size)

    def add(self, record, *span):
        if span:
            return self.library.mote_peds_store_add_within(self.store, record, len(record), *span)
        return self.library.mote_peds_store_add(self.store, record, len(record))

    @property
    def data(self):
        return self.room.raw[
            : self.library.value(ctypes.c_size_t, "mote_peds_store_length", self.store)
        ]
