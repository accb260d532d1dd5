"""A break of each kind, planted in a copy, is reported by name. A private change is not."""

import json
import os
import re
import shutil
import sys

import pytest

from motecrypt import MotecryptError
from motecrypt.paths import source_dir
from tests.compat.c_probes import c_breaks
from tests.compat.facts import breaks, released
from tests.compat.test_release import unclaimed
from tests.compat.test_samples import open_generator, open_peds
from tests.packages.arduino import build_sketch
from tests.support.compiler import run
from tests.support.editions import RELEASES, each_page, edition_params
from tests.support.hostlib import CallError
from tests.support.manual import Edition
from tests.support.snippets import enter_folder, run_blocks
from tests.support.vectors import ROOT

pytestmark = pytest.mark.compat

# (files, pattern, replacement, the fact that must be reported or None)
IN_C = [
    ("*.h", r"\bmote_hkdf\(", "mote_hkdf2(", "function mote_hkdf"),
    ("*.h", r"(mote_hex_encode\(char \*\w+, )size_t", r"\1int", "function mote_hex_encode"),
    ("*.h", r"(MOTE_SHA1_BYTES) 20", r"\1 21", "value MOTE_SHA1_BYTES"),
    ("*.h", r"(MOTE_ERR_NULL) = 2", r"\1 = 99", "value MOTE_ERR_NULL"),
    ("*.h", r"#define MOTE_HEX_SIZE", "#define MOTE_HEX_ROOM", "value MOTE_HEX_SIZE"),
    ("*.h", r"(define mote_ecdh\(.*)key, peer\)", r"\1peer, key)", "parameters mote_ecdh "),
    (
        "*.h",
        r"(define mote_selftest_sign\(\w+\))",
        r"\1 MOTE_PASTE(curve, _gone),",
        "call mote_selftest_sign",
    ),
    ("*.h", r"\bbool uncompressed;", "bool first, uncompressed;", "members mote_ecies_options"),
    ("*.h", r"\bbool rekey_due;", "int rekey_due;", "member mote_link_state.rekey_due"),
    ("*.h", r"\} mote_link_origin;", "int added; } mote_link_origin;", None),
    ("*.h", r"\bmessage_length\b", "text_length", None),
    ("*.h", r"\bprivate_", "private_renamed_", None),
    ("*.h", r"\bmote_ec_work\b", "mote_ec_scratch", None),
]
IN_THE_REST = [
    ("*.py", r"\bdef exchange_mqv\(", "def mqv(", "signature EcPrivateKey.exchange_mqv"),
    ("*.py", r"\bcapacity: int = 256", "capacity: int = 64", "signature Link "),
    ("*.py", r"(def x963_kdf\([^*]*\*,)", r"\1 needed: int,", "signature x963_kdf"),
    ("*.py", r"(def hkdf\([^*]*\*,)", r"\1 added: int = 0,", None),
    ("*.py", r"class RevokedError\(\w+", "class RevokedError(Exception", "bases RevokedError"),
    ("*.py", r'"--low-s",', '"--small-s", "low_s",', "option sign --low-s"),
    ("*.py", r'"--hedged",', '"--hedged", "--hedge",', None),
    ("*.py", r'"--radio",', '"--radio", required=True,', "requires pair"),
    ("*.py", r'"ram", "energy"\]', '"ram", "power"]', "choices tune --minimise"),
    ("*.py", r'"fingerprint": ', '"digest": ', "key describe ec .fingerprint"),
    ("*.py", r'"container": ', '"added": 1, "container": ', None),
    ("*.toml", r"\[switch\.rsa_crt\]", "[switch.crt]", "choices rsa_crt"),
    ("*.toml", r"\[preset\.ugus\b", "[preset.ugus2", "names of presets"),
    (
        "CMakeLists.txt",
        r"MOTECRYPT_GC_SECTIONS",
        "MOTECRYPT_GC",
        "cmake-option MOTECRYPT_GC_SECTIONS",
    ),
    ("MoteEcdh.nc", r"\bagree\(", "derive(", "nesc MoteEcdh command error_t agree"),
    ("MoteEcies.nc", r"(?m)^\}", "event void added(); }", "requires MoteEcies "),
]
TODAYS_FACTS = """
import json
from tests.compat import build_facts as b, command_facts as c, json_facts as j, python_facts as p
stops = {"keygen": "keygen --out key.pem", "describe ec": "describe key.pem --json"}
print(json.dumps(b.build_facts() | c.command_facts() | j.json_facts(stops) | p.python_facts()))
"""


def plant(folder, files, pattern, replacement):
    """In whichever files have the pattern, so that they may move."""
    paths = [path for path in folder.rglob(files) if re.search(pattern, path.read_text())]
    assert paths, f"nothing matches {pattern}"
    for path in paths:
        path.write_text(re.sub(pattern, replacement, path.read_text()))


def check_reported(found, plants):
    """Each break, and nothing else but what shares a name with one."""
    expected = [fact for *_, fact in plants if fact]
    assert [fact for fact in expected if not any(line.startswith(fact) for line in found)] == []
    names = "|".join(re.escape(fact.split(" ", 1)[1].strip()) for fact in expected)
    assert [line for line in found if not re.search(names, line)] == []


def test_in_the_headers(tmp_path):
    root = shutil.copytree(source_dir(), tmp_path / "src")
    for *edit, _ in IN_C:
        plant(root, *edit)
    (wipe,) = root.rglob("wipe.h")
    wipe.rename(root / "motecrypt/moved_layout.h")
    plant(root, "*.h", r'"[\w/]+/wipe\.h"', '"motecrypt/moved_layout.h"')
    next(root.rglob("key_header_v1.h")).unlink()
    gone = (("header motecrypt/scheme/key_header_v1.h",),)
    check_reported(c_breaks(released("c"), root), [*IN_C, *gone])


def test_in_the_python_the_schema_and_the_ports(tmp_path):
    for name in ("python", "cmake", "ports", "firmware"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "CMakeLists.txt", tmp_path)
    for *edit, _ in IN_THE_REST:
        plant(tmp_path, *edit)
    (tmp_path / "src").symlink_to(source_dir())
    environment = os.environ | {"PYTHONPATH": f"{tmp_path / 'python'}{os.pathsep}{ROOT}"}
    today = json.loads(run(sys.executable, "-c", TODAYS_FACTS, env=environment))
    promised = [fact for topic in ("python", "commands", "build") for fact in released(topic)]
    promised += [fact for fact in released("json") if fact[0].startswith("key describe ec ")]
    check_reported(breaks(promised, today), IN_THE_REST)


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("(a, b=1, added=2, *, c=3)", True),
        ("(a=0, b=1, c=3)", True),
        ("(a, added=2, b=1, *, c=3)", False),
        ("(a, *, b=1, c=3)", False),
        ("(a, /, b=1, *, c=3)", False),
        ("(a, b, *, c=3)", False),
        ("(renamed, b=1, *, c=3)", False),
    ],
)
def test_how_a_signature_may_grow(new, is_kept):
    assert (breaks([("signature f", "(a, b=1, *, c=3)")], {"signature f": new}) == []) == is_kept


@pytest.fixture
def release(tmp_path):
    """To edit. One that needs what today's library lacks is as good as a library that lost it."""
    return Edition("planted", shutil.copytree(RELEASES[0].root, tmp_path / "release"))


def runs_of_its_own(params):
    return [p.id for p in params if "planted" in p.id and pytest.mark.compat in p.marks]


@pytest.mark.sweep
def test_in_an_example(release, tmp_path):
    plant(release.root, "VerifySignature.ino", r"\bmote_ecdsa_verify\b", "mote_ecdsa_check")
    params = edition_params(["examples/VerifySignature"], releases=[*RELEASES, release])
    assert runs_of_its_own(params) == ["planted"]
    with pytest.raises(AssertionError, match="mote_ecdsa_check"):
        build_sketch("uno", release.sketch("VerifySignature"), tmp_path / "sketch.elf")


@pytest.mark.parametrize(
    ("page", "old", "new"),
    [
        ("README.md", "mote_ec_keygen", "mote_ec_generate"),
        ("aggregation.md", "from_bytes", "from_octets"),
        ("command-line.md", "--out", "--into"),
        ("tuning.md", "--pareto", "--front"),
    ],
)
def test_in_a_snippet(page, old, new, release, tmp_path, monkeypatch):
    plant(release.root, page, old, new)
    _, params = each_page(releases=[*RELEASES, release]).args
    assert runs_of_its_own(params) == [f"planted-{page}"]
    enter_folder(release, tmp_path, monkeypatch)
    with pytest.raises(Exception, match=new):
        run_blocks(release.blocks(page), released=True)


def test_a_lost_test_is_noticed(release):
    (release.root / "examples/Orphan").mkdir()
    plant(release.root, "tinyos.md", r"test_tinyos\.py", "test_deleted.py")
    assert {line.split(":")[0] for line in unclaimed(release)} == {"examples/Orphan", "tinyos.md"}


def test_in_the_version_of_a_stored_sample(tmp_path):
    samples = shutil.copytree(ROOT / "tests/compat/samples", tmp_path / "samples")
    plant(samples, "peds_v1.json", r'(store[^"]*": ")01', r"\g<1>02")
    with pytest.raises(MotecryptError, match="version"):
        open_peds(samples, "masked")
    plant(samples, "generator_v1.json", r'("stored": ")01(\w{72})01', r"\g<1>02\g<2>02")
    with pytest.raises(CallError):
        open_generator(samples)
