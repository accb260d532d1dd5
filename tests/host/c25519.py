"""The calls of X25519 and Ed25519 on bytes, and what any build must get right.

Each check takes every `stride`th of its cases.
"""

from functools import cache
from itertools import product
from pathlib import Path

from motecrypt.curves.c25519 import BASE, L, add, decode, encode, multiply, negate
from tests.support import c25519 as reference
from tests.support.c25519 import BASE_U
from tests.support.exact import exact, sized
from tests.support.hostlib import CallError

PROBES = Path(__file__).with_name("probes_25519.c")


class C25519:
    """A `context` other than None means Ed25519ph."""

    def __init__(self, library):
        self.library = library

    def key(self, kind, data):
        """`kind` is as in "x25519_secret"."""
        return self.library.make(f"mote_{kind}_import", *sized(data))

    def export(self, kind, key):
        return self.library.output(f"mote_{kind}_export", key)

    def public_of(self, scheme, secret):
        key = self.key(f"{scheme}_secret", secret)
        public = self.library.make(f"mote_{scheme}_public_from_secret", key)
        return self.export(f"{scheme}_public", public)

    def keygen(self, scheme, rng):
        public = self.library.new_for(f"mote_{scheme}_public_import")
        secret = self.library.make(f"mote_{scheme}_keygen", public, rng)
        return self.export(f"{scheme}_secret", secret), self.export(f"{scheme}_public", public)

    def x25519(self, secret, u):
        keys = self.key("x25519_secret", secret), self.key("x25519_public", u)
        return self.library.output("mote_x25519", *keys)

    def sign(self, seed, message, context=None, rng=None):
        name, inputs = _form(message, context)
        key = self.key("ed25519_secret", seed)
        return self.library.output(f"{name}_sign", key, *inputs, rng)

    def verify(self, public, message, signature, context=None):
        """The status's name, which is the import's if that fails."""
        name, inputs = _form(message, context)
        key = result_of(self.key, "ed25519_public", public)
        if isinstance(key, str):
            return key
        return getattr(self.library, f"{name}_verify")(key, *inputs, *sized(signature))


def _form(message, context):
    if context is None:
        return "mote_ed25519", sized(message)
    return "mote_ed25519ph", sized(message, context)


def result_of(call, *arguments):
    """Or the name of its error."""
    try:
        return call(*arguments)
    except CallError as error:
        return str(error)


def check_vectors(calls, stride):
    for secret, u, result in reference.x25519_vectors():
        assert calls.x25519(secret, u) == result
        assert u != BASE_U or calls.public_of("x25519", secret) == result
    cases = reference.rfc8032_vectors("Ed25519ph") + reference.rfc8032_vectors()
    cases += reference.sign_input_vectors()
    assert len(cases) == 1 + 5 + 128
    for seed, public, message, signature, context in cases[::stride]:
        assert calls.public_of("ed25519", seed) == public
        assert calls.sign(seed, message, context) == signature
        assert calls.verify(public, message, signature, context) == "OK"


def check_edge_agreements(calls, stride):
    """The edge secrets take turns."""
    secrets = reference.edge_secrets()
    for index, u in list(enumerate(reference.edge_us()))[::stride]:
        secret = secrets[index % len(secrets)]
        expected = reference.openssl_x25519(secret, u) or "SUBGROUP"
        assert result_of(calls.x25519, secret, u) == expected, u.hex()


def check_the_comb_against_the_ladder(calls, stride):
    for secret in reference.edge_secrets()[::stride]:
        expected = reference.openssl_x25519(secret, BASE_U)
        assert calls.public_of("x25519", secret) == calls.x25519(secret, BASE_U) == expected


def check_edge_signatures(calls, stride):
    for kind, cases in reference.edge_signatures().items():
        for case in cases[::stride]:
            key = decode(case[0])
            refusal = "SIGNATURE" if key else "POINT"
            good = "FAULT" if calls.library.is_hardened and key and 0 in key else "OK"
            expected = good if reference.openssl_verify(*case) else refusal
            assert calls.verify(*case) == expected, (kind, [part.hex() for part in case])


# Around L and the pieces that its reduction takes, and with the most and the fewest digits.
EDGE_SCALARS = [0, 1, 2, L - 1, L, L + 1, 2**248 - 1, 2**252 - 1, 2**252, 2**252 // 3]
EDGE_SCALARS += [2**496, 2**512 // L * L - 1, 2**512 - 1]


@cache
def _multiple(scalar, point):
    return multiply(scalar % L, point)


def check_edge_scalars(calls, stride):
    """Under B itself the sum meets equal and opposite points. The other key has a mixed order."""
    keys = BASE, add(_multiple(7, BASE), reference.small_points()[1])
    for point, s, k in list(product(keys, EDGE_SCALARS, EDGE_SCALARS))[::stride]:
        out, key = exact(32), calls.key("ed25519_public", encode(point))
        calls.library.probe_edwards_combine(out, *(n.to_bytes(64, "little") for n in (s, k)), key)
        assert out.raw == encode(add(_multiple(s, BASE), negate(_multiple(k, point)))), (s, k)


CHECKS = (
    check_vectors,
    check_edge_agreements,
    check_the_comb_against_the_ladder,
    check_edge_signatures,
    check_edge_scalars,
)
