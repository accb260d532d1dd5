"""The examples, with fixed keys: a verification's time varies by more than the tolerance."""

import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.ec import ECDSA

from motecrypt import EcPrivateKey, Identity
from motecrypt.lab.builds.image import Image
from tests.firmware import post_quantum
from tests.packages.arduino import Arduino, build_sketch
from tests.packages.boot import BOARDS, application, start
from tests.packages.reader import shell
from tests.packages.test_sketches import SIGNED_LINE
from tests.support import imgtool
from tests.support.manual import TODAY
from tests.support.vectors import ROOT

IMAGE = ROOT / "tests/provision/samples/network_v1/images/mote-00001.hex"
KEY = EcPrivateKey.from_bytes("secp256r1", (3**150).to_bytes(32))
PASTED = {"image": IMAGE.read_text(), "point": KEY.public_key.to_bytes().hex() + "\r\n"}
PASTED["signed"] = SIGNED_LINE + "\r\n"


def sketch(setup):
    """Its flash, and its free RAM once it has printed `lines` lines."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        KEY.save(folder / "key.pem")
        if header := setup.get("key_header"):
            shell(f"motecrypt header key.pem --name {header} --out {header}.h", folder)
        text, headers = TODAY.sketch(setup["label"]), folder.glob("*.h")
        image = build_sketch(setup["board"], text, folder / "sketch.elf", headers)
        eeprom = b"" if setup.get("paste") == "image" else Identity.load(IMAGE).image
        arduino = Arduino(setup["board"], image, eeprom)
        lines = [arduino.read_line()]
        baud = int(re.search(r"Serial\.begin\((\d+)", text)[1])
        arduino.send(PASTED.get(setup.get("paste"), ""), baud)
        lines += [arduino.read_line() for _ in range(setup["lines"] - 1)]
        assert not any(line.startswith(("error", "no ", "refused")) for line in lines), lines
        return [image.total_flash_bytes, arduino.free_ram]


@cache
def _boot_folder(_board, _is_wide):
    """Keys of one width share a build of the library."""
    return TemporaryDirectory()


def post_quantum_bootloader(setup):
    """The manual's build, and a signature that follows from a seed."""
    board, kind = setup["example"], setup["kind"]
    folder = Path(_boot_folder(board, False).name)
    usual = f"-v 1.2.0 -s 1 -H {0x200 if board == 'cortex-m4' else 32} --pad-header -S 0x14000"
    unsigned = imgtool.sign(None, application(board), "", usual)
    key, image = post_quantum.signed(kind, unsigned, post_quantum.from_a_seed)
    (folder / "vendor_key.h").write_text(post_quantum.key_header(kind, key))
    _, *steps = TODAY.snippets("signed-firmware.md", "test_bootloader.py")
    shell(steps[2 * BOARDS.index(board)], folder)
    run = start(board, folder / "build/boot", image)
    return [Image(folder / "build/boot").total_flash_bytes, run.cycles / 1000]


def bootloader(setup):
    """The manual's commands, but for the key and ECDSA's nonce."""
    board, kind = setup["example"], setup["label"].split("`")[1]
    key, is_wide = imgtool.key_of(kind), kind == "ecdsa-p384"
    folder = Path(_boot_folder(board, is_wide).name)
    (folder / "vendor.pem").write_bytes(imgtool.private_pem(key))
    (folder / "application.bin").write_bytes(application(board))
    keys, *steps = TODAY.snippets("signed-firmware.md", "test_bootloader.py")
    build, sign = steps[2 * BOARDS.index(board) :][:2]
    if is_wide:
        build = build.replace("-DKEYS", "-DMOTE_MAX_BITS=384 -DMOTE_HASH_MAX_BYTES=48 -DKEYS")
    tidy = "rm -f vendor.pub vendor_key.h"
    shell("\n".join([tidy, *keys.splitlines()[1:], build, sign]), folder)
    signed, records = imgtool.split((folder / "signed.bin").read_bytes())
    if kind.startswith("ecdsa"):
        hash = hashes.SHA384() if is_wide else hashes.SHA256()
        records[-1] = 0x22, key.sign(signed, ECDSA(hash, deterministic_signing=True))
    run = start(board, folder / "build/boot", signed + imgtool.area(records))
    return [Image(folder / "build/boot").total_flash_bytes, run.cycles / 1000]
