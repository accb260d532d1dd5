"""Running a scene once for each skipped instruction."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from motecrypt.lab.boards import Board
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.devices.simulator import Run, Stop
from motecrypt.lab.faults.scene import Prize, Scene
from motecrypt.lab.faults.sites import Site, Survey, survey

LANDING = "faults_landing"


class Stage:
    """A board at the first instruction of a scene's call."""

    def __init__(self, board: Board, image: Image, scene: Scene) -> None:
        self.machine = machine = Machine(board, image)
        self._scene, self._simulator = scene, machine.simulator
        arguments = list(map(machine.address, scene.stage(machine)))
        machine.landing = image.address(LANDING)
        self._due = machine.prepare(machine.locate(scene.function), arguments)
        self._back, self._done = machine.landing & ~1, 0

    def _run(self, instructions: int) -> tuple[Stop, int]:
        run = Run(limit=instructions, stop=self._back)
        return self._simulator.run(run), run.instructions

    def _prize(self, stop: Stop) -> Prize:
        """A wild jump may come to the landing too, but with another stack."""
        simulator = self._simulator
        returned = stop == Stop.ARRIVED and simulator.get(simulator.sp_register) == self._due
        return self._scene.prize(self.machine, simulator.result(1) if returned else None)

    def play(self) -> tuple[bool, int]:
        """With nothing skipped: whether it is won, and the instructions that it takes."""
        stop, count = self._run(self.machine.limit)
        return bool(self._prize(stop)), count

    def survey(self, repeats: int) -> tuple[bool, Survey]:
        """The same, and the sites."""
        found = survey(self._simulator, self._back, repeats, random.Random(self._scene.name))
        return bool(self._prize(Stop.ARRIVED)), found

    @contextmanager
    def _without(self, address: int) -> Iterator[None]:
        nothing = self._simulator.no_operation(address)
        original = self._simulator.read(address, len(nothing))
        self._simulator.write(address, nothing)
        yield
        self._simulator.write(address, original)

    def wins(
        self, sites: Sequence[Site], patience: int, tick: Callable[[], None]
    ) -> dict[Site, Prize]:
        """Those of the sites, which are in order, where a skip wins within so many instructions.

        A run stops only where a branch lands. From there no instruction runs twice before the next
        one, so the site's is simply taken out for that long.
        """
        won: dict[Site, Prize] = {}
        self._simulator.save()
        for site in sites:
            if site.arrival > self._done:
                self._done += self._run(site.arrival - self._done)[1]
                self._simulator.save()
            if self._done > site.index:  # a twin whose path has parted from the scene's
                continue
            with self._without(site.address):
                stop, _ = self._run(site.index + 1 - self._done)
            if stop == Stop.LIMIT:
                stop, _ = self._run(patience - site.index)
            if prize := self._prize(stop):
                won[site] = prize
            self._simulator.restore()
            tick()
        return won
