"""The simulator's counts against programs of known cost, and its view of faults."""

from array import array
from pathlib import Path

import pytest

from motecrypt.lab.devices.machine import Profile
from motecrypt.lab.devices.simulator import Argument
from motecrypt.lab.errors import BuildError, DoesNotFitError, SimulationError
from tests.support.mote import link

PROBES = "count_down", "big_frame", "breaks_registers", "writes_outside_ram", "never_ends"
WEIGH = """#include <stdint.h>
uint32_t weigh(uint32_t a, uint8_t *b, unsigned c, unsigned d, unsigned e, unsigned f, unsigned g,
               unsigned h, unsigned i, uint32_t j) {
    return a + *b + 2 * c + 3 * d + 4 * e + 5 * f + 6 * g + 7 * h + 8 * i - j;
}
"""


def probes(board="micaz", **options):
    return link(board, *PROBES, sources=[Path(__file__).with_name("probes_avr.S")], **options)


@pytest.mark.parametrize(("board", "ret", "address"), [("micaz", 4, 2), ("mega2560", 5, 3)])
def test_cycles_instructions_and_stack(board, ret, address):
    call = probes(board).call("count_down", 100)
    assert (call.cycles, call.instructions, call.stack_bytes) == (299 + ret, 201, address)


@pytest.mark.parametrize("size", [1, 255, 256, 300, 1023])
def test_a_half_written_stack_pointer_is_not_a_peak(size):
    assert probes().call("big_frame", size).stack_bytes == size + 2


@pytest.mark.parametrize("board", ["micaz", "mega2560"])
def test_arguments_in_registers_and_on_the_stack(board, tmp_path):
    (tmp_path / "weigh.c").write_text(WEIGH)
    mote = link(board, "weigh", sources=[tmp_path / "weigh.c"])
    arguments = Argument(1 << 30, 4), b"\x05", 1, 2, 3, 4, 5, 6, 7, Argument(1 << 20, 4)
    assert mote.run("weigh", *arguments, returns=4).value == 2**30 + 5 + 168 - 2**20


def test_profile_and_trace():
    mote = probes()
    mote.profile, mote.trace = Profile(), array("I", [0] * 6)
    calls = [mote.call("count_down", rounds) for rounds in (3, 3, 2)]
    start = mote.address("count_down")
    assert list(mote.trace[:5]) == [start, start + 2, start, start + 2, start + 4]
    assert calls[0].trace_hash == calls[1].trace_hash != calls[2].trace_hash
    assert {s.name: n for s, n in mote.profile.cycles.items()} == {"count_down": 12 + 12 + 9}


@pytest.mark.parametrize("board", ["micaz", "uno"])
def test_the_timer_fires_throughout(board):
    mote = probes(board, timer=150)
    call = mote.run("count_down", 0)
    assert mote.interrupts == pytest.approx(call.cycles / 150, abs=1)
    assert mote.interrupts >= 5


def test_faults():
    mote = probes()
    assert mote.call("breaks_registers").clobbered == ("r17", "r1")
    with pytest.raises(SimulationError, match=r"crashed at .* in writes_outside_ram"):
        mote.call("writes_outside_ram")
    with pytest.raises(DoesNotFitError):
        mote.call("big_frame", 4200)
    mote.limit = 1000
    with pytest.raises(SimulationError, match=r"still running .* in never_ends"):
        mote.call("never_ends")


@pytest.mark.sweep
def test_a_function_that_the_library_lacks():
    """To be sure of it, the lab compiles every file."""
    with pytest.raises(BuildError, match="has no mote_absent"):
        link("micaz", "mote_absent")
