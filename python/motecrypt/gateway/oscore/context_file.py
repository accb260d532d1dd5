"""A file as a context's storage: a header, and then the record that a mote would have in EEPROM."""

import contextlib
import errno
import os
import weakref
import zlib
from io import FileIO
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from motecrypt.binding.native import CData, ffi, lib
from motecrypt.errors import FormatError, MotecryptError
from motecrypt.files import PathName, write_atomically

_MAGIC, _VERSION = b"motecrypt oscore", 1
_HEADER = _MAGIC + bytes([_VERSION])
_BYTES: int = lib.MOTE_OSCORE_NVM_BYTES
_COPY_BYTES = _BYTES // 2


def _release(file: FileIO, owner: int, *secrets: bytearray) -> None:
    for memory in secrets:
        memory[:] = bytes(len(memory))
    if os.getpid() == owner:  # a child shares the lock, and must not give it up for its parent
        with contextlib.suppress(OSError):
            unlock_descriptor(file.fileno())
    file.close()


class ContextFile:
    """Locked while it is open, since two contexts on one file would use the same nonces.

    C reads and writes `nvm`, which is memory. `flush` then brings the file up to date.
    """

    def __init__(self, path: PathName, *, create: bool) -> None:
        self.name = os.fspath(path)
        if create and not Path(path).exists():
            with contextlib.suppress(FileExistsError):
                write_atomically(path, _HEADER + b"\xff" * _BYTES, secret=True, overwrite=False)
        if Path(path).exists() and not Path(path).is_file():  # opening a device may never end
            raise FormatError(f"{self.name} is not an OSCORE context")
        self._file = FileIO(path, "r+")
        self._cells, self._on_disk = bytearray(_BYTES), bytearray(_BYTES)
        self._is_unsure = False  # whether a write was begun, and did not finish
        held = self._file, os.getpid(), self._cells, self._on_disk
        self.close = weakref.finalize(self, _release, *held)
        self.close.atexit = False  # a program's own exit handlers may still use the context
        try:
            self._claim()
        except BaseException:
            self.close()
            raise
        self._holder, self._view = (
            ffi.new("host_image *"),
            ffi.from_buffer("uint8_t[]", self._cells),
        )
        self.nvm: CData = lib.host_image_open(self._holder, self._view, _BYTES)

    def _claim(self) -> None:
        if not lock_descriptor(self._file.fileno(), blocking=False):
            raise MotecryptError(f"{self.name} is in use by another context")
        header = self._file.read(len(_HEADER))
        if header[:-1] != _MAGIC:
            raise FormatError(f"{self.name} is not an OSCORE context")
        if header != _HEADER:
            raise FormatError(
                f"{self.name} has version {header[-1]}; this release reads {_VERSION}"
            )
        if self._read() != _BYTES or self._file.read(1):
            raise FormatError(f"{self.name} is damaged: it has the wrong length")
        self._cells[:] = self._on_disk

    def _read(self) -> int:
        self._file.seek(len(_HEADER))
        return self._file.readinto(self._on_disk) or 0

    def _write_copy(self, start: int) -> None:
        rest = memoryview(self._cells)[start : start + _COPY_BYTES]
        self._file.seek(len(_HEADER) + start)
        while rest:
            rest = rest[self._file.write(rest) :]
        os.fsync(self._file.fileno())

    def flush(self) -> None:
        """As in mote_nvm_save, the copy that loading would take is overwritten last."""
        if self._is_unsure:
            os.fsync(self._file.fileno())
            self._read()
        elif self._cells == self._on_disk:
            return
        self._is_unsure = True
        first = memoryview(self._on_disk)[:_COPY_BYTES]
        is_whole = zlib.crc32(first[:-4]) == int.from_bytes(first[-4:])
        for start in (_COPY_BYTES, 0) if is_whole else (0, _COPY_BYTES):
            self._write_copy(start)
        if self._read() != _BYTES or self._on_disk != self._cells:
            raise OSError(errno.EIO, "The file did not keep what was written", self.name)
        self._is_unsure = False
