"""Looks for operands that catch a build's surviving mutants, and keeps them.

python -m tests.kernels.search BOARD UNROLL FIELD [GENERATIONS]
"""

import random
import sys
import tomllib

import numpy as np

from tests.kernels.harmless import argument_for
from tests.kernels.mutation import Mutants
from tests.kernels.operands import FOUND, aimed, in_range, operands, runs
from tests.kernels.proof import unproved

CHILDREN, STRANGERS, PARENTS, RESTART = 4000, 20, 4, 25
NEIGHBOURS = 3  # a pair that sets the carries just before a rare one is close to setting it


def _measuring(model, distances):
    """A model that notes how far each carry is from its other value, as a share of the whole
    chain of sums behind it. That is the slope which the search climbs."""

    class Measuring(model):
        distance = 1.0

        def add(self, x, y, carry=0):
            below = (
                np.where(carry, -self.distance, self.distance) if np.ndim(carry) else 0.5 - carry
            )
            self.distance = abs(self.ones - np.float64(x + y) + below) / (self.ones + 1)
            return super().add(x, y, carry)

        def take(self, *bits):
            distances[self.address] = np.minimum(distances.get(self.address, 1), self.distance)
            return super().take(*bits)

    return Measuring


def _nudged(pick, pair, size):
    pair = list(pair)
    place = pick.randrange(8 * size)
    for _ in range(pick.randint(1, 2)):
        pair[pick.randrange(2)] += pick.randint(-16, 16) << pick.choice(
            [place, pick.randint(0, place)]
        )
    return [value % 256**size for value in pair]


def _varied(pick, pair, size):
    pair, side = list(pair), pick.randrange(2)
    for _ in range(pick.randint(1, 2)):
        step = pick.choice([1, 8, 16, 32])
        start = pick.randrange(0, 8 * size, step)
        span = 2 ** (step * pick.choice([1, 1, 2, 4, 8])) - 1 << start
        fill = pick.choice([0, span, pick.getrandbits(8 * size), runs(pick, size)])
        spliced = pair[side] & ~span | fill & span
        pair[side] = pick.choice([spliced, spliced, pair[side] + (pick.choice([1, -1]) << start)])
    return [value % 256**size for value in pair]


def _next_generation(pick, entry, pairs, given, distances, alive):
    order, parents = list(given), []
    for index in (order.index(address) for address in sorted(alive & given.keys())):
        nearest = np.argsort(np.broadcast_to(distances[order[index]], len(pairs)))
        parents += [pairs[i] for i in nearest[:PARENTS]] * NEIGHBOURS
        for address in order[max(index - NEIGHBOURS, 0) : index + 1]:
            setters = np.flatnonzero(given[address]).tolist()
            parents += [pairs[i] for i in pick.sample(setters, min(len(setters), 2))]
    children = [
        pick.choice([_nudged, _nudged, _varied])(pick, parent, entry.operand_size)
        for parent in pick.choices(parents, k=CHILDREN)
    ]
    strangers = [p for _ in range(STRANGERS) for p in aimed(pick, entry.modulus, entry.kernel)]
    return in_range(entry.modulus, entry.kernel, [*parents, *children, *strangers])


def search(mutants, entry, alive, generations):
    """Yields pairs, and takes from `alive` what they catch."""
    pick, pairs = random.Random(), operands(entry.modulus, entry.kernel)
    for generation in range(generations):
        if not alive & {instruction.address for instruction in mutants.traces[entry]}:
            return
        if generation % RESTART == RESTART - 1:  # a climb may end on a hill that is too low
            limit = entry.modulus.limit(entry.kernel)
            fresh = [(pick.randrange(limit), pick.randrange(limit)) for _ in range(CHILDREN)]
            pairs = in_range(entry.modulus, entry.kernel, fresh)
        distances = {}
        given = mutants.carries(entry, pairs, _measuring(mutants.model, distances))
        for address in sorted(alive & given.keys()):
            suspects = [pairs[index] for index in np.flatnonzero(given[address])[-20:]]
            if address in alive and (pair := mutants.catcher(entry, address, suspects)):
                alive -= {a for a in alive & given.keys() if mutants.catcher(entry, a, [pair])}
                yield pair
        if alive & given.keys():
            pairs = _next_generation(pick, entry, pairs, given, distances, alive)


def keep(field, kernel, pair):
    found = tomllib.loads(FOUND.read_text())
    line = " ".join(f"{value:x}" for value in dict.fromkeys(pair))
    found.setdefault(field, {}).setdefault(kernel, []).append(line)
    text = "# Written by search.py: a and b, or a alone where they are equal.\n"
    for name, kernels in sorted(found.items()):
        text += f"\n[{name}]\n"
        for key, lines in sorted(kernels.items()):
            text += f"{key} = [\n" + "".join(f'  "{line}",\n' for line in lines) + "]\n"
    FOUND.write_text(text)


def main(board, unroll, field, generations=100):
    mutants = Mutants(board, field, unroll=int(unroll))
    alive = {at for at in mutants.survivors(operands) if not argument_for(mutants.context(at))}
    alive = unproved(mutants, alive)
    for entry in mutants.traces:
        for pair in search(mutants, entry, alive, int(generations)):
            keep(field, entry.kernel, pair)
    for address in sorted(alive):
        print("not caught:", mutants.context(address))


if __name__ == "__main__":
    main(*sys.argv[1:])
