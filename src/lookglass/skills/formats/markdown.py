"""The structure of a Markdown file, read only as far as a question needs."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import kept, regex

COMMENT_LINE = regex(rb"(?i)\s*(?:#|//|/?\*|--\s|;|rem\s|::)")
_FENCE_MARK = regex(rb"(```+|~~~+)([^\n]*)")
_FENCE_INDENT = regex(rb"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_HEADING = regex(rb"\n(#{1,6})[ \t]+([^\n]*)")
_SECTION_REACH = 16_384
"""How far from a position its section is parsed, in either direction."""
_LEAD_IN_REACH = 300
_SETTING_KINDS = frozenset({"Code", "CodeBlock", "BlockQuote", "List", "Table"})
_START = attrgetter("start")


class Fence(NamedTuple):
    start: int
    """Where its content starts."""
    end: int
    label: str
    opening: int
    """Where its opening line starts."""


class Setting(NamedTuple):
    """What stands around a position."""

    in_code: bool = False
    in_quote: bool = False
    in_list: bool = False
    in_table: bool = False
    lead_in: str = ""
    """The text that introduces its list, quotation or fence, or the head of its table."""


class _Block(NamedTuple):
    kind: str
    start: int
    end: int
    parent: "_Block | None"


def find_fences(data: bytes, cancel: Cancellation) -> list[Fence]:
    """Fenced blocks at any indentation. An agent reads the source, so this is lenient as it is."""
    fences = []
    opened: tuple[bytes, str, int, int] | None = None
    for mark_at in _marks(data, cancel):
        line_start = data.rfind(b"\n", max(0, mark_at - 200), mark_at) + 1
        if line_start < mark_at and not _FENCE_INDENT.fullmatch(data, line_start, mark_at):
            continue
        mark = _FENCE_MARK.match(data, mark_at)
        assert mark
        info = mark[2].strip()
        if opened is None and b"`" not in info:
            label = info.split()[0][:40].decode(errors="replace").lower() if info else ""
            opened = (mark[1], label.strip("{}."), line_start, min(mark.end() + 1, len(data)))
        elif opened and not info and mark[1].startswith(opened[0]):
            fences.append(Fence(opened[3], max(opened[3], line_start), opened[1], opened[2]))
            opened = None
    if opened:
        fences.append(Fence(opened[3], len(data), opened[1], opened[2]))
    return fences


def _marks(data: bytes, cancel: Cancellation) -> list[int]:
    """The first run of three backticks or tildes on each line."""
    positions = []
    for mark in (b"```", b"~~~"):
        # One byte is found much faster than three, and most texts have no tilde at all.
        at = data.find(mark) if mark[:1] in data else -1
        while at >= 0:
            cancel.check()
            positions.append(at)
            line_end = data.find(b"\n", at)
            at = data.find(mark, line_end) if line_end >= 0 else -1
    return sorted(positions)


class Outline:
    """Answers what a position in one Markdown file stands in."""

    def __init__(self, data: bytes, cancel: Cancellation) -> None:
        self._data = data
        self._cancel = cancel
        self.fences = find_fences(data, cancel)
        self._fence_starts = [fence.start for fence in self.fences]
        self._sections: dict[tuple[int, int], list[_Block]] = {}

    def fence_at(self, position: int) -> Fence | None:
        index = bisect_right(self._fence_starts, position) - 1
        return self.fences[index] if index >= 0 and position < self.fences[index].end else None

    def headings_at(self, position: int) -> list[str]:
        """The titles above a position, the nearest first."""
        titles = []
        level = 7
        nearest = bisect_right(self._headings, (position, level, ""))
        for _, depth, title in reversed(self._headings[max(0, nearest - 200) : nearest]):
            if depth < level:
                titles.append(title)
                level = depth
        return titles

    def setting_at(self, position: int) -> Setting:
        if fence := self.fence_at(position):
            return Setting(in_code=True, lead_in=self._line_before(fence.opening))
        around = self._blocks_around(position)
        kinds = {block.kind for block in around}
        lead_ins = [
            self._data[block.start : block.start + _LEAD_IN_REACH]
            .partition(b"\n")[0]
            .decode(errors="ignore")
            for block in around
            if block.kind == "Table"
        ]
        lead_ins += [
            self._line_before(block.start)
            for block in around
            if block.kind in ("List", "BlockQuote", "Table", "CodeBlock")
        ]
        return Setting(
            in_code="Code" in kinds or "CodeBlock" in kinds,
            in_quote="BlockQuote" in kinds,
            in_list="List" in kinds,
            in_table="Table" in kinds,
            lead_in="\n".join(lead_ins),
        )

    def comments_above(self, fence: Fence, position: int) -> str:
        """The comments that head a fence and a group of lines in it, such as `# BAD`."""
        first = self._data[fence.start : min(position, fence.start + 200)].partition(b"\n")[0]
        group = self._data[max(fence.start, position - 400) : position].rpartition(b"\n\n")[2]
        comments = filter(COMMENT_LINE.match, [first, *group.split(b"\n")])
        return b" ".join(comments).decode(errors="ignore")

    @kept
    def _headings(self) -> list[tuple[int, int, str]]:
        headings = []
        for found in _HEADING.finditer(b"\n" + self._data):
            self._cancel.check()
            if not self.fence_at(found.start()):
                title = found[2][:_LEAD_IN_REACH].decode(errors="ignore")
                headings.append((found.start(), len(found[1]), title))
        return headings

    def _line_before(self, position: int) -> str:
        before = self._data[max(0, position - _LEAD_IN_REACH) : position].rstrip(b" \t\n>")
        return before.rpartition(b"\n")[2].decode(errors="ignore")

    def _blocks_around(self, position: int) -> list[_Block]:
        """The outermost comes first."""
        bounds = self._section_bounds(position)
        if bounds not in self._sections:
            self._sections[bounds] = _parse(self._data, *bounds)
        blocks = self._sections[bounds]
        index = bisect_right(blocks, position, key=_START)
        block = _enclosing(blocks[index - 1] if index else None, position)
        around = []
        while block:
            around.append(block)
            block = _enclosing(block.parent, position)
        return around[::-1]

    def _section_bounds(self, position: int) -> tuple[int, int]:
        index = bisect_right(self._headings, (position, 7, ""))
        start = self._headings[index - 1][0] if index else 0
        end = self._headings[index][0] if index < len(self._headings) else len(self._data)
        # A long section is parsed in fixed pieces, so that many hits in it share the work.
        piece = start + (position - start) // _SECTION_REACH * _SECTION_REACH
        return max(start, piece - _SECTION_REACH), min(end, piece + 2 * _SECTION_REACH)


def _parse(data: bytes, start: int, end: int) -> list[_Block]:
    import pyromark

    while start < end and data[start] & 0xC0 == 0x80:
        start += 1
    text = data[start:end].decode(errors="ignore")
    blocks: list[_Block] = []
    for event, span in pyromark.events_with_range(text, options=pyromark.Options.ENABLE_TABLES):
        if isinstance(event, dict) and (tag := event.get("Start", "Code" in event and "Code")):
            kind = tag if isinstance(tag, str) else next(iter(tag))  # type: ignore[call-overload]
            if kind in _SETTING_KINDS:
                first, last = start + span["start"], start + span["end"]
                parent = _enclosing(blocks[-1] if blocks else None, first)
                blocks.append(_Block(kind, first, last, parent))
    return blocks


def _enclosing(block: _Block | None, position: int) -> _Block | None:
    """This block or the nearest one around it that has not ended by a position."""
    while block and block.end <= position:
        block = block.parent
    return block
