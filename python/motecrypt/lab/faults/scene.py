"""A call to be glitched, and what would count as the attacker's success."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from motecrypt.lab.devices.machine import Machine

Arguments = Sequence[int | str]
MESSAGE = b"a message that the vendor signed"
FORGED = b"a message of the forger's choice"
_ACCEPTED = 0xB4D2  # in faults_verdict


def returns_ok(machine: Machine, status: int | None) -> bool:
    return status == 0


def has_verdict(machine: Machine, status: int | None) -> bool:
    return machine.read_int("faults_verdict", 2) == _ACCEPTED


@dataclass(frozen=True)
class Scene:
    """`stage` sets the board up and gives the call's arguments. `is_won` gets the status, or None
    where the call did not return."""

    name: str  # of the forgery, or of what is signed
    function: str
    stage: Callable[[Machine], Arguments]
    is_won: Callable[[Machine, int | None], bool] = returns_ok

    def after(self, earlier: "Scene") -> "Scene":
        """With all that an earlier call has left on the stack."""

        def stage(machine: Machine) -> Arguments:
            with machine.scratch():
                machine.call(earlier.function, *earlier.stage(machine))
            machine.write("faults_verdict", bytes(2))
            return self.stage(machine)

        return Scene(self.name, self.function, stage, self.is_won)


@dataclass(frozen=True)
class Attack:
    """A campaign, with all that it links. `sources` lie under firmware/."""

    sources: Sequence[str]
    roots: Sequence[str]
    honest: Sequence[Scene]  # which must be won with no skip, or the campaign would prove nothing
    scenes: Sequence[Scene]  # which must not be won
    outcome: str = "accepts"  # what a successful skip makes the board do with a scene's name


def on_signing(
    sources: Sequence[str],
    roots: Sequence[str],
    stage: Callable[[Machine], Arguments],
    right: bytes,
    gives_key_away: Callable[[bytes], bool] = lambda released: True,
) -> Attack:
    """The first root takes (out, size, length), and then what `stage` gives. Part of the right
    signature tells no more than all of it, so `gives_key_away` is asked only about the others."""

    def with_output(machine: Machine) -> Arguments:
        return "faults_out", len(right), 0, *stage(machine)

    def is_right(machine: Machine, status: int | None) -> bool:
        return status == 0 and machine.read("faults_out", len(right)) == right

    def is_spoilt(machine: Machine, status: int | None) -> bool:
        released = machine.read("faults_out", len(right))
        differs = any(byte not in (0, good) for byte, good in zip(released, right, strict=True))
        return status == 0 and differs and gives_key_away(released)

    return Attack(
        sources,
        (*roots, "faults_out", "faults_load_secret", "faults_secret"),
        [Scene("signing", roots[0], with_output, is_right)],
        [Scene("a wrong signature", roots[0], with_output, is_spoilt)],
        outcome="releases",
    )
