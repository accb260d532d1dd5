"""Recognises, by their contents, the files that no output replaces without --force."""

import re
from collections.abc import Callable
from pathlib import Path

from motecrypt.gateway.link.state_file import MAGIC as LINK_MAGIC
from motecrypt.gateway.provision.database import is_register
from motecrypt.gateway.provision.image import format_of
from motecrypt.gateway.provision.signed_list import is_signed_list
from motecrypt.keys.envelope import holds_key
from motecrypt.keys.hss import is_hss_key
from motecrypt.limits import SMALL_FILE_BYTES
from motecrypt.values import Contents

# A .prv file of pyhsslms starts with its count of levels, a constant, and its top tree's length.
_LMS_STATE = re.compile(rb"\0\0\0[\1-\x08]\x11{4}\0\0\0")

_KINDS: dict[str, Callable[[bytes], bool]] = {
    "a register of motes": is_register,
    "a mote's image": lambda data: format_of(data) is not None,
    "the state of a link": lambda data: data.startswith(LINK_MAGIC),
    "a signed revocation list": is_signed_list,
    "the state of an LMS signer": lambda data: bool(_LMS_STATE.match(data)),
    "a key": lambda data: is_hss_key(data) or holds_key(Contents(data)),
}


def irreplaceable_contents(path: Path) -> str | None:
    """What the file holds, or None for an ordinary one."""
    with path.open("rb") as file:
        start = file.read(SMALL_FILE_BYTES)
    return next((kind for kind, holds in _KINDS.items() if holds(start)), None)
