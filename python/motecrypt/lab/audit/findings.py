"""Tracing a difference between two runs to the instruction that made it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from motecrypt.lab.audit.watch import LONGEST, Observation, Recording, Trial

_EVENT_KINDS = ("operand", "address")  # as sim_event_kind numbers them
_WIPE = re.compile(rb"\0{64,}")  # no stack wipe is shorter
MEANINGS = {
    "branch": "a branch depends on a secret",
    "cycles": "an instruction's cycles depend on a secret",
    "address": "a load or store depends on a secret",
    "operand": "a secret reaches a variable-time multiply or divide",
    "decisions": "what is declassified tells these secrets apart",
    "stack": "a secret stays on the stack",
    "job": "a secret stays in the job",
}


@dataclass(frozen=True)
class Difference:
    kind: str  # a key of MEANINGS
    secrets: tuple[str, ...]  # the two that were compared, or none where taint found it
    instruction: int
    before: Sequence[int] = ()  # the instructions that led there, where they are known
    detail: str = ""
    attack: str | None = None  # the input that led there, if the honest ones do not


def _first_mismatch(first: Iterable[object], second: Iterable[object]) -> int | None:
    return next((at for at, (a, b) in enumerate(zip_longest(first, second)) if a != b), None)


def _names(first: Observation, second: Observation) -> tuple[str, str]:
    return str(first.secret), str(second.secret)


def _parting(first: Recording, second: Recording) -> tuple[str, int, Sequence[int]] | None:
    branched = _first_mismatch(first.trace, second.trace)
    at = _first_mismatch(first.events, second.events)
    if at is not None:
        # Where only one run makes an access, the other's event is a later one.
        event = min(run.events[at] for run in (first, second) if at < len(run.events))
        if branched is None or event.instructions <= branched:
            return _EVENT_KINDS[event.kind], event.instruction, first.trace[: event.instructions]
    if branched is None:
        return None
    return "branch", first.trace[branched - 1], first.trace[:branched]


def timing_difference(trial: Trial, first: Observation, second: Observation) -> Difference:
    """For two runs whose paths differ."""
    names = _names(first, second)
    for call, (one, other) in enumerate(zip(first.path, second.path, strict=False)):
        if (stretch := _first_mismatch(one, other)) is not None:
            # The branch that ends a stretch shows only in the next, and its caller is further back.
            start = stretch - 1 if stretch and one[stretch - 1].instructions > LONGEST else 0
            runs = (trial.record(run.secret, call, start) for run in (first, second))
            if parting := _parting(*runs):
                return Difference(parting[0], names, *parting[1:])
            break
    one_profile, other_profile = (trial.profile(run.secret).cycles for run in (first, second))
    changed = (one_profile - other_profile) + (other_profile - one_profile)
    return Difference("cycles", names, min((symbol.address for symbol in changed), default=0))


def leftovers(trial: Trial, first: Observation, second: Observation) -> list[Difference]:
    """For two runs of one path: the first call that leaves something, and the first such job."""
    names, found = _names(first, second), []
    for index, (one, other) in enumerate(zip(first.calls, second.calls, strict=True)):
        copies = (
            set(zip(one.numbers, other.numbers, strict=True)) if trial.operation.by_value else ()
        )
        pairs = enumerate(zip_longest(one.residue[::-1], other.residue[::-1]), 1)
        if depths := [depth for depth, (a, b) in pairs if a != b and (a, b) not in copies]:
            # Where the secret's byte equals what was there, only the other run shows a change.
            writers = (trial.writer(r.secret, one.top - depths[-1], index) for r in (first, second))
            detail = f"{len(depths)} bytes, {depths[0]} to {depths[-1]} deep"
            found.append(Difference("stack", names, next(filter(None, writers), 0), (), detail))
            break
    for name, data in first.jobs.items():
        if offsets := [at for at, byte in enumerate(data) if byte != second.jobs[name][at]]:
            address = trial.image.address(name) + offsets[0]
            writers = (trial.writer(r.secret, address, len(r.calls)) for r in (first, second))
            detail = f"{len(offsets)} bytes of {name}, from offset {offsets[0]}"
            found.append(Difference("job", names, next(filter(None, writers), 0), (), detail))
            break
    return found


def secret_depths(first: Observation, second: Observation) -> list[int]:
    """For each call of two runs of one path: the deepest stack byte that differed at any mark."""
    return [
        (max(a ^ b for a, b in zip(one.stacks, other.stacks, strict=True)).bit_length() + 7) // 8
        for one, other in zip(first.calls, second.calls, strict=True)
    ]


def wiped_depths(run: Observation) -> list[int]:
    """For each call: where the deepest long run of zeros ends that it left, or 0."""
    found = ((call, _WIPE.search(call.residue)) for call in run.calls)
    return [len(call.residue) - wipe.start() if wipe else 0 for call, wipe in found]
