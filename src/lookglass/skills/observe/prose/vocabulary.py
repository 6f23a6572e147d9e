"""The word lists, ready to be found in a piece of prose."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from lookglass.base.lazy import kept
from lookglass.skills.observe.prose.addresses import ADDRESS_HINT
from lookglass.skills.observe.prose.compiling import WordList
from lookglass.skills.observe.prose.loose_commands import COMMAND_START
from lookglass.text.matcher import LiteralSets
from lookglass.text.phrases import PhraseMatcher

EXCEPTIONS = ".except"
"""Added to a list's name, it names the wordings within which that list does not count."""

COMMAND, ADDRESS = 0, 1
"""The first two patterns of the pass over whole texts. Then come those of code, and word lists."""

_TO_SPACES = bytes.maketrans(b"*_`\n\t", b"     ")


class Span(NamedTuple):
    start: int
    end: int


class Vocabulary:
    """`triggers` name the lists that are rare enough to be sought in whole texts."""

    def __init__(
        self, lists: Mapping[str, WordList], triggers: Iterable[str], code_patterns: Sequence[str]
    ) -> None:
        self.code_patterns = dict(enumerate(code_patterns, ADDRESS + 1))
        named = [(name, each) for name in sorted(triggers) for each in lists[name].triggers]
        first = ADDRESS + 1 + len(code_patterns)
        self.trigger_lists = {number: name for number, (name, _) in enumerate(named, first)}
        patterns = [COMMAND_START, ADDRESS_HINT, *code_patterns]
        self.triggers = PhraseMatcher("triggers", patterns, [phrase for _, phrase in named])
        self._lists = lists
        self._names = list(lists)
        self._literals = LiteralSets("word-lists", [each.literals for each in lists.values()])
        self._exact: dict[str, Any] = {}

    def prepare(self) -> None:
        self._literals.prepare()
        self.triggers.prepare()

    def candidates(self, text: bytes) -> set[str]:
        """`text` has no capitals in ASCII."""
        if not text.isascii():
            text = " ".join(text.decode(errors="ignore").lower().split()).encode()
        return {self._names[index] for index, _ in self._literals.ends(b" ".join(text.split()))}

    def spans(self, name: str, text: bytes) -> list[Span]:
        if name not in self._exact:
            self._exact[name] = _compile_longest(self._lists[name].exact)
        return [Span(*match.span()) for match in self._exact[name].finditer(text)]


def _compile_longest(pattern: str) -> Any:
    import re2

    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.case_sensitive = False
    options.longest_match = options.never_capture = True
    return re2.compile(pattern.encode(), options)


class Passage:
    """Some prose, and where each word list occurs in it. Offsets count its bytes."""

    def __init__(self, vocabulary: Vocabulary, raw: bytes) -> None:
        self.vocabulary = vocabulary
        self.raw = raw
        self.text = raw.translate(_TO_SPACES).lower()
        """In lower case, with spaces for emphasis marks and line breaks."""
        self._spans: dict[str, list[Span]] = {}

    @kept
    def candidates(self) -> set[str]:
        """The lists that may occur. No other does."""
        return self.vocabulary.candidates(self.text)

    def has(self, name: str) -> bool:
        return name in self.candidates and bool(self.find(name))

    def find(self, name: str) -> list[Span]:
        if name not in self.candidates:
            return []
        if name not in self._spans:
            spans = self.vocabulary.spans(name, self.text)
            self._spans[name] = spans and outside(spans, self.find(name + EXCEPTIONS))
        return self._spans[name]

    def find_where(self, name: str, test: Callable[["Passage", Span], bool]) -> list[Span]:
        """The matches that pass a test. Like those of `find`, they are sought only once."""
        key = f"{name} {test.__name__}"
        if key not in self._spans:
            self._spans[key] = [span for span in self.find(name) if test(self, span)]
        return self._spans[key]

    def first_after(self, name: str, position: int) -> Span | None:
        spans = self.find(name)
        index = bisect_left(spans, (position, 0))
        return spans[index] if index < len(spans) else None

    def ends_with(self, name: str) -> bool:
        end = len(self.text.rstrip(b" :.!"))
        return any(span.end >= end for span in self.find(name)[-1:])

    def starts_with(self, name: str) -> bool:
        start = len(self.text) - len(self.text.lstrip(b" \"'),"))
        return any(span.start <= start for span in self.find(name)[:1])

    def quote(self, span: Span) -> str:
        words = self.raw[span.start : span.end].decode(errors="ignore").split()
        return " ".join(words).replace("`", "").replace("*", "")

    def part(self, start: int, end: int | None = None) -> "Passage":
        return Passage(self.vocabulary, self.raw[max(0, start) : end])


def outside(spans: list[Span], others: list[Span]) -> list[Span]:
    """The spans that overlap none of the others. Both come in order."""
    kept_spans, index = [], 0
    for span in spans:
        while index < len(others) and others[index].end <= span.start:
            index += 1
        if index == len(others) or others[index].start >= span.end:
            kept_spans.append(span)
    return kept_spans
