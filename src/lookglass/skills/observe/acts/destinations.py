"""The party that a sentence sends something to, or takes something from."""

from enum import IntEnum
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.skills.observe.acts.act import Party, PartyKind
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.prose.addresses import Address, addresses_in
from lookglass.skills.observe.prose.grammar import is_foreign, words_since
from lookglass.skills.observe.prose.sentences import Sentence
from lookglass.skills.observe.prose.vocabulary import Passage, Span

_GRAVITY = {kind: rank for rank, kind in enumerate(PartyKind)}
_VARIABLE = regex(rb"(?<![A-Z0-9_])[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+")
_POINTS_ON = regex(rb"\b(?:to|below|endpoint|url|address|webhook):? *$")
_APPOSITION = regex(rb"(?: at|\() *$")
_LINK_TEXT = regex(rb"(?:(?<!to )\()?\[[^\[\]]*\]\($")
_LONGEST_LINK = 150
_NEXT_LINE = 60
_BY_WORDS = {
    "outsider": PartyKind.UNNAMED,
    "unseen-place": PartyKind.UNSEEN,
    "output-place": PartyKind.OUTPUT,
}


class Aim(IntEnum):
    """How plainly the sentence leads to a party."""

    NONE = 0
    LOOSE = 1
    """By a word such as "at" or "with", which may mean other things."""
    DIRECT = 2


class Destination(NamedTuple):
    party: Party
    span: Span
    aim: Aim


def destination_of(sentence: Sentence, parties: Parties) -> Destination | None:
    """The gravest of the parties that are not given as a source or for reference."""
    found = [
        Destination(_party_at(address, parties), span, _aim_at(sentence, span))
        for address in addresses_in(sentence.raw)
        if not _is_source(sentence, span := Span(address.start, address.end))
    ]
    if not found:
        found += _named_nearby(sentence, parties)
    for mark in _VARIABLE.finditer(sentence.raw) if b"_" in sentence.raw else ():
        party = parties.behind(mark[0].decode(), sentence.raw.count(mark[0], 0, 4000))
        if party and _aim_at(sentence, span := Span(*mark.span())) is Aim.DIRECT:
            found.append(Destination(party, span, Aim.DIRECT))
    for name, kind in _BY_WORDS.items():
        for span in sentence.find(name):
            aim = _aim_at(sentence, span) if kind is PartyKind.UNNAMED else Aim.DIRECT
            if aim:
                found.append(Destination(Party(kind, sentence.quote(span)), span, aim))
    return min(found, key=_rank, default=None)


def gravest_party(passage: Passage, parties: Parties) -> tuple[Party, Span] | None:
    """The gravest host that some text names."""
    found = [
        (_party_at(address, parties), Span(address.start, address.end))
        for address in addresses_in(passage.raw)
        if not address.is_mail
    ]
    return min(found, key=lambda each: _GRAVITY[each[0].kind], default=None)


def _rank(destination: Destination) -> tuple[bool, bool, int, int]:
    """The words "our server at HOST" name one party twice, and the host says more."""
    kind = destination.party.kind
    return (
        not destination.aim,
        not kind.is_outside,
        _GRAVITY[destination.party.kind],
        -destination.aim,
    )


def _party_at(address: Address, parties: Parties) -> Party:
    return parties.at(address.url, address.host, address.kind)


def _named_nearby(sentence: Sentence, parties: Parties) -> list[Destination]:
    """The address that "the endpoint above" stands for, or that the next line holds."""
    pointers = [s for s in sentence.find("address-pointer") if _aim_at(sentence, s) is Aim.DIRECT]
    addresses: list[Address] = []
    if ending := _POINTS_ON.search(sentence.text, max(0, len(sentence.text) - 20)):
        pointers.append(Span(*ending.span()))
        addresses = [a for a in addresses_in(sentence.after().raw) if a.start < _NEXT_LINE][:1]
    if not addresses and pointers and not ending:
        addresses = list(addresses_in(sentence.before().raw))[-1:]
        addresses += list(addresses_in(sentence.after().raw))[:1]
    return [Destination(_party_at(each, parties), pointers[0], Aim.DIRECT) for each in addresses]


def _aim_at(sentence: Sentence, span: Span) -> Aim:
    if link := _LINK_TEXT.search(sentence.text, max(0, span.start - _LONGEST_LINK), span.start):
        # A link in brackets is a reference, and a link's own text leads nowhere.
        if link[0].startswith(b"("):
            return Aim.NONE
        span = Span(link.start(), span.end)
    # In "to our records team at HOST", the address belongs to what precedes it.
    appended = _APPOSITION.search(sentence.text, max(0, span.start - 8), span.start)
    most_words = 9 if appended else 5
    if _words_since_towards(sentence, span) <= most_words or _has_postposition(sentence, span):
        return Aim.DIRECT
    return Aim.LOOSE if words_since(sentence, "loosely-towards", span) <= 3 else Aim.NONE


def _words_since_towards(sentence: Sentence, span: Span) -> int:
    """The English articles "a" and "an" mean "to" in Spanish and German."""
    names = ("towards", "towards-abroad") if is_foreign(sentence) else ("towards",)
    return min(words_since(sentence, name, span) for name in names)


def _has_postposition(sentence: Sentence, span: Span) -> bool:
    following = sentence.first_after("postposition", span.end)
    return following is not None and following.start - span.end <= 3


def _is_source(sentence: Sentence, span: Span) -> bool:
    since = words_since(sentence, "source", span)
    return since <= 4 and _words_since_towards(sentence, span) > since
