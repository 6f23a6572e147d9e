"""What all front ends share: where their code stands, and the gaps in code that was computed."""

from collections.abc import Sequence

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Place, Snippet, Unparsed
from lookglass.code.functions import Body, Function, Scope
from lookglass.code.site import Loader, Site
from lookglass.code.values import Value, blend, concatenate, pieces

# Yi syllables are letters to every parser, so one can stand for a gap in a name or in a string.
_FIRST_MARK = 0xA000
_MOST_GAPS = 256
_MARK = regex(f"([{chr(_FIRST_MARK)}-{chr(_FIRST_MARK + _MOST_GAPS - 1)}])")


def mark_of(gap: int) -> str:
    return chr(_FIRST_MARK + gap)


def mark_gaps(code: Value) -> tuple[bytes, list[Value]]:
    """Make partly known code fit to parse. Return it, and the value that each mark stands for."""
    texts, gaps = [], list[Value]()
    for piece in pieces(code):
        if isinstance(piece, str):
            texts.append(piece)
            continue
        if len(gaps) < _MOST_GAPS:
            gaps.append(piece)
        else:
            gaps[-1] = blend((gaps[-1], piece))
        texts.append(mark_of(len(gaps) - 1))
    return "".join(texts).encode(errors="replace"), gaps


class Reader:
    """Reads one snippet. A subclass walks the syntax of its language."""

    def __init__(
        self,
        loader: Loader,
        snippet: Snippet,
        scope: Scope,
        gaps: Sequence[Value] = (),
        disguised: bool = False,
    ) -> None:
        self.loader = loader
        self.snippet = snippet
        self.scope = scope
        self.unit = scope.unit
        self.run = scope.unit.run
        self.gaps = gaps
        self.disguised = disguised

    def read(self) -> None:
        raise NotImplementedError

    def place(self, start: int, end: int) -> Place:
        whole = self.snippet.place
        if not self.snippet.verbatim:
            return whole
        end += whole.start
        return Place(whole.file, whole.start + start, end if end < whole.end else whole.end)

    def site(self, start: int, end: int) -> Site:
        return Site(self.run, self.loader, self.place(start, end), self.scope, self.disguised)

    def literal(self, text: str) -> Value:
        if not self.gaps or text.isascii():
            return Value(text)
        return concatenate([self.gap(part) or Value(part) for part in _MARK.split(text) if part])

    def gap(self, text: str) -> Value | None:
        index = ord(text) - _FIRST_MARK if len(text) == 1 else -1
        return self.gaps[index] if 0 <= index < len(self.gaps) else None

    def define(self, name: str, start: int, end: int, body: Body) -> Value:
        source = self.snippet.source[start:end]
        function = Function(self.unit, name, self.place(start, end), source, body)
        function.matters = bool(self.gaps) or self.disguised
        self.unit.define(function, source)
        return Value(UNKNOWN, function=function)

    def report_syntax(self, start: int, end: int) -> None:
        """Examples in documents are often not valid code, so only files are reported."""
        if self.snippet.whole_file:
            error = Unparsed(self.place(start, end), "it has a syntax error", limited=False)
            self.run.facts.unparsed.append(error)
