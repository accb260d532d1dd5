"""The CBOR reader and writer, against cbor2."""

import ctypes as c

import cbor2
import pytest

from tests.support import hostlib

EDGES = [0, 1, 23, 24, 255, 256, 65535, 65536, 2**31 - 1]


class Cursor(c.Structure):
    """A reader or a writer."""

    _fields_ = (("next", c.c_char_p), ("left", c.c_size_t), ("failed", c.c_bool))


def call(name, cursor, *arguments):
    return hostlib.load().value(c.c_int32, f"mote_cbor_{name}", c.byref(cursor), *arguments)


def skipped(data):
    """The length of the first item, or None."""
    reader = Cursor(data, len(data))
    call("skip", reader)
    return None if reader.failed else len(data) - reader.left


@pytest.mark.parametrize("value", [*EDGES, *(-1 - edge for edge in EDGES)])
def test_integers(value):
    expected = cbor2.dumps(value)
    reader = Cursor(expected, len(expected))
    assert (call("get_int", reader), reader.left, reader.failed) == (value, 0, False)
    for size in len(expected), len(expected) - 1:
        out = c.create_string_buffer(5)
        writer = Cursor(c.cast(out, c.c_char_p), size)
        call("put_int", writer, c.c_int32(value))
        assert writer.failed == (size < len(expected))
        assert out.raw == (b"" if writer.failed else expected).ljust(5, b"\0")


@pytest.mark.parametrize(
    "item",
    [
        *(2**32 - 1, b"", bytes(300), "text", [], {}, True, None),
        *(2**32, -(2**64), 1.1, float("nan"), [1.1, {2**40: 2.5}], cbor2.CBORTag(2**40, 1.5)),
        cbor2.CBORTag(18, [{1: [[], b"a"]}]),
    ],
)
def test_an_item_is_skipped_whole_or_not_at_all(item):
    data = cbor2.dumps(item)
    assert skipped(data + b"\0") == len(data)
    assert {skipped(data[:length]) for length in range(len(data))} == {None}


@pytest.mark.parametrize(
    "text",
    [
        *("1817", "1900ff", "1a0000ffff", "3817", "580161", "980100"),  # longer than needed
        *("5f40ff", "9fff", "bfff", "ff"),  # indefinite
        *("1b00000000ffffffff", "db0000000000000001"),  # 64 bits, where fewer would do
        *("5b0000000100000000", "9b0000000100000000", "f820", "1c", "fc"),  # vast, or unassigned
        *("5affffffff", "9affffffff", "ba80000000", "82ba7fffffff"),  # more than there is
    ],
)
def test_other_encodings_are_refused(text):
    assert skipped(bytes.fromhex(text) + bytes(20)) is None


@pytest.mark.parametrize("text", ["f93c00", "fa47c35000", "fb3ff199999999999a"])
def test_a_float_of_each_width_is_skipped(text):
    assert skipped(bytes.fromhex(text) + bytes(20)) == len(text) // 2
