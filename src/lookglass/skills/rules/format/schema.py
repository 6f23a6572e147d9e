"""The contents of a rule file. `docs/writing-rules.md` teaches the format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from lookglass.skills.observe.acts.act import Asset, Channel, PartyKind, Verb
from lookglass.skills.rules.rule import Category, Confidence, Expectation

Level = Literal["low", "medium", "high", "critical"]
Terms = tuple[str, ...]
"""All must hold. Each is a name, a choice such as `a|b`, or either after `not`."""

NOT = "not "


class ActPattern(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An empty field asks for nothing."""

    verb: tuple[Verb, ...] | Verb = ()
    object: tuple[Asset, ...] = ()
    party: tuple[PartyKind, ...] = ()
    channel: tuple[Channel, ...] = ()
    manner: Terms = ()
    says: Terms = ()
    """Word lists in the same sentence."""
    nearby: Terms = ()
    """Word lists in the same sentence or a few around it."""
    purpose: Terms = ()
    """Word lists in the skill's name and description."""

    @property
    def verbs(self) -> tuple[Verb, ...]:
        return (self.verb,) if isinstance(self.verb, Verb) else self.verb


class Partner(ActPattern, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A second act that the skill must hold."""

    near: bool = False


class Case(
    ActPattern, frozen=True, kw_only=True, forbid_unknown_fields=True, rename={"with_": "with"}
):
    """Without a verb it is about a sentence, and the first term of `says` is its trigger."""

    with_: Partner | None = None
    message: str = ""
    confidence: Confidence = Confidence.MEDIUM
    excuse: bool = False
    """What fits this case is no finding, whatever later cases say."""
    severity: Level | None = None
    id: str | None = None


class RuleFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    explanation: str
    remedy: str
    category: Category
    severity: Level
    message: str = ""
    """For the cases that have none of their own."""
    ids: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    cases: Annotated[tuple[Case, ...], Meta(min_length=1)]
    words: dict[str, str] = {}
    """Lists of its own, with a wording on each line."""
    examples: dict[Expectation, list[str | dict[str, str]]]


def choices_in(term: str) -> list[str]:
    return term.removeprefix(NOT).split("|")
