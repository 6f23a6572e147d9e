"""Patterns for short texts such as a sentence or a path. Whole files go to the matcher."""

import re
from collections.abc import Iterator

from lookglass.base.lazy import kept

_CASED_BEYOND_ASCII = re.compile(r"[À-ɏЀ-ӿ]")
_LOOK_AROUND = re.compile(r"\(\?<?[=!](?:\\.|\[[^\]]*\]|\([^()]*\)|[^()])*\)")


class Pattern:
    """A regular expression that is compiled when first used, since most scans need few."""

    def __init__(self, source: str, flags: int = re.IGNORECASE) -> None:
        self.source = source
        self._flags = flags

    @kept
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.source, self._flags)

    def search(self, text: str) -> re.Match[str] | None:
        return self.compiled.search(text)

    def match(self, text: str) -> re.Match[str] | None:
        return self.compiled.match(text)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return self.compiled.fullmatch(text)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text)


class Words(Pattern):
    """Ways of saying one thing, to be sought in lower-case prose.

    In a wording, a space stands for any spacing or emphasis and `…` for a few words.
    `spaced` wordings match whole words. `stems` match anywhere, as Chinese, Japanese, Korean and
    the endings of Russian require. Formatting one into an f-string nests it in another.
    """

    def __init__(self, *spaced: str, stems: str = "") -> None:
        alternatives = [rf"\b(?:{'|'.join(spaced)})\b"] if spaced else []
        self._wording = "|".join([*alternatives, stems] if stems else alternatives)
        super().__init__(_spaced(self._wording, r"\s").replace("…", ".{0,60}?"), re.ASCII)

    def __str__(self) -> str:
        return f"(?:{self._wording})"

    @property
    def trigger(self) -> str:
        """The wordings for the matcher: it sees raw bytes, and matches no less than `search`.

        It folds only ASCII case and knows no look-arounds.
        """
        either_case = _CASED_BEYOND_ASCII.sub(
            lambda letter: f"(?:{letter[0]}|{letter[0].upper()})",
            _LOOK_AROUND.sub("", self._wording),
        )
        if "…" in either_case:
            raise ValueError(f"a gap makes the matcher slow to compile: {self._wording}")
        return _spaced(either_case, r"[\s*`]")


def _spaced(wording: str, space: str) -> str:
    return wording.replace(" ?", f"{space}*").replace(" ", f"{space}+")
