"""motecrypt audit --faults fails without `harden`, and passes with it."""

import json
from pathlib import Path

import pytest

from motecrypt.cli.main import main
from motecrypt.paths import source_dir
from tests.support.marks import long, sweep

SUBJECTS = {
    "p-256": ("--curve", "secp256r1"),
    "p-128": ("--curve", "secp128r1"),  # the same code as the others, in a fraction of the time
    "k-163": ("--curve", "sect163k1"),
    "ed25519": ("--curve", "ed25519"),
    "rsa-1024": ("--rsa", "1024"),
    "rsa-2048": ("--rsa", "2048"),
    "lms": ("--scheme", "lms"),
    "ml-dsa": ("--scheme", "ml-dsa-44"),
}
QUICK = "nrf52840", "fast", "rsa-2048", "image"
ON_THE_M4 = [
    *(
        ("nrf52840", "fast", name, "verify")
        for name in ("p-256", "ed25519", "rsa-2048", "lms", "ml-dsa")
    ),
    *(("nrf52840", "fast", name, "image") for name in ("p-256", "ed25519", "lms", "ml-dsa")),
    *(("nrf52840", "fast", name, "sign") for name in ("p-128", "ed25519")),
    *(("nrf52840", "fast", "p-128", operation) for operation in ("schnorr-sign", "verify-table")),
]
ON_THE_AVR = [("micaz", "fast", "p-128", operation) for operation in ("verify", "sign", "image")]
WEAK = [case for case in ON_THE_M4 if case[3] != "image" or case[2] == "p-256"]
ELSEWHERE = [
    *(("microbit", "balanced", "p-128", operation) for operation in ("verify", "sign", "image")),
    ("nrf52840", "fast", "rsa-1024", "sign"),
    *(("micaz", "fast", name, "verify") for name in ("rsa-1024", "lms")),
    ("micaz", "fast", "ed25519", "sign"),
]
# Other flags make other code, in which a skip does other things.
AS_USERS_BUILD = [
    ("nrf52840", "balanced", "ed25519", "verify"),
    ("micaz", "balanced", "rsa-2048", "image"),
    *(("nrf52840", "balanced", name, "verify", "--plain") for name in ("ed25519", "lms")),
    ("nrf52840", "balanced", "ed25519", "sign", "--compiler=clang"),
]


@pytest.fixture
def audit(capsys):
    def run(board, preset, subject, operation, *options):
        build = "--board", board, "--preset", preset, *SUBJECTS[subject], "--op", operation
        status = main(["audit", "--faults", *build, *options])
        out, error = capsys.readouterr()
        return status, json.loads(out) if "--json" in options else out + error

    return run


@sweep
@pytest.mark.parametrize("case", [QUICK, *WEAK, ON_THE_AVR[1]], ids="-".join)
def test_without_harden_a_skip_succeeds(audit, case):
    status, report = audit(*case, "--repeats", "100", "--json")
    assert (status, report["passed"]) == (1, False)
    findings = report["ops"][case[-1]]["findings"]
    assert {finding["input"] for finding in findings} <= set(report["ops"][case[-1]]["inputs"])
    ours = [finding for finding in findings if (finding["file"] or "").startswith("motecrypt/")]
    assert len(ours) > len(findings) / 2
    for finding in ours:
        assert (source_dir() / Path(finding["file"])).read_text().splitlines()[finding["line"] - 1]


@pytest.mark.parametrize(
    "case", [QUICK, *map(long, ON_THE_M4 + ON_THE_AVR + ELSEWHERE + AS_USERS_BUILD)], ids="-".join
)
def test_with_harden_none_does(audit, case):
    options = ("--repeats", "100") if case == QUICK else ()
    status, report = audit(*case, "--set", "harden=1", "--json", *options)
    outcome = report["ops"][case[3]]
    assert (status, [finding["message"] for finding in outcome["findings"]]) == (0, [])
    assert outcome["skips"] > outcome["instructions"] > 1000


@sweep
def test_the_text_names_the_lines_and_the_remedy(audit):
    status, text = audit(*QUICK, "--repeats", "0")
    assert status == 1
    assert "image: a skip in " in text
    assert text.endswith("Try again with --set harden=1.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--faults --board telosb", "needs a Cortex-M or an AVR"),
        ("--faults --board micaz --curve x25519", "has no signatures"),
        ("--faults --board micaz --op ecdh", "operation for --faults"),
        ("--faults --board micaz --secrets 6", "neither --elf nor --secrets"),
        ("--repeats 5 --board micaz", "--repeats needs --faults"),
    ],
)
def test_bad_usage(capsys, arguments, cause):
    assert main(["audit", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
