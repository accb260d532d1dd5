"""The tests that call the library, again under ASan and UBSan, and at other optimisation levels."""

import os
import subprocess
import sys

import pytest

from tests.host.builds import BUILDS, HERE
from tests.support.compiler import run
from tests.support.hostlib import COUNTED
from tests.support.marks import long, long_but, sweep

# UBSan's checks hide the ranges of values from -Wconversion, which the plain builds keep.
SANITIZE = " ".join(
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wno-conversion", *COUNTED]
)
NOT_RERUN = ("circles", "sanitizers", "snippets", "structure")


def environment(flags):
    extra = {"MOTECRYPT_TEST_CFLAGS": flags}
    if flags == SANITIZE:
        extra["LD_PRELOAD"] = run("gcc", "-print-file-name=libasan.so").strip()
        # Python leaks by design. Tracing each allocation would take most of the time.
        extra["ASAN_OPTIONS"] = "detect_leaks=0:malloc_context_size=0"
    return os.environ | extra


def run_pytest(build, flags, *selection):
    options = "-qx", "--tb=short", "--capture=sys", "-pno:cacheprovider", "-k", build
    output = run(sys.executable, "-m", "pytest", *options, *selection, env=environment(flags))
    assert " passed" in output


def rerun(build, flags, *left_out):
    ignored = [f"--ignore={HERE}/test_{name}.py" for name in (*NOT_RERUN, *left_out)]
    run_pytest(build, flags, *ignored, HERE)


@pytest.mark.parametrize("build", long_but(BUILDS, "limb64"))
def test_under_the_sanitizers(build):
    rerun(build, SANITIZE, "stack")  # ASan moves variables off the stack


@pytest.mark.parametrize("build", ["limb64", long("limb8")])
def test_bad_arguments_and_jobs_under_the_sanitizers(build):
    run_pytest(build, SANITIZE, "-m", "sweep", HERE.parent / "arguments")


def test_the_sanitizers_see_an_overrun_of_one_byte():
    script = (
        "from tests.host.builds import load; from tests.support.exact import exact;"
        "load('limb64').mote_hex_encode(exact(4), 5, b'ab', 2)"
    )
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    options = {"env": environment(SANITIZE) | paths, "capture_output": True, "text": True}
    assert (
        "heap-buffer-overflow" in subprocess.run([sys.executable, "-c", script], **options).stderr
    )


@sweep
@pytest.mark.parametrize(
    ("build", "level"), [("limb8", "-Os"), ("limb32", "-O3"), ("limb64", "-O0")]
)
def test_at_other_optimisation_levels(build, level):
    rerun(build, level)
