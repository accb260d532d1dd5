"""Auditing a configuration: its images, and each operation in them."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import count
from threading import Event
from typing import Any, NamedTuple

from motecrypt.errors import MotecryptError
from motecrypt.lab.audit.compare import Comparison
from motecrypt.lab.audit.findings import Difference
from motecrypt.lab.audit.followed import follow
from motecrypt.lab.audit.lines import DEBUG_FLAGS, Lines
from motecrypt.lab.audit.report import AuditReport, Finding, Verdict, by_place
from motecrypt.lab.audit.secrets import KINDS
from motecrypt.lab.audit.watch import Trial
from motecrypt.lab.bench import Progress, build_operations, describe, narrowed, no_progress
from motecrypt.lab.builds.image import Image
from motecrypt.lab.errors import DoesNotFitError
from motecrypt.lab.operation import Operation, find_operations, usable_operations
from motecrypt.lab.subject import Subject
from motecrypt.lab.target import Target
from motecrypt.lab.tools import workers
from motecrypt.paths import firmware_dir

USUAL_SECRETS = 1 + len(KINDS)  # one of each kind, and one to compare them with
_Operations = Sequence[Operation[Any]]
_Callback = Callable[[], None]


class _Depth(NamedTuple):
    secrets: int
    attacks: bool


class _Program:
    """Operations linked as `bench` links them. The two variants only ever explain a difference."""

    def __init__(self, target: Target, subject: Subject, operations: _Operations) -> None:
        self._target, self._subject, self.operations = target, subject, operations
        self.image = build_operations(target, subject, operations)

    def _with_flags(self, *flags: str) -> Target:
        return replace(self._target, flags=(*self._target.flags, *flags))

    @cached_property
    def _logging_image(self) -> Image:
        target = self._with_flags("-DMOTE_WATCH_DECLASSIFY")
        log = firmware_dir() / "audit/decisions.c"
        return build_operations(target, self._subject, self.operations, [log])

    @cached_property
    def _lines(self) -> Lines:
        target = self._with_flags(*DEBUG_FLAGS)
        described = build_operations(target, self._subject, self.operations)
        return Lines(self.image, described, target.source_root)

    def audit(
        self, operation: Operation[Any], depth: _Depth, tick: _Callback, listen: _Callback
    ) -> Verdict:
        """`tick` hears of each run that is compared, and `listen` of each that is followed."""
        trial = Trial(self._target.board, self.image, self._subject, operation)
        comparison = Comparison(trial, lambda: replace(trial, image=self._logging_image), tick)
        outcome, taint = comparison.run(depth.secrets), follow(trial, listen, depth.attacks)
        compared, followed = self._findings(outcome.differences), self._findings(taint.differences)
        return Verdict(outcome, compared, taint, followed)

    def _findings(self, differences: list[Difference]) -> list[Finding]:
        return by_place(Finding.of(difference, self._lines) for difference in differences)


def secret_operations(subject: Subject, names: Iterable[str] = ()) -> list[Operation[Any]]:
    """All that handle secrets, if none is named."""
    if not (wanted := list(names)):
        if found := [op for op in usable_operations(subject).values() if op.has_secrets]:
            return found
        raise MotecryptError(f"{subject.title} handles no secret on a board, so it has no audit")
    operations = find_operations(subject, wanted)
    for operation in operations:
        if not operation.has_secrets:
            raise MotecryptError(f"{operation.name} promises no secrecy, so it has no audit")
    return operations


class _Auditor:
    def __init__(self, target: Target, subject: Subject, depth: _Depth, progress: Progress) -> None:
        self._target, self._subject = target, subject
        self._depth, self._progress = depth, progress
        self._steps, self._total = count(1), 0
        self._abandoned = Event()
        self.verdicts: dict[str, Verdict] = {}
        self.misfits: dict[str, DoesNotFitError] = {}

    def run(self, operations: _Operations) -> None:
        """Links them together if they fit, and otherwise by halves."""
        self._total = self._total or len(operations) * (self._depth.secrets - 1)
        try:
            program = _Program(self._target, self._subject, operations)
            misfits = self._run_program(program)
        except DoesNotFitError as error:
            misfits = dict.fromkeys((operation.name for operation in operations), error)
        left = [operation for operation in operations if operation.name in misfits]
        if len(operations) == 1:
            self.misfits |= misfits
        else:
            for half in filter(None, (left[: len(left) // 2], left[len(left) // 2 :])):
                self.run(half)

    def _listen(self) -> None:
        if self._abandoned.is_set():
            raise InterruptedError

    def _run_program(self, program: _Program) -> dict[str, DoesNotFitError]:
        misfits = {}

        def audit_one(operation: Operation[Any]) -> None:
            def tick() -> None:
                self._listen()
                self._progress(operation.name, next(self._steps), self._total)

            try:
                verdict = program.audit(operation, self._depth, tick, self._listen)
                self.verdicts[operation.name] = verdict
            except DoesNotFitError as error:
                misfits[operation.name] = error

        with ThreadPoolExecutor(workers()) as pool:
            try:
                list(pool.map(audit_one, program.operations))
            except BaseException:  # such as Ctrl-C, which the other threads do not hear
                self._abandoned.set()
                raise
        return misfits


def audit(
    target: Target,
    subject: Subject,
    names: Iterable[str] = (),
    *,
    secrets: int = USUAL_SECRETS,
    attacks: bool = True,
    progress: Progress = no_progress,
) -> AuditReport:
    """An operation that was not named, and does not fit the board even alone, is skipped.

    Without `attacks`, only the honest public inputs are tried.
    """
    wanted = list(names)
    operations, target = secret_operations(subject, wanted), narrowed(target, subject)
    progress("building", 0, 1)
    auditor = _Auditor(target, subject, _Depth(secrets, attacks), progress)
    auditor.run(operations)
    if auditor.misfits and (wanted or not auditor.verdicts):
        raise next(iter(auditor.misfits.values()))
    verdicts = {
        op.name: auditor.verdicts[op.name] for op in operations if op.name in auditor.verdicts
    }
    skipped = {name: str(error) for name, error in auditor.misfits.items()}
    return AuditReport(target.board, describe(target, subject), verdicts, skipped)
