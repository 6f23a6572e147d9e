"""What a rule is. Its name, explanation, remedy and examples sit beside its logic."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Generic, TypedDict, TypeVar, Unpack

from lookglass.code.facts import Place, Step
from lookglass.skills.observe.patterns import Words
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role, Severity

if TYPE_CHECKING:
    from lookglass.skills.observe.prose.passage import Passage

Example = str | Mapping[str, str | bytes]
"""The body of a `SKILL.md`, or a skill's files by path."""

Subject = TypeVar("Subject")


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


@dataclass(frozen=True, slots=True)
class Hit:
    """What a rule saw. The scan adds the lines, the role and the fingerprint, and redacts it."""

    place: Place
    message: str
    confidence: float = 0.9
    severity: Severity | None = None
    """Where it differs from the rule's."""
    id: str | None = None
    """Where it differs from the rule's first."""
    role: Role | None = None
    """Where the rule knows better than the document's structure."""
    steps: Sequence[Step] = ()
    disguise: str | None = None
    decoded: str | None = None


class Description(TypedDict):
    ids: Sequence[str]
    """The SkillSpector codes that the rule covers, the usual one first."""
    category: Category
    severity: Severity
    title: str
    remedy: str
    fires: Sequence[Example]
    quiet: Sequence[Example]
    """Harmless look-alikes: the rule says nothing of them, or too little to rule out SAFE."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule(Generic[Subject]):
    name: str
    ids: Sequence[str]
    category: Category
    severity: Severity
    title: str
    explanation: str
    remedy: str
    fires: Sequence[Example]
    quiet: Sequence[Example]
    check: Callable[[Subject], Iterable[Hit]]
    triggers: Sequence[Words] = ()
    """A rule that has these is shown each passage in which the shared matcher finds one."""


def rule(
    name: str, **description: Unpack[Description]
) -> Callable[[Callable[[Skill], Iterable[Hit]]], Rule[Skill]]:
    """Declare a rule that is called once per skill. Its docstring is its explanation."""
    return lambda check: _declare(name, check, (), description)


def text_rule(
    name: str, *, triggers: Sequence[Words], **description: Unpack[Description]
) -> Callable[[Callable[["Passage"], Iterable[Hit]]], Rule["Passage"]]:
    """Declare a rule that is called for each sentence or line in which a trigger matches."""
    return lambda check: _declare(name, check, triggers, description)


def _declare(
    name: str,
    check: Callable[[Subject], Iterable[Hit]],
    triggers: Sequence[Words],
    description: Description,
) -> Rule[Subject]:
    explanation = " ".join((check.__doc__ or "").split())
    return Rule(name=name, explanation=explanation, check=check, triggers=triggers, **description)
