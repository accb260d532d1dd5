"""HPKE's post-quantum KEMs through the C calls on the host."""

import ctypes
import subprocess

import pytest

from tests.hpke.pq_keys import ENC_BYTES, SUITES, Pair
from tests.hpke.sides import Host
from tests.mlkem.calls import ACCESS
from tests.support import hostlib
from tests.support.compiler import compile_objects, source_file
from tests.support.hostlib import CallError, rng_from
from tests.support.marks import long_but

each_kem = pytest.mark.parametrize("kem", ENC_BYTES)
DRAWN = bytes(range(32))


class PqHost(Host):
    def source(self, data):
        """Of bytes. A number is the address of a source already."""
        return data if isinstance(data, int) else self.structure(0, *self.sized(data), 0)

    def callback(self, function):
        self._kept.append(ACCESS(lambda _, *where: function(*where) or 0))
        return ctypes.cast(self._kept[-1], ctypes.c_void_p).value

    def config(self, kem, recipient=0, key=0, aead="aes128_gcm", info=b""):
        names = (self.address(f"mote_hpke_{name}") for name in (kem, aead))
        return self.structure(*names, self.source(recipient), self.source(key), *self.sized(info))

    def seal(self, config, size, message=b"21.5", associated=b"", drawn=DRAWN):
        """`enc` and the ciphertext. A failure must zero both."""
        enc = self.put(b"\xee" * size)
        inputs = config, *self.sized(associated), *self.sized(message), rng_from(lambda _: drawn)
        try:
            sink = self.structure(0, enc, size)
            sealed = self.output("mote_hpke_pq_seal", len(message) + 16, sink, *inputs)
        except CallError:
            assert not any(self.read(enc, size))
            raise
        return self.read(enc, size), sealed

    def open(self, config, enc, ciphertext, associated=b""):
        inputs = config, self.source(enc), *self.sized(associated), *self.sized(ciphertext)
        return self.output("mote_hpke_pq_open", len(ciphertext), *inputs)

    def xwing_public(self, seed):
        out = self.put(bytes(1216))
        self.check("mote_xwing_keygen_from_seed", self.structure(0, out, 1216), *self.sized(seed))
        return self.read(out, 1216)


@pytest.fixture
def side():
    return PqHost()


def refused(status):
    return pytest.raises(CallError, match=status)


@pytest.mark.parametrize("build", long_but(["limb64", "limb32", "limb16", "limb8"], "limb64"))
@pytest.mark.parametrize(("kem", "aead"), SUITES)
def test_both_ways_with_cryptography(build, kem, aead):
    side, size = PqHost(build), ENC_BYTES[kem]
    for length in (0, 1, 300):
        pair, message, info = Pair(kem, f"key {length}"), b"m" * length, b"i" * length
        config = side.config(kem, pair.public, pair.seed, aead, info)
        assert pair.open(aead, b"".join(side.seal(config, size, message)), info) == message
        sealed = pair.seal(aead, message, info)
        assert side.open(config, sealed[:size], sealed[size:]) == message


def test_an_xwing_key_is_that_of_its_halves(side):
    pair, out = Pair("xwing"), side.put(bytes(1216))
    assert side.xwing_public(pair.seed) == pair.public
    inputs = side.structure(0, out, 1216), rng_from(lambda _: pair.seed)
    assert side.output("mote_xwing_keygen", 32, *inputs) == pair.seed
    assert side.read(out, 1216) == pair.public
    for blank in (bytes(32), b"\xff" * 32):
        with refused("RANGE"):
            side.xwing_public(blank)
    with refused("BUFFER"):
        side.output("mote_xwing_keygen", 32, side.structure(0, out, 1215), inputs[1])
    with refused("OVERLAP"):
        side.check("mote_xwing_keygen", out + 1184, 32, 0, *inputs)


@each_kem
def test_each_part_of_a_message_is_authenticated(side, kem):
    pair, size = Pair(kem), ENC_BYTES[kem]
    config = side.config(kem, pair.public, pair.seed)
    whole = b"".join(side.seal(config, size, associated=b"ad"))
    assert side.open(config, whole[:size], whole[size:], b"ad") == b"21.5"
    with refused("TAG"):
        side.open(config, whole[:size], whole[size:], b"da")
    for place in (0, 1087, size - 1, size, len(whole) - 1):  # X25519 ignores the third's top bit
        altered = whole[:place] + bytes([whole[place] ^ 0x80]) + whole[place + 1 :]
        with refused("TAG"):
            side.open(config, altered[:size], altered[size:], b"ad")


@each_kem
def test_bad_keys_and_lengths(side, kem):
    pair, size = Pair(kem), ENC_BYTES[kem]
    other = Pair("xwing" if kem == "mlkem768" else "mlkem768")
    good = side.config(kem, pair.public, pair.seed)
    enc, ciphertext = side.seal(good, size)
    for status, public in ("LENGTH", other.public), ("RANGE", b"\xff\xff" + pair.public[2:]):
        with refused(status):
            side.seal(side.config(kem, public), size)
    with refused("BUFFER"):
        side.seal(good, size - 1)
    with refused("RNG"):
        side.seal(good, size, drawn=bytes(32))
    for status, seed in ("LENGTH", other.seed), ("RANGE", bytes(len(pair.seed))), ("NULL", 0):
        with refused(status):
            side.open(side.config(kem, key=seed), enc, ciphertext)
    for parts in (enc[:-1], ciphertext), (enc + b"\0", ciphertext), (enc, ciphertext[:15]):
        with refused("LENGTH"):
            side.open(good, *parts)


def test_a_point_of_small_order_is_refused(side):
    pair = Pair("xwing")
    with refused("SUBGROUP"):
        side.seal(side.config("xwing", pair.public[:-32] + bytes(32)), 1120)
    with refused("SUBGROUP"):
        side.open(side.config("xwing", key=pair.seed), bytes(1120), bytes(16))


@each_kem
def test_a_generator_that_repeats_gives_unrelated_messages(side, kem):
    public, size = Pair(kem).public, ENC_BYTES[kem]

    def enc_of(key=public, **options):
        return side.seal(side.config(kem, key), size, **options)[0]

    others = [enc_of(message=b"21.6"), enc_of(associated=b"a"), enc_of(drawn=DRAWN[::-1])]
    for place in (0, 600, len(public) - 2):
        others.append(enc_of(public[:place] + bytes([public[place] ^ 1]) + public[place + 1 :]))
    assert enc_of() == enc_of()
    assert len({enc[:32] for enc in [enc_of(), *others]}) == 7
    assert len({enc[-32:] for enc in [enc_of(), *others]}) == 7  # which is X-Wing's point


@each_kem
def test_storage_that_fails_at_any_byte_of_a_key(side, kem):
    pair, size = Pair(kem), ENC_BYTES[kem]

    def failing(content, bad):
        def read(offset, out, length):
            ctypes.memmove(out, content[offset : offset + length], length)
            return offset <= bad % len(content) < offset + length

        return side.structure(side.callback(read), 0, len(content), 0)

    for bad in (0, 600, -1):
        with refused("STORAGE"):
            side.seal(side.config(kem, failing(pair.public, bad)), size)
        with refused("STORAGE"):
            side.open(side.config(kem, key=failing(pair.seed, bad)), bytes(size), bytes(16))


@pytest.mark.parametrize("output", ["enc", "out"])
@pytest.mark.parametrize("victim", ["key", "info", "message", "associated", "other"])
def test_an_output_on_an_input_changes_nothing(side, output, victim):
    content = Pair("mlkem768").public
    names = "key", "info", "message", "associated", "enc", "out"
    at = {name: side.put(content) for name in names}
    at[output] = at[victim] if victim != "other" else at["out" if output == "enc" else "enc"]
    kinds = side.address("mote_hpke_mlkem768"), side.address("mote_hpke_aes128_gcm")
    config = side.structure(*kinds, side.structure(0, at["key"], 1184, 0), 0, at["info"], 4)
    texts = at["associated"], 4, at["message"], 4
    arguments = side.structure(0, at["enc"], 1088), config, *texts, rng_from(lambda _: DRAWN)
    with refused("OVERLAP"):
        side.check("mote_hpke_pq_seal", at["out"], 20, 0, *arguments)
    assert {side.read(place, 1184) for place in at.values()} == {content}


def test_a_plaintext_on_enc_or_on_the_key_is_refused(side):
    pair = Pair("xwing")
    sealed = pair.seal("aes128_gcm", b"open")
    enc, key = side.put(sealed[:1120]), side.put(pair.seed)
    config = side.config("xwing", key=side.structure(0, key, 32, 0))
    inputs = config, side.structure(0, enc, 1120, 0), 0, 0, *side.sized(sealed[1120:])
    for out in (enc + 1119, key):
        with refused("OVERLAP"):
            side.check("mote_hpke_pq_open", out, 4, 0, *inputs)
    assert side.output("mote_hpke_pq_open", 4, *inputs) == b"open"


def test_a_caller_with_a_smaller_job_fails_to_link(tmp_path):
    call = "mote_hpke_pq_recipient_start(0, 0, 0);"
    caller = source_file(f'#include "motecrypt.h"\nint main(void) {{ {call} return 0; }}\n')
    library = hostlib.library_object(hostlib.compiler_command())

    def link(**switches):
        objects = compile_objects(hostlib.compiler_command(**switches), [caller])
        command = ["gcc", library, *objects, "-o", tmp_path / "out"]
        return subprocess.run(command, capture_output=True, text=True).stderr

    assert link() == ""
    assert "mote_hpke_pq_recipient_start_layout_" in link(unroll=0)
