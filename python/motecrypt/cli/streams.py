"""The files that a command reads and writes, where - is standard input or output."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

import click

from motecrypt import limits
from motecrypt.cli.terminal import escaped, unguarded
from motecrypt.errors import MotecryptError
from motecrypt.files import read_within, regular_size, write_atomically

_STDIN = ("-", "/dev/stdin", "/dev/fd/0")
_STDOUT = ("-", "/dev/stdout", "/dev/fd/1")
# These may lead to a regular file that the shell has opened, which must not be replaced.
_DESCRIPTOR = re.compile(r"/dev/(stdin|stderr|fd/\d+)|/proc/[^/]+/fd/\d+")


@contextmanager
def open_input(name: str) -> Iterator[BinaryIO]:
    if name not in _STDIN:
        with Path(name).open("rb") as file:
            yield file
    elif sys.stdin is None:
        raise MotecryptError("standard input is closed")
    else:
        yield sys.stdin.buffer


@contextmanager
def blaming(
    name: str, kinds: tuple[type[MotecryptError], ...] = (MotecryptError,)
) -> Iterator[None]:
    """Puts the file's name in front of an error's message."""
    try:
        yield
    except kinds as error:
        raise type(error)(f"{'standard input' if name == '-' else name}: {error}") from None


def read_small(name: str, what: str) -> bytes:
    return read_whole(name, what, limits.SMALL_FILE_BYTES)


def read_whole(name: str, what: str, limit: int = limits.DATA_BYTES) -> bytes:
    with open_input(name) as file, blaming(name):
        return read_within(file, limit, what)


class Finite:
    """Reads a regular file of any size, and of a pipe or a device no more than the limit."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._count = file, 0
        self._is_regular = regular_size(file) is not None

    def read(self, size: int, /) -> bytes:
        data = self._file.read(size)
        self._count += len(data)
        if self._count > limits.DATA_BYTES and not self._is_regular:
            raise MotecryptError(
                f"a pipe or a device may bring {limits.size_text(limits.DATA_BYTES)}; "
                "for more, give a file, or the digest with --digest"
            )
        return data


def check_inputs(*names: str | None) -> None:
    if sum(name in _STDIN for name in names) > 1:
        raise MotecryptError("only one input can come from standard input")


def _regular_file(name: str, standard: tuple[str, ...], descriptor: int) -> os.stat_result | None:
    try:
        status = os.fstat(descriptor) if name in standard else Path(name).stat()
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _is_text(data: bytes) -> bool:
    try:
        text = data.decode().replace("\r\n", "\n")
        return escaped(text) == text
    except UnicodeDecodeError:
        return False


def write_stdout(data: bytes) -> None:
    if sys.stdout is None:
        raise MotecryptError("standard output is closed")
    if sys.stdout.isatty() and not _is_text(data):
        raise MotecryptError("the output is binary; send it to a file or a pipe, not a terminal")
    # Past the buffer, where a failed write would fail once more at exit.
    buffer = unguarded(sys.stdout).buffer
    stream = getattr(buffer, "raw", buffer)
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[stream.write(rest) or 0 :]
    except OSError as error:
        raise MotecryptError(f"standard output: {error.strerror}") from None


def _close_to_others(file: IO[Any]) -> None:
    """Gives mode 0600 to a file that the shell has just made for a redirection."""
    with suppress(OSError, AttributeError):
        status = os.fstat(file.fileno())
        if sys.platform != "win32" and stat.S_ISREG(status.st_mode) and status.st_size == 0:
            os.fchmod(file.fileno(), 0o600)


force_option = click.option(
    "--force", is_flag=True, help="Let an output replace a key, a register, an image or the like."
)


class Output:
    """Where an output option leads. Make it before the work, so that a refusal comes first."""

    def __init__(self, name: str, *inputs: str | None, force: bool, is_key: bool = False) -> None:
        check_inputs(*inputs)
        if not name:
            raise MotecryptError("--out is empty")
        path = Path(name)
        if name.endswith(("/", os.sep)) or (name not in _STDOUT and path.is_dir()):
            raise MotecryptError(f"{name}: --out must name a file, not a folder")
        existing = _regular_file(name, _STDOUT, 1)
        sources = [_regular_file(source, _STDIN, 0) for source in inputs if source]
        if existing and any(source and os.path.samestat(existing, source) for source in sources):
            raise MotecryptError(f"{name}: the output is also an input; choose another --out")
        self._name = name
        stdout = _regular_file("-", _STDOUT, 1)
        self.is_stdout = name in _STDOUT or bool(
            existing and stdout and os.path.samestat(existing, stdout)
        )
        self._in_place = bool(_DESCRIPTOR.fullmatch(name)) or (path.exists() and not existing)
        self._overwrite = force or bool(existing)
        if existing and existing.st_size and not (force or self._in_place or name in _STDOUT):
            from motecrypt.cli.irreplaceable import irreplaceable_contents  # slow to import

            if kind := irreplaceable_contents(path):
                raise MotecryptError(f"{name} already exists and holds {kind}; --force replaces it")
            if is_key:
                raise MotecryptError(f"{name} already exists; --force replaces it")

    def write(self, data: bytes, *, secret: bool = False) -> None:
        if self._name in _STDOUT:
            if secret:
                _close_to_others(sys.stdout)
            write_stdout(data)
        elif self._in_place:
            try:
                with Path(self._name).open("ab") as file:
                    if secret:
                        _close_to_others(file)
                    file.write(data)
            except OSError as error:
                raise MotecryptError(f"{self._name}: {error.strerror}") from None
        else:
            write_atomically(self._name, data, secret=secret, overwrite=self._overwrite)
