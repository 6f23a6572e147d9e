"""Compiles a word list for the two matchers.

Hyperscan would take many seconds to compile every list as it is. It gets clues to the few that are
sought in whole files, and plain strings for all, which tell what a sentence may hold. RE2 then
finds the exact spans of the lists that a rule asks about.
"""

import re
from itertools import groupby, product
from math import prod

from msgspec import Struct

from lookglass.skills.observe.prose.wordings import Choice, Part, Parts, Wild, is_optional
from lookglass.text.phrases import Phrase, squeeze

_MOST_SPELLINGS = 24
_MOST_CLUE_SPELLINGS = 200
_SHORTEST_CLUE = 8
_SHORTEST_CLUE_OF_WORDS = 6
_LONGEST_HINT = 9
_LONGEST_LITERAL = 16
_RARE_PIECE = 12
_SHORT_PIECE = 7
_GAPS = (Wild.WORD, Wild.FEW_WORDS)
_SPACE, _WORD = r"[\s*_`]+", r"[^\s*_`]+"
_WILD = {
    Wild.SPACE: _SPACE,
    Wild.WORD: _WORD,
    Wild.FEW_WORDS: f"(?:{_WORD}{_SPACE}){{0,3}}",
    Wild.NUMBER: "[0-9]+",
    Wild.ENDING: "[a-z0-9]*",
    Wild.ENDING_BEYOND_ASCII: r"(?:[a-z]|[\xc3\xd0\xd1][\x80-\xbf])*",
    Wild.CLAUSE_END: r"[\s*_`]*(?:[.,;!)]|-->|$)",
}


class WordList(Struct, frozen=True, array_like=True):
    exact: str
    """A pattern over bytes, which matches whole words where the script has them."""
    triggers: tuple[Phrase, ...]
    """Simpler ones for whole files, one of which matches wherever the exact one does."""
    literals: str
    """One to a line. One of them occurs in every match, once it has single spaces."""
    shortest: int
    """The fewest bytes that match, other than spaces: a rough measure of how rare it is."""


def compile_list(choice: Choice) -> WordList:
    pieces = dict.fromkeys(piece for parts in choice.sequences for piece in _gapless(parts))
    found = {text[-_LONGEST_LITERAL:].strip() for piece in pieces for text in _literals(piece)}
    literals = (text for text in found if sum(other in text for other in found) == 1)
    return WordList(
        _render(choice, left=True, right=True),
        _triggers(choice),
        "\n".join(sorted(literals)),
        _shortest((choice,)),
    )


def has_fixed_text(parts: Parts) -> bool:
    return all(map(_shortest, _gapless(parts)))


def _triggers(choice: Choice) -> tuple[Phrase, ...]:
    """One phrase for all wordings without a gap, and one for each of the others."""
    plain: list[Parts] = []
    gapped: list[list[Parts]] = []
    for parts in (each for whole in choice.sequences for each in _simplified(whole)):
        if _has(Choice((parts,)), _GAPS):
            gapped.append([parts])
        else:
            plain.append(parts)
    return tuple(map(_phrase, filter(None, [plain, *gapped])))


def _phrase(wordings: list[Parts]) -> Phrase:
    hints: list[str] = []
    strings: set[str] = set()
    for parts in wordings:
        pieces = _gapless(parts)
        if min(map(_shortest, pieces)) < _SHORT_PIECE:
            hints.append(_loose(_head(parts)))
            continue
        for piece in pieces:
            texts = _literals(piece, _MOST_CLUE_SPELLINGS)
            if all(map(_is_clue, texts)):
                strings.update(_squeezed(text)[-_LONGEST_LITERAL:] for text in texts)
            else:
                hints.append(_loose(piece))
    pattern = "|".join(map(_loose, wordings))
    return Phrase(pattern, tuple(dict.fromkeys(hints)), "\n".join(sorted(strings)))


def _head(parts: Parts) -> Parts:
    """Enough of a wording's start for a hint. What follows a gap is slow to compile."""
    heads = (parts[:end] for end in range(1, len(parts)))
    return next((head for head in heads if _shortest(head) >= _LONGEST_HINT), parts)


def _loose(parts: Parts) -> str:
    """The edges of words are asked for only where a wording would be too common without them."""
    parts = tuple(part for part in parts if part is not Wild.CLAUSE_END)
    is_short = _shortest(parts) < _SHORT_PIECE
    return _render(Choice((parts if is_short else _trimmed(parts),)), left=is_short, right=is_short)


def _is_clue(text: str) -> bool:
    """Whether a string is rare enough, and is squeezed to the same in every letter case."""
    squeezed = _squeezed(text)
    shortest = _SHORTEST_CLUE_OF_WORDS if " " in text else _SHORTEST_CLUE
    return len(squeezed) >= shortest and squeezed == _squeezed(text.upper())


def _squeezed(text: str) -> str:
    return squeeze(text.encode()).decode()


def _simplified(parts: Parts) -> list[Parts]:
    """A wording with a gap, or pieces without one if those are rare enough to stand for it."""
    pieces = _gapless(parts)
    return pieces if min(map(_shortest, pieces)) >= _RARE_PIECE else [parts]


def _render(part: Part, *, left: bool, right: bool = False) -> str:
    """`left` and `right` ask for the edge of a word on that side, wherever one can be told."""
    if isinstance(part, Wild):
        return _WILD[part]
    if isinstance(part, str):
        return "".join(map(_letter, part))
    by_edges: dict[tuple[bool, bool], list[str]] = {}
    for parts in part.sequences:
        starts, ends = left and _is_word_at(parts, 0), right and _is_word_at(parts, -1)
        rendered = (
            _render(
                each,
                left=left and not starts and index == 0,
                right=right and not ends and index == len(parts) - 1,
            )
            for index, each in enumerate(parts)
        )
        by_edges.setdefault((starts, ends), []).append("".join(rendered))
    groups = [
        r"(?:\b|_)" * starts + _either(choices) + r"\b" * ends
        for (starts, ends), choices in by_edges.items()
    ]
    return f"(?:{'|'.join(groups)})?" if part.is_optional else _either(groups)


def _either(choices: list[str]) -> str:
    return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices)})"


def _letter(letter: str) -> str:
    if letter.isascii():
        return re.escape(letter)
    # Both matchers fold the case of ASCII letters only.
    cases = [case for case in dict.fromkeys((letter, letter.upper())) if len(case) == 1]
    spelt = ["".join(rf"\x{byte:02x}" for byte in case.encode()) for case in cases]
    return _either(spelt)


def _is_word_at(parts: Parts, side: int) -> bool:
    """Whether a sequence always starts (0) or ends (-1) with an ASCII letter or digit."""
    for part in parts if side == 0 else reversed(parts):
        if isinstance(part, str):
            return part[side].isascii() and part[side].isalnum()
        if isinstance(part, Wild):
            return part in (Wild.NUMBER, Wild.ENDING)
        if not all(_is_word_at(each, side) for each in part.sequences):
            return False
        if not part.is_optional:
            break
    return True


def _has(part: Part, wilds: tuple[Wild, ...]) -> bool:
    if isinstance(part, Choice):
        return any(_has(each, wilds) for parts in part.sequences for each in parts)
    return part in wilds


def _shortest(parts: Parts) -> int:
    """The fewest bytes that match, other than spaces: a rough measure of how rare it is."""
    return sum(
        len(part.encode()) if isinstance(part, str) else min(map(_shortest, part.sequences))
        for part in parts
        if not (isinstance(part, Wild) or is_optional(part))
    )


def _gapless(parts: Parts) -> list[Parts]:
    """The rarest stretches without a gap, one of which every match holds."""
    options: list[list[Parts]] = []
    for has_gap, run in groupby(parts, lambda part: _has(part, _GAPS)):
        if not has_gap:
            options.append([_trimmed(tuple(run))])
            continue
        choices = (part for part in run if isinstance(part, Choice) and not part.is_optional)
        options += ([p for each in c.sequences for p in _gapless(each)] for c in choices)
    return max(options, key=lambda pieces: min(map(_shortest, pieces)), default=[()])


def _trimmed(parts: Parts) -> Parts:
    """Without what adds nothing at either end."""
    solid = [
        index
        for index, part in enumerate(parts)
        if not is_optional(part) and (part is Wild.NUMBER or not isinstance(part, Wild))
    ]
    return parts[solid[0] : solid[-1] + 1] if solid else ()


def _literals(parts: Parts, most: int = _MOST_SPELLINGS) -> list[str]:
    """The spellings of the rarest stretch that has few enough of them."""
    spellings = [_spellings(part, most) for part in parts]
    options = [
        [text for each in part.sequences for text in _literals(_trimmed(each), most)]
        for part in parts
        if isinstance(part, Choice) and not part.is_optional
    ]
    for start in range(len(parts)):
        end = start
        while end < len(parts) and 0 < prod(map(len, spellings[start : end + 1])) <= most:
            end += 1
        options.append(["".join(each).strip() for each in product(*spellings[start:end])])
    return max(options, key=lambda texts: min(len(text.encode()) for text in texts), default=[""])


def _spellings(part: Part, most: int) -> list[str]:
    """Every text that a part matches, or none if there are too many."""
    if isinstance(part, str):
        return [part]
    if isinstance(part, Wild):
        return [" "] if part is Wild.SPACE else []
    texts = [""] * part.is_optional
    for parts in part.sequences:
        spellings = [_spellings(each, most) for each in parts]
        if not 0 < prod(map(len, spellings)) <= most:
            return []
        texts += map("".join, product(*spellings))
    return texts
