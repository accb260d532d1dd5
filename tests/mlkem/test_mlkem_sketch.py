"""The Arduino example on a simulated Uno, against `cryptography` as its gateway."""

import hmac
import random
import zipfile

from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey

from motecrypt import Authority
from motecrypt.cli.main import main
from tests.packages.arduino import Arduino, build_sketch
from tests.support.manual import TODAY
from tests.support.marks import sweep


@sweep
def test_an_uno_agrees_a_secret_with_its_gateway(tmp_path):
    options = "--board=uno", "--scheme=ml-kem-768", "--preset=small", "--format=arduino"
    assert main(["export", *options, f"--out={tmp_path / 'out.zip'}"]) == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        archive.extractall(tmp_path)
    source = random.Random(1).randbytes
    gateway, header = MLKEM768PrivateKey.from_seed_bytes(source(64)), tmp_path / "gateway_key.h"
    header.write_text(", ".join(map(hex, gateway.public_key().public_bytes_raw())))
    text = TODAY.sketch("PostQuantumSecret")
    image = build_sketch("uno", text, tmp_path / "sketch.elf", [header], tmp_path / "motecrypt")

    eeprom, secrets = Authority.generate(source).issue(1, source).image, set()
    for _start in range(2):
        arduino = Arduino("uno", image, eeprom)
        secret = gateway.decapsulate(bytes.fromhex(arduino.read_line()))
        assert bytes.fromhex(arduino.read_line()) == hmac.digest(secret, b"confirm", "sha256")
        assert arduino.free_ram >= 128
        eeprom = arduino.eeprom()
        secrets.add(secret)
    assert len(secrets) == 2
