"""motecrypt audit"""

import json
import re

import pytest

from motecrypt.cli.main import main
from motecrypt.lab.audit.secrets import KINDS, ChosenInputs, Secret
from motecrypt.lab.boards import find_board
from motecrypt.paths import source_dir

BUILD = "--board", "micaz", "--curve", "secp160r1"


@pytest.fixture
def audit(capsys):
    def run(*arguments):
        status = main(["audit", *arguments])
        return status, *capsys.readouterr()

    return run


def test_a_clean_build_passes_although_half_of_its_nonces_are_rejected(audit):
    status, out, _ = audit(*BUILD, "--op", "sign", "--json")
    document = json.loads(out)
    entry = document["ops"]["sign"]
    assert (status, document["passed"], document["data_cache"]) == (0, True, False)
    assert (document["board"], document["curve"]) == ("micaz", "secp160r1")
    assert entry["findings"] == []
    assert entry["runs"] >= entry["secrets"] >= 6
    assert entry["paths"] >= 2
    assert entry["wiped_stack_bytes"] >= entry["secret_stack_bytes"] > 400


@pytest.mark.sweep
def test_tinyecc_fails_at_a_line_of_its_variable_time_code(audit):
    arguments = *BUILD, "--preset", "tinyecc-all", "--op", "keygen"
    status, out, _ = audit(*arguments, "--json")
    (finding,) = json.loads(out)["ops"]["keygen"]["findings"]
    assert (status, finding["kind"]) == (1, "branch")
    assert "_vartime" in finding["file"]
    assert finding["function"] in (source_dir() / finding["file"]).read_text()
    status, out, _ = audit(*arguments, "--secrets", "2")
    assert status == 1
    assert re.search(r"^keygen +2 .* LEAKS$", out, re.MULTILINE)
    assert f"{finding['function']} ({finding['file']}:{finding['line']})" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--op", "verify"), "verify promises no secrecy"),
        (("--op", "rsa-private"), "it needs --rsa"),
        (("--secrets", "1"), "--secrets"),
    ],
)
def test_bad_usage(audit, arguments, cause):
    status, out, error = audit(*BUILD, *arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_what_does_not_fit_is_skipped_unless_it_was_named(audit, tmp_path):
    board = tmp_path / "tight.toml"
    text = (source_dir().parent / "python/motecrypt/lab/boards/nrf52840.toml").read_text()
    board.write_text(text.replace(str(find_board("nrf52840").ram_bytes), "1600"))
    build = "--board", str(board), "--dh", "1024", "--secrets", "2"
    status, out, _ = audit(*build, "--json")
    document = json.loads(out)
    assert (status, list(document["ops"]), list(document["skipped"])) == (0, ["dh-keygen"], ["dh"])
    status, _, error = audit(*build, "--op", "dh")
    assert status == 2
    assert "does not fit" in error


@pytest.mark.parametrize("bound", [2, 7, 2**16 + 1, 2**128, 2**160 + 2**80, 2**256 - 2**224])
def test_the_secrets_are_in_range_and_of_their_kind(bound):
    values = {kind: ChosenInputs(Secret(kind, 0)).secret(bound) for kind in KINDS}
    assert all(0 < value < bound for value in values.values())
    assert values["lowest"] == 1
    assert values["highest"] >= bound - 2
    assert values["sparse"].bit_count() <= 3
    assert values["dense"].bit_count() >= bound.bit_length() - 5
