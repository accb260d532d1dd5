"""bench needs no more of a board than a monitor program on a real one could give."""

import pytest

from motecrypt.lab import bench as bench_module
from motecrypt.lab.bench import bench, build_operations
from motecrypt.lab.boards import find_board
from motecrypt.lab.devices.device import MOST_ARGUMENTS, Call, Device
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.errors import WrongResultError
from motecrypt.lab.operation import all_operations, find_operations
from motecrypt.lab.subject import subject_kinds
from motecrypt.lab.subjects.curve import any_curve_subject, curve_subject
from motecrypt.lab.target import Target
from tests.support.marks import long, long_but

P256, K163 = curve_subject("secp256r1"), curve_subject("sect163k1")
RSA, DH = (subject_kinds()[kind].parse("1024") for kind in ("rsa", "dh"))
SUBJECTS = P256, K163, RSA, DH, *map(any_curve_subject, ("x25519", "ed25519"))
SUBJECTS += tuple(
    map(subject_kinds()["scheme"].parse, ("lms", "ml-dsa-44", "ml-kem-512", "ml-kem-768"))
)


def monitor(target, subject, names):
    """It knows only the roots' names, reaches only RAM, counts only cycles, and is never reset."""
    operations = find_operations(subject, names)
    machine = Machine(target.board, build_operations(target, subject, operations))
    table = {root: machine.locate(root) for op in operations for root in op.roots}
    width, ram = machine.pointer_bytes, machine.simulator.ram
    spare = min(len(ram) // 4, 4096)
    buffer = machine.put(b"\xee" * spare) % 256**width

    def in_ram(pointer, size):
        address = machine.simulator.ram_address(pointer)
        assert address in ram
        assert address + size <= ram.stop
        return address

    class Monitor(Device):
        def locate(self, name):
            return table[name] % 256**width

        def read_bytes(self, address, size):
            return machine.read(in_ram(address, size), size)

        def write_bytes(self, address, data):
            machine.write(in_ram(address, len(data)), data)

        def invoke(self, function, words, result_bytes):
            assert len(words) <= MOST_ARGUMENTS
            assert result_bytes <= width
            padded = [*words, *[0] * (MOST_ARGUMENTS - len(words))]
            call = machine.invoke(function, padded, result_bytes)
            return Call(call.value, call.cycles, call.stack_bytes, ())

    return Monitor(target.board, width, range(buffer, buffer + spare))


def first_subject(operation):
    return next(s for s in SUBJECTS if s.operation_kind == operation.kind and operation.supports(s))


@pytest.mark.parametrize(
    "subject", long_but(SUBJECTS, P256, RSA, DH), ids=lambda subject: subject.title
)
def test_every_operation_runs_twice_on_one_device(subject, monkeypatch):
    names = [op.name for op in all_operations() if first_subject(op) is subject]
    target = Target(find_board("nrf52840"), "fast")
    device = monitor(target, subject, names)
    monkeypatch.setattr(bench_module, "Machine", None)
    ops = bench(target, subject, names, samples=2, device=device).to_json()["ops"]
    assert list(ops) == names
    assert all(op["cycles"] > 0 and op["instructions"] is None for op in ops.values())


@pytest.mark.parametrize(
    ("subject", "names"),
    [
        (curve_subject("secp128r1"), []),
        long(P256, ["ccm-seal-stored", "peds-report", "edhoc-responder"]),
    ],
)
def test_an_avr_device_gives_the_simulators_figures(subject, names):
    target = Target(find_board("micaz"))
    real = bench(target, subject, names, samples=2, device=monitor(target, subject, names))
    for name, simulated in bench(target, subject, names, samples=2).ops.items():
        figures = real.ops[name]
        assert (figures.cycles, figures.stack_bytes) == (simulated.cycles, simulated.stack_bytes)


def test_a_device_that_answers_wrongly_gets_no_figure(monkeypatch):
    target, subject = Target(find_board("micaz")), curve_subject("secp128r1")
    device = monitor(target, subject, ["keygen"])
    bench(target, subject, ["keygen"], samples=1, device=device)  # which must not be cached
    monkeypatch.setattr(device, "read_bytes", lambda address, size: b"\1" * size)
    with pytest.raises(WrongResultError, match="differs from the host's"):
        bench(target, subject, ["keygen"], samples=1, device=device)
