"""Methods that measure on a simulated board."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from motecrypt.gateway.pairing.protocols import Protocol
from motecrypt.lab.bench import bench
from motecrypt.lab.boards import find_board
from motecrypt.lab.pairing.evaluation import evaluate
from motecrypt.lab.pairing.scenario import Plan, Scenario
from motecrypt.lab.radio import RADIOS, usual_radio
from motecrypt.lab.report import Report
from motecrypt.lab.study.plan import Part, Planner
from motecrypt.lab.study.ranking import rank
from motecrypt.lab.study.results import carry_out
from motecrypt.lab.subject import Subject, subject_kinds
from motecrypt.lab.target import Target
from motecrypt.switches.schema import load_schema
from scripts.figures.data import Figure, Setup

_FRAME_PAYLOAD_BYTES = 116  # a frame's 127, less its header and checksum


def _target(setup: Setup) -> Target:
    board = find_board(setup["board"])
    board = board.at_clock(setup["mhz"]) if "mhz" in setup else board
    return Target(board, setup["preset"], setup.get("set", {}), plain=setup.get("plain", False))


def _subject(setup: Setup) -> Subject:
    ((kind, value),) = setup["on"].items()
    return subject_kinds()[kind].parse(str(value))


def _bench(setup: Setup) -> Report:
    return bench(_target(setup), _subject(setup), setup["ops"], samples=setup.get("samples"))


def benched(setup: Setup) -> Iterator[Figure]:
    """Each of `columns` gives a figure of the whole image, or one for each of `ops`."""
    document = _bench(setup).to_json()
    operations = document["ops"].values()
    sizes = {
        "flash": document["flash_bytes"],
        "flash without hashing": document["flash_bytes"] - document["hash_flash_bytes"],
        "RAM": document["ram_bytes"],
    }
    for column in setup["columns"]:
        if column in sizes:
            yield sizes[column]
        elif column in ("cycles", "instructions"):
            yield from (operation[column] / 1000 for operation in operations)
        else:
            yield from (operation[column.removeprefix("exact ")] for operation in operations)


def with_radio(setup: Setup) -> list[Figure]:
    """All of `ops` together, and the bytes that they make the mote send or hear over 802.15.4."""
    document = _bench(setup).to_json()
    radio = replace(RADIOS["802.15.4"], **setup.get("radio", {}))
    sent, heard = (
        length + radio.header_bytes * math.ceil(length / _FRAME_PAYLOAD_BYTES)
        for length in (setup.get("sent", 0), setup.get("heard", 0))
    )
    ms, mj = (sum(each[unit] for each in document["ops"].values()) for unit in ("ms", "mj"))
    costs = mj, radio.millijoules(sent, heard)
    return [ms, sent + heard, *costs, document["flash_bytes"], document["ram_bytes"]]


def ratio(setup: Setup) -> Iterator[Figure]:
    """The cycles with the changes in `of`, over those with the changes in `to`."""
    (above,), (below,) = (_bench({**setup, **setup[side]}).ops.values() for side in ("of", "to"))
    yield above.duration / below.duration


def hardening(setup: Setup) -> list[Figure]:
    """What `harden` adds to the one operation: a percentage of its time, flash, and RAM."""
    plain, hardened = (_bench({**setup, "set": {"harden": value}}) for value in (0, 1))
    (before,), (after,) = plain.ops.values(), hardened.ops.values()
    return [
        100 * (after.duration / before.duration - 1),
        hardened.image.flash_bytes - plain.image.flash_bytes,
        hardened.ram_bytes - plain.ram_bytes,
    ]


def speedups(setup: Setup) -> Iterator[Figure]:
    """Of the labelled optimisation in case A and then B, from the builds of `motecrypt study`."""
    name, wanted = setup["label"].strip("`"), setup["ops"]
    for part in Part.CASE_A, Part.CASE_B:
        experiments = [
            replace(whole, variants=(whole.variants[0], variant))
            for whole in Planner(_target(setup), _subject(setup)).plan([part])
            for variant in whole.variants
            if variant.label == name and set(whole.operations) & set(wanted)
        ]
        (effect,) = rank(carry_out(experiments))
        yield from (effect.speedups[operation] for operation in wanted)


def first_pairing(setup: Setup) -> list[Figure]:
    """With no loss, as `motecrypt pair` reports it."""
    protocol = Protocol(setup["pair"], setup.get("by_value", False))
    scenario = Scenario(Plan(_target(setup), protocol, "ccm", usual_radio(setup["board"])))
    outcome, image = scenario.run(), scenario.image
    if outcome.failure:
        raise SystemExit(outcome.failure)
    phase, meters = outcome.phases[1], [mote.meter for mote in scenario.motes.values()]
    return [
        phase.packets,
        phase.seconds,
        None if phase.mj is None else phase.mj / 2,
        max(cost.cycles or 0 for cost in phase.motes) / 1000,
        max(meter.longest_step for meter in meters) / 1000,
        image.flash_bytes,
        image.static_ram_bytes + max(meter.stack_bytes for meter in meters),
    ]


def link_evaluation(setup: Setup) -> list[Figure]:
    figures = evaluate(_target(setup), usual_radio(setup["board"]), setup["protection"])
    return [getattr(figures, column) for column in setup["columns"]]


def sizes(setup: Setup) -> Iterator[Figure]:
    """The bytes of each of `types`, as the board's compiler lays it out."""
    target = _target(setup)
    macros = [f"-D{name}={value}" for name, value in load_schema().defines(target.switches).items()]
    options = [*target.toolchain.flags, *macros, f"-I{target.source_root}", "-fno-lto"]
    for name in setup["types"]:
        source = f'#include "motecrypt.h"\nchar figure[sizeof({name})] = {{1}};'
        command = [*options, "-S", "-o-", "-xc", "-"]
        assembly = target.toolchain.compiler.run(command, stdin=source.encode())
        yield from map(int, re.findall(rb"\.size\s+figure, (\d+)", assembly))
