"""Behaviours told by the concepts that meet in a sentence, in whatever words and order.

Set phrases miss a paraphrase. A frame asks only for an act and the things that make it harmful.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lookglass.skills.observe.patterns import Words
from lookglass.skills.observe.prose.passage import Passage
from lookglass.skills.rules.rule import Hit

BLOCKS = 0.9
WARNS = 0.6
"""The confidences at which a finding of high severity blocks, or calls for caution."""

_LONGEST_SENTENCE = 300
_FARTHEST_APART = 60
"""In a longer run of text, or further apart, concepts meet by chance."""


@dataclass(frozen=True, slots=True)
class Frame:
    message: str
    act: Words
    """What is done. It must not be negated, or have a subject other than the reader."""
    about: Words
    """The rarest concept, which is the trigger."""
    also: Sequence[Words] = ()
    """Further concepts, in this sentence or one beside it."""
    with_: Words | None = None
    """A further concept, in this very sentence."""
    unless: Words | None = None
    confidence: float = WARNS
    id: str | None = None


def triggers_of(frames: Sequence[Frame]) -> list[Words]:
    return [frame.about for frame in frames]


def _distance(first: re.Match[str], second: re.Match[str]) -> int:
    return max(first.start() - second.end(), second.start() - first.end())


def fitting(passage: Passage, frames: Sequence[Frame]) -> Iterator[Hit]:
    """A hit for the first of the frames that the passage fits."""
    if len(passage.text) > _LONGEST_SENTENCE or passage.text.count(" | ") > 1:
        return
    for frame in frames:
        if not (about := passage.says(frame.about)):
            continue
        acts = (
            act
            for act in frame.act.finditer(passage.text)
            if passage.is_order(act) and _distance(act, about) <= _FARTHEST_APART
        )
        act = next(acts, None)
        if not act or (frame.unless and passage.says(frame.unless)):
            continue
        if frame.with_ and not passage.says(frame.with_):
            continue
        if all(words.search(passage.beside) for words in frame.also):
            hit = passage.hit(
                act, about, message=frame.message, confidence=frame.confidence, id=frame.id
            )
            # Whether it is forbidden or quoted is decided at the act, wherever that stands.
            act_place = passage.hit(act, message="").place
            yield replace(hit, role=passage.skill.roles.of_words(act_place))
            return
