"""A few patterns, matched in one pass over a short text.

The texts are prompts and error messages, so few that compiling a `Matcher` would cost more than
all the matching.
"""

from collections.abc import Mapping
from typing import Any

from lookglass.base.lazy import kept


class PatternSet:
    """Patterns by name, in RE2's syntax. They ignore case, and `^` and `$` hold at each line."""

    def __init__(self, patterns: Mapping[str, str]) -> None:
        self._patterns = {name: f"(?im){pattern}".encode() for name, pattern in patterns.items()}
        self._names = list(patterns)

    def present(self, data: bytes) -> list[str]:
        """The names of the patterns that occur, in the order given."""
        return [self._names[index] for index in sorted(self._together.Match(data) or ())]

    def span(self, name: str, data: bytes) -> tuple[int, int]:
        """Where a pattern that is present first occurs."""
        import re2

        start, end = re2.search(self._patterns[name], data).span()
        return start, end

    @kept
    def _together(self) -> Any:
        import re2

        together = re2.Set.SearchSet()
        for pattern in self._patterns.values():
            together.Add(pattern)
        together.Compile()
        return together
