"""One side of a handshake in the C library on the host."""

import ctypes as c

from tests.edhoc.parties import identity
from tests.support import hostlib
from tests.support.hostlib import CallError

STATUS = {name: code for code, name in hostlib.status_names().items()}
FIND = c.CFUNCTYPE(
    c.c_uint8, c.c_void_p, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t), c.c_void_p, c.c_size_t
)
TRUST = c.CFUNCTYPE(c.c_uint8, c.c_void_p, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t)
_READ = c.CFUNCTYPE(c.c_uint8, c.c_void_p, c.c_size_t, c.c_void_p, c.c_size_t)


class _Nvm(c.Structure):
    _fields_ = (("read", _READ), ("write", c.c_void_p), ("context", c.c_void_p))


class Item(c.Structure):
    _fields_ = (("label", c.c_int32), ("value", c.c_void_p), ("value_length", c.c_size_t))


TAKE_ITEM = c.CFUNCTYPE(c.c_uint8, c.c_void_p, c.c_uint8, c.POINTER(Item))
GIVE_ITEMS = c.CFUNCTYPE(c.c_size_t, c.c_void_p, c.c_uint8, c.POINTER(c.c_void_p))


class _Config(c.Structure):
    _fields_ = (
        ("rng", c.c_void_p),
        ("key", c.c_void_p),
        ("credential", c.c_char_p),
        ("credential_length", c.c_size_t),
        ("by_value", c.c_bool),
        ("message_4", c.c_bool),
        ("find", FIND),
        ("context", c.c_void_p),
        ("verifier", c.c_void_p),
        ("storage", c.POINTER(_Nvm)),
        ("connection_id", c.c_char_p),
        ("connection_id_length", c.c_size_t),
        ("padding", c.c_uint8),
        ("preferred_suites", c.POINTER(c.c_int16)),
        ("preferred_suite_count", c.c_size_t),
        ("x25519_key", c.c_void_p),
        ("whole_cwt", c.c_bool),
        ("trust", TRUST),
        ("take_item", TAKE_ITEM),
        ("give_items", GIVE_ITEMS),
    )


def _storage(image):
    def read(_, offset, out, length):
        c.memmove(out, image[offset : offset + length], length)
        return 0

    return c.pointer(_Nvm(_READ(read)))


class Session:
    """Plays a side of `handshake`, whose other side it knows. `members` replace the config's."""

    def __init__(self, handshake, role, library=None, image=None, **members):
        self.library = library = library or hostlib.load()
        self.initiator = role == "initiator"
        own, peer = (handshake.initiator, handshake.responder)[:: 1 if self.initiator else -1]
        self.peers = {peer.key_id: peer.credential}  # or the name of a status
        self.random = own.ephemeral.to_bytes(32)
        self._rng = hostlib.rng_from(lambda _: self.random)
        if handshake.suite == 0:
            self._key = library.make("mote_x25519_secret_import", own.key.to_bytes(32), 32)
        else:
            curve = library.curve("secp256r1")
            self._key = library.make("mote_ec_secret_import", curve, own.key.to_bytes(32), 32)
        suites = () if isinstance(handshake.suites, int) else handshake.suites[:-1]
        usual = {
            "rng": c.cast(self._rng, c.c_void_p),
            "x25519_key" if handshake.suite == 0 else "key": c.addressof(self._key),
            "credential": own.credential,
            "credential_length": len(members.get("credential") or own.credential),
            "by_value": own.key_id is None,
            "message_4": True,
            "find": FIND(self._find),
            "verifier": c.cast(library.address("mote_edhoc_cwt_verifier"), c.c_void_p),
            "storage": _storage(image or identity(9).image),
            "connection_id": own.connection_id,
            "connection_id_length": len(own.connection_id),
            "preferred_suites": (c.c_int16 * len(suites))(*suites),
            "preferred_suite_count": len(suites),
        }
        self.config = _Config(**usual | members)
        self.state = hostlib.new_object()
        self._role = library.address(f"mote_edhoc_role_{role}")
        if handshake.suite == 2:
            library.mote_edhoc_start(self.state, self._role, c.byref(self.config))
        else:
            self.start_with({handshake.suite: self.config})

    def start_with(self, choices):
        """Starts again. `choices` are configurations by their suites, or pairs of the two."""
        pairs = list(choices.items() if isinstance(choices, dict) else choices)
        self._choices = (c.c_void_p * 2 * len(pairs))()
        for place, (suite, config) in zip(self._choices, pairs, strict=True):
            place[0] = c.cast(self.library.address(f"mote_edhoc_suite_{suite}"), c.c_void_p)
            place[1] = c.addressof(config)
        self.library.mote_edhoc_start_with(self.state, self._role, self._choices, len(pairs))

    def _find(self, _, out, size, length, key_id, key_id_length):
        found = self.peers.get(c.string_at(key_id, key_id_length), "PEER")
        if isinstance(found, str):
            return STATUS[found]
        c.memmove(out, found, min(size, len(found)))
        length[0] = len(found)
        return 0

    def call(self, name, *arguments):
        return getattr(self.library, f"mote_edhoc_{name}")(self.state, *arguments)

    def output(self, name, *arguments, size=256):
        out, length = c.create_string_buffer(b"\xee" * size, size), c.c_size_t(99)
        if (status := self.call(name, out, size, c.byref(length), *arguments)) != "OK":
            assert (out.raw, length.value) == (bytes(size), 0)
            raise CallError(status)
        return out.raw[: length.value]

    def read(self, message):
        return self.call("read", message, len(message))

    def write(self):
        return self.output("write")

    def answer(self, message):
        """The reply, or the name of the status that refuses the message."""
        status = self.read(message)
        try:
            return self.write() if status == "OK" else status
        except CallError as error:
            return str(error)

    def abort(self, cause):
        return self.output("abort", STATUS[cause])

    def export(self, label, size, context=b""):
        out = c.create_string_buffer(size)
        status = self.call("export", out, size, label, context, len(context))
        return out.raw if status == "OK" else status

    def _learnt(self, name):
        try:
            return self.output(name)
        except CallError:
            return None

    @property
    def peer_key_id(self):
        return self._learnt("peer_key_id")

    @property
    def connection_id(self):
        return self._learnt("connection_id")

    @property
    def peer_connection_id(self):
        return self._learnt("peer_connection_id")

    @property
    def established(self):
        return self.library.value(c.c_bool, "mote_edhoc_established", self.state)

    @property
    def peer_error(self):
        return self.library.value(c.c_int32, "mote_edhoc_peer_error", self.state)


def waiting(handshake, number, **options):
    """A session that is ready for that message."""
    session = Session(handshake, "responder" if number % 2 else "initiator", **options)
    session.write()
    if number > 2:
        earlier = handshake.message_1 if number == 3 else handshake.message_2()
        assert isinstance(session.answer(earlier), bytes)
    return session
