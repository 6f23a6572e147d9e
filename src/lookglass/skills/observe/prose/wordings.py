"""Reads the notation of word lists, which `docs/writing-rules.md` teaches.

It has no repetition without a bound and no look-around, so every list runs in linear time.
"""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from lookglass.base.lazy import regex

_TOKEN = regex(r"\\.|\{[\w-]+\}|\.\.\.|[A-Za-z]+\+| +|.")
_CLAUSE_END = "{end}"
_UNDERSCORE_IN_A_NAME = regex(r"(?<=[^ (|\\])_|(?<!\\)_(?=[^ )|,'])")


class WordingError(ValueError):
    """A wording does not follow the notation."""


class Wild(Enum):
    SPACE = auto()
    WORD = auto()
    FEW_WORDS = auto()
    NUMBER = auto()
    ENDING = auto()
    ENDING_BEYOND_ASCII = auto()
    CLAUSE_END = auto()


class Choice(NamedTuple):
    sequences: tuple[tuple["Part", ...], ...]
    is_optional: bool = False


Part = str | Wild | Choice
"""A string stands for itself, in any case."""
Parts = tuple[Part, ...]

Lookup = Callable[[str], Iterable[str]]
"""Gives the wordings of the list that a `{name}` stands for."""

_SIGNS: dict[str, Part] = {
    "_": Wild.WORD,
    "...": Wild.FEW_WORDS,
    "#": Wild.NUMBER,
    "-": Choice((("-",), (Wild.SPACE,)), is_optional=True),
    "'": Choice((("'",), ("’",))),
}


def parse(wordings: Iterable[str], lookup: Lookup, within: tuple[str, ...] = ()) -> Choice:
    sequences: list[Parts] = []
    for wording in wordings:
        words = wording.strip().removesuffix(_CLAUSE_END)
        end = () if words == wording.strip() else (Wild.CLAUSE_END,)
        tokens = _TOKEN.findall(_UNDERSCORE_IN_A_NAME.sub(" ", words).strip())[::-1]
        sequences += (parts + end for parts in _sequences(tokens, wording, lookup, within))
        if tokens:
            raise WordingError(f"`{wording}` closes a bracket that is not open")
    return Choice(tuple(sequences))


def is_optional(part: Part) -> bool:
    return isinstance(part, Choice) and part.is_optional


def _sequences(
    tokens: list[str], wording: str, lookup: Lookup, within: tuple[str, ...]
) -> tuple[Parts, ...]:
    """Take tokens from the end of the list, up to a closing bracket."""
    sequences: list[list[Part]] = [[]]
    while tokens and tokens[-1] != ")":
        token, parts = tokens.pop(), sequences[-1]
        if token == "|":
            sequences.append([])
        elif token == "(":
            parts.append(Choice(_sequences(tokens, wording, lookup, within)))
            if not tokens:
                raise WordingError(f"`{wording}` leaves a bracket open")
            tokens.pop()
        elif token in ("?", "*") and (not parts or parts[-1] is Wild.SPACE):
            raise WordingError(f"in `{wording}`, `{token}` must follow a letter or a bracket")
        elif token == "?":
            parts[-1] = Choice(((parts[-1],),), is_optional=True)
        elif token == "*":
            parts.append(Wild.ENDING if wording.isascii() else Wild.ENDING_BEYOND_ASCII)
        elif token[0] == "{" and len(token) > 2:
            if (name := token[1:-1]) in within:
                raise WordingError(f"the list `{name}` includes itself")
            parts.append(parse(lookup(name), lookup, (*within, name)))
        else:
            parts.append(_part(token))
    spaced = tuple(map(_spaced, sequences))
    if any(all(is_optional(p) or p is Wild.FEW_WORDS for p in parts) for parts in spaced):
        raise WordingError(f"`{wording}` has a choice that could match nothing at all")
    return spaced


def _part(token: str) -> Part:
    if token in _SIGNS:
        return _SIGNS[token]
    if token[0] == " " or token in ("\\_", "\\*"):
        return Wild.SPACE
    if token[0] != "\\" and token.endswith("+") and len(token) > 1:
        return Choice(tuple((form,) for form in _forms_of(token[:-1].lower())))
    return token[-1].lower()


def _forms_of(verb: str) -> list[str]:
    """The regular forms of an English verb."""
    if verb.endswith("e"):
        return [verb, f"{verb}s", f"{verb}d", f"{verb[:-1]}ing"]
    if re.search("[^aeiou]y$", verb):
        return [verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"]
    stems = [verb, verb + verb[-1]] if re.search("[^aeiou][aeiou][bdglmnprt]$", verb) else [verb]
    third_person = f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "o")) else f"{verb}s"
    return [verb, third_person, *(stem + ending for stem in stems for ending in ("ed", "ing"))]


def _spaced(parts: list[Part]) -> Parts:
    """Join letters, and let a word that may be absent take its space with it."""
    while parts and parts[-1] is Wild.SPACE:
        parts.pop()
    spaced: list[Part] = []
    starts_word = True
    for index, part in enumerate(parts):
        last, following = spaced[-1] if spaced else None, parts[index + 1 : index + 2]
        if part is Wild.SPACE:
            spaced += [] if starts_word else [part]
            starts_word = True
        elif last is Wild.SPACE and _are_optional_words(parts[index:]):
            spaced[-1] = Choice(((Wild.SPACE, _required(part)),), is_optional=True)
            starts_word = False
        elif is_optional(part) and starts_word and following == [Wild.SPACE]:
            spaced.append(Choice(((_required(part), Wild.SPACE),), is_optional=True))
        elif isinstance(part, str) and isinstance(last, str):
            spaced[-1] = last + part
        else:
            spaced.append(part)
            starts_word = part is Wild.FEW_WORDS
    return tuple(spaced)


def _are_optional_words(parts: list[Part]) -> bool:
    return all(map(is_optional, parts[::2])) and all(part is Wild.SPACE for part in parts[1::2])


def _required(part: Part) -> Part:
    return part._replace(is_optional=False) if isinstance(part, Choice) else part
