"""Signals, full disks, closed pipes and two commands at once."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import motecrypt
from motecrypt import PrivateKey
from motecrypt.cli.main import main

BENCH = "bench --board uno --curve secp160r1 --preset small --op product --json"
NETWORK = "network table --wide --scale 1 --no-header --json"

# The signal comes while the file is half written.
SIGNALLED = """
import os, signal, sys
from motecrypt.__main__ import run
number = int(sys.argv.pop(1))
os.fsync = lambda descriptor: signal.raise_signal(number)
sys.exit(run())
"""


@pytest.fixture(autouse=True)
def _importable(tool, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(motecrypt.__file__).parents[1]))
    # Under `room_for`, Python 3.11 would keep byte code that is cut short, and fail on it later.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("table").write_text("5,3\n4,9\n")


def start(line, program=("-m", "motecrypt"), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([sys.executable, *program, *line.split()], **options)


def finish(child):
    out, err = child.communicate()
    return child.returncode, out, err


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def room_for(size):
    """A write past this size fails, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_old_key_and_nothing_else(number):
    before = files()
    line, heed = f"{number} keygen --out key --force", lambda: signal.signal(number, signal.SIG_DFL)
    result = finish(start(line, ("-c", SIGNALLED), preexec_fn=heed))
    assert result == (-number, "", "motecrypt: interrupted\n")
    assert files() == before


@pytest.mark.parametrize("line", ["keygen --out new", "header key --out pub --force"])
def test_a_full_disk_leaves_the_old_file_and_nothing_else(line):
    before = files()
    status, _, err = finish(start(line, preexec_fn=room_for(100)))
    assert (status, err.count("\n"), "File too large" in err) == (2, 1, True)
    assert files() == before


@pytest.mark.parametrize("line", ["--version", NETWORK])
def test_output_that_cannot_be_written_is_an_error_and_not_a_no(line):
    reader, writer = os.pipe()
    os.close(reader)
    assert finish(start(line, stdout=writer)) == (2, None, "motecrypt: Broken pipe\n")
    assert finish(start(line, stdout=writer, stderr=writer))[0] == 2
    os.close(writer)


def test_what_an_error_quotes_cannot_steer_the_terminal(tool):
    tool.fails("pubkey \x1b[2J\udcff", r"\x1b[2J\udcff: No such file")


def test_of_two_new_keys_in_one_place_the_first_stays(tool, monkeypatch):
    def meanwhile(_descriptor):
        monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
        assert main(["keygen", "--curve", "secp224r1", "--out", "new"]) == 0

    monkeypatch.setattr(os, "fsync", meanwhile)
    result = tool.attempt("keygen --out new")
    assert (result.status, result.err) == (2, "motecrypt: new: File exists\n")
    assert PrivateKey.load("new").curve == "secp224r1"


def wait_for(child, pattern):
    while not any(Path().glob(pattern)):
        assert child.poll() is None, finish(child)
        time.sleep(0.01)


@pytest.mark.sweep
def test_a_cache_outlives_a_full_disk_a_kill_and_two_commands_at_once(tool, monkeypatch):
    expected = json.loads(tool(BENCH))
    monkeypatch.setenv("MOTECRYPT_CACHE", str(Path("cache").resolve()))

    status, _, err = finish(start(BENCH, preexec_fn=room_for(300)))
    assert (status, err.count("\n"), "could not write" in err) == (2, 1, True), err
    assert not list(Path("cache").rglob("partial-*"))

    killed = start(BENCH)
    wait_for(killed, "cache/lab/objects/[0-9a-f]*.json")
    killed.kill()  # its compilers run on
    finish(killed)
    next(Path().glob("cache/lab/objects/[0-9a-f]*.json")).write_bytes(b"")  # as a power cut can

    for status, out, err in map(finish, [start(BENCH), start(BENCH)]):
        assert (status, err) == (0, "")
        assert json.loads(out) == expected


def test_the_reader_s_cache_is_whole_or_absent(monkeypatch):
    monkeypatch.setenv("MOTECRYPT_CACHE", str(Path("cache").resolve()))
    expected = finish(start(NETWORK, preexec_fn=room_for(100)))
    assert json.loads(expected[1])["total"]["sum"] == 21
    assert not list(Path("cache/reader").iterdir())
    shutil.rmtree("cache")
    assert list(map(finish, [start(NETWORK), start(NETWORK)])) == [expected] * 2
    assert len(list(Path("cache/reader").iterdir())) == 1
