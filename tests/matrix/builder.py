"""Builds the library as a user would: every file under src/, with their flags and none of ours."""

import random
import re
import struct
import subprocess
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from motecrypt.gateway.provision.authority import Authority
from motecrypt.lab.builds.image import Image
from motecrypt.lab.devices.machine import Machine
from motecrypt.lab.rsa_keys import pkcs1_der, seeded_key
from motecrypt.lab.tools import folder_digest
from motecrypt.paths import firmware_dir, source_dir
from tests.firmware.post_quantum import images_in_flash
from tests.matrix.parts import PARTS
from tests.pqsig.arguments import cose_message
from tests.support import imgtool
from tests.support.compiler import cached, compile_objects, run, source_file

HERE = Path(__file__).parent
SECTIONS = "-ffunction-sections -fdata-sections"


@dataclass(frozen=True)
class Note:
    call: str  # its line in the list
    status: int
    depth: int
    limit: int
    leftovers: int


@cache
def keys():
    source = random.Random(1).randbytes
    authority = Authority.generate(source)
    arrays = {
        "rsa_der": pkcs1_der(seeded_key(1024, 1)),
        "first_image": authority.issue(1, source).image,
        "second_image": authority.issue(2, source).image,
        "revocations": authority.revocation_list([7, 8], sequence=1),
        "pure_image": imgtool.sample("ed25519", pure=True),
    }
    arrays["cose_hss_key"], arrays["cose_hss_message"] = cose_message()
    for kind in ("ecdsa-p256", "ed25519", "rsa-2048"):
        name = kind.partition("-")[0]
        arrays[f"{name}_image"] = imgtool.sample(kind)
        arrays[f"{name}_spki"] = imgtool.spki(imgtool.key_of(kind))
    return source_file(
        "".join(
            f"unsigned char {name}[] = {{{str(list(data))[1:-1]}}};\n"
            f"const __SIZE_TYPE__ {name}_length = sizeof {name};\n"
            for name, data in arrays.items()
        )
        + images_in_flash()
    )


@dataclass(frozen=True)
class Build:
    part_name: str
    compiler: str  # gcc or clang
    flags: str
    assembly_flags: str | None = None  # if given, all that the assembler gets
    holds_pairing: bool = True  # in its flash

    def __str__(self):
        return "".join([self.part_name, "-", self.compiler, *self.flags.split()])

    @property
    def part(self):
        return PARTS[self.part_name]

    @property
    def runs(self):
        return bool(self.part.board or self.part.qemu)

    @property
    def holds_everything(self):
        """Whether its flash takes the whole library at once."""
        is_small_mega = self.part_name == "avr" and self.preset == "small"
        return is_small_mega or self.part.triple not in ("avr", "msp430")

    @property
    def preset(self):
        named = re.search(r"MOTE_PRESET_(\w+)", self.flags)
        return named[1].lower() if named else "balanced"

    def with_flags(self, more):
        return replace(self, flags=f"{self.flags} {more}")

    def root(self, symbol):
        return f"{'' if self.part.triple == 'msp430' else '-Wl,'}--undefined={symbol}"

    @property
    def _driver(self):
        if self.compiler == "gcc":
            return [self.part.gcc]
        quirks = {
            "avr": "-mno-relax -mllvm -optimize-regalloc -Wno-avr-rtlib-linking-quirks",
            "arm-none-eabi": "-fshort-enums -nostdlibinc",
        }.get(self.part.triple, "-nostdlibinc")
        return ["clang-19", f"--target={self.part.triple}", *quirks.split()]

    @property
    def command(self):
        flags = self.flags.replace("-hard", self.part.hard_float)
        # Debian's compilers for the 32-bit cores come without a C library.
        bare = "" if self.part.gcc == "avr-gcc" else "-ffreestanding -fbuiltin"
        return [*self._driver, *f"{self.part.flags} {bare} {SECTIONS} {flags} -pipe".split()]

    @cached_property
    def library(self):
        assembler = self.command
        if self.assembly_flags is not None:
            assembler = [*self._driver, *self.assembly_flags.split()]
        c, assembly = (sorted(source_dir().rglob(pattern)) for pattern in ("*.c", "*.S"))
        return [*compile_objects(self.command, c), *compile_objects(assembler, assembly)]

    def _outside_lto(self, *sources):
        plain = [flag for flag in self.command if "lto" not in flag]
        return compile_objects([*plain, "-fno-builtin", f"-I{HERE}"], sources)

    def _linker(self):
        """The command, and what goes behind the objects."""
        part, folder = self.part, firmware_dir()
        if part.triple == "msp430":
            memory = "flash_start=0x4000 flash_size=0xc000 ram_start=0x1100 ram_size=0x2800"
            options = [f"--defsym=__{setting}" for setting in memory.split()]
            runtime = self._outside_lto(
                *(folder / f"msp430/{name}.S" for name in ("startup", "runtime", "memory"))
            )
            script = f"--script={folder / 'msp430/memory.ld'}"
            return ["ld.lld-19", "--gc-sections", "--nmagic", script, *options], runtime
        gcc = self.command if self.compiler == "gcc" else Build(self.part_name, "gcc", "").command
        if part.gcc == "avr-gcc":
            return [*gcc, "-Wl,--gc-sections"], []
        if "-hard" in self.flags:
            gcc += part.hard_float.split()
        code, data = part.memory
        options = [f"-Wl,--defsym=code_start={code},--defsym=data_start={data}"]
        options += ["-nostdlib", "-static", "-Wl,--gc-sections", f"-T{HERE / 'qemu.ld'}"]
        runtime = [HERE / "qemu.c", folder / "bare32/memory.c"]
        runtime += [folder / "bare32/aeabi_memory.S"] if "arm" in part.gcc else []
        helpers = run(*gcc, "-print-libgcc-file-name").strip()
        linker = gcc if self.compiler == "gcc" else [*self.command, "-fuse-ld=lld"]
        return [*linker, *options], [*self._outside_lto(*runtime), helpers]

    def link(self, *objects):
        linker, runtime = self._linker()
        idle = self._outside_lto(firmware_dir() / "idle.c")
        command = [*linker, *objects, *idle, *self.library, *runtime]
        return cached(
            ".elf", [command, folder_digest(HERE, "*.ld")], lambda out: run(*command, "-o", out)
        )

    def image(self, name, *more):
        """With the list of that name in tour/."""
        lists = folder_digest(HERE / "tour"), folder_digest(HERE, "*.h")
        options = f'-DPART="tour/{name}.def"', f"-DLISTS_{'_'.join(lists)}"
        objects = compile_objects([*self.command, *options], [HERE / "tour.c"])
        return self.link(
            self.root("tour"), *objects, *compile_objects(self.command, [keys()]), *more
        )

    def tour(self, name, *more):
        """What the library says of its build, and a note for each call."""
        text, data = self._run(self.image(name, *more))
        lines = (HERE / f"tour/{name}.def").read_text().splitlines()
        notes = [Note(lines[line - 1], *rest) for line, *rest in struct.iter_unpack("<5H", data)]
        return dict(re.findall(r"(\w+)=([\w-]+)", text.decode())), notes

    def _run(self, path):
        if self.part.board:
            machine = Machine(self.part.board, Image(path))
            machine.call("tour")
            count = int.from_bytes(machine.read_bytes(machine.locate("note_count"), 2), "little")
            text = machine.read_bytes(machine.locate("build_text"), 96)
            return text, machine.read_bytes(machine.locate("notes"), 10 * count)
        load = ["-kernel", path]
        if "xtensa" in self.part.qemu:
            load += ["-device", f"loader,addr={Image(path).entry},cpu-num=0"]
        options = "-display none -serial none -monitor none -chardev stdio,id=out"
        options += " -semihosting-config enable=on,chardev=out"
        command = [*self.part.qemu.split(), *load, *options.split()]
        return map(bytes.fromhex, run(*command, stdin=subprocess.DEVNULL, timeout=120).split())
