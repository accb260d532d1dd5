"""ports/mcuboot through its own interface, on the images that imgtool writes.

MCUboot is not here. The headers in mcuboot/ stand in for the few that the back end includes.
"""

import ctypes
import hashlib
import random
import re
import struct
import subprocess
from functools import cache

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from imgtool import keys
from imgtool.main import imgtool

from tests.packages.reader import shell
from tests.support import hostlib
from tests.support.compiler import run
from tests.support.manual import blocks_of, snippets
from tests.support.marks import long, sweep
from tests.support.vectors import ROOT

PORT, STAND_INS = ROOT / "ports/mcuboot", ROOT / "tests/ports/mcuboot"
SOURCES = sorted(PORT.glob("*.c"))
INCLUDES = [f"-I{folder}" for folder in (ROOT / "src", PORT, STAND_INS)]
WIDE = {"max_bits": 384, "hash_max_bytes": 64}
PAYLOAD = random.Random(1).randbytes(5000)
HEADER_BYTES = 32
SLOT_BYTES = 17  # of the stand-in's enc_key_data


def defines(settings):
    implied = " ENC_IMAGES" if "ENCRYPT" in settings else ""
    return [f"-DMCUBOOT_{name}" for name in (settings + implied).split()]


class Bench:
    """Builds of the back end, and imgtool, in one folder."""

    def __init__(self, folder):
        self.folder, self.back_end, self.key = folder, cache(self._back_end), cache(self._key)

    def _back_end(self, settings):
        wide = WIDE if re.search("EC384|HMAC_SHA512", settings) else {}
        command = hostlib.compiler_command(**wide)
        flags = (
            "-O0",
            "-shared",
            "-Wl,-z,defs",
            *INCLUDES,
            *defines(f"USE_CUSTOM_CRYPTO {settings}"),
        )
        out, key = self.folder / f"{settings}.so", STAND_INS / "device_key.c"
        run(*command, *flags, *SOURCES, key, hostlib.library_object(command), "-o", out)
        return ctypes.CDLL(str(out))

    def imgtool(self, *words):
        result = CliRunner().invoke(imgtool, list(map(str, words)))
        assert result.exit_code == 0, result.output

    def _key(self, kind, owner="maker"):
        path = self.folder / f"{kind}-{owner}.pem"
        self.imgtool("keygen", "-t", kind, "-k", path)
        return path

    def image(self, *options):
        plain, signed = self.folder / "plain.bin", self.folder / "signed.bin"
        plain.write_bytes(PAYLOAD)
        sizes = "-H", HEADER_BYTES, "--pad-header", "-S", 0x8000
        self.imgtool("sign", "-v", "1.2.3", *sizes, *options, plain, signed)
        return Image(signed.read_bytes())

    def holding(self, settings, der):
        dll = self.back_end(settings)
        ctypes.memmove(ctypes.byref(ctypes.c_char.in_dll(dll, "device_key")), der, len(der))
        ctypes.c_uint.in_dll(dll, "device_key_length").value = len(der)
        return dll


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("mcuboot"))


class Image:
    def __init__(self, data):
        header, _, payload = struct.unpack_from("<HHI", data, 8)
        self.hashed, self.payload = data[: header + payload], data[header : header + payload]
        self.tlvs, rest = {}, data[header + payload + 4 :]
        while rest:
            kind, length = struct.unpack_from("<HH", rest)
            self.tlvs[kind], rest = rest[4 : 4 + length], rest[4 + length :]

    def tlv(self, kinds):
        (found,) = ((kind, value) for kind, value in self.tlvs.items() if kind in kinds)
        return found

    digest = property(lambda self: self.tlv(range(0x10, 0x13))[1])
    signature = property(lambda self: self.tlv((0x22, 0x24))[1])
    wrapped_key = property(lambda self: self.tlv(range(0x30, 0x35)))


def flipped(data, index):
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)


def digest_of(dll, *pieces):
    """The result, and the digest."""
    context, out = hostlib.new_object(), ctypes.create_string_buffer(b"\xee" * 65)
    assert dll.bootutil_sha_init(context) == 0
    for piece in pieces:
        assert dll.bootutil_sha_update(context, piece, len(piece)) == 0
    return dll.bootutil_sha_finish(context, out), out.raw[:65]


def guarded(digest):
    return digest.ljust(65, b"\xee")


def ecdsa_accepts(dll, spki, digest, signature):
    context, key = hostlib.new_object(), ctypes.create_string_buffer(spki, len(spki))
    place = ctypes.c_void_p(ctypes.addressof(key))
    end = ctypes.c_void_p(place.value + len(spki))
    if dll.bootutil_ecdsa_parse_public_key(context, ctypes.byref(place), end) == 0:
        assert ctypes.string_at(place, 1) == b"\x04"
        assert end.value - place.value == 1 + 2 * len(digest)
    sizes = [ctypes.c_size_t(n) for n in (end.value - place.value, len(digest), len(signature))]
    result = dll.bootutil_ecdsa_verify(
        context, place, sizes[0], digest, sizes[1], signature, sizes[2]
    )
    return result == 0


P256 = "SIGN_EC256 ENCRYPT_EC256"
ED25519 = "SIGN_ED25519 SHA512 ENCRYPT_X25519 SWAP_SAVE_ENCTLV"
RSA = "SIGN_ED25519 ENCRYPT_RSA"
P384 = "SIGN_EC384 ENCRYPT_X25519 HMAC_SHA512"


@pytest.mark.parametrize(
    ("settings", "name"), [(P256, "sha256"), (ED25519, "sha512"), long(P384, "sha384")]
)
def test_the_hash(bench, settings, name):
    dll, expected = bench.back_end(settings), hashlib.new(name, PAYLOAD).digest()
    assert digest_of(dll, PAYLOAD[:1], b"", PAYLOAD[1:300], PAYLOAD[300:]) == (0, guarded(expected))


@pytest.mark.parametrize(
    ("settings", "kind", "other"),
    [(P256, "ecdsa-p256", "ecdsa-p384"), long(P384, "ecdsa-p384", "ecdsa-p256")],
)
def test_ecdsa(bench, settings, kind, other):
    dll, image = bench.back_end(settings), bench.image("-k", bench.key(kind))
    spki = keys.load(bench.key(kind)).get_public_bytes()
    digest, signature = image.digest, image.signature
    assert digest_of(dll, image.hashed) == (0, guarded(digest))
    assert ecdsa_accepts(dll, spki, digest, signature)
    assert ecdsa_accepts(dll, spki, digest, signature + bytes(2))  # as from --pad-sig
    assert not ecdsa_accepts(dll, spki, flipped(digest, 5), signature)
    for index in range(len(signature)):
        assert not ecdsa_accepts(dll, spki, digest, flipped(signature, index))
        assert not ecdsa_accepts(dll, spki, digest, signature[:index])
    strangers = bench.key(kind, "stranger"), bench.key(other)
    wrong = [keys.load(path).get_public_bytes() for path in strangers]
    wrong += [spki[:-1], spki + b"\0", b"", *(flipped(spki, i) for i in range(len(spki)))]
    assert not any(ecdsa_accepts(dll, key, digest, signature) for key in wrong)


@pytest.mark.parametrize("option", ["--sha=512", "--pure"])
def test_ed25519(bench, option):
    image = bench.image("-k", bench.key("ed25519"), option)
    key = keys.load(bench.key("ed25519")).get_public_bytes()[-32:]
    message = image.hashed if option == "--pure" else image.digest

    def verify(message, signature, key):
        length = ctypes.c_size_t(len(message))
        return bench.back_end(ED25519).ED25519_verify(message, length, signature, key)

    assert verify(message, image.signature, key) == 1
    assert verify(flipped(message, -1), image.signature, key) == 0
    for index in (0, 31, -1):
        assert verify(message, flipped(image.signature, index), key) == 0
        assert verify(message, image.signature, flipped(key, index)) == 0


class Loader:
    """MCUboot's calls for the secondary slot."""

    def __init__(self, dll):
        self.dll, self.status = dll, hostlib.new_object()
        self.state = ctypes.create_string_buffer(2 * SLOT_BYTES + 1)
        self.slot = ctypes.byref(self.state, SLOT_BYTES)

    key = property(lambda self: self.status.raw[16:32])

    def load(self, kind, value):
        area = struct.pack("<HH256s", kind, len(value), value)
        result = self.dll.boot_enc_load(self.state, 1, None, area, self.status)
        assert result != 0 or self.dll.boot_enc_set_key(self.slot, self.key) == 0
        return result

    def crypt(self, data, offset=0, call="boot_enc_decrypt"):
        room = ctypes.create_string_buffer(data, len(data))
        self.dll[call](self.slot, ctypes.c_uint32(offset), len(data), offset % 16, room)
        return room.raw


def private_der(path, minimal=False, form=None):
    return bytes(keys.load(path).get_private_bytes(minimal, form))


WRAPPINGS = [
    (P256, "ecdsa-p256", ()),
    (ED25519, "x25519", ()),
    (RSA, "rsa-2048", ()),
    long(P384, "x25519", ("--hmac-sha=512",)),
]


@pytest.mark.parametrize(("settings", "kind", "options"), WRAPPINGS)
def test_an_encrypted_image_opens_in_any_pieces(bench, settings, kind, options):
    image = bench.image("-E", bench.key(kind), *options)
    loader = Loader(bench.holding(settings, private_der(bench.key(kind))))
    assert (loader.load(*image.wrapped_key), loader.load(*image.wrapped_key)) == (0, 1)
    assert image.payload[: len(PAYLOAD)] != PAYLOAD
    for start, end in [(0, len(PAYLOAD)), (1, 2), (15, 17), (16, 16), (4090, 4131), (4096, 4999)]:
        assert loader.crypt(image.payload[start:end], start) == PAYLOAD[start:end]
        assert (
            loader.crypt(PAYLOAD[start:end], start, "boot_enc_encrypt") == image.payload[start:end]
        )


@pytest.mark.parametrize(("settings", "kind", "options"), WRAPPINGS)
def test_an_altered_or_foreign_image_key_is_refused(bench, settings, kind, options):
    tlv, good = bench.image("-E", bench.key(kind), *options).wrapped_key
    foreign = bench.image("-E", bench.key(kind, "stranger"), *options).wrapped_key[1]
    loader = Loader(bench.holding(settings, private_der(bench.key(kind))))
    altered = [flipped(good, index) for index in range(0, len(good), 50 if tlv == 0x30 else 1)]
    for value in (foreign, bytes(len(good)), *altered):
        loader.status[16:32] = b"\xee" * 16
        assert (loader.load(tlv, value), loader.key) == (-1, bytes(16))
    assert loader.load(tlv + 1, good) == loader.load(tlv, good[:-1]) == -1
    assert loader.load(tlv, good + b"\0") == -1
    assert loader.crypt(b"no key") == bytes(6)


@pytest.mark.parametrize("length", [15, 17])
def test_an_rsa_message_that_is_no_aes_key_is_refused(bench, length):
    path, sha256 = bench.key("rsa-2048"), hashes.SHA256()
    public = serialization.load_pem_private_key(path.read_bytes(), None).public_key()
    wrapped = public.encrypt(b"k" * length, padding.OAEP(padding.MGF1(sha256), sha256, None))
    loader = Loader(bench.holding(RSA, private_der(path)))
    assert (loader.load(0x30, wrapped), loader.key) == (-1, bytes(16))


def test_the_forms_of_the_devices_key(bench):
    path = bench.key("ecdsa-p256")
    wrapped, der = bench.image("-E", path).wrapped_key, private_der(path)
    minimal = private_der(path, minimal=True)
    assert len(minimal) < len(der)
    assert Loader(bench.holding(P256, minimal)).load(*wrapped) == 0
    wrong = [private_der(path, form="openssl"), private_der(bench.key("x25519")), b"", der[:67]]
    wrong += [flipped(der, index) for index in (0, 5, 26, 35, 36)]
    assert [Loader(bench.holding(P256, key)).load(*wrapped) for key in wrong] == [-1] * len(wrong)


def test_a_builtin_key_is_left_to_the_platform(tmp_path):
    flags = defines("USE_CUSTOM_CRYPTO ENCRYPT_EC256 ENC_BUILTIN_KEY")
    run("gcc", "-c", *INCLUDES, *flags, PORT / "mcuboot_image_key.c", "-o", tmp_path / "key.o")
    needed = run("nm", "-u", tmp_path / "key.o").split()
    assert "boot_enc_retrieve_private_key" in needed
    assert "bootutil_enc_key" not in needed


def test_the_counter_reaches_the_end_of_a_large_image(bench):
    loader, key, offset = Loader(bench.back_end(P256)), bytes(range(16)), 0xFEFFFFF3
    assert loader.dll.boot_enc_set_key(loader.slot, key) == 0
    cipher = Cipher(algorithms.AES(key), modes.CTR((offset // 16).to_bytes(16))).encryptor()
    assert loader.crypt(bytes(40), offset) == cipher.update(bytes(43))[3:]


def test_a_swap_can_save_the_tlv_in_place_of_the_key(bench):
    tlv, value = bench.image("-E", bench.key("x25519")).wrapped_key
    loader = Loader(bench.holding(ED25519, private_der(bench.key("x25519"))))
    assert loader.load(tlv, value) == 0
    assert loader.status.raw[32 : 32 + 2 * 264] == bytes(264) + value.ljust(264, b"\xff")


@pytest.mark.parametrize(("call", "slots"), [("init", 1), ("drop", 1), ("zeroize", 2)])
def test_keys_are_wiped_by(bench, call, slots):
    state = ctypes.create_string_buffer(b"\x01" * 3 * SLOT_BYTES)
    bench.back_end(P256)[f"boot_enc_{call}"](state)
    assert state.raw[:-1] == bytes(slots * SLOT_BYTES).ljust(3 * SLOT_BYTES, b"\x01")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("SIGN_RSA", "from no custom back end"),
        ("BUILTIN_KEY", "holds no keys"),
        ("SIGN_EC384", "needs MOTE_MAX_BITS of 384"),
        ("ENCRYPT_EC256 AES_256", "only AES-128"),
        ("ENCRYPT_KW", "no AES key wrap"),
        ("ENC_IMAGES", "needs one of"),
        ("ENCRYPT_X25519 HMAC_SHA512", "needs MOTE_HASH_MAX_BYTES of 64"),
        ("", "needs MCUBOOT_USE_CUSTOM_CRYPTO"),
    ],
)
def test_a_setting_that_cannot_be_honoured_is_an_error(settings, message):
    flags = defines(settings and f"USE_CUSTOM_CRYPTO {settings}")
    result = subprocess.run(
        ["gcc", "-E", *INCLUDES, *flags, *SOURCES], capture_output=True, text=True
    )
    assert result.returncode != 0
    assert message in result.stderr


CONFIGURATION, CMAKE, COMMANDS = snippets("mcuboot.md", __file__)


@sweep
def test_the_page_gives_keys_and_an_image_that_the_back_end_takes(bench, tmp_path):
    (tmp_path / "app.bin").write_bytes(PAYLOAD)
    for folder, name, text in [
        ("mcuboot_config", "mcuboot_config.h", CONFIGURATION),
        ("bootutil", "sign_key.h", '#include "bootutil/enc_key.h"\n'),
        *((".", block.file, block.text) for block in blocks_of("mcuboot.md") if block.file),
    ]:
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / name).write_text(text)
    shell(COMMANDS, tmp_path)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(boot C)\n"
        "set(CMAKE_POSITION_INDEPENDENT_CODE ON)\nadd_library(bootutil SHARED keys.c)\n"
        f"target_include_directories(bootutil PUBLIC . {STAND_INS})\n{CMAKE}"
    )
    run("bash", "-ec", "cmake -B build -DCMAKE_C_FLAGS=-O0 && cmake --build build", cwd=tmp_path)
    dll = ctypes.CDLL(str(tmp_path / "build/libbootutil.so"))
    image, loader = Image((tmp_path / "update.bin").read_bytes()), Loader(dll)
    assert loader.load(*image.wrapped_key) == 0
    plain = image.hashed[: -len(image.payload)] + loader.crypt(image.payload)
    assert PAYLOAD in plain
    key, length = (ctypes.c_void_p * 2).in_dll(dll, "bootutil_keys")
    spki = ctypes.string_at(key, ctypes.c_uint.from_address(length).value)
    assert ecdsa_accepts(dll, spki, digest_of(dll, plain)[1][:32], image.signature)
