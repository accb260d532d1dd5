"""The audit finds each kind of fault on each simulator, and names its line."""

from pathlib import Path

import pytest

from motecrypt.lab import operation
from motecrypt.lab.boards import find_board
from motecrypt.lab.core import find_core
from tests.audit.audits import run_audit
from tests.sim.builds import ONE_OF_EACH_CORE

SOURCE = Path(__file__).with_name("faults.c")
LINES = SOURCE.read_text().splitlines()
EACH_SIMULATOR = ("micaz", "telosb", "due")


class Fault(operation.Operation):
    kind, sources = "curve", (str(SOURCE),)

    def __init__(self, name):
        self.name, self.roots = name, (f"fault_{name}", "fault_secret", "fault_job")
        self.wiped = ("fault_job",)

    def run(self, machine, subject, inputs):
        machine.write("fault_secret", inputs.secret_bytes(8))
        return self.call(machine, self.roots[0], machine.put(inputs.received("a tag", b"\3")))


@pytest.fixture
def verdict(monkeypatch):
    def audited(board, name, **options):
        monkeypatch.setattr(operation, "all_operations", lambda: [Fault(name)])
        return run_audit(board, "secp256r1", "balanced", **options).ops[name]

    return audited


def has_cache(name):
    board = find_board(name)
    return find_core(board.core).has_data_cache(board)


def check_place(place, name):
    assert (place.function, Path(place.file).name) == (f"fault_{name}", SOURCE.name)
    # avr-gcc counts an instruction that skips a call to the call's line.
    assert any(line.endswith(f"/* {name} */") for line in LINES[place.line - 2 : place.line])


@pytest.mark.parametrize(
    ("board", "name", "kind"),
    [
        *((board, "branch", "branch") for board in ONE_OF_EACH_CORE),
        *((board, "stack", "stack") for board in EACH_SIMULATOR),
        *((board, "in_job", "job") for board in EACH_SIMULATOR),
        *((board, "lookup", "address") for board in filter(has_cache, ONE_OF_EACH_CORE)),
        *((board, "multiply", "operand") for board in ("due", "imote2")),
        *((board, "divide", "operand") for board in ("nrf52840", "rv32imc")),
        ("micaz", "short", "branch"),
        ("micaz", "rejected", "branch"),
        ("nrf52840", "conditional", "address"),
    ],
)
def test_a_fault_is_found_at_its_line(verdict, board, name, kind):
    (finding,) = verdict(board, name).findings
    assert finding.kind == kind
    check_place(finding.place, name)


@pytest.mark.parametrize(
    ("board", "name"),
    [
        ("micaz", "lookup"),
        ("nrf52840", "lookup"),
        ("nrf52840", "multiply"),
        ("rv32imc", "multiply"),
    ],
)
def test_what_takes_a_fixed_time_on_a_board_is_no_fault_there(verdict, board, name):
    assert not verdict(board, name).findings


def test_the_board_decides_whether_there_is_a_cache_and_not_the_build(verdict):
    assert verdict("imote2", "lookup", flags=("-DMOTE_DATA_CACHE=0",)).findings


@pytest.mark.parametrize("board", ["micaz", "microbit"])
def test_a_branch_in_a_compiler_helper_is_traced_to_its_caller(verdict, board):
    (finding,) = verdict(board, "divide").findings
    assert "div" in finding.place.function
    check_place(finding.caller, "divide")


def test_cycles_alone_show_a_branch_that_goes_nowhere(verdict):
    (finding,) = verdict("micaz", "cycles").findings
    assert (finding.kind, finding.place.function) == ("cycles", "fault_cycles")


@pytest.mark.parametrize("board", EACH_SIMULATOR)
def test_a_public_decision_is_allowed_and_both_of_its_paths_are_compared(verdict, board):
    found = verdict(board, "none")
    assert not found.findings
    assert found.outcome.paths == 2
    assert found.outcome.secrets >= 6


def test_declassifying_the_whole_secret_does_not_pass(verdict):
    (finding,) = verdict("micaz", "declassified").findings
    assert (finding.kind, finding.place.function) == ("decisions", "fault_declassified")


@pytest.mark.parametrize("board", ONE_OF_EACH_CORE)
def test_taint_finds_a_branch_that_one_secret_in_256_takes(verdict, board):
    found = verdict(board, "rare", secrets=2)
    (finding,) = found.findings
    assert (found.compared, finding.kind, finding.secrets) == ([], "branch", ())
    check_place(finding.place, "rare")


@pytest.mark.parametrize(
    ("board", "name", "kind"),
    [
        ("rv32imc", "lookup", "address"),
        ("due", "multiply", "operand"),
        ("imote2", "multiply", "operand"),
        ("nrf52840", "divide", "operand"),
        ("rv32imc", "divide", "operand"),
        ("nrf52840", "conditional", "address"),
    ],
)
def test_taint_names_the_line_that_the_comparison_does(verdict, board, name, kind):
    (finding,) = verdict(board, name).followed
    assert finding.kind == kind
    check_place(finding.place, name)


@pytest.mark.parametrize(("name", "kind"), [("refused", "branch"), ("left", "stack")])
def test_a_fault_behind_a_refusal_is_found_with_the_input_that_leads_there(verdict, name, kind):
    assert not verdict("micaz", name).findings
    found = verdict("micaz", name, attacks=True)
    (finding,) = found.findings
    assert (finding.kind, finding.attack) == (kind, "a tag of zeros")
    assert list(found.taint.inputs.values()) == [True, False, False]
    check_place(finding.place, name)
