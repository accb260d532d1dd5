"""The register issues no identity twice, and loses none, however a run ends."""

import errno
import itertools
import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from motecrypt import Identity, InvalidKeyError, MotecryptError, Register, RevokedError
from motecrypt.gateway.provision import register as register_module

COMMAND = sys.executable, "-m", "motecrypt", "provision", "--network"
SYSTEM_CALLS = "open", "write", "fsync", "replace", "link", "mkdir", "rmdir"


def assert_consistent(folder):
    """Exactly the recorded motes have images, which hold the recorded credentials."""
    register = Register(folder)
    register.recover()
    motes = [Identity.load(path) for path in sorted(folder.glob("images/*"))]
    assert [mote.id for mote in motes] == register.ids
    assert all(mote.credential() == register.credential(mote.id) for mote in motes)
    assert not (folder / ".unfinished").exists()
    return register


def provision(folder, count):
    register = Register(folder) if (folder / "register.db").exists() else Register.create(folder)
    return register.provision(register.authority(), count)


def sabotage(monkeypatch, number, act):
    """Has `act` come before that call to the system. Returns what counts the calls."""
    calls = itertools.count()

    def wrapped(function):
        def call(*arguments, **options):
            if next(calls) == number:
                act()
            return function(*arguments, **options)

        return call

    for name in SYSTEM_CALLS:
        monkeypatch.setattr(os, name, wrapped(getattr(os, name)))
    return calls


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(register_module, "_BATCH", 2)


def test_a_run_that_dies_before_any_system_call_is_made_good(tmp_path, monkeypatch):
    """A copy of the folder at that moment is what a killed process would leave."""
    folder, wrecks, copying = tmp_path / "network", [], []
    folder.mkdir()

    def wrapped(function):
        def call(*arguments, **options):
            if not copying:
                copying.append(True)
                wrecks.append(shutil.copytree(folder, tmp_path / str(len(wrecks))))
                copying.clear()
            return function(*arguments, **options)

        return call

    monkeypatch.setattr(os, "fsync", lambda _: None)
    with monkeypatch.context() as patch:
        for name in SYSTEM_CALLS:
            patch.setattr(os, name, wrapped(getattr(os, name)))
        provision(folder, 3)
    firsts = set()
    for wreck in wrecks:
        in_view = {path: path.read_bytes() for path in wreck.glob("images/*")}
        firsts.add(provision(wreck, 1)[0])
        assert_consistent(wreck)
        assert in_view == {path: path.read_bytes() for path in in_view}
    assert firsts == {1, 3, 4}


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def press_ctrl_c():
    raise KeyboardInterrupt


@pytest.mark.parametrize("act", [fill_the_disk, press_ctrl_c])
def test_a_failed_run_says_what_it_issued(tool, tmp_path, monkeypatch, capfdbinary, act):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    tool("provision --network empty --count 0")
    outcomes = set()
    for number in itertools.count():
        folder = shutil.copytree(tmp_path / "empty", tmp_path / str(number))
        with monkeypatch.context() as patch:
            calls = sabotage(patch, number, act)
            try:
                error = tool.attempt(f"provision --network {number} --count 4").err
            except KeyboardInterrupt:
                error = capfdbinary.readouterr().err.decode()
        if next(calls) <= number:
            break
        ids = assert_consistent(folder).ids
        if error:
            assert "No space left" in error or "interrupted" in error
            assert (f"issued before that: ids 1 to {len(ids)}" in error) == bool(ids)
            outcomes.add(len(ids))
    assert outcomes == {0, 2, 4}


def test_a_register_that_cannot_grow_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # the limit would cut it short
    provision(tmp_path, 3)

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = [*COMMAND, tmp_path, "--count", "60"]
    result = subprocess.run(command, preexec_fn=limit_files, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "register.db: " in result.stderr
    assert assert_consistent(tmp_path).ids == [1, 2, 3]


def test_commands_at_once_share_one_authority_and_no_id(tmp_path):
    folder = tmp_path / "new"
    runs = [subprocess.Popen([*COMMAND, folder, "--count", "20"]) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    register = assert_consistent(folder)
    assert register.ids == list(range(1, 41))
    assert Identity.load(register.image_path(1)).verify(register.credential(40).encoded).id == 40


def test_every_mote_has_its_own_keys_and_seed(tmp_path):
    provision(tmp_path, 5)
    motes = [Identity.load(path) for path in tmp_path.glob("images/*")]
    secrets = [(m.key().to_bytes(), m.key("sect163k1").to_bytes(), m.image[1:33]) for m in motes]
    assert len(set(itertools.chain(*secrets))) == 15
    record = (tmp_path / "register.db").read_bytes()
    assert not any(secret in record for secret in itertools.chain(*secrets))


@pytest.mark.parametrize(
    ("source", "cause"), [(bytes, "stuck"), (lambda size: bytes(range(size)), "came up twice")]
)
def test_broken_randomness_issues_nothing(tmp_path, monkeypatch, source, cause):
    provision(tmp_path, 0)
    monkeypatch.setattr(os, "urandom", source)
    with pytest.raises(MotecryptError, match=cause):
        provision(tmp_path, 2)
    assert assert_consistent(tmp_path).ids == []


def test_an_old_copy_of_the_register_or_none_is_noticed(tmp_path):
    provision(tmp_path, 1)
    old = (tmp_path / "register.db").read_bytes()
    provision(tmp_path, 1)
    (tmp_path / "register.db").write_bytes(old)
    with pytest.raises(MotecryptError, match="old copy"):
        provision(tmp_path, 1)
    (tmp_path / "register.db").unlink()
    with pytest.raises(MotecryptError, match="could issue an id twice"):
        provision(tmp_path, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 2", "version 2"),
        ("PRAGMA application_id = 0", "no register"),
        ("DELETE FROM network", "damaged"),
    ],
)
def test_a_foreign_database_is_refused(tmp_path, change, cause):
    provision(tmp_path, 0)
    database = sqlite3.connect(tmp_path / "register.db", isolation_level=None)
    database.execute(change)
    database.close()
    with pytest.raises(MotecryptError, match=cause):
        Register(tmp_path)


def test_look_ups_and_the_wrong_authority(tmp_path, authority, stranger, curve):
    register = Register.create(tmp_path / "a b?#%41", authority)
    assert register.provision(authority, 2, first_id=65532) == range(65532, 65534)
    assert register.revoke(authority, [65533]) == [65533]
    assert register.public_key(curve) == authority.public_key(curve)
    mote = Identity.load(register.image_path(65532))
    assert register.credential(65532, curve).public_key == mote.key(curve).public_key
    with pytest.raises(RevokedError):
        register.credential(65533, curve)
    with pytest.raises(MotecryptError, match="never provisioned"):
        register.credential(1, curve)
    with pytest.raises(MotecryptError, match="unknown curve"):
        register.credential(65532, "id")
    for call in (register.provision, register.revoke):
        with pytest.raises(InvalidKeyError, match="not the authority"):
            call(stranger)
    with pytest.raises(FileExistsError):
        Register.create(register.list_path().parent)


@pytest.mark.sweep
def test_ten_thousand_motes_and_a_kill(tmp_path):
    run = subprocess.Popen([*COMMAND, tmp_path, "--count", "10000"])
    while run.poll() is None and not Path(tmp_path, "images/mote-00250.hex").exists():
        os.sched_yield()
    run.kill()
    assert run.wait() == -signal.SIGKILL
    rest = 10_000 - len(assert_consistent(tmp_path).ids)
    subprocess.run([*COMMAND, tmp_path, "--count", str(rest)], check=True)
    assert assert_consistent(tmp_path).ids == list(range(1, 10_001))
