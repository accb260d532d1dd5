"""An end of OSCORE in a host build of the C, the same in aiocoap, and storage that loses power."""

import ctypes
import socket
from functools import cache

from aiocoap import Message, oscore
from aiocoap.numbers import ACK, CON

from tests.arguments.stage import layout
from tests.support import hostlib
from tests.support.hostlib import CallError, new_object

SECRET, SALT = bytes(range(1, 17)), b"the salt"
NVM_BYTES, MOST_OVERHEAD = 178, 96
HUNG_SECONDS = 300  # only ends a test that has failed
_ACCESS = ctypes.CFUNCTYPE(ctypes.c_uint8, *[ctypes.c_void_p, ctypes.c_size_t] * 2)
_STORAGE_ERROR = 20


@cache
def library():
    return hostlib.load()


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def coap(code, payload=b"", mtype=None, token=b"tk", **options):
    """aiocoap encodes it."""
    message = Message(code=code, payload=payload, **options)
    return encoded(message, mtype, token)


def encoded(message, mtype=None, token=b"tk"):
    usual = CON if message.code.is_request() else ACK
    message.mtype, message.mid, message.token = usual if mtype is None else mtype, 0x1234, token
    message.direction = type(message.direction).OUTGOING
    return message.encode()


def number_of(protected):
    """The partial IV, or None."""
    option = Message.decode(protected).opt.oscore
    return int.from_bytes(option[1 : 1 + (option[0] & 7)]) if option else None


def refusal(function, *arguments, **named):
    try:
        function(*arguments, **named)
    except CallError as error:
        return str(error)
    return "OK"


class Storage:
    """It loses power once `writable` bytes are used up, and spoils the next."""

    def __init__(self, cells=b"\xff" * NVM_BYTES):
        self.cells, self.writable, self.written = bytearray(cells), None, 0
        self._functions = _ACCESS(self._read), _ACCESS(self._write)
        self.nvm = (ctypes.c_void_p * 3)(
            *(ctypes.cast(f, ctypes.c_void_p) for f in self._functions)
        )

    def _read(self, _, offset, out, length):
        ctypes.memmove(out, bytes(self.cells[offset : offset + length]), length)
        return 0

    def _write(self, _, offset, data, length):
        for at, byte in enumerate(ctypes.string_at(data, length), offset):
            if self.written == self.writable:
                self.cells[at] = byte ^ 0x5A
                return _STORAGE_ERROR
            self.cells[at] = byte
            self.written += 1
        return 0


class End:
    """Each call checks that it leaves only its result, and that a refusal changes nothing."""

    def __init__(self, context=None):
        self.context = context or new_object()

    @classmethod
    def derived(cls, own, peer, secret=SECRET, salt=SALT, id_context=None, single_use=True):
        params = layout("mote_oscore_params")(single_use=single_use)
        values = {"secret": secret, "salt": salt, "sender_id": own, "recipient_id": peer}
        for name, value in (values | {"id_context": id_context}).items():
            setattr(params, name, ctypes.cast(ctypes.c_char_p(value), ctypes.c_void_p))
            setattr(params, f"{name}_length", len(value or b""))
        return cls(library().make("mote_oscore_derive", ctypes.byref(params)))

    @classmethod
    def loaded(cls, storage, reserve=3):
        end = cls(library().make("mote_oscore_load", storage.nvm, reserve))
        end.storage = storage
        return end

    def store(self, storage, reserve=3):
        self.storage = storage
        library().check("mote_oscore_store", self.context, storage.nvm, reserve)
        return self

    def _call(self, name, exchange, message, size=None):
        size = len(message) + MOST_OVERHEAD if size is None else size
        out, length = ctypes.create_string_buffer(b"\xee" * size, size), ctypes.c_size_t(99)
        before = self.context.raw, name.endswith("response") and exchange.raw
        arguments = out, size, ctypes.byref(length), exchange, self.context, message, len(message)
        status = getattr(library(), f"mote_oscore_{name}")(*arguments)
        assert not any(out.raw[length.value :])
        if status == "OK":
            return out.raw[: length.value]
        assert length.value == 0
        if status != "STORAGE" and (status, name) != ("ECHO", "unprotect_response"):
            assert (self.context.raw, name.endswith("response") and exchange.raw) == before
        raise CallError(status)

    def ask(self, request, **size):
        exchange = new_object()
        return self._call("protect_request", exchange, request, **size), exchange

    def serve(self, request, size=None):
        exchange = new_object()
        size = len(request) if size is None else size
        return self._call("unprotect_request", exchange, request, size), exchange

    def answer(self, response, exchange, **size):
        return self._call("protect_response", exchange, response, **size)

    def hear(self, response, exchange, size=None):
        size = len(response) if size is None else size
        return self._call("unprotect_response", exchange, response, size)

    def refuse(self, request, cause):
        codes = {name: code for code, name in hostlib.status_names().items()}
        return self._call("refuse", codes[cause], request)


def pair(**values):
    return End.derived(b"c", b"s", **values), End.derived(b"s", b"c", **values)


class Aiocoap(oscore.CanProtect, oscore.CanUnprotect, oscore.SecurityContextUtils):
    """aiocoap's context, in memory. With an `echo` it has lost its window."""

    def __init__(self, own, peer, secret=SECRET, salt=SALT, id_context=None, number=0, echo=None):
        self.alg_aead = oscore.algorithms[oscore.DEFAULT_ALGORITHM]
        self.hashfun = oscore.hashfunctions[oscore.DEFAULT_HASHFUNCTION]
        self.sender_id, self.recipient_id, self.id_context = own, peer, id_context
        self.sender_sequence_number, self.echo_recovery = number, echo
        self.recipient_replay_window = oscore.ReplayWindow(32, lambda: None)
        if echo is None:
            self.recipient_replay_window.initialize_empty()
        self.derive_keys(salt, secret)

    def post_seqnoincrease(self):
        pass

    def seal(self, datagram, request=None):
        message = Message.decode(datagram)
        message.direction = type(message.direction).OUTGOING
        protected, request = self.protect(message, request)
        return encoded(protected, message.mtype, message.token), request

    def open(self, datagram, request=None):
        return self.unprotect(Message.decode(datagram), request)
