"""examples/bootloader, built by CMake as the manual says, on simulated boards."""

import re
import shutil

import pytest

from motecrypt.lab.builds.image import Image
from tests.firmware import post_quantum
from tests.packages.boot import BOARDS, application, start
from tests.packages.reader import shared_folder, shell
from tests.pqsig.calls import flipped
from tests.support import imgtool
from tests.support.manual import TODAY
from tests.support.marks import long_but, sweep

NOT_VERIFICATION = r"(?<!feed_)sign(?!ature)|secret|keygen|nonce|hmac|drbg|kdf|ecdh|ecies|oaep|aes"
FOREIGN = {
    "ecdsa-p256": "rsa|25519|sha512|ladder|sec[pt](?!256r1)",
    "ed25519": "rsa|ecdsa|secp",
    "rsa-2048": "ecdsa|25519|sha512|secp|pkcs1",
}

boards = pytest.mark.parametrize("board", long_but(BOARDS, "cortex-m4"))


@pytest.fixture
def folder(board, tmp_path_factory):
    def fill(path):
        keys, *steps = TODAY.snippets("signed-firmware.md", __file__)
        (path / "application.bin").write_bytes(application(board))
        shell("\n".join([keys, *steps[2 * BOARDS.index(board) :][:2]]), path)

    return shared_folder(tmp_path_factory, f"bootloader-{board}", fill)


@boards
def test_it_starts_what_imgtool_signed(board, folder):
    run = start(board, folder / "build/boot", (folder / "signed.bin").read_bytes())
    assert run is not None
    if board == "cortex-m4":
        assert run.cycles <= 7_000_000
        assert Image(folder / "build/boot").total_flash_bytes <= 6500
    else:
        parts = (folder / name for name in ("header.bin", "rest.bin"))
        assert b"".join(part.read_bytes() for part in parts) == (folder / "signed.bin").read_bytes()


@boards
def test_it_halts_at_anything_else(board, folder):
    key = imgtool.serialization.load_pem_private_key((folder / "vendor.pem").read_bytes(), None)
    header = 0x200 if board == "cortex-m4" else 32

    def signed(options="-s 1", key=key, header=header):
        usual = f"-v 1.0.0 -H {header} --pad-header -S 0x14000"
        return imgtool.sign(key, application(board)[:200], options, usual)

    good = signed()
    assert start(board, folder / "build/boot", good) is not None
    for bad in (
        *(flipped(good, at) for at in (20, header + 100, len(good) - 1)),
        signed(key=imgtool.key_of("ecdsa-p256")),
        signed(key=None),
        signed("-s 0"),
        signed(""),
        signed("-s 1 --non-bootable"),
        signed(header=2 * header),
        b"",
    ):
        assert start(board, folder / "build/boot", bad) is None


def link_with_library(folder, path):
    """For the vendor_key.h in `path`. It borrows the library that the manual's commands built."""
    (archive,) = folder.glob("build/**/libmotecrypt.a")
    shutil.copy(archive, path)
    example = "motecrypt/examples/bootloader"
    shell(
        f"arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -ffreestanding -Os -flto -nostdlib -I. "
        f"-I{archive.parent}/include -Imotecrypt/src {example}/check.c {example}/cortex-m4/*.c "
        f"-T{example}/cortex-m4/boot.ld libmotecrypt.a -lgcc -Wl,--gc-sections -o boot",
        path,
    )
    return path / "boot"


@pytest.mark.parametrize("board", ["cortex-m4"])
@pytest.mark.parametrize("kind", FOREIGN)
def test_another_key_links_its_own_verifier_alone(board, kind, folder, tmp_path):
    key = imgtool.key_of(kind)
    (tmp_path / "vendor.pub").write_bytes(imgtool.spki(key, imgtool.PEM))
    shell("motecrypt header vendor.pub --name vendor --out vendor_key.h", tmp_path)
    link_with_library(folder, tmp_path)
    usual = "-v 1.0.0 -s 1 -H 0x200 --pad-header -S 0x14000"
    assert start(board, tmp_path / "boot", imgtool.sign(key, application(board)[:200], "", usual))
    names = [symbol.name for symbol in Image(tmp_path / "boot").symbols]
    assert any("sha256" in name for name in names)
    assert [name for name in names if re.search(f"{NOT_VERIFICATION}|{FOREIGN[kind]}", name)] == []


def check_it_starts_this_alone(board, program, image, foreign):
    assert start(board, program, image) is not None
    for at in (20, 1000, len(image) - 1000):
        assert start(board, program, flipped(image, at)) is None
    names = [symbol.name for symbol in Image(program).symbols]
    unwanted = f"{NOT_VERIFICATION}|rsa|ecdsa|25519|secp|{foreign}"
    assert [name for name in names if re.search(unwanted, name)] == []


@pytest.mark.parametrize("board", ["cortex-m4"])
@pytest.mark.parametrize("kind", ["ml-dsa", "hss"])
def test_it_starts_what_the_manual_signs_with(kind, board, folder, tmp_path):
    unsigned, mldsa, hss = TODAY.snippets("signed-firmware.md", __file__)[-3:]
    steps, foreign = (hss, "mldsa|keccak") if kind == "hss" else (mldsa, "lms")
    (tmp_path / "application.bin").write_bytes(application(board)[:4000])
    shell(unsigned + steps, tmp_path)
    program = link_with_library(folder, tmp_path)
    check_it_starts_this_alone(board, program, (tmp_path / "signed.bin").read_bytes(), foreign)


@sweep
@pytest.mark.parametrize(
    ("board", "kind"), [("cortex-m4", "hss"), ("cortex-m4", "ml-dsa-65"), ("atmega2560", "hss")]
)
def test_it_starts_what_other_libraries_sign(board, kind, tmp_path):
    usual = f"-v 1.0.0 -s 1 -H {0x200 if board == 'cortex-m4' else 32} --pad-header -S 0x14000"
    key, image = post_quantum.signed(kind, imgtool.sign(None, application(board)[:4000], "", usual))
    (tmp_path / "vendor_key.h").write_text(post_quantum.key_header(kind, key))
    _, *steps = TODAY.snippets("signed-firmware.md", __file__)
    shell(steps[2 * BOARDS.index(board)], tmp_path)
    foreign = "mldsa|keccak" if kind == "hss" else "lms"
    check_it_starts_this_alone(board, tmp_path / "build/boot", image, foreign)
