"""The secrets that an audit tries, and the inputs that an attacker would."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from motecrypt.lab.operation import Inputs, drawn_as

RANDOM = "random"
KINDS = (RANDOM, "lowest", "highest", "sparse", "dense")
_ODD_BITS = 3  # the ones of a sparse secret, and the zeros of a dense one
_LONGEST_NUMBER = 2**64  # anything longer may be a generator's output


@dataclass(frozen=True)
class Secret:
    """Stands for all that one run keeps secret: keys, nonces and messages."""

    kind: str
    index: int

    def __str__(self) -> str:
        return f"{self.kind} {self.index + 1}"


class ChosenInputs(Inputs):
    """The same public inputs for every secret. `attack` is one of another run's `attacks`."""

    compared = True

    def __init__(self, chosen: Secret, attack: str | None = None) -> None:
        super().__init__("audit")
        self._chosen, self._source = chosen, random.Random(str(chosen))
        self._attack = attack
        self.attacks: list[str] = []

    def received(self, name: str, data: bytes, crafted: Mapping[str, bytes] = {}) -> bytes:
        forms = {
            "of zeros": bytes(len(data)),
            "of ones": b"\xff" * len(data),
            "with its last bit changed": data[:-1] + bytes([data[-1] ^ 1]),
            **crafted,
        }
        attacks = {f"{name} {how}": form for how, form in forms.items()}
        self.attacks += attacks
        return attacks.get(self._attack or "", data)

    def secret(self, bound: int) -> int:
        kind, index, bits = self._chosen.kind, self._chosen.index, (bound - 1).bit_length()
        if kind == RANDOM:
            return self._source.randrange(1, bound)
        if kind == "lowest":
            return 1 + index % (bound - 1)
        if kind == "highest":
            # The library takes a generator that gives only 0xff to be stuck.
            is_all_ones = bound > _LONGEST_NUMBER and bound.bit_count() == 1
            return bound - 1 - (index + is_all_ones) % (bound - 1)
        places = self._source.sample(range(bits - 1), min(_ODD_BITS, bits - 1))
        sparse = sum(1 << place for place in places)
        dense = (1 << bits) - 1 - sparse
        return (sparse if kind == "sparse" else dense if dense < bound else dense >> 1) or 1

    def candidate(self, order: int) -> bytes:
        """A random one may be rejected. The others must become the key, to test anything."""
        if self._chosen.kind == RANDOM:
            return super().candidate(order)
        return drawn_as(self.secret(order), order)
