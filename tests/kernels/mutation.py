"""Dropping one carry at a time from the machine code of a field's kernels."""

import re
from collections import defaultdict
from contextlib import contextmanager

import numpy as np

from motecrypt.lab.errors import DoesNotFitError, SimulationError
from motecrypt.lab.plugins import collect
from tests.kernels.disassembly import assemble, parse, with_line
from tests.kernels.entries import entries

MODELS = {model.arch: model for model in collect("tests.kernels.cores", "MODELS")}


def _words(numbers, size, word):
    """An array for each word, with one element for each number."""
    data = b"".join(number.to_bytes(size, "little") for number in numbers)
    return list(np.frombuffer(data, f"<u{word}").reshape(len(numbers), -1).T.astype(np.uint64, "C"))


def _numbers(words, word):
    """The other way."""
    rows = np.stack(words, axis=1).astype(f"<u{word}")
    return [int.from_bytes(row.tobytes(), "little") for row in rows]


class Mutants:
    """`lines` has, by address, each instruction that takes a carry, without it, and `patches` that
    assembled."""

    def __init__(self, board, field, **options):
        ways = list(entries(board, field, **options))
        self.mote = ways[0].mote
        self.model = MODELS[self.mote.core.arch]
        self.code = parse(self.model.listing(self.mote))
        self.traces = {entry: [self.code[at] for at in entry.trace()] for entry in ways}
        self.mote.limit = 2 * max(map(len, self.traces.values()))
        self.lines = lines = {
            address: re.sub(pattern, without, str(self.code[address]))
            for address in sorted({i.address for trace in self.traces.values() for i in trace})
            for pattern, without in self.model.dropped
            if re.match(pattern, str(self.code[address]))
        }
        patches = assemble(lines.values(), self.model.assembler_options(self.mote))
        self.patches = dict(zip(lines, patches, strict=True))
        assert all(len(patch) == self.code[at].size for at, patch in self.patches.items())

    def code_without(self, address):
        return with_line(self.code, address, self.lines[address])

    def replay(self, entry, pairs, on_carry, model=None):
        """The model's result for each pair."""
        word = self.mote.core.limb_bytes
        operands = [_words(column, entry.operand_size, word) for column in zip(*pairs, strict=True)]
        machine = (model or self.model)(entry, lambda _: 0, on_carry)
        result = machine.run(self.code, operands)
        assert machine.path == [instruction.address for instruction in self.traces[entry]]
        return _numbers(result, word)

    def carries(self, entry, pairs, model=None):
        """For each instruction that takes a carry, whether each pair ever gives it one."""
        given = defaultdict(lambda: np.zeros(len(pairs), np.uint64))

        def note(address, bit):
            given[address] |= bit
            return bit

        results = self.replay(entry, pairs, note, model)
        expected = [entry.modulus.expected(entry.kernel, *pair) for pair in pairs]
        assert list(map(entry.modulus.settled, results)) == expected, (
            f"{entry.function} is wrong, or the model of its instructions is"
        )
        assert given.keys() == self.patches.keys() & {i.address for i in self.traces[entry]}
        return given

    @contextmanager
    def dropping(self, address):
        original = self.mote.read(address, len(self.patches[address]))
        self.mote.write(address, self.patches[address])
        yield
        self.mote.write(address, original)

    def catcher(self, entry, address, pairs):
        """The first pair that the simulator gets wrong without that carry."""
        with self.dropping(address):
            for pair in pairs:
                try:
                    if not entry.is_right(pair):
                        return pair
                except (SimulationError, DoesNotFitError):
                    return pair
        return None

    def catch(self, entry, pairs, addresses):
        """The pair that catches each mutant, where there is one. Only pairs that set it can."""
        caught = {}
        for address, given in self.carries(entry, pairs).items():
            if address in addresses and given.any():
                # The last are the least regular, and so the likeliest to show a fault.
                suspects = (pairs[index] for index in np.flatnonzero(given)[::-1])
                if pair := self.catcher(entry, address, suspects):
                    caught[address] = pair
        # A mutant that wrote astray must not take the credit for later ones.
        assert entry.is_right(pairs[-1])
        return caught

    def survivors(self, operands_of):
        """`operands_of` takes a modulus and a kernel's name."""
        alive = set(self.patches)
        for entry in self.traces:
            alive -= self.catch(entry, operands_of(entry.modulus, entry.kernel), alive).keys()
        return alive

    def name(self, address):
        symbol = self.mote.image.symbol_at(address)
        return f"{symbol.name}+{address - symbol.address:#x}"

    def context(self, address):
        """The function, and the instructions around that one, which stands in < and >."""
        addresses = sorted(self.code)
        index = addresses.index(address)
        lines = [str(self.code[at]) for at in addresses[index - 3 : index + 3]]
        lines[3] = f"<{lines[3]}>"
        return f"{self.name(address)}: {'; '.join(lines)}"
