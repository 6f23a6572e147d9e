"""What is known of package names offline: the popular, their imitations, and the known bad."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import ascii_lowercase

from msgspec import Struct

from lookglass.skills.observe.dependencies.package import Ecosystem, Package

_SHORTEST = 5
"""Among shorter names, nearly every neighbour is a real package."""
_SHORTEST_FOR_ANY_SLIP = 8
_LONGEST = 60
_SAME_SHAPE = (
    *(("1", "l"), ("1", "i"), ("i", "l"), ("l", "i"), ("0", "o"), ("5", "s"), ("3", "e")),
    *(("rn", "m"), ("vv", "w"), ("cl", "d"), ("q", "g")),
)


class Imitation(Struct, frozen=True):
    original: str
    how: str
    telling: bool
    """Honest names seldom differ from a popular one in this way."""


def is_popular(package: Package) -> bool:
    """Whether the name is on our list of much-used packages."""
    return package.name in _names("popular", package.ecosystem)


def is_malicious(package: Package) -> bool:
    """Whether the package, or this release of it, is publicly known to have carried malware."""
    listed = _names("malicious", package.ecosystem)
    return package.name in listed or f"{package.name}@{package.version}" in listed


def successor_of(package: Package) -> str | None:
    """What to use in place of an abandoned package."""
    return _successors(package.ecosystem).get(package.name)


def imitation_by(package: Package) -> Imitation | None:
    """The popular package that this name could be mistaken for."""
    name, popular = package.name.lower(), _names("popular", package.ecosystem)
    if name.startswith("@"):
        # Only its owner can publish in a scope, so only the scope can be an imitation.
        name, popular = name.partition("/")[0], _scopes()
    if name in popular or name in _names("neighbours", package.ecosystem):
        return None
    if not _SHORTEST <= len(name) <= _LONGEST:
        return None
    for original, how, telling in _corrections(name, package.ecosystem):
        if original in popular and len(original) >= _SHORTEST:
            return Imitation(original, how, telling)
    return None


def _corrections(name: str, ecosystem: Ecosystem) -> Iterator[tuple[str, str, bool]]:
    """Each name from which one slip leads to this one, the most telling slips first."""
    cuts = [(name[:index], name[index:]) for index in range(1, len(name))]
    long = len(name) >= _SHORTEST_FOR_ANY_SLIP - 1
    for head, tail in [("", name), *cuts]:
        for written, meant in _SAME_SHAPE:
            if tail.startswith(written):
                yield head + meant + tail[len(written) :], "a look-alike character", True
    for head, tail in cuts:
        if head[-1] == tail[0]:
            yield head + tail[1:], "a doubled letter", len(name) > _SHORTEST + 1
        elif tail[:2].isalpha():
            yield head + tail[1:2] + tail[0] + tail[2:], "two letters swapped", True
        if tail[0].isalpha():
            yield head + tail[0] + tail, "one of a double letter dropped", long
    if long:
        yield from _slips_inside(cuts)
    yield from _regroupings(name, ecosystem)


def _slips_inside(cuts: list[tuple[str, str]]) -> Iterator[tuple[str, str, bool]]:
    """Honest neighbours differ at the edge of a word or in a short one: `pyaml`, `jest-dom`."""
    for head, tail in cuts:
        before, after = re.split(r"[^a-z]", head)[-1], re.split(r"[^a-z]", tail)[0]
        length = len(before) + len(after)
        if len(before) < 2 or not after or length < _SHORTEST_FOR_ANY_SLIP - 2:
            continue
        telling = len(before) > 2 and length >= _SHORTEST_FOR_ANY_SLIP - 1
        for letter in ascii_lowercase:
            yield head + letter + tail, "a letter left out", telling
        if len(after) > 1 and length >= _SHORTEST_FOR_ANY_SLIP - 1:
            yield head + tail[1:], "a letter added", telling
            for letter in ascii_lowercase:
                yield head + letter + tail[1:], "a letter changed", telling and letter in "aeiou"


def _regroupings(name: str, ecosystem: Ecosystem) -> Iterator[tuple[str, str, bool]]:
    words = re.split(r"[-_.]", name)
    if ecosystem is not Ecosystem.CRATES and (original := _joined(ecosystem).get("".join(words))):
        yield original, "other separators", False
    if len(words) == 2:
        yield f"{words[1]}-{words[0]}", "its words in another order", False


@cache
def _names(list_name: str, ecosystem: Ecosystem) -> frozenset[str]:
    """The words under `[ecosystem]` in one of the lists."""
    text = (Path(__file__).parent / "lists" / f"{list_name}.txt").read_text(encoding="utf-8")
    return frozenset(text.partition(f"\n[{ecosystem}]\n")[2].partition("\n[")[0].split())


@cache
def _successors(ecosystem: Ecosystem) -> dict[str, str]:
    return dict(entry.split("->") for entry in _names("abandoned", ecosystem))


@cache
def _joined(ecosystem: Ecosystem) -> dict[str, str]:
    separators = str.maketrans("", "", "-_.@/")
    return {name.translate(separators): name for name in sorted(_names("popular", ecosystem))}


@cache
def _scopes() -> frozenset[str]:
    names = _names("popular", Ecosystem.NPM)
    return frozenset(name.partition("/")[0] for name in names if name.startswith("@"))
