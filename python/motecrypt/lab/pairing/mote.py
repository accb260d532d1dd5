"""firmware/pair/node.c on a simulated board."""

import struct
from dataclasses import dataclass

from motecrypt.binding.native import check, lib
from motecrypt.curves.catalog import find_curve
from motecrypt.gateway.pairing.events import PairingEvent
from motecrypt.gateway.pairing.protocols import Protocol, event_of
from motecrypt.lab.bench import narrowed
from motecrypt.lab.boards import Board
from motecrypt.lab.builds.build import build
from motecrypt.lab.builds.image import Image
from motecrypt.lab.cores.avr import EEPROM
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.devices.simulator import Argument
from motecrypt.lab.subjects.curve import CurveSubject
from motecrypt.lab.target import Target
from motecrypt.paths import firmware_dir

BUDGET = 4  # slices a step
STORAGE_BYTES: int = lib.PAIRING_NODE_STORAGE_BYTES  # the least: an image and one slot
_EEPROM_BYTES = {"atmega128": 4096}  # of the chips that have room to spread the link's writes

_CALLS = "boot request receive step seal open material"
_EVENT = struct.Struct("<IHBBB29s")  # mote_pairing_event, which has no padding inside


def cipher_symbol(cipher: str) -> str:
    return f"mote_link_{cipher.replace('-', '_')}"


def storage_bytes(board: Board) -> int:
    return _EEPROM_BYTES.get(board.mcu, STORAGE_BYTES)


def build_node(target: Target, protocol: Protocol, cipher: str) -> Image:
    folder, curve = firmware_dir() / "pair", find_curve(protocol.curve)
    known = lib.MOTE_CWT_BYTES if protocol.name == "edhoc" else lib.MOTE_COMPACT_CREDENTIAL_BYTES
    defines = {
        "NODE_PROTOCOL": protocol.c_name,
        "NODE_CIPHER": cipher_symbol(cipher),
        "NODE_KNOWN_BYTES": str(known if protocol.credentials == "id" else 0),
        "NODE_STORAGE_BYTES": str(storage_bytes(target.board)),
    }
    roots = [f"node_{name}" for name in _CALLS.split()]
    target = narrowed(target, CurveSubject(curve))
    return build(target, roots, [folder / "storage.c"], defines, [folder / "node.c"])


@dataclass
class Meter:
    """Totals since the mote was made. Where a core has no timing, instructions stand for cycles."""

    cycles: int = 0
    storage_bytes: int = 0
    longest_step: int = 0
    stack_bytes: int = 0


class SimulatedMote:
    """`storage` is its identity image, and `known` its peer's credential."""

    def __init__(self, board: Board, image: Image, storage: bytes, known: bytes) -> None:
        self.board, self.meter = board, Meter()
        self._image, self._known = image, known
        self._place = image.address("node_eeprom") if "node_eeprom" in image else EEPROM
        self.storage = storage.ljust(storage_bytes(board), b"\xff")

    def boot(self, retry_ms: int) -> None:
        """Again for a restart, which keeps only the storage."""
        self._machine = Machine(self.board, self._image)
        self._machine.write(self._place, self.storage)
        if self._known:
            self._machine.write("node_known", self._known)
        check(self._call("boot", Argument(retry_ms, 4)))

    @property
    def busy_ms(self) -> float:
        return self.meter.cycles / self.board.clock.mhz / 1000

    def _call(self, name: str, *arguments: int | Argument, message: bytes | None = None) -> int:
        machine, meter = self._machine, self.meter
        if message is not None:
            machine.write("node_message", message)
            length = len(message).to_bytes(machine.core.pointer_bytes, "little")
            machine.write("node_message_length", length)
        call = machine.call(f"node_{name}", *arguments)
        cycles = call.instructions if call.cycles is None else call.cycles
        meter.cycles += cycles
        meter.stack_bytes = max(meter.stack_bytes, call.stack_bytes)
        if name == "step":
            meter.longest_step = max(meter.longest_step, cycles)
        before, self.storage = self.storage, machine.read(self._place, len(self.storage))
        if before != self.storage:
            meter.storage_bytes += sum(a != b for a, b in zip(before, self.storage, strict=True))
        return call.value

    def _message(self) -> bytes:
        return self._machine.read("node_message", self._machine.read_int("node_message_length"))

    def request(self, peer: int) -> None:
        check(self._call("request", peer))

    def receive(self, packet: bytes) -> None:
        self._call("receive", message=packet)  # a refusal needs no action

    def step(self, now_ms: int) -> PairingEvent | int:
        """An event, or the milliseconds to wait."""
        check(self._call("step", Argument(now_ms % 2**32, 4), BUDGET))
        raw = self._machine.read("node_event", _EVENT.size)
        wait_ms, peer, kind, cause, length, packet = _EVENT.unpack(raw)
        return event_of(kind, peer, cause, packet[:length]) or int(wait_ms)

    def seal(self, peer: int, reading: bytes) -> bytes:
        check(self._call("seal", peer, message=reading))
        return self._message()

    def open(self, frame: bytes) -> bytes:
        check(self._call("open", message=frame))
        return self._message()

    @property
    def material(self) -> bytes:
        """Behind the keys in use. Zeros if there are none."""
        return self._machine.read(self._machine.call_for_address("node_material"), 32)
