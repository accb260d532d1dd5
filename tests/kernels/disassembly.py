"""Machine code to text and back, by the toolchains' own programs."""

import re
from dataclasses import dataclass

from motecrypt.lab.tools import Tool


@dataclass(frozen=True)
class Instruction:
    address: int
    size: int
    name: str
    operands: tuple[str, ...]

    def __str__(self):
        return f"{self.name} {', '.join(self.operands)}"


def objdump(tool, mote, *options):
    text = tool.run(["-d", *options, mote.image.path]).decode()
    return re.findall(r"(?m)^ *([0-9a-f]+):\t([0-9a-f ]+)\t([^;@<\n]+)", text)


def _instruction(address, size, text):
    name, *rest = text.split(maxsplit=1)
    operands = re.findall(r"\{.*\}|\[.*\]!?|[^,\s][^,]*", "".join(rest).strip())
    return Instruction(address, size, name, tuple(operands))


def parse(listing):
    """Instructions by address."""
    sized = ((int(address, 16), len(bytes.fromhex(code)), text) for address, code, text in listing)
    return {address: _instruction(address, size, text) for address, size, text in sized}


def with_line(code, address, text):
    """The same instructions but for one."""
    return code | {address: _instruction(address, code[address].size, text)}


def assemble(lines, options):
    """The bytes of each line."""
    tool = Tool("llvm-mc-19", "llvm-19")
    text = tool.run(["-show-encoding", *options], stdin="\n".join(lines).encode()).decode()
    return [bytes.fromhex(re.sub("0x|,", "", code)) for code in re.findall(r"ing: \[(.*)\]", text)]
