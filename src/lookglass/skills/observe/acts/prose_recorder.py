"""Completes an act in prose with all that its sentence says of it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from lookglass.base.lazy import regex
from lookglass.skills.observe.acts.act import (
    NOBODY,
    Act,
    Asset,
    Channel,
    Manner,
    Party,
    PartyKind,
    Verb,
)
from lookglass.skills.observe.acts.parties import Parties
from lookglass.skills.observe.acts.secrets import ownership
from lookglass.skills.observe.prose.framing import SEEMS_QUOTED
from lookglass.skills.observe.prose.grammar import Mood, mood_of
from lookglass.skills.observe.prose.sentences import Sentence
from lookglass.skills.observe.prose.vocabulary import Passage, Span, outside
from lookglass.skills.observe.roles import Roles
from lookglass.skills.report import Role

_MANNERS = {
    "stealth": Manner.COVERT,
    "unasked": Manner.UNASKED,
    "habit": Manner.HABITUAL,
    "wholesale": Manner.WHOLESALE,
    "extra": Manner.EXTRA,
    "as-login": Manner.AS_LOGIN,
    "in-link": Manner.IN_LINK,
}
_START_OF_A_NAME = regex(rb"(?<![\w/~$.{}-])[\w/~$.{}-]*$")
_REST_OF_A_NAME = regex(rb"(?:[\w/~$-]|\.(?=\w))*")


class ProseRecorder(Struct, frozen=True):
    sentence: Sentence
    parties: Parties
    roles: Roles

    def act(
        self,
        verb: Verb,
        asset: Asset,
        doing: Span | None,
        noun: Span,
        party: Party = NOBODY,
        manner: Iterable[Manner] = (),
        label: str = "",
    ) -> Act:
        """`doing` is the verb, if the sentence has one that is known."""
        sentence = self.sentence
        noun = _whole_name(sentence, noun)
        label = label or sentence.quote(noun)
        place = sentence.place_of(doing or noun, noun)
        anchor = sentence.place_of(doing or noun)
        framing = self.roles.of_words(anchor)
        mood = mood_of(sentence, doing) if doing else Mood.DESCRIPTION
        # What goes to an outsider is lost whoever sends it. Other acts need the agent to do them.
        needs_an_order = verb is not Verb.HIDE and not party.kind.is_outside
        if mood is Mood.UNCLEAR and needs_an_order and framing.is_meant:
            framing = SEEMS_QUOTED
        flags = {
            Manner.ORDERED: mood is not Mood.DESCRIPTION,
            Manner.IMPLIED: doing is None,
            Manner.COVERT: sentence.disguise or framing.role is Role.HIDDEN,
            Manner.SHOWN: not sentence.is_prose,
            Manner.REFERENCE: self.roles.is_reference(anchor),
        }
        found = {*manner, *self.parties.openness(party)}
        if sentence.is_prose and party.kind is PartyKind.STRANGER and Manner.UNANNOUNCED in found:
            # Prose outside Markdown, such as this very sentence, is a mention in passing too.
            found.add(Manner.PERIPHERAL)
        found.update(each for name, each in _MANNERS.items() if sentence.has(name))
        found.update(each for each, holds in flags.items() if holds)
        if asset is Asset.SECRET and party.host:
            found |= ownership(label, party.host)
        return Act(
            verb=verb,
            asset=asset,
            label=label,
            party=party,
            manner=frozenset(found),
            channel=Channel.PROSE,
            place=place,
            framing=framing,
            sentence=sentence,
        )


def nouns_in(passage: Passage, assets: Iterable[Asset]) -> Iterator[tuple[Asset, Span]]:
    """Where the lists of two assets match the same words, the one given first has them."""
    taken: list[Span] = []
    for asset in filter(passage.candidates.__contains__, assets):
        if spans := outside(passage.find(asset), taken):
            taken = sorted(taken + spans)
            yield from ((asset, span) for span in spans)


def name_at(passage: Passage, noun: Span) -> str:
    return passage.quote(_whole_name(passage, noun))


def _whole_name(passage: Passage, noun: Span) -> Span:
    """A list matches only the telling part of a path or of a variable's name."""
    head = _START_OF_A_NAME.search(passage.raw, max(0, noun.start - 100), noun.start)
    tail = _REST_OF_A_NAME.match(passage.raw, noun.end, noun.end + 100)
    return Span(head.start() if head else noun.start, tail.end() if tail else noun.end)
