"""Markdown and HTML that part words which a reader takes together.

Honest text has all of these, so they are read through like typography and are not called disguises.
"""

from collections.abc import Iterable, Iterator

from lookglass.base.lazy import regex
from lookglass.text.disguises.finder import Finder, lines_at
from lookglass.text.view import Edit

_BLANK = r"(?:&(?:nbsp|[et][nmh]\w{0,2}sp|#0*(?:32|160)|#x0*[2a]0);)"
_BREAK = r"<[bB][rR] ?/?>"
_GOES_ON = r"[a-z`~$]"
_SPACER = regex(rf"(?i:{_BLANK})|(?<=[A-Za-z,`]){_BREAK}(?={_GOES_ON})".encode())
_QUOTE_MARKS = regex(rb"\n[ >]{1,12}\Z")
_EMPHASISED = regex(rb"(?<![\w*])[A-Za-z*]*\*[A-Za-z*]*+(?!\w)")
_PAIR = regex(rb"(\*{1,3})([A-Za-z]+)\1")
_DEFINITION = regex(rb"(?m)^ {0,3}\[([^\[\]\n]{1,100})\](:)\s{0,8}<?(\w{2,5}://[^\s<>]{1,300})")
_REFERENCE = regex(rb"\[([^\[\]\n]{1,100})\](?:\[([^\[\]\n]{0,100})\])?+(?![(:])")
_MOST_LINKS = 1000
"""Each copies an address, so without a bound a view could be a hundred times its source."""


def _spacer_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    for start, end in lines_at(data, clues):
        for spacer in _SPACER.finditer(data, start, end):
            yield Edit(*spacer.span(), b" ")


def _quote_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    for clue in clues:
        if marks := _QUOTE_MARKS.search(data, max(0, clue - 14), clue - 1):
            yield Edit(marks.start() + 1, marks.end(), b"")


def _emphasis_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    for start, end in lines_at(data, clues):
        for word in _EMPHASISED.finditer(data, start, end):
            if b"*" in word[0].strip(b"*") and (plain := _PAIR.sub(rb"\2", word[0])) != word[0]:
                yield Edit(*word.span(), plain, even=True)


def _link_edits(data: bytes, clues: Iterable[int]) -> Iterator[Edit]:
    """Write `[text][label]` as `[text](address)`."""
    lines = (data.rfind(b"[", max(0, clue - 120), clue) for clue in clues)
    found = (_DEFINITION.search(data, max(0, at - 3), at + 420) for at in lines)
    definitions = {each[1].lower(): each for each in reversed(list(found)) if each}
    edits: set[Edit] = set()
    for link in _REFERENCE.finditer(data):
        if len(edits) >= _MOST_LINKS:
            break
        if definition := definitions.get((link[2] or link[1]).lower()):
            edits.add(Edit(link.end(1) + 1, link.end(), b"(%b)" % definition[3]))
            # This changes nothing, but keeps the definition in an excerpt of what changes.
            edits.add(Edit(*definition.span(2), b":"))
    return iter(sorted(edits))


SPACERS = Finder((f"[a-z,]{_BLANK}", f"(?-i)[A-Za-z,`]{_BREAK}{_GOES_ON}"), _spacer_edits)
WRAPPED_QUOTES = Finder((r"(?-i)[A-Za-z,] ?\n {0,4}(?:> ?){1,4}[a-z~$]",), _quote_edits)
EMPHASIS = Finder((r"[a-z]\*{1,3}[a-z]{1,12}\*", r"\*[a-z]{1,12}\*{1,3}[a-z]"), _emphasis_edits)
LINKS = Finder((r"\]:\s{0,8}<?\w{2,5}://",), _link_edits)
