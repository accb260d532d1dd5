"""The memory and the callbacks of one example, which can be put back as they were."""

import ctypes
import hashlib
from functools import cache, cached_property

from tests.arguments.trial import SCALARS, Example, Trial, c_type
from tests.support import api
from tests.support.exact import exact
from tests.support.hostlib import status_names

CODES = {name: code for code, name in status_names().items()}

_POINTER, _SIZE = ctypes.c_void_p, ctypes.c_size_t
_FILL = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, _POINTER, _SIZE)
_ACCESS = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, _SIZE, _POINTER, _SIZE)
_READ = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, ctypes.c_uint32, _POINTER, _SIZE)
_PROGRAM = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, _SIZE, _POINTER)
_ERASE = ctypes.CFUNCTYPE(ctypes.c_uint8, _POINTER, _SIZE)


@cache
def layout(type_name):
    members = [(member.name, c_type(member.type)) for member in api.structures()[type_name]]
    return type(type_name, (ctypes.Structure,), {"_fields_": members})


class Stage:
    """All that the library can change lies in `buffer`s, so a snapshot can bring it back."""

    def __init__(self, library):
        self.library = library
        self.callbacks = []  # since the last restore, the status that each would fail with
        self.failing_callback = None  # the index of the one that does fail
        self._buffers, self._kept = [], []
        self._draws = ctypes.c_uint32.from_buffer(self.buffer(bytes(4), aligned=True))

    def buffer(self, content, aligned=False):
        self._buffers.append(exact(content, offset=0 if aligned else 1))
        return self._buffers[-1]

    def snapshot(self):
        return [(buffer, buffer.raw) for buffer in self._buffers]

    def restore(self, snapshot):
        for buffer, content in snapshot:
            buffer.raw = content
        self.callbacks, self.failing_callback = [], None

    def size_of(self, type_name):
        scalar, type_name = SCALARS.get(type_name), api.aliases().get(type_name, type_name)
        return ctypes.sizeof(scalar) if scalar else self.library.size_of(type_name)

    def value(self, value):
        if callable(value) and not isinstance(value, ctypes._CFuncPtr):
            return value(self)
        if not isinstance(value, str):
            return value
        return self.library.address(value[1:]) if value[0] == "&" else getattr(self, value)

    def structure(self, type_name, **members):
        """Bytes also set the member that holds their length."""
        buffer = self.buffer(bytes(self.size_of(type_name)), aligned=True)
        view = layout(type_name).from_buffer(buffer)
        for name, given in members.items():
            value = self.value(given)
            if isinstance(value, bytes):
                setattr(view, f"{name}_length", len(value))
                value = self.buffer(value)
            self._kept.append(value)
            setattr(view, name, value if isinstance(value, int) else ctypes.cast(value, _POINTER))
        return buffer

    def run(self, calls, **values):
        """Makes calls that must succeed, and returns their arguments by name."""
        trial = Trial(self, Example([f"mote_{call}" for call in calls.split()], values))
        assert trial.attempt().status == "OK", calls
        return trial.values

    def output(self, calls, **values):
        arguments = self.run(calls, **values)
        return arguments["out"].raw[: int.from_bytes(arguments["length"].raw, "little")]

    def fails(self, status):
        self.callbacks.append(status)
        return len(self.callbacks) - 1 == self.failing_callback

    @cached_property
    def rng(self):
        def fill(_context, out, size):
            self._draws.value += 1
            ctypes.memmove(out, hashlib.shake_128(bytes(self._draws)).digest(size), size)
            return 255 if self.fails("RNG") else 0

        return self.structure("mote_rng", fill=_FILL(fill))

    def _cells(self, content):
        """A function that reads or writes a buffer with this content."""
        cells = self.buffer(content)

        def access(offset, outside, length, writes):
            if self.fails("STORAGE") or offset + length > len(cells):
                return CODES["STORAGE"]
            places = ctypes.addressof(cells) + offset, outside
            ctypes.memmove(*(places if writes else places[::-1]), length)
            return 0

        return access

    def memory(self, content):
        access = self._cells(content)
        read = _ACCESS(lambda _, *where: access(*where, writes=False))
        write = _ACCESS(lambda _, *where: access(*where, writes=True))
        return self.structure("mote_nvm", read=read, write=write)

    def slot(self, image):
        access = self._cells(image)
        read = _READ(lambda _, *where: access(*where, writes=False))
        return self.structure("mote_firmware_slot", read=read, size=len(image))

    def source(self, content):
        access = self._cells(content)
        read = _ACCESS(lambda _, *where: access(*where, writes=False))
        return self.structure("mote_source", read=read, length=len(content))

    def flash(self, content, page_bytes):
        access, blank = self._cells(content), b"\xff" * page_bytes
        return self.structure(
            "mote_paged_flash",
            read=_ACCESS(lambda _, *where: access(*where, writes=False)),
            program=_PROGRAM(lambda _, offset, word: access(offset, word, 4, writes=True)),
            erase=_ERASE(lambda _, offset: access(offset, blank, page_bytes, writes=True)),
            page_bytes=page_bytes,
            page_count=len(content) // page_bytes,
            word_bytes=4,
        )
