"""Following the secrets of one operation: on honest inputs, and then on an attacker's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from motecrypt.lab.audit import findings
from motecrypt.lab.audit.findings import Difference
from motecrypt.lab.audit.secrets import RANDOM, ChosenInputs, Secret
from motecrypt.lab.audit.taint import TaintedMachine
from motecrypt.lab.audit.watch import Trial
from motecrypt.lab.devices.machine import TracedCall
from motecrypt.lab.devices.simulator import Argument
from motecrypt.lab.errors import WrongResultError
from motecrypt.lab.operation import drawn_as

_SHORTEST = 4  # fewer bytes could turn up by chance


@dataclass
class Followed:
    secret_bytes: int = 0  # that the board was given
    inputs: dict[str, bool] = field(default_factory=dict)  # whether each attack was refused
    differences: list[Difference] = field(default_factory=list)


class _NotedInputs(ChosenInputs):
    """Remembers each secret in every form in which an operation may hand it to the board."""

    compared = False

    def __init__(self, attack: str | None) -> None:
        super().__init__(Secret(RANDOM, 0), attack)
        self.strings: set[bytes] = set()
        self.numbers: set[int] = set()

    def secret(self, bound: int) -> int:
        value, size = super().secret(bound), -(-(bound - 1).bit_length() // 8)
        forms = value.to_bytes(size), drawn_as(value, bound - 1)
        self.derived(*(form for form in forms if size >= _SHORTEST))
        return value

    def derived(self, *values: bytes | int) -> None:
        for value in values:
            if isinstance(value, int):
                self.numbers.add(value)
            else:
                self.strings |= {value, value[::-1]}


class _Follower(TaintedMachine):
    """Marks the secrets in whatever the host writes, and among a call's arguments."""

    inputs = _NotedInputs(None)
    secret_bytes = 0
    is_refused = False

    def write_bytes(self, address: int, data: bytes) -> None:
        super().write_bytes(address, data)
        mask = bytearray(len(data))
        for secret in self.inputs.strings:
            start = -1
            while (start := data.find(secret, start + 1)) >= 0:
                mask[start : start + len(secret)] = b"\xff" * len(secret)
        if data:
            self.taint.of(address, len(data))[:] = mask
        self.secret_bytes += mask.count(0xFF)

    def _enter(self, function: int, arguments: Sequence[Argument]) -> int:
        """A secret lies wherever its complement would make a difference."""
        simulator, taint = self.simulator, self.taint
        others = [
            replace(a, value=a.value ^ 0xFFFF) if a.value in self.inputs.numbers else a
            for a in arguments
        ]
        states = []
        for given in others, arguments:
            stack_pointer = super()._enter(function, given)
            lowest = simulator.get(simulator.sp_register)
            spilled = self.read(lowest, self.stack_top - lowest) if lowest < self.stack_top else b""
            states.append((*map(simulator.get, range(32)), *spilled))
        masks = [a ^ b for a, b in zip(*states, strict=True)]
        taint.forget_registers()
        taint.state.registers[:32] = masks[:32]
        stack = taint.of(self.stack.start, len(self.stack))
        stack[:] = bytes(masks[32:]).rjust(len(stack), b"\0")
        self.secret_bytes += 2 * sum(a != b for a, b in zip(others, arguments, strict=True))
        return stack_pointer

    def invoke(self, function: int, words: Sequence[int | Argument], size: int) -> TracedCall:
        call = super().invoke(function, words, size)
        self.is_refused = self.observing and call.value & 0xFF != 0
        return call


def _runs(trial: Trial, attacked: bool) -> Iterator[tuple[str | None, _Follower]]:
    attacks: list[str | None] = [None]
    for attack in attacks:
        machine = _Follower(trial.board, trial.image)
        machine.inputs = _NotedInputs(attack)
        with suppress(*(WrongResultError,) if attack else ()):
            trial.operation.run(machine, trial.subject, machine.inputs)
        attacks += machine.inputs.attacks if attacked and attack is None else ()
        yield attack, machine


def _leftovers(trial: Trial) -> list[Difference]:
    """Taint judges the paths, which may rightly differ where a refusal reads what it decrypted."""
    first, second = (trial.observe(Secret(RANDOM, index)) for index in range(2))
    return findings.leftovers(trial, first, second) if first.path == second.path else []


def follow(trial: Trial, tick: Callable[[], None], attacked: bool) -> Followed:
    result, known = Followed(), set()
    for attack, machine in _runs(trial, attacked):
        tick()
        found = [
            Difference(leak.kind, (), leak.instruction, leak.before)
            for leak in machine.take_leaks()
        ]
        if attack is None:
            result.secret_bytes = machine.secret_bytes
            trial.operation.expect(machine.secret_bytes > 0, "the audit saw it take no secret")
        else:
            result.inputs[attack] = machine.is_refused
            found += _leftovers(replace(trial, attack=attack)) if machine.is_refused else []
        for difference in found:
            if (key := (difference.kind, difference.instruction, difference.before)) not in known:
                known.add(key)
                result.differences.append(replace(difference, attack=attack))
    return result
