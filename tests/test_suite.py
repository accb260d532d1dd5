"""How the suite itself is run: in shards, and without the reference data."""

import os
import subprocess
import sys

import pytest

from tests.support.shards import build_of, parse_shard
from tests.support.vectors import ROOT


def run_pytest(*words, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "CI"}
    command = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", *words]
    return subprocess.run(
        command, cwd=ROOT, env=plain | environment, capture_output=True, text=True
    )


@pytest.mark.sweep
def test_the_shards_hold_each_test_once_and_each_build_together():
    def listed(*shard):
        output = run_pytest("--collect-only", "-m", "sweep", "tests/sim", *shard).stdout
        return [line for line in output.splitlines() if "::" in line]

    first, second = (listed("--shard", f"{index}/2") for index in (1, 2))
    assert sorted(first + second) == sorted(listed())
    assert len(first) / 3 < len(second) < 3 * len(first)
    assert not set(map(build_of, first)) & set(map(build_of, second))


def test_a_build_is_known_by_its_chip_and_preset():
    builds = [
        build_of(f"tests/{name}")
        for name in ("a.py::x[mica2-fast]", "b.py::y[fast-9-micaz]", "a.py::x[micaz-small]")
    ]
    assert builds[0] == builds[1] != builds[2]


@pytest.mark.parametrize("text", ["3", "0/2", "3/2", "1/0", "a/b"])
def test_a_wrong_shard_is_named(text):
    with pytest.raises(pytest.UsageError, match="a shard is i/n"):
        parse_shard(text)


def test_without_the_data_one_line_counts_the_skips_and_ci_fails(tmp_path):
    words = "tests/sim/test_vectors.py", "-k", "micaz", f"--notice={tmp_path / 'notice'}"
    assert "2 skipped" in run_pytest(*words, MOTECRYPT_DATA=str(tmp_path)).stdout
    (line,) = (tmp_path / "notice").read_text().splitlines()
    assert line.startswith(f"Vector tests skipped: 2, with no reference data in {tmp_path}.")
    assert "2 failed" in run_pytest(*words, MOTECRYPT_DATA=str(tmp_path), CI="true").stdout
