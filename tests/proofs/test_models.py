"""The models of the instructions, which the proofs trust, against the simulators."""

import re

import pytest

from tests.kernels.cores.arm import Arm
from tests.kernels.cores.avr import Avr
from tests.kernels.cores.msp430 import Msp430
from tests.kernels.cores.riscv import Riscv
from tests.kernels.mutation import MODELS
from tests.proofs.builds import BOARDS, BUILDS, code_of, load, pairs_for
from tests.proofs.claims import claim_of
from tests.proofs.stepping import Stepper, moments
from tests.support.marks import sweep

FIRST_TRIALS, LATER_TRIALS = 200, 8  # for a form, and for the same with other numbers in it


def differences(builds, model=None):
    """What differs for each instruction of these builds' kernels."""
    found, texts, forms = {}, set(), set()
    for build in builds:
        ways = load(*build)
        code, used = code_of(ways[0]), model or MODELS[ways[0].mote.core.arch]
        right = MODELS[used.arch]
        met = [moment for entry in ways for moment in moments(right, entry, code, texts)]
        stepper = Stepper(used, ways[0], code)
        for moment in met:
            text = str(code[moment.address])
            form = re.sub(r"(0x|\b)[\da-f]*\d[\da-f]*\b|\d+", "", text)
            found[text] = stepper.differences(
                moment, LATER_TRIALS if form in forms else FIRST_TRIALS
            )
            forms.add(form)
    print(f"{len(found)} instructions of {len(forms)} forms")
    return {text: names for text, names in found.items() if names}


@sweep
@pytest.mark.parametrize("board", BOARDS)
def test_each_instruction_that_the_proofs_meet_does_as_on_the_simulator(board):
    assert differences(build for build in BUILDS if build[0] == board) == {}


@sweep
@pytest.mark.parametrize(("board", "preset", "field"), BUILDS)
def test_a_whole_call_takes_the_same_path_to_the_same_result(board, preset, field):
    ways = load(board, preset, field)
    code = code_of(ways[0])
    for entry in ways:
        mote, size = entry.mote, entry.modulus.size
        word = mote.core.limb_bytes
        for pair in pairs_for(entry, claim_of(entry))[-3:]:
            assert entry.is_right(pair)
            words = [
                [mote.read_int(at + i, word) for i in range(0, size, word)] for at in entry.places
            ]
            machine = MODELS[mote.core.arch](entry, lambda most: most)
            result = b"".join(x.to_bytes(word, "little") for x in machine.run(code, words))
            assert (result, machine.path) == (mote.read(entry.result, size), list(entry.trace()))


class LosesARareCarry(Arm):
    def add(self, x, y, carry=0):
        return super().add(x, y, carry)[0], x + y >> self.bits


class ForgetsTheEarlierZero(Avr):
    def step(self, name, *operands):
        self.tested = 0 if name == "sbc" else self.tested
        super().step(name, *operands)


class StoresNothing(Riscv):
    def store(self, *_):
        pass


class AlwaysJumps(Avr):
    def jump(self, target, condition=1):
        super().jump(target)


class NeverAccumulates(Msp430):
    def store(self, address, *rest):
        super().store(0x130 if address == 0x134 else address, *rest)


@sweep
@pytest.mark.parametrize(
    ("model", "preset", "name", "shown_by"),
    [
        (LosesARareCarry, "fast", "adcs", "carry"),
        (ForgetsTheEarlierZero, "small", "sbc", "tested"),
        (StoresNothing, "small", "sw", "RAM"),
        (AlwaysJumps, "small", "brne", "pc"),
        (NeverAccumulates, "small", "mov", "next result"),
    ],
)
def test_a_wrong_model_is_noticed(model, preset, name, shown_by):
    found = differences([(model.usual_board, preset, "p25519")], model)
    assert any(text.split()[0] == name and shown_by in names for text, names in found.items())
