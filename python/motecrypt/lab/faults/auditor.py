"""The campaigns of one configuration."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count
from threading import Event

from motecrypt.errors import MotecryptError, unknown_name
from motecrypt.lab.audit.lines import DEBUG_FLAGS, Lines
from motecrypt.lab.bench import Progress, describe, narrowed, no_progress
from motecrypt.lab.builds.build import build
from motecrypt.lab.builds.image import Image
from motecrypt.lab.core import find_core
from motecrypt.lab.errors import DoesNotFitError, WrongResultError
from motecrypt.lab.faults.campaign import LANDING, Stage
from motecrypt.lab.faults.report import FaultReport, Outcome, Success
from motecrypt.lab.faults.scene import Attack, Prize, Scene
from motecrypt.lab.faults.sites import Site
from motecrypt.lab.plugins import collect
from motecrypt.lab.subject import Subject
from motecrypt.lab.target import Target
from motecrypt.lab.tools import workers
from motecrypt.paths import firmware_dir

USUAL_REPEATS = 3000
_PATIENCE = 2.5  # times the longest honest call. A hardened one may multiply twice


def find_attacks(subject: Subject, names: Iterable[str] = ()) -> dict[str, Attack]:
    """All that there are for the subject, if none is named."""
    makers = dict(collect("motecrypt.lab.faults.attacks", "ATTACKS"))
    if subject.operation_kind not in makers:
        raise MotecryptError(f"{subject.title} has no signatures, so --faults has nothing to try")
    usable: dict[str, Attack] = makers[subject.operation_kind](subject)
    wanted = [name.lower() for name in names] or list(usable)
    for name in wanted:
        if name not in usable:
            raise unknown_name("operation for --faults", name, usable)
    return {name: usable[name] for name in wanted}


def _holds(whole: Prize | None, part: Prize | None) -> bool:
    return isinstance(whole, frozenset) and isinstance(part, frozenset) and part <= whole


@dataclass
class _Campaign:
    target: Target
    subject: Subject
    name: str
    attack: Attack
    progress: Progress

    def __post_init__(self) -> None:
        self._image = self._build(self.target)
        self._abandoned, self._steps, self._total = Event(), count(1), 0

    def _build(self, target: Target) -> Image:
        sources = (firmware_dir() / name for name in (*self.attack.sources, "faults/common.c"))
        roots = *self.attack.roots, "faults_verdict", LANDING
        return build(target, roots, sorted(sources), self.subject.defines())

    def _expect(self, holds: bool, otherwise: str) -> None:
        if not holds:
            raise WrongResultError(f"{self.name} went wrong on the board with no skip: {otherwise}")

    def _stage(self, scene: Scene) -> Stage:
        return Stage(self.target.board, self._image, scene)

    def _listen(self) -> None:
        if self._abandoned.is_set():
            raise InterruptedError

    def _tick(self) -> None:
        self._listen()
        self.progress(self.name, next(self._steps), self._total)

    def _plan(self, repeats: int) -> tuple[dict[Scene, list[Site]], int]:
        """The sites of each scene, and the length of the longest call."""
        scenes, plan, longest = self.attack.scenes, {}, 0
        for scene in self.attack.honest:
            won, length = self._stage(scene).play()
            self._expect(won, f"it failed at {scene.name}")
            longest = max(longest, length)
        for scene in scenes:
            won, found = self._stage(scene).survey(-(-repeats // len(scenes)))
            self._expect(not won, f"it {self.attack.outcome} {scene.name}")
            plan[scene], longest = (
                sorted(found.distinct + found.repeats),
                max(longest, found.length),
            )
        return plan, longest

    def _telling(self, scene: Scene, sites: list[Site], patience: int) -> list[Site]:
        """Those whose prize no twin gives too. The scene is played again beside them, since wild
        runs leave traces in the peripherals, and a prize may hold those."""
        if not sites or not self.attack.twins:
            return sites
        own, *twins = (
            self._stage(played).wins(sites, patience, self._listen)
            for played in (scene, *self.attack.twins)
        )
        return [s for s in sites if not any(_holds(twin.get(s), own.get(s)) for twin in twins)]

    def _wins(self, plan: dict[Scene, list[Site]], patience: int) -> list[tuple[Scene, Site]]:
        def share(scene: Scene, sites: list[Site]) -> list[tuple[Scene, Site]]:
            won = list(self._stage(scene).wins(sites, patience, self._tick))
            return [(scene, site) for site in self._telling(scene, won, patience)]

        self._total, parts = sum(map(len, plan.values())), workers()
        shares = [(scene, sites[i::parts]) for scene, sites in plan.items() for i in range(parts)]
        with ThreadPoolExecutor(parts) as pool:
            try:
                return [win for wins in pool.map(lambda s: share(*s), shares) for win in wins]
            except BaseException:  # such as Ctrl-C, which the other threads do not hear
                self._abandoned.set()
                raise

    def run(self, repeats: int) -> Outcome:
        plan, longest = self._plan(repeats)
        wins = self._wins(plan, int(_PATIENCE * longest))
        scenes: dict[int, list[str]] = {}
        for scene, site in sorted(wins, key=lambda win: win[1].address):
            scenes.setdefault(site.address, []).append(scene.name)
        successes = []
        if scenes:
            target = replace(self.target, flags=(*self.target.flags, *DEBUG_FLAGS))
            described = self._build(target)
            lines = Lines(self._image, described, target.source_root)
            successes = [
                Success(address, lines.place(address), self.attack.outcome, names[0])
                for address, names in scenes.items()
            ]
        distinct = {site.address for sites in plan.values() for site in sites}
        return Outcome([scene.name for scene in plan], len(distinct), self._total, successes)


def audit_faults(
    target: Target,
    subject: Subject,
    names: Iterable[str] = (),
    *,
    repeats: int = USUAL_REPEATS,
    progress: Progress = no_progress,
) -> FaultReport:
    """An operation that was not named, and does not fit the board, is skipped."""
    if not find_core(target.board.core).skips:
        raise MotecryptError(
            f"--faults needs a Cortex-M or an AVR, and the {target.board.name} is neither"
        )
    wanted, target = list(names), narrowed(target, subject)
    outcomes, skipped = {}, {}
    attacks = find_attacks(subject, wanted)
    for name, attack in attacks.items():
        progress("building", 0, 1)
        try:
            outcomes[name] = _Campaign(target, subject, name, attack, progress).run(repeats)
        except DoesNotFitError as error:
            skipped[name] = str(error)
            if wanted or len(skipped) == len(attacks):
                raise
    return FaultReport(target.board, describe(target, subject), outcomes, skipped)
