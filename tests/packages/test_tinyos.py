"""The nesC components, compiled by nescc and run on a simulated MICAz."""

import hashlib
import re
import struct

import ecdsa
import pytest

from motecrypt.lab.boards import find_board
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.machine import Machine
from tests.packages.reader import prepare, shell
from tests.packages.tinyos_motes import STAND_IN, nescc
from tests.support import openssl
from tests.support.editions import RELEASES, each_edition
from tests.support.manual import TODAY
from tests.support.marks import long
from tests.support.vectors import ROOT

CURVE, ORDER = "secp160r1", ecdsa.SECP160r1.order
OK, ERR_NULL, ERR_SIGNATURE = 0, 2, 10


def build(folder, makefile, component, flags=""):
    """As TinyOS's make rules do, with the manual's lines."""
    rule = f"main.exe:\n\t{nescc()} {flags} $(CFLAGS) {component} $(LDFLAGS) -o $@"
    (folder / "Makefile").write_text(makefile + rule)
    assert shell("make -sB 2>&1", folder) == ""
    return Image(folder / "main.exe")


@each_edition("tinyos.md", "getting-started.md", sweep=True)
def test_the_application_of_the_manual_lights_the_right_led(edition, tmp_path):
    module, configuration, library, makefile = edition.snippets("tinyos.md", __file__)
    prepare("getting-started.md", tmp_path, edition)
    shell(library, tmp_path)
    (tmp_path / "CheckAppC.nc").write_text(configuration)
    for text, lit in ((module, 2), (module.replace("valve 3", "valve 4"), 1)):
        (tmp_path / "CheckC.nc").write_text(text)
        image = build(tmp_path, makefile, "CheckAppC.nc")
        machine = Machine(find_board("micaz"), image)
        machine.call("main")
        assert machine.read_int("LedsC__lit", 1) == lit
    assert "mote_ecdsa_sign_step" not in image


@pytest.mark.parametrize("flags", ["", "-DMOTE_HARDEN=1 -DMOTE_MULTIPLIER=MOTE_MULTIPLIER_NONE"])
@pytest.mark.parametrize(
    "header",
    [
        "tests/gateway/samples/key_header_v1.txt",
        "tests/gateway/samples/post_quantum_header_v1.txt",
        "tests/compat/samples/rsa_header_v1.txt",
        "firmware/mote_bench.h",
    ],
)
def test_a_component_can_include_the_headers_that_users_do(header, flags, tmp_path):
    """nesC refuses much of C99, even in an inline function that nothing calls."""
    (tmp_path / "EmptyC.nc").write_text(
        f'#include "{ROOT / header}"\n'
        "module EmptyC { uses interface Boot; }"
        "implementation { task void idle() {} event void Boot.booted() { post idle(); } }"
    )
    (tmp_path / "EmptyAppC.nc").write_text(
        "configuration EmptyAppC {}"
        "implementation { components MainC, EmptyC; EmptyC.Boot -> MainC; }"
    )
    assert "main" in build(tmp_path, f"CFLAGS = -I{ROOT}/src\n", "EmptyAppC.nc", flags)


# Every edition's lines build today's components, so the quick tests need only the releases'.
@pytest.mark.parametrize(
    "edition",
    [long(TODAY), *(pytest.param(release, marks=pytest.mark.compat) for release in RELEASES)],
    ids=lambda edition: edition.name,
)
def test_every_command_agrees_with_openssl_and_lets_other_tasks_run(edition, tmp_path):
    *_, library, makefile = edition.snippets("tinyos.md", __file__)
    operations = ["keygen", "ecdh", "sign", "verify", "ecies-encrypt", "ecies-decrypt"]
    choice = f"--curve {CURVE} --op {' --op '.join(operations)} --call mote_drbg_seed"
    shell(re.sub("--op verify", choice, library), tmp_path)
    image = build(
        tmp_path, makefile, STAND_IN / "ExerciseAppC.nc", f"-DMOTE_TINYOS_CURVE=mote_{CURVE}"
    )

    scalar, message = 11**40, b"open valve 3"
    point = openssl.public_point(CURVE, scalar)
    r, s = ecdsa.util.sigdecode_der(openssl.sign(CURVE, scalar, message), ORDER)
    machine = Machine(find_board("micaz"), image)
    machine.write("entropy", bytes(range(32)))
    machine.write("hashed", hashlib.sha256(message).digest())
    machine.write("peer_point", openssl.public_point(CURVE, scalar, compressed=True))
    machine.write("peer_signature", r.to_bytes(21) + s.to_bytes(21))

    # The peer can encrypt only once the mote has a key.
    machine.run_to(image.address("mote_ec_import_step"))
    own = machine.read("own_point", 41)
    machine.write("peer_ciphertext", openssl.ecies_encrypt(CURVE, own, b"valve3", 5**60))
    machine.run_to(image.address("exit"))

    events = list(struct.iter_unpack("<3H", machine.read("events", 54)))
    assert [event[:2] for event in events] == [
        *((OK, 0), (OK, 0), (OK, 20), (OK, 42), (OK, 0), (ERR_SIGNATURE, 0)),
        *((OK, 59), (ERR_NULL, 0), (OK, 6)),
    ]
    assert all(turns > 3 for status, _, turns in events if status != ERR_NULL)
    assert [machine.read_int(name) for name in ("event_count", "not_busy", "stray_events")] == [
        9,
        0,
        0,
    ]

    assert machine.read("shared", 20) == openssl.derive(CURVE, scalar, own)
    r, s = ecdsa.util.sigdecode_string(machine.read("own_signature", 42), ORDER)
    assert openssl.verify(CURVE, own, message, ecdsa.util.sigencode_der(r, s, ORDER))
    assert not openssl.verify(CURVE, point, message, ecdsa.util.sigencode_der(r, s, ORDER))
    assert openssl.ecies_decrypt(CURVE, scalar, machine.read("own_ciphertext", 59)) == b"21.5 C"
    assert machine.read("opened", 6) == b"valve3"
