"""No call leaves eight bytes of a secret on the stack, in any of its forms."""

import ctypes
import hashlib
import hmac
import re
from pathlib import Path

import pytest
from ecdsa.rfc6979 import generate_k

from tests.host.c25519 import C25519
from tests.support.ec import Ec
from tests.support.exact import exact, sized
from tests.support.hostlib import rng_from

KEY = int.from_bytes(hashlib.sha256(b"key").digest())
DIGEST = hashlib.sha256(b"message").digest()
MESSAGE = sized(exact(DIGEST))  # a job keeps its address
SCANNED_BYTES = 16384  # as in probes.c


@pytest.fixture
def ec(library):
    return Ec(library, "secp256r1")


def as_word(argument):
    is_size = isinstance(argument, ctypes.c_size_t)
    return argument.value if is_size else ctypes.cast(argument, ctypes.c_void_p).value


def left_by(library, name, *arguments):
    kept = [library.convert(argument) for argument in arguments]
    copy, words = exact(SCANNED_BYTES), (ctypes.c_void_p * 9)(*map(as_word, kept))
    library.check("probe_stack", copy, library.address(name), words)
    return copy.raw


def traces(stack, secrets):
    """The names of the secrets that show. Hashes hold theirs as native 32-bit words."""

    def pieces(data):
        words = b"".join(data[at : at + 4][::-1] for at in range(0, len(data), 4))
        return [form[at : at + 8] for form in (data, data[::-1], words) for at in (0, 8, 16, 24)]

    return [name for name, data in secrets.items() if any(part in stack for part in pieces(data))]


def without_addresses(stack):
    """They move with the heap, and with the depth at which Python makes the call."""
    # A Python that is not position-independent, such as Debian's, has its heap low in memory.
    bounds = re.findall(r"(?m)^(\w+)-(\w+) .*\[heap\]", Path("/proc/self/maps").read_text())
    heap = range(int(bounds[0][0], 16), int(bounds[-1][1], 16))
    words = memoryview(stack).cast("Q")
    return [0 if 2**40 <= word < 2**48 or word in heap else word for word in words]


def forms(modulus, **values):
    plain = {name: value.to_bytes(32) for name, value in values.items()}
    return plain | {f"{name} R": ((v << 256) % modulus).to_bytes(32) for name, v in values.items()}


def test_the_scan_sees_what_is_left(ec):
    """Verification has no reason to wipe, so its r shows."""
    inputs = ec.ops("verify"), ec.public_of(KEY), *sized(DIGEST, ec.sign_digest(KEY, DIGEST))
    stack = left_by(ec.library, "mote_ecdsa_verify_digest_with", *inputs)
    r = int.from_bytes(inputs[-2][:32])
    assert traces(stack, forms(ec.curve.n, r=r))


def test_signing(ec):
    library, n = ec.library, ec.curve.n
    k = generate_k(n, KEY, hashlib.sha256, DIGEST)
    inverse, r = pow(k, -1, n), int.from_bytes(ec.sign_digest(KEY, DIGEST)[:32])
    secrets = forms(n, key=KEY, k=k, minus_k=n - k, inverse=inverse)
    secrets |= forms(n, quotient=KEY * inverse % n, summand=r * KEY * inverse % n)

    inputs = ec.ops("sign"), ec.secret(KEY), ec.hash("sha256"), *sized(DIGEST), None
    stack = left_by(library, "mote_ecdsa_sign_digest_with", exact(64), 64, None, *inputs)
    assert traces(stack, secrets) == []


def start_of(ec, operation, key):
    """The name of the start call, and its arguments after the job."""
    data, make = key.to_bytes(32), C25519(ec.library).key
    match operation:
        case "ecdh":
            return "start_with", ec.ops("all"), ec.secret(key), ec.public_of(5)
        case "ecdsa_sign":
            return "start_with", ec.ops("all"), ec.secret(key), ec.hash("sha256"), *MESSAGE, None
        case "x25519":
            return "start", make("x25519_secret", data), make("x25519_public", DIGEST)
        case "x25519_keygen":
            return "start_from_secret", make("x25519_secret", data)
        case "ed25519_keygen":
            return "start_from_seed", *sized(data)
    return "start", make("ed25519_secret", data), *MESSAGE, None


@pytest.mark.parametrize(
    "operation", ["ecdsa_sign", "ecdh", "x25519", "x25519_keygen", "ed25519_keygen", "ed25519_sign"]
)
def test_what_a_step_leaves_does_not_depend_on_the_key(ec, operation):
    """This catches any intermediate value, also of slices that later ones would overwrite."""
    library, step = ec.library, f"mote_{operation}_step"
    job, copy = library.new_for(step), exact(SCANNED_BYTES)
    words = (ctypes.c_void_p * 9)(ctypes.addressof(job), 1)

    def stacks(key):
        start, *arguments = start_of(ec, operation, key)
        getattr(library, f"mote_{operation}_{start}")(job, *arguments)
        while library.probe_stack(copy, library.address(step), words) == "PENDING":
            yield without_addresses(copy.raw)

    first, second = (list(stacks(key)) for key in (KEY, KEY // 3))
    assert len(first) > 10
    assert [at for at, (a, b) in enumerate(zip(first, second, strict=True)) if a != b] == []


def test_making_and_moving_keys(ec):
    library, data = ec.library, KEY.to_bytes(32)
    key, public, rng = ec.secret(1), ec.public_of(1), rng_from(lambda size: data)
    calls = [
        ("mote_ec_secret_import", key, ec.descriptor, *sized(data)),
        ("mote_ec_secret_reduce", key, ec.descriptor, *sized(data)),
        ("mote_ec_secret_export", exact(32), 32, None, key),
        ("mote_ec_public_from_secret_with", public, ec.ops("sign"), key),
        ("mote_ec_keygen_with", key, public, ec.ops("sign"), rng),
    ]
    for call in calls:
        assert traces(left_by(library, *call), forms(ec.curve.n, key=KEY)) == [], call[0]


def test_ecdh_and_decryption(ec):
    ciphertext = ec.encrypt(ec.public_of(KEY), DIGEST, rng_from(lambda size: DIGEST))
    peer, front = ec.public(ciphertext[:33]), (exact(32), 32, None, ec.ops("all"), ec.secret(KEY))
    shared = ec.ecdh(KEY, peer)
    secrets = forms(ec.curve.n, key=KEY) | forms(ec.curve.p, shared=int.from_bytes(shared))
    secrets |= {"text": DIGEST, "MAC key": hashlib.sha256(shared + (1).to_bytes(4)).digest()}
    assert traces(left_by(ec.library, "mote_ecdh_with", *front, peer), secrets) == []
    stack = left_by(ec.library, "mote_ecies_decrypt_with", *front, *sized(ciphertext), None)
    assert traces(stack, secrets) == []


def blocking_calls(ec, seed):
    """The generator is in C, as one in Python leaves words that differ from run to run."""
    library, make = ec.library, C25519(ec.library).key
    drbg = library.make("mote_drbg_seed", library.address("mote_sha256"), *sized(seed, b""))
    rng = (ctypes.c_void_p * 2)(*map(as_word, (library.address("mote_drbg_fill"), drbg)))
    for scheme in "x25519", "ed25519":
        key, public = make(f"{scheme}_secret", seed), make(f"{scheme}_public", bytes(32))
        yield f"mote_{scheme}_secret_import", key, *sized(seed)
        yield f"mote_{scheme}_secret_export", exact(32), 32, None, key
        yield f"mote_{scheme}_public_from_secret", public, key
        yield f"mote_{scheme}_keygen", key, public, rng
    out = exact(64), 64, None
    yield "mote_x25519", *out, make("x25519_secret", seed), make("x25519_public", DIGEST)
    yield "mote_ed25519_sign", *out, key, *MESSAGE, None
    yield "mote_ed25519ph_sign", *out, key, *sized(DIGEST * 2, b""), None
    own = *out, ec.ops("all"), ec.secret(int.from_bytes(seed))
    yield "mote_ecdh_with", *own, ec.public_of(5)
    yield "mote_ecdsa_sign_with", *own, ec.hash("sha256"), *MESSAGE, None


def test_what_a_blocking_call_leaves_does_not_depend_on_the_key(ec):
    def stacks(seed):
        calls = blocking_calls(ec, seed)
        return {call[0]: without_addresses(left_by(ec.library, *call)) for call in calls}

    first, second = (stacks(seed) for seed in (KEY.to_bytes(32), DIGEST))
    assert [name for name in first if first[name] != second[name]] == []


def test_keyed_hashing(ec):
    key, out, hash_ = KEY.to_bytes(32), exact(32), ec.hash("sha256")
    secrets = {f"key ^ {pad}": bytes(byte ^ pad for byte in key) for pad in (0, 0x36, 0x5C)}
    secrets["extracted"] = hmac.digest(b"", key, "sha256")
    calls = [
        ("mote_digest", out, 32, None, hash_, *sized(key)),
        ("mote_hmac", out, 32, None, hash_, *sized(key, b"text")),
        ("mote_hkdf", out, 32, hash_, *sized(b"", key, b"info")),
        ("mote_x963_kdf", out, 32, hash_, *sized(key, b"info")),
        ("mote_drbg_seed", ec.library.new_for("mote_drbg_seed"), hash_, *sized(key, b"")),
    ]
    for call in calls:
        stack = left_by(ec.library, *call)
        assert traces(stack, secrets | {"output": out.raw}) == [], call[0]
