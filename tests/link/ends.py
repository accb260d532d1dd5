"""The C link on the host, with each form of the ciphers."""

import ctypes
import struct
from functools import cache

from tests.provision.calls import WornEeprom
from tests.support import hostlib

FORMS = {"lookups": ("-DMOTE_DATA_CACHE=0",), "no lookups": ()}
SLOT_BYTES, PLACE_BYTES = 170, 42
_SOURCES = "(core/|sym/cipher/(?!poly1305|chacha)|net/link/|store/nvm).*"


@cache
def load(form="lookups"):
    bits = 8 if FORMS[form] else 64
    return hostlib.Library(hostlib.build(flags=FORMS[form], only=_SOURCES, limb_bits=bits))


def material(number):
    return bytes((number * 101 + 7 * i) % 256 for i in range(32))


class _State(ctypes.Structure):
    _fields_ = (
        ("frames_left", ctypes.c_uint32),
        ("peer", ctypes.c_uint16),
        *((name, ctypes.c_bool) for name in ("keyed", "staged", "old", "rekey_due")),
    )


class End:
    """With a `reserve` it has storage, spread if it has `places`. A failure is a CallError."""

    def __init__(
        self, cipher, address, capacity=2, reserve=None, form="lookups", stored=b"", places=0
    ):
        self.library, self.address = load(form), address
        self.cipher, self.capacity, self.reserve, self.places = cipher, capacity, reserve, places
        self.eeprom = WornEeprom(stored.ljust(self.storage_bytes, b"\xff"))
        self.restart()

    @property
    def storage_bytes(self):
        return self.capacity * (SLOT_BYTES + self.places * PLACE_BYTES)

    def restart(self, budget=None):
        self.eeprom.budget = budget
        self.link, self.table = hostlib.new_object(), hostlib.new_object()
        descriptor = self.library.address(f"mote_link_{self.cipher.replace('-', '_')}")
        self.call("init", descriptor, self.address, self.table, self.capacity)
        if self.places:
            self.call("load_spread", self.eeprom.nvm, self.storage_bytes, self.reserve)
        elif self.reserve is not None:
            self.call("load", self.eeprom.nvm, self.reserve)

    def call(self, name, *arguments):
        self.library.check(f"mote_link_{name}", self.link, *arguments)

    def stage(self, peer, secret):
        self.call("stage", peer, secret, len(secret))

    def key(self, peer, secret):
        self.stage(peer, secret)
        self.call("commit", peer)

    def seal(self, peer, payload=b"a reading", kind=0, size=116):
        arguments = self.link, peer, kind, payload, len(payload)
        return self.library.output("mote_link_seal", *arguments, size=size)

    def open(self, frame, size=101):
        """The peer, the type and the payload. It checks that a refusal leaves zeros."""
        out, origin = (ctypes.create_string_buffer(b"\xa5" * n, n) for n in (size, 4))
        length = ctypes.c_size_t(1)
        status = self.library.mote_link_open(
            out, size, ctypes.byref(length), origin, self.link, frame, len(frame)
        )
        if status != "OK":
            assert not any(out.raw + origin.raw)
            assert length.value == 0
            raise hostlib.CallError(status)
        return (*struct.unpack_from("=HB", origin), out.raw[: length.value])

    def verdict(self, frame):
        try:
            self.open(frame)
        except hostlib.CallError as error:
            return str(error)
        return "OK"

    def state(self, which, call="find"):
        state = _State()
        self.library.check(f"mote_link_{call}", ctypes.byref(state), self.link, which)
        return state


def pair(cipher, **options):
    """Motes 1 and 2, with keys in use."""
    ends = End(cipher, 1, **options), End(cipher, 2, **options)
    for end in ends:
        end.key(3 - end.address, material(0))
    return ends
