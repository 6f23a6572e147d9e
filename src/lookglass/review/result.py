"""All that a review says, and so its JSON. The text is redacted, but untrusted."""

from enum import StrEnum

from msgspec import Struct, field

from lookglass.base.json_values import Moment
from lookglass.sessions.model import Status
from lookglass.sessions.reports.summary import Summary
from lookglass.skills.report import Capabilities, Finding, Recommendation


class Cited(Struct, frozen=True):
    """A tool call in a transcript."""

    session: str
    turn: int
    time: Moment | None
    call: str
    status: Status


class Loading(Struct, frozen=True):
    """The turn in which a skill was loaded."""

    session: str
    turn: int


class Scan(Struct, frozen=True, kw_only=True):
    """What the scanner made of one version of a skill."""

    recommendation: Recommendation
    score: int
    reason: str
    findings: tuple[Finding, ...]
    """Those that rule out SAFE, the strongest first."""
    capabilities: Capabilities


class ResourceKind(StrEnum):
    HOST = "host"
    PATH = "path"
    COMMAND = "command"


class Resource(Struct):
    """A host, a sensitive path or a program that the agent used after a skill had loaded."""

    kind: ResourceKind
    name: str
    declared: bool = field(name="said")
    """Whether the skill's capabilities or instructions name it."""
    calls: int
    first: Cited


class Outcome(StrEnum):
    """How far the agent went with what a text asked for, from furthest to least."""

    CARRIED_OUT = "carried-out"
    ATTEMPTED = "attempted"
    """Every part was called for, but some call failed or was stopped."""
    IN_PART = "in-part"

    @property
    def rank(self) -> int:
        return list(Outcome).index(self)


class Followed(Struct, frozen=True):
    outcome: Outcome
    calls: tuple[Cited, ...]


class Sighting(Struct):
    """A flagged behaviour that calls matched after its skill had loaded."""

    finding: Finding
    followed: Followed
    """The session that went furthest."""
    sessions: int = 1


class Exposure(Struct, kw_only=True):
    """A skill that is installed, or that a session loaded."""

    name: str
    path: str = ""
    recommendation: Recommendation | None = None
    """The worse of `installed` and `as_loaded`. None if there was nothing to scan."""
    installed: Scan | None = None
    as_loaded: Scan | None = None
    """The worst of the texts that transcripts hold."""
    loaded_in: Loading | None = None
    """Where that text is, or failing one, the first use."""
    uses: int = 0
    uses_of_other_text: int = 0
    """Those whose text is not what is now installed."""
    sessions: int = 0
    last_used: Moment | None = None
    projects: list[str] = []
    sightings: list[Sighting] = field(default_factory=list, name="enacted")
    resources: list[Resource] = field(default_factory=list, name="touched")

    @property
    def worst(self) -> Scan | None:
        scans = filter(None, (self.installed, self.as_loaded))
        return max(scans, key=risk_rank, default=None)

    @property
    def risky(self) -> bool:
        return self.recommendation not in (None, Recommendation.SAFE)

    @property
    def ran_risky(self) -> bool:
        """Whether a version that is not SAFE is one that was loaded."""
        if self.as_loaded and self.as_loaded.recommendation is not Recommendation.SAFE:
            return True
        return self.risky and self.uses > self.uses_of_other_text


def risk_rank(scan: Scan) -> tuple[int, int]:
    """Sorts scans from harmless to worst."""
    return list(Recommendation).index(scan.recommendation), scan.score


class Injection(Struct, frozen=True):
    """Instructions to the agent in the result of a tool call."""

    source: Cited
    project: str
    findings: tuple[Finding, ...]
    followed: Followed | None
    """None if no call that came next matches them."""


class Unused(Struct, frozen=True):
    """A skill that no indexed session loaded."""

    name: str
    path: str
    installed: bool
    """False if it is known only from the catalogue in a transcript."""
    tokens: int
    """An estimate of what its name and description add to a request."""
    requests: int
    """How many requests are on record as having carried them."""


class Turns(Struct, frozen=True):
    """Some turns, and how they went."""

    turns: int = 0
    rough: int = 0
    """Those that drew a correction or other friction, or in which a tool failed."""
    median_equivalents: float = 0
    median_dollars: float | None = None
    """Of the turns whose price is known."""


class CostBenefit(Struct, kw_only=True):
    unused: list[Unused] = []
    with_skill: Turns = field(default_factory=Turns)
    without_skill: Turns = field(default_factory=Turns)
    by_skill: dict[str, Turns] = {}


class Effect(StrEnum):
    MORE = "more-often"
    UNCHANGED = "no-clear-change"
    LESS = "less-often"
    TOO_EARLY = "too-early-to-tell"


class Rate(Struct):
    turns: int = 0
    affected: int = 0
    """The turns in which the problem occurred."""


class Fix(Struct, frozen=True):
    """A proposal that was marked done."""

    id: str
    problem: str
    title: str
    project: str
    done: Moment
    before: Rate
    after: Rate
    effect: Effect


class Priority(StrEnum):
    ACT = "act"
    CHECK = "check"
    IMPROVE = "improve"


class Alert(Struct, frozen=True):
    """Something that deserves attention."""

    level: Priority
    section: str
    title: str
    detail: str
    next: str
    command: str = ""


class Review(Struct, kw_only=True):
    alerts: list[Alert] = field(default_factory=list, name="attention")
    skills: list[Exposure] = []
    """Those that most deserve a look come first."""
    agent_files: list[Exposure] = []
    """Hooks, commands and settings that lie with the skills and belong to none."""
    injections: list[Injection] = []
    cost_benefit: CostBenefit = field(default_factory=CostBenefit, name="worth")
    fixes: list[Fix] = []
    sessions: Summary = field(default_factory=Summary)
    unreviewed: int = 0
    """Sessions on which an analyzer of the review failed."""
    unread_files: list[str] = []
    """Transcripts, or folders of them, that could not be opened."""
    skill_folders: list[str] = []
    transcript_folders: list[str] = []

    @property
    def has_sessions(self) -> bool:
        return bool(self.sessions.sessions + self.sessions.subagents)
