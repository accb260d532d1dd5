"""The kernels that are proved: each way into them, in each build, with each aliasing."""

from itertools import product

from tests.kernels.disassembly import parse
from tests.kernels.entries import entries
from tests.kernels.model import RefusedError
from tests.kernels.mutation import MODELS
from tests.kernels.operands import KERNELS, LOOSE, operands
from tests.kernels.terms import behind
from tests.proofs.advisor import evaluate
from tests.proofs.claims import check, run, shape

BOARDS = ("micaz", "telosb", "microbit", "due", "nrf52840", "rv32imc")
BUILDS = [
    *product(BOARDS, ("small", "balanced", "fast"), ("p256r1", LOOSE)),
    *product(["due"], ("balanced", "fast"), ["p256r1_vartime"]),
]
ALIASINGS = {  # as `entries` takes them
    "all apart": (0, False),
    "r = b": (1, False),
    "r = a": (2, False),
    "a = b": (0, True),
    "r = a = b": (2, True),
}

_proved = set()


def load(board, preset, field, aliasing="all apart"):
    ways = entries(board, field, *ALIASINGS[aliasing], preset=preset)
    return [entry for entry in ways if entry.kernel in KERNELS]


def code_of(entry):
    return parse(MODELS[entry.mote.core.arch].listing(entry.mote))


def pairs_for(entry, claim):
    """The operands of the tests, within a claim."""
    pairs = operands(entry.modulus, entry.kernel)
    is_one = len(set(entry.places)) == 1
    return [(a, a if is_one else b) for a, b in pairs if max(a, b) < claim.limit]


def refute(entry, claim, a, b, result):
    """Most faults show on the tests' operands, which is quicker and says more than a lost proof."""
    pairs = pairs_for(entry, claim)
    values = evaluate(
        behind(result), claim.bits, zip((a, b), zip(*pairs, strict=True), strict=True)
    )
    words = [values[word].tolist() if word in values else [word] * len(pairs) for word in result]
    for pair, row in zip(pairs, zip(*words, strict=True), strict=True):
        if not claim.holds(*pair, sum(word << claim.bits * i for i, word in enumerate(row))):
            raise RefusedError("it is wrong for a = {:#x} and b = {:#x}".format(*pair))


def prove(entry, code):
    """Raises RefusedError unless the claim holds for this call."""
    terms = run(entry, code)
    if (key := shape(*terms)) not in _proved:
        refute(entry, *terms)
        check(*terms)
        _proved.update([key, shape(*terms, equal=True)])


def verdicts(board, preset, field):
    """For each way into a kernel: its entry, and what stops a proof, or None."""
    ways = list(zip(*(load(board, preset, field, aliasing) for aliasing in ALIASINGS), strict=True))
    code = code_of(ways[0][0])
    for aliased in ways:
        complaint = None
        for aliasing, entry in zip(ALIASINGS, aliased, strict=True):
            try:
                prove(entry, code)
            except RefusedError as error:
                complaint = f"with {aliasing}, {error}"
                break
        yield entry, complaint
