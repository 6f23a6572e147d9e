"""Finds the sentence around a position, also where its author wrapped it over several lines."""

from lookglass.base.lazy import regex
from lookglass.text.matcher import character_start

_REACH = 400
_AFTER_STOP = rb"(?<!\be\.g.)(?<!\bi\.e.)(?<!\betc.)(?<!\bvs.)[*\"')]*\s+"
# Each choice starts with a fixed byte, which lets `re` skip to it ten times as fast.
_BOUNDARY = regex(
    # A full stop, unless it ends a common abbreviation.
    rb"\.%b|!%b|\?%b|\xe3\x80\x82|\xef\xbc[\x81\x9f]" % ((_AFTER_STOP,) * 3)
    # A line break, unless the next line reads as more of the same sentence.
    + rb"|\n(?![ \t>]*(?:[a-z(`~]|[\xc3-\xd1]))|\n(?<=[|;{}>]\n)|\\n(?![a-z])"
)


def sentence_bounds(data: bytes, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds `start:end`, cut short if it is very long."""
    first = max(0, start - _REACH)
    for boundary in _BOUNDARY.finditer(data, first, start + 2):
        if boundary.end() <= start:
            first = boundary.end()
    following = _BOUNDARY.search(data, end, end + _REACH)
    last = following.start() if following else min(len(data), end + _REACH)
    return character_start(data, first), character_start(data, last)


def plain_words(data: bytes) -> str:
    """Lower-case text without emphasis or line breaks. Each character keeps its position."""
    text = data.translate(_TO_SPACES).decode(errors="replace")
    return text.replace("İ", "i").replace("’", "'").lower()


_TO_SPACES = bytes.maketrans(b"*`\n\t", b"    ")
