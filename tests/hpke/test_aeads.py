"""GCM and ChaCha20-Poly1305 on the host, against the published vectors and OpenSSL."""

import ctypes
import random

import pytest

from tests.hpke.integers import nonce_for
from tests.hpke.sides import OPENSSL, Host, aead_vectors
from tests.support.hostlib import STANDARD_BUILDS, CallError
from tests.support.marks import long_but

each_aead = pytest.mark.parametrize("aead", OPENSSL)


@pytest.fixture(params=long_but([*STANDARD_BUILDS, "no cache"], "limb16", "limb64"))
def host(request):
    if request.param == "no cache":
        return Host("limb32", ("-DMOTE_DATA_CACHE=0",))
    return Host(request.param)


def test_the_published_vectors(host):
    verdicts = set()
    for aead, key, nonce, associated, plain, masked, tag in aead_vectors():
        inputs = aead, key, nonce, associated
        if len(tag) < 12 or plain is None:
            verdicts.add(cause := "LENGTH" if len(tag) < 12 else "TAG")
            with pytest.raises(CallError, match=cause):
                host.aead("open", *inputs, masked + tag, len(tag))
        else:
            verdicts.add((aead, len(nonce)))
            assert host.aead("seal", *inputs, plain, len(tag)) == masked + tag
            assert host.aead("open", *inputs, masked + tag, len(tag)) == plain
    gcm = {("aes128_gcm", length) for length in (1, 12, 128)}
    assert verdicts == {"LENGTH", "TAG", ("chacha20_poly1305", 12), *gcm}


@each_aead
def test_each_length_and_alignment_in_place(host, aead):
    chance, (cipher, key_bytes) = random.Random(aead), OPENSSL[aead]
    for length in [*range(135), 4200]:  # the last carries out of the counter's low byte in GCM
        key, nonce = chance.randbytes(key_bytes), chance.randbytes(12)
        message, associated = chance.randbytes(length), chance.randbytes(length * 7 % 50)
        sealed = cipher(key).encrypt(nonce, message, associated)
        inputs = *host.sized(key), *host.sized(nonce), host.put(associated, length % 3)
        call = host.address(f"mote_{aead}"), host.structure(*inputs, len(associated), 16)
        text = host.put(message + bytes(16), length // 4 % 4)
        host.check("mote_aead_seal", text, len(sealed), 0, *call, text, length)
        assert host.read(text, len(sealed)) == sealed
        host.check("mote_aead_open", text, len(sealed), 0, *call, text, len(sealed))
        assert host.read(text, len(sealed)) == message + bytes(16)


def test_the_counter_of_gcm_wraps_within_32_bits(host):
    """A nonce of one block is solved for, so that J0 ends with ones."""
    key, message = bytes(range(16)), bytes(80)
    nonce = nonce_for(key, bytes(range(12)) + b"\xff\xff\xff\xfd")
    sealed = OPENSSL["aes128_gcm"][0](key).encrypt(nonce, message, None)
    assert host.aead("seal", "aes128_gcm", key, nonce, b"", message) == sealed


@each_aead
def test_a_change_of_any_byte_is_refused(aead):
    host = Host()
    parts = [bytes(range(OPENSSL[aead][1])), bytes(12), b"header", b"a reading of 21 bytes"]
    parts[3] = host.aead("seal", aead, *parts)
    for index, part in enumerate(parts):
        for at in range(len(part)):
            changed = part[:at] + bytes([part[at] ^ 1 << at % 8]) + part[at + 1 :]
            with pytest.raises(CallError, match="TAG"):
                host.aead("open", aead, *parts[:index], changed, *parts[index + 1 :])


@each_aead
def test_no_plaintext_is_written_under_a_wrong_tag(aead):
    """The descriptor's own function, whose output the public call would zero afterwards."""
    host, key = Host(), bytes(OPENSSL[aead][1])
    sealed = host.aead("seal", aead, key, bytes(12), b"", bytes(100))
    opener = ctypes.c_void_p.from_address(host.address(f"mote_{aead}") + 2 * host.width).value
    cipher = ctypes.c_void_p.from_address(host.address(f"mote_{aead}") + 4 * host.width).value
    call = ctypes.CFUNCTYPE(ctypes.c_uint8, *[ctypes.c_size_t] * 5)(opener)
    params = host.structure(*host.sized(key), *host.sized(bytes(12)), 0, 0, 16)
    for text, written in (sealed, bytes(100)), (sealed[:-1] + bytes([sealed[-1] ^ 1]), b"x" * 100):
        out = host.put(b"x" * 100)
        assert (call(cipher or 0, params, out, host.put(text), 100) == 0) == (text == sealed)
        assert host.read(out, 100) == written


@each_aead
def test_a_message_beyond_the_counter_is_refused_unread(aead):
    host, most = Host(), {"aes128_gcm": 2**36 - 32, "chacha20_poly1305": 2**38 - 64}[aead]
    sealer = ctypes.c_void_p.from_address(host.address(f"mote_{aead}") + host.width).value
    call = ctypes.CFUNCTYPE(ctypes.c_uint8, *[ctypes.c_size_t] * 5)(sealer)
    assert call(0, 0, 0, 0, most + 1) == 4  # MOTE_ERR_LENGTH


def test_gcm_over_an_engine_that_fails_at_each_call():
    host, inputs, message = Host(), (bytes(16), bytes(12), b""), bytes(range(70))
    sealed = OPENSSL["aes128_gcm"][0](inputs[0]).encrypt(inputs[1], message, None)

    def engine(calls):
        return host.call("probe_tiring_gcm", calls, returns=ctypes.c_void_p)

    for direction, text, result in ("seal", message, sealed), ("open", sealed, message):
        assert host.aead(direction, engine(4), *inputs, text) == result
        for calls in range(4):
            with pytest.raises(CallError, match="ENGINE"):
                host.aead(direction, engine(calls), *inputs, text)


def test_the_self_tests_pass(host):
    host.check("mote_selftest_gcm")
    host.check("mote_selftest_chacha20_poly1305")
