"""With nothing skipped, `harden` changes a result only where anyone can sign."""

import os
import sys
from pathlib import Path

import pytest

from motecrypt.lab import reference
from tests.support.compiler import run
from tests.support.marks import sweep
from tests.switches.builds import load_curves

TESTS = Path(__file__).parent.parent
LEFT_OUT = ("circles", "sanitizers", "snippets", "structure")
# They count the calls of a callback, or fail one call, and a hardened start is made twice.
COUNTING = "storage_that_lies", "any_heights_and_widths", "may_be_an_engine", "other_libraries_sign"


@pytest.mark.parametrize("u2", [1, 2, 255, 2**40 + 1])
def test_a_good_signature_with_a_short_chain_verifies(u2):
    """A skip that cuts the chain short looks the same, so it is run again."""
    (ec,) = load_curves("secp160r1", harden=1, verify=True, hurry=True)
    curve, secret = ec.curve, 0x1234567
    public = ec.public(reference.multiple(curve, secret))
    for u1 in range(3, 99):
        r = reference.multiple(curve, (u1 + u2 * secret) % curve.n)[0] % curve.n
        s = r * pow(u2, -1, curve.n) % curve.n
        if (e := u1 * s % curve.n) < 2**160:
            break
    assert ec.verify_digest(public, e.to_bytes(20), ec.signature(r, s)) == "OK"
    assert ec.verify_digest(public, (e ^ 1).to_bytes(20), ec.signature(r, s)) == "SIGNATURE"


def test_a_digest_of_zeros_is_refused():
    """Anyone can sign it, and a pointer that a skip has spoilt often leads to one."""
    (ec,) = load_curves("secp160r1", harden=1, verify=True, hurry=True)
    curve, secret, zeros = ec.curve, 0x1234567, bytes(20)
    public = ec.public(reference.multiple(curve, secret))
    assert ec.verify_digest(public, zeros, reference.ecdsa_sign(curve, secret, zeros)) == "FAULT"


@sweep
@pytest.mark.parametrize(
    "folder", ["host", "binary", "rsa", "pqsig", "firmware", "cose", "arguments"]
)
def test_the_librarys_tests_pass_under_it(folder):
    ignored = [f"--ignore={TESTS}/host/test_{name}.py" for name in LEFT_OUT]
    chosen = "-k", " and ".join(f"not {name}" for name in COUNTING)
    flags = {"MOTECRYPT_TEST_CFLAGS": "-UMOTE_HARDEN -DMOTE_HARDEN=1"}
    options = "-qx", "--tb=short", "-pno:cacheprovider", *chosen, *ignored
    assert " passed" in run(
        sys.executable, "-m", "pytest", *options, TESTS / folder, env=os.environ | flags
    )
