"""The Arduino library: the repository itself, and what `export` makes of it."""

import hashlib
import re
import zipfile

import pytest
from ecdsa.util import sigdecode_der
from pycparser.c_ast import Decl

from motecrypt.cli.main import main
from motecrypt.curves.catalog import find_curve
from motecrypt.lab.tune.header import header_text
from motecrypt.switches.schema import load_schema
from tests.packages.arduino import Arduino, build_sketch
from tests.support import api, openssl
from tests.support.compiler import run
from tests.support.manual import TODAY
from tests.support.vectors import ROOT

# Signs with a key from a header.
SIGNER = """
#include <motecrypt.h>
#include "node.h"

void setup() {
    mote_ec_secret key;
    uint8_t signature[MOTE_ECDSA_MAX_DER_BYTES];
    char text[MOTE_HEX_SIZE(sizeof signature)];
    size_t length;
    Serial.begin(115200);
    if (node_load_secret(&key) == MOTE_OK &&
        mote_ecdsa_sign(signature, sizeof signature, &length, &node_curve, &key, &mote_sha256,
                        "21.5 C", 6, NULL) == MOTE_OK &&
        mote_ecdsa_to_der(signature, sizeof signature, &length, &node_curve, signature,
                          length) == MOTE_OK &&
        mote_hex_encode(text, sizeof text, signature, length) == MOTE_OK) {
        Serial.println(text);
    }
    Serial.println(MOTE_MAX_BITS);
}

void loop() {}
"""
SCALAR = 7**50
NO_KEY_TABLES = r"_sect\w+\d_(table_\w+|random)$"  # binary curves lack these, as the manual says


def check_no_nonce(ram, curve, signature):
    """Link-time optimisation reshapes the frames that the library has to wipe."""
    order = find_curve(curve).n
    r, s = sigdecode_der(signature, order)
    z = int.from_bytes(hashlib.sha256(b"21.5 C").digest()) >> (256 - order.bit_length())
    nonce = (z + r * SCALAR) * pow(s, -1, order) % order
    assert find_curve(curve).multiply(nonce, find_curve(curve).generator)[0] % order == r
    for value in (nonce, order - nonce, pow(nonce, -1, order)):
        for data in (value.to_bytes(32, "little")[:20], value.to_bytes(32)[-20:]):
            assert not any(data[start : start + 6] in ram for start in range(15))


def signer(board, curve, folder, before="", library=ROOT):
    """Checks the signature, and gives the image and the sketch's MOTE_MAX_BITS."""
    key, header = folder / "node.der", folder / "node.h"
    key.write_bytes(openssl.private_der(curve, SCALAR))
    assert main(["header", str(key), "--name=node", "--private", f"--out={header}", "--force"]) == 0
    image = build_sketch(board, before + SIGNER, folder / "signer.elf", [header], library)
    arduino = Arduino(board, image)
    signature = bytes.fromhex(arduino.read_line())
    assert openssl.verify(curve, openssl.public_point(curve, SCALAR), b"21.5 C", signature)
    check_no_nonce(arduino.ram(), curve, signature)
    return image, int(arduino.read_line())


def exported(folder, *options):
    assert main(["export", *options, "--format=arduino", f"--out={folder / 'out.zip'}"]) == 0
    with zipfile.ZipFile(folder / "out.zip") as archive:
        archive.extractall(folder)
    return folder / "motecrypt"


def check_every_call_links(folder, library=ROOT):
    """The sketch keeps the address of each function and descriptor that the headers declare."""
    nodes = api.declarations(library / "src", ("avr-gcc", "-mmcu=atmega2560"))
    names = {node.name for node in nodes if isinstance(node, Decl) and node.name}
    names = {name for name in names if not re.search(NO_KEY_TABLES, name)}
    assert set(map(api.unmangled, names)) > set(api.functions())
    linked = set()
    some = {name for name in names if re.search("mlkem|mldsa|hpke|xwing|hss|lms|rsa|_dh", name)}
    for part in some, names - some:  # together they overflow the flash
        uses = "".join(f"kept = (uintptr_t)&{name};\n" for name in sorted(part))
        text = f"#include <motecrypt.h>\nvolatile uintptr_t kept;\nvoid setup() {{\n{uses}}}\n"
        text += "void loop() {}\n"
        image = build_sketch("mega2560", text, folder / "part.elf", library=library)
        linked |= {api.unmangled(symbol.name).split(".")[0] for symbol in image.symbols}
    assert set(api.functions()) - linked == set()


def test_every_public_call_links(tmp_path):
    check_every_call_links(tmp_path)


@pytest.mark.sweep
def test_every_public_call_links_from_an_export(tmp_path):
    check_every_call_links(tmp_path, exported(tmp_path, "--board=mega2560", "--preset=small"))


@pytest.mark.sweep
def test_keys_and_tables_stay_in_reach_on_a_full_mega(tmp_path):
    """The filler also pushes the code past what a 16-bit function pointer reaches."""
    filler = r"""
    asm(".pushsection .progmem.data.filler, \"a\"\n filler: .space 140000\n .popsection\n"
        ".pushsection .init3, \"ax\"\n ldi r30, lo8(filler)\n .popsection");
    """
    image, _ = signer("mega2560", "secp256r1", tmp_path, filler)
    assert image.address("main") > 0x20000


@pytest.mark.sweep
def test_a_sketch_that_resizes_keys_alone_fails_to_link(tmp_path):
    with pytest.raises(AssertionError, match=r"undefined reference to .*_layout"):
        signer("uno", "secp160r1", tmp_path, "#define MOTE_MAX_BITS 160\n")


@pytest.fixture
def library(tmp_path):
    switches = load_schema().resolve("small", {"max_bits": 160})
    (tmp_path / "tuned.h").write_text(header_text(switches, ["tuned"]))
    return exported(tmp_path, "--board=uno", "--curve=secp160r1", f"--config={tmp_path}/tuned.h")


@pytest.mark.sweep
def test_a_tuned_library_signs_in_less_flash(library, tmp_path):
    small, bits = signer("uno", "secp160r1", tmp_path, library=library)
    usual, usual_bits = signer("uno", "secp160r1", tmp_path)
    assert (bits, usual_bits) == (160, 256)
    assert small.total_flash_bytes < usual.total_flash_bytes - 3000


def test_a_tuned_configuration_is_built_in(library):
    assert not (library / "examples/VerifySignature").exists()  # it needs secp256r1
    assert not (library / "examples/VerifyEd25519").exists()
    assert (library / "examples/LoadIdentity").exists()
    compiler = "avr-g++", "-mmcu=atmega328p", "-I", library / "src", "-fsyntax-only", "-xc++", "-"
    check = 'static_assert(MOTE_MAX_BITS == 160 && MOTE_UNROLL == 0, "");'
    run(*compiler, "-std=gnu++11", input=f"#include <motecrypt.h>\n{check}")
    with pytest.raises(AssertionError, match="MOTE_UNROLL is built in"):
        run(*compiler, input="#define MOTE_UNROLL 2\n#include <motecrypt.h>\n")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("board", "preset"),
    [("uno", "small"), ("uno", "balanced"), ("mega2560", "fast"), ("mega2560", "tinyecc-all")],
)
def test_an_exported_library_runs_its_own_example(board, preset, tmp_path):
    library = exported(tmp_path, f"--board={board}", f"--preset={preset}")
    text = (library / "examples/VerifySignature/VerifySignature.ino").read_text()
    assert text == TODAY.sketch("VerifySignature")
    arduino = Arduino(board, build_sketch(board, text, tmp_path / "sketch.elf", library=library))
    assert [arduino.read_line(), arduino.read_line()] == ["sample: good", "simple: refused"]
