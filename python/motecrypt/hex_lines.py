"""Splits lines into runs of hex, and the words of text around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SURE_DIGITS = 16  # so many in a row are no word, time or count

_PREFIX_WORDS = 32
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,32}[A-Za-z]")
_COMMENT = re.compile(
    r"/\*(?<![^\s,;{}]..)(?>[\s\S]*?(?=/\*|\*/))\*/ | (?<![^\s,;])(?://|\#\s).* | ^\#.*",
    re.VERBOSE | re.MULTILINE,
)
# xxd shows the bytes once more as text, with no bar to set that off.
_DUMP_TEXT = re.compile(r"^([0-9a-f]{8}: (?:\w{4} ){0,16}(?:\w\w )?) .*", re.MULTILINE)
_ESCAPES = re.compile(r"""b?(["'])((?:\\x[0-9a-fA-F]{2})+)\1""")
# 12:34:56 is also three bytes, if it ends a line or more of its kind follow.
_TIME = re.compile(
    r"(?<![\w:])\d\d?:\d\d:\d\d(?:[,:]\d{3,}+|:\d\d(?=\ *-?>)|:(?=\s)|(?![\w:.]))"
    r"""(?![\s,;"']*+(?:$|[0-9a-fA-F]{1,2}:[0-9a-fA-F:]{0,6}(?![\w:])))"""
)
# A label ends at its colon, unless it is a byte with a slip in it.
_WORD = re.compile(
    r"""(?![0-9a-fA-F]++:|0[xX]|(?:[0-9a-fA-F]\w|\w[0-9a-fA-F]):\w\w:)[^\W\d][\w.-]*+:
      | [^\s\u200b,;{}\[\]()<>"'=|]+""",
    re.VERBOSE,
)
_SEPARATORS = re.compile(r"""[\s\u200b,;{}\["']*+(?:\][\s,\]]*+\[[\s\["']*+)?""")
_LINE_END = re.compile(r"""[\s\u200b,;{}\[\])>"'\\]*+$""")
_TEXT_AFTER = re.compile(r"\s++[^\W\d_]")
_CLOSING = re.compile(r"\s*+[\])]")
_DASHED = re.compile(r"[0-9a-fA-F]{2}(?:-[0-9a-fA-F]{2}){3,}-?")
_BYTES_ALIKE = re.compile(r"(\w\w:)*\w\w|0\w{3}|\wx\w\w")
_NUMBER = re.compile(r"[\d.:/+TZ-]+")
_NOT_HEX = re.compile("[^0-9a-fA-F:]")


@dataclass(eq=False, slots=True)
class Run:
    """Words of hex, with only separators between them."""

    line: int
    column: int
    words: list[str]
    size: int  # in digits
    prefix: tuple[str, ...]  # the text before it, as in Line.words
    offset: str  # what may be a dump's offset: the first word, or a label before that
    ends_line: bool
    touches_text: bool  # with only blanks between
    has_loose_end: bool  # there, a word that is shorter than the others

    @property
    def place(self) -> tuple[int, int]:
        return self.line, self.column

    @property
    def rank(self) -> tuple[bool, int]:
        return self.ends_line or self.size >= SURE_DIGITS, self.size


@dataclass(slots=True)
class Line:
    runs: list[Run]
    words: tuple[str, ...]  # its text, without the numbers, which change from line to line


def digits_of(word: str) -> str:
    if word[:2] not in ("0x", "0X"):
        return word
    return re.sub("(?<=:)0[xX]", "", word[2:].rstrip("uU"))


def _strays(word: str) -> int:
    """The characters that keep it from being hex."""
    if _DASHED.fullmatch(word):
        return 0
    return len(_NOT_HEX.findall(digits_of(word))) - (word[1:2] == "x" and word[0] > "f")


def _is_mistyped(words: list[str], strays: list[int], at: int) -> bool:
    """Hex with a slip of the finger counts as hex, so that it is refused and not passed over."""
    word, is_label = words[at], words[at].endswith(":")
    if strays[at] == 1 and len(word) > 1 and not is_label:
        beside = (near for near in (at - 1, at + 1) if 0 <= near < len(words) and not strays[near])
        is_last_byte = at == len(words) - 1 and _BYTES_ALIKE.fullmatch(word)
        if is_last_byte or any(len(words[near]) == len(word) for near in beside):
            return not _NUMBER.fullmatch(word)
    return 8 * strays[at] <= len(word) - is_label * SURE_DIGITS and not _NUMBER.fullmatch(word)


def _groups(line: str) -> Iterator[str | list[re.Match[str]]]:
    """Each word of text alone, and words of hex together."""
    found = list(_WORD.finditer(line))
    words = [word[0] for word in found]
    strays = [_strays(word) if _NOT_HEX.search(word) else 0 for word in words]
    run: list[re.Match[str]] = []
    for at, word in enumerate(found):
        is_hex = not strays[at] or _is_mistyped(words, strays, at)
        if run and not (is_hex and _SEPARATORS.fullmatch(line, run[-1].end(), word.start())):
            yield run
            run = []
        if is_hex:
            run.append(word)
        else:
            yield word[0]
    if run:
        yield run


def _label_length(words: list[str], in_text: bool) -> int:
    """How many words a colon sets off, as in `mote 12: 04 a1`, and not as in `04: a1: ff:`."""
    ends = [at for at, word in enumerate(words) if word.find(":") == len(word) - 1]
    if not ends or ends[0] > 2:
        return 0
    label = "".join(words[: ends[0] + 1])[:-1]
    is_offset = len(ends) == 1 and len(words) > 1 + ends[0] and 4 <= len(words[0]) - 1 <= 10
    is_name = len(label) < 8 and (in_text or len(label) % 2 == 1 or not label)
    return ends[0] + 1 if is_offset or is_name else 0


def _is_word(word: str) -> bool:
    return bool(word) and not (word[0].isdigit() and word.isalnum()) and not _NUMBER.fullmatch(word)


def _follows_text(line: str, start: int) -> bool:
    """With only blanks between. The Z of a time is no text."""
    before = line[max(0, start - 40) : start].rstrip()
    return before[-1:].isalpha() and not (before[-1] == "Z" and before[-2:-1].isdigit())


def _read_line(number: int, line: str) -> Line:
    runs: list[Run] = []
    text: list[str] = []

    def note(word: str) -> None:
        if len(text) < _PREFIX_WORDS and _is_word(word):
            text.append(word)

    for found in _groups(line):
        if isinstance(found, str):
            note(found.strip(":"))
            continue
        words, start, end = [word[0] for word in found], found[0].start(), found[-1].end()
        before, after = _follows_text(line, start), bool(_TEXT_AFTER.match(line, end))
        label = ""
        for _ in range(_label_length(words, before)):
            note(label := words.pop(0).strip(":"))
            before = False
        size = len("".join(map(digits_of, words)).replace(":", "").replace("-", ""))
        ends_line = bool(_LINE_END.match(line, end))
        is_aside = line[start - 1 : start] == "(" or (_CLOSING.match(line, end) and not ends_line)
        if not size or (size < SURE_DIGITS and (is_aside or after)):
            continue
        width = max(map(len, words))
        is_loose = (before and len(words[0]) < width) or (after and len(words[-1]) < width)
        is_wider = len(words) == 1 or len(words[0]) > len(words[1]) or words[0].endswith(":")
        offset = label or (words[0] if is_wider else "")
        runs.append(Run(number, start, words, size, (*text,), offset, ends_line, before, is_loose))
    return Line(runs, tuple(text))


def split_lines(text: str) -> list[Line]:
    """Outside braces, a comment on a line of its own parts two values, as a heading does."""
    text = "\n".join(_COLOUR.sub("", text).splitlines())
    text = _DUMP_TEXT.sub(r"\1", text)
    text = _ESCAPES.sub(lambda found: found[2].replace("\\", " 0"), text)
    bare = _COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), text)
    blank = Line([], ())
    comment = blank if "{" in bare else Line([], ("#",))
    lines = []
    for at, (line, was) in enumerate(zip(bare.split("\n"), text.split("\n"), strict=True)):
        if line.strip():
            lines.append(_read_line(at, _TIME.sub("0.0", line)))
        else:
            lines.append(blank if line == was else comment)
    return lines
