"""A call to be glitched, and what would count as the attacker's success."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from motecrypt.lab.devices.machine import Machine

Prize = bool | frozenset[tuple[int, int]]  # or the bytes that were given away, with their places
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
    """`stage` sets the board up and gives the call's arguments. `prize` gets the status, or None
    where the call did not return, and is false unless the attacker has won."""

    name: str  # of the forgery, or of what is signed
    function: str
    stage: Callable[[Machine], Arguments]
    prize: Callable[[Machine, int | None], Prize] = returns_ok

    def after(self, earlier: "Scene") -> "Scene":
        """With all that an earlier call has left on the stack."""

        def stage(machine: Machine) -> Arguments:
            with machine.scratch():
                machine.call(earlier.function, *earlier.stage(machine))
            machine.write("faults_verdict", bytes(2))
            return self.stage(machine)

        return Scene(self.name, self.function, stage, self.prize)


@dataclass(frozen=True)
class Attack:
    """A campaign, with all that it links. `sources` lie under firmware/."""

    sources: Sequence[str]
    roots: Sequence[str]
    honest: Sequence[Scene]  # which must be won with no skip, or the campaign would prove nothing
    scenes: Sequence[Scene]  # which must not be won
    twins: Sequence[Scene] = ()  # bytes that a skip gives in one of these too tell nothing
    outcome: str = "accepts"  # what a successful skip makes the board do with a scene's name
