"""Which runs of which instructions a campaign skips."""

import random
from dataclasses import dataclass

import numpy as np

from motecrypt.lab.devices.simulator import Run, Simulator, Stop
from motecrypt.lab.errors import SimulationError

_STRETCH = 1 << 20
_BEYOND = 1 << 12  # Unicorn runs on to the next branch
FEW = 3  # an instruction that runs no more often is skipped each time


@dataclass(frozen=True, order=True)
class Site:
    index: int  # of the instruction in the run
    address: int
    arrival: int  # the index at which the last branch before it landed


@dataclass(frozen=True)
class Survey:
    length: int
    distinct: list[Site]  # the last run of each instruction, and each run of a rare one
    repeats: list[Site]  # a sample of the others: some first runs, and some of any


def survey(simulator: Simulator, back: int, repeats: int, pick: random.Random) -> Survey:
    """Runs a call that is set up, until it returns to `back`."""
    early: dict[int, list[Site]] = {}
    last: dict[int, Site] = {}
    drawn: list[Site] = []
    buffer, length, stop = np.zeros(_STRETCH + _BEYOND, np.uint32), 0, Stop.LIMIT
    while stop == Stop.LIMIT:
        run = Run(limit=_STRETCH, stop=back, trace=buffer.ctypes.data, trace_slots=len(buffer))
        stop = simulator.run(run)
        trace = buffer[: run.instructions]
        steps = np.diff(trace, prepend=np.uint32(1))
        arrivals = np.maximum.accumulate(np.arange(len(trace)) * ((steps != 2) & (steps != 4)))

        def site(at: int) -> Site:
            return Site(length + int(at), int(trace[at]), length + int(arrivals[at]))  # noqa: B023

        order = np.argsort(trace, kind="stable")
        for runs in np.split(order, np.flatnonzero(np.diff(trace[order])) + 1):
            final = site(runs[-1])
            last[final.address], first = final, early.setdefault(final.address, [])
            first += map(site, runs[: FEW + 1 - len(first)])
        share = -(-repeats * len(trace) // min(length + len(trace), _STRETCH))
        drawn += map(site, pick.sample(range(len(trace)), min(share, len(trace))))
        length += len(trace)
    if stop != Stop.ARRIVED:
        raise SimulationError("a call of the campaign did not return, with nothing skipped")
    distinct = {
        *last.values(),
        *(s for sites in early.values() if len(sites) <= FEW for s in sites),
    }
    firsts = sorted({sites[0] for sites in early.values()} - distinct)
    sample = pick.sample(firsts, min(repeats // 2, len(firsts)))
    others = sorted(set(drawn) - distinct - set(sample))
    sample += pick.sample(others, min(repeats - len(sample), len(others)))
    return Survey(length, sorted(distinct), sample)
