"""No skip in the manual's caller starts a forged image."""

from dataclasses import replace

from motecrypt.lab.boards import find_board
from motecrypt.lab.faults import auditor
from motecrypt.lab.faults.scene import has_verdict
from motecrypt.lab.target import Target
from tests.audit.audits import subject_of
from tests.support.compiler import source_file
from tests.support.manual import snippets
from tests.support.marks import sweep

(BOOT,) = snippets("glitches.md", __file__)
AROUND = """#include "motecrypt.h"
#define APPLICATION 0x4200U
extern volatile uint16_t faults_verdict;
static void start_at(unsigned address) {
    faults_verdict = (uint16_t)(address - APPLICATION + MOTE_ACCEPTED);
}
void boot(const mote_ec_public *vendor, const mote_firmware_slot *slot);
"""


def booting(scene):
    def stage(machine):
        scene.stage(machine)
        return "faults_key", "faults_slot"

    return replace(scene, function="boot", stage=stage, prize=has_verdict)


@sweep
def test_the_manuals_caller(monkeypatch):
    subject = subject_of("secp256r1")
    attack = auditor.find_attacks(subject)["image"]
    attack = replace(
        attack,
        sources=(*attack.sources, str(source_file(AROUND + BOOT))),
        roots=(*attack.roots, "boot"),
        honest=[*map(booting, attack.honest)],
        scenes=[*map(booting, attack.scenes)],
    )
    monkeypatch.setattr(auditor, "find_attacks", lambda *_: {"boot": attack})
    target = Target(find_board("nrf52840"), "fast", {"harden": 1})
    report = auditor.audit_faults(target, subject, repeats=0)
    assert [success.message for success in report.ops["boot"].successes] == []
