"""The campaigns on signing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.faults.scene import MESSAGE, Arguments, Attack, Prize, Scene

_TELLING_BYTES = 6  # of a secret, in a row


@dataclass(frozen=True)
class Signer:
    stage: Callable[[Machine], Arguments]  # gives the arguments behind (out, size, length)
    right: bytes
    secrets: Sequence[bytes]


def holds_a_secret(signer: Signer, released: bytes) -> bool:
    pieces = (released[at:][:_TELLING_BYTES] for at in range(len(released) - _TELLING_BYTES + 1))
    return any(piece in s or piece[::-1] in s for piece in pieces for s in signer.secrets)


def _news(signer: Signer, released: bytes) -> frozenset[tuple[int, int]]:
    """Part of the right signature tells no more than all of it, wherever it is put."""
    known = {at for at, byte in enumerate(released) if byte in (0, signer.right[at])}
    for at in range(len(released) - _TELLING_BYTES + 1):
        if released[at:][:_TELLING_BYTES] in signer.right:
            known.update(range(at, at + _TELLING_BYTES))
    return frozenset(pair for pair in enumerate(released) if pair[0] not in known)


def _scene(name: str, function: str, signer: Signer, judge: Callable[[bytes], Prize]) -> Scene:
    def stage(machine: Machine) -> Arguments:
        return "faults_out", len(signer.right), 0, *signer.stage(machine)

    def prize(machine: Machine, status: int | None) -> Prize:
        return status == 0 and judge(machine.read("faults_out", len(signer.right)))

    return Scene(name, function, stage, prize)


def on_checked_signing(
    sources: Sequence[str],
    roots: Sequence[str],
    signer: Signer,
    gives_key_away: Callable[[Signer, bytes], bool],
) -> Attack:
    """The first root signs."""

    def is_telling(released: bytes) -> Prize:
        return gives_key_away(signer, released) and _news(signer, released)

    return Attack(
        sources,
        (*roots, "faults_out", "faults_load_secret", "faults_secret"),
        [_scene("signing", roots[0], signer, signer.right.__eq__)],
        [_scene("a wrong signature", roots[0], signer, is_telling)],
        outcome="releases",
    )


def on_signing(
    sources: Sequence[str], roots: Sequence[str], signers: Callable[[bool, bytes], Signer]
) -> Attack:
    """For a scheme in which any wrong signature may give the key away. `signers` takes whether to
    use another key, and the message.

    Only what does not depend on the key, the message or its length is harmless: the call was given
    another, and signed rightly.
    """
    signer = signers(False, MESSAGE)

    def shorter(machine: Machine) -> Arguments:
        *before, _, generator = signer.stage(machine)
        return *before, len(MESSAGE) - 1, generator

    another = signers(False, MESSAGE[:-1] + b"?")
    others = signers(True, MESSAGE), another, replace(signer, stage=shorter)

    def harmless(released: bytes) -> Prize:
        return not holds_a_secret(signer, released) and frozenset(enumerate(released))

    twins = [_scene("a twin", roots[0], other, harmless) for other in others]
    return replace(on_checked_signing(sources, roots, signer, lambda *_: True), twins=twins)
