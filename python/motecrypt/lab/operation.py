"""Something to measure: firmware that makes public calls, inputs for it, and a check."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from motecrypt.errors import MotecryptError, unknown_name
from motecrypt.lab.devices.device import Call, Device
from motecrypt.lab.errors import WrongResultError
from motecrypt.lab.plugins import collect
from motecrypt.lab.subject import Subject
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir

S = TypeVar("S", bound=Subject)


class Inputs:
    """The randomness of one run. Secrets come apart from the rest, so they can be varied alone."""

    compared = False  # with runs on other secrets, so what those make public must not vary

    def __init__(self, seed: str, secret_seed: str | None = None, first: bool = False) -> None:
        self.first = first  # of an operation's runs, which may make further checks
        self.public = random.Random(f"public {seed}")
        self._secret = random.Random(f"secret {seed if secret_seed is None else secret_seed}")

    def secret(self, bound: int) -> int:
        """In [1, bound)."""
        return self._secret.randrange(1, bound)

    def secret_bytes(self, size: int) -> bytes:
        return self.secret(256**size).to_bytes(size)

    def candidate(self, order: int) -> bytes:
        """What a generator gives when a scalar below `order` is drawn. It may be rejected."""
        return self.secret_bytes(-(-order.bit_length() // 8))

    def derived(self, *values: bytes | int) -> None:
        """Tells an audit of secrets that were made from others, before the board gets them.

        A number is an argument of 16 bits. The audit knows the drawn ones in either byte order.
        """

    def received(self, name: str, data: bytes, crafted: Mapping[str, bytes] = {}) -> bytes:
        """For what an attacker may choose. An audit also tries edits of it, and the crafted ones.

        `name` and a key of `crafted` read as one phrase.
        """
        return data


class Operation(ABC, Generic[S]):
    name: str
    kind: str  # its subject's `operation_kind`
    sources: tuple[str, ...]  # under firmware/bench; they are harness, and not charged
    roots: tuple[str, ...]  # every symbol that `run` names
    real_roots: tuple[str, ...] = ()  # those that it names only on a real board
    side_of: str | None = None  # a protocol, whose name stands for all its sides
    has_secrets: bool = True  # and promises to keep them, so it is audited
    by_value: bool = False  # a secret is such a late argument that the ABI copies it to the stack
    wiped: tuple[
        str, ...
    ] = ()  # jobs that are not on the stack, and must hold no secret afterwards

    def harness(self) -> list[Path]:
        return [firmware_dir() / "bench" / name for name in self.sources]

    def charged_sources(self, subject: S, target: Target) -> list[Path]:
        """What a user would add to the library, such as a generated table."""
        return []

    def supports(self, subject: S) -> bool:
        return True

    def samples(self, subject: S) -> int:
        return 8

    @abstractmethod
    def run(self, device: Device, subject: S, inputs: Inputs) -> Call:
        """Makes the measured call once, and checks all that it computed.

        It sets up all that it relies on: the device may have run anything before. It places all
        its buffers before it reads a result, so that a dry run can size a real board's room.
        """

    def call(self, device: Device, function: str, *arguments: int | str) -> Call:
        """For a function that must return MOTE_OK and keep the ABI."""
        call = device.call(function, *arguments, returns=1)
        self.expect(call.value == 0, f"it returned status {call.value}")
        self.expect(not call.clobbered, f"it did not keep {', '.join(call.clobbered)}")
        return call

    def expect_refusal(
        self, device: Device, function: str, arguments: Sequence[int], place: int, signed: bytes
    ) -> None:
        """A verifier that accepts everything must not get a figure. `signed` lies at `place`."""
        device.write(place, bytes([signed[0] ^ 0x80]))
        with device.unobserved():
            refused = device.call(function, *arguments, returns=1).value != 0
        self.expect(refused, "it accepted a signature of another digest")
        device.write(place, signed)

    def expect(self, holds: bool, otherwise: str = "its result differs from the host's") -> None:
        if not holds:
            raise WrongResultError(f"{self.name} went wrong on the board: {otherwise}")


def all_operations() -> list[Operation[Any]]:
    return collect("motecrypt.lab.operations", "OPERATIONS")


def operation_names() -> list[str]:
    names = (name for op in all_operations() for name in (op.side_of, op.name) if name)
    return list(dict.fromkeys(names))


def usable_operations(subject: Subject) -> dict[str, Operation[Any]]:
    found = (op for op in all_operations() if op.kind == subject.operation_kind)
    return {operation.name: operation for operation in found if operation.supports(subject)}


def find_operations(subject: Subject, names: Iterable[str] = ()) -> list[Operation[Any]]:
    """The subject's usual ones if none is named."""
    known, usable = all_operations(), usable_operations(subject)
    found: dict[str, Operation[Any]] = {}
    for name in [name.lower() for name in names] or subject.default_operations:
        named = {key: op for key, op in usable.items() if name in (key, op.side_of)}
        if not named:
            kinds = {op.kind for op in known if name in (op.name, op.side_of)}
            if not kinds:
                raise unknown_name("operation", name, operation_names())
            hint = "" if subject.kind in kinds else f"; it needs --{min(kinds)}"
            raise MotecryptError(f"{name} does not work on {subject.title}{hint}")
        found |= named
    return list(found.values())


def drawn_as(scalar: int, order: int) -> bytes:
    """The bytes from a generator that the library turns into this scalar."""
    return (scalar << -order.bit_length() % 8).to_bytes(-(-order.bit_length() // 8))


def feed_rng(device: Device, data: bytes) -> None:
    """Has bench_rng give these bytes first, and bytes seeded by them afterwards."""
    with device.unobserved():
        device.call("bench_rng_feed", device.put(data), len(data))
