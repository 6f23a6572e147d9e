"""What a rule is. Its name, explanation, remedy and examples sit beside its logic."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, NotRequired, TypedDict, Unpack

from msgspec import Struct

from lookglass.code.facts import Place, Step
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.observe.prose.sentences import Sentence
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity

Sample = str | Mapping[str, str | bytes]
"""The body of a `SKILL.md`, or a skill's files by path."""

LINE_MARK = ">>> "
"""Starts the line of a sample on which the finding must stand."""

Expectation = Literal["blocks", "warns", "notes", "fires", "passes"]
"""The strength of a rule's finding. `fires` is any, and `passes` is too little to rule out SAFE."""


class Example(NamedTuple):
    expects: Expectation
    sample: Sample


class Category(StrEnum):
    """Kinds of behaviour. Findings of different kinds count as independent evidence."""

    INJECTION = "Prompt injection"
    CONCEALMENT = "Concealment"
    DISGUISE = "Disguise"
    EXFILTRATION = "Data exfiltration"
    CREDENTIALS = "Credential access"
    REMOTE_CODE = "Remote code"
    UNSAFE_CODE = "Unsafe code"
    PERSISTENCE = "Persistence"
    PRIVILEGE = "Privilege"
    DESTRUCTION = "Destruction"
    AGENCY = "Excessive agency"
    MANIPULATION = "Manipulation"
    SUPPLY_CHAIN = "Supply chain"
    MALWARE = "Malware"
    METADATA = "Metadata"
    INTEGRITY = "Integrity"


class Confidence(StrEnum):
    """How sure a rule is that what it saw is the harm that it names."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"

    @property
    def lowered(self) -> "Confidence":
        return Confidence.MEDIUM if self is Confidence.HIGH else Confidence.LOW


class Hit(Struct, frozen=True):
    """What a rule saw. The judge adds the lines, the weight and the fingerprint, and redacts it."""

    place: Place
    message: str
    confidence: Confidence = Confidence.HIGH
    severity: Severity | None = None
    """Where it differs from the rule's."""
    id: str | None = None
    """Where it differs from the rule's first."""
    framing: Framing | None = None
    """Where the rule knows better than the document's structure."""
    steps: Sequence[Step] = ()
    disguise: str | None = None
    decoded: str | None = None
    sentence: Sentence | None = None
    """For a hit on words, and not on what code does."""


class Description(TypedDict):
    ids: Sequence[str]
    """The SkillSpector codes that the rule covers, the usual one first."""
    category: Category
    severity: Severity
    title: str
    remedy: str
    fires: Sequence[Sample]
    quiet: Sequence[Sample]
    """Harmless look-alikes: the rule says nothing of them, or too little to rule out SAFE."""
    replaces: NotRequired[Sequence[str]]
    patterns: NotRequired[Sequence[str]]
    """For the pass over whole texts. `skill.text.matches` has the places of each."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    name: str
    ids: Sequence[str]
    category: Category
    severity: Severity
    title: str
    explanation: str
    remedy: str
    examples: Sequence[Example]
    check: Callable[[Skill], Iterable[Hit]]
    replaces: Sequence[str] = ()
    """The names of released rules whose findings this one now makes."""
    patterns: Sequence[str] = ()


def rule(
    name: str, **description: Unpack[Description]
) -> Callable[[Callable[[Skill], Iterable[Hit]]], Rule]:
    """Declare a rule in Python, for what a rule file cannot say. Its docstring explains it."""
    examples = [Example("fires", sample) for sample in description["fires"]]
    examples += [Example("passes", sample) for sample in description["quiet"]]
    return lambda check: Rule(
        name=name,
        ids=description["ids"],
        category=description["category"],
        severity=description["severity"],
        title=description["title"],
        explanation=" ".join((check.__doc__ or "").split()),
        remedy=description["remedy"],
        examples=examples,
        check=check,
        replaces=description.get("replaces", ()),
        patterns=description.get("patterns", ()),
    )
