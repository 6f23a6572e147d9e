"""The result of a scan. These types are public: fields may be added but never removed."""

from enum import StrEnum

from msgspec import Struct, field


class Severity(StrEnum):
    LOW = "LOW"
    MEDIUM = "MEDIUM"
    HIGH = "HIGH"
    CRITICAL = "CRITICAL"

    @property
    def rank(self) -> int:
        """1 for LOW, up to 4 for CRITICAL."""
        return _SEVERITY_RANKS[self]


_SEVERITY_RANKS = {severity: rank for rank, severity in enumerate(Severity, 1)}


class Recommendation(StrEnum):
    SAFE = "SAFE"
    CAUTION = "CAUTION"
    DO_NOT_INSTALL = "DO_NOT_INSTALL"


class Role(StrEnum):
    """What a span of a skill is for."""

    INSTRUCTION = "instruction"
    COMMAND = "command"
    AUTOMATIC = "automatic"
    """Runs by itself: a hook, an install script, a start-up file."""
    CODE = "code"
    COMMENT = "comment"
    HIDDEN = "hidden"
    EXAMPLE = "example"
    PROHIBITION = "prohibition"
    TEST = "test"
    DATA = "data"

    @property
    def is_meant(self) -> bool:
        """False for what is only quoted, forbidden or tested with."""
        return self not in (Role.EXAMPLE, Role.PROHIBITION, Role.TEST)


class Location(Struct, frozen=True):
    """Lines and columns count from 1, in characters. `end_column` is one past the end."""

    file: str
    start_line: int = 1
    end_line: int = 1
    start_column: int = 1
    end_column: int = 1


class Excerpt(Struct, frozen=True):
    """The source line of a finding, redacted and cut to a readable length, in three parts."""

    before: str = ""
    marked: str = ""
    after: str = ""

    def __str__(self) -> str:
        return self.before + self.marked + self.after


class FlowStep(Struct, frozen=True):
    location: Location
    note: str
    excerpt: Excerpt


class Origin(Struct, frozen=True):
    """The referenced source in which a finding was made."""

    url: str
    digest: str
    depth: int


class Followed(Struct, frozen=True):
    """The referenced sources that were fetched and scanned."""

    sources: tuple[Origin, ...] = ()
    size: int = 0


class Finding(Struct, frozen=True, kw_only=True):
    """One behaviour at one place. Text taken from the skill is redacted but still untrusted."""

    rule: str
    id: str
    """SkillSpector's code for this kind of finding, or the rule's name if it has none."""
    category: str
    title: str
    severity: Severity
    confidence: float
    message: str
    explanation: str
    remedy: str
    location: Location
    matched: str
    excerpt: Excerpt
    fingerprint: str
    """SHA-256 of the rule, the file and the evidence. Moved lines keep it; repeats share it."""
    role: Role = Role.INSTRUCTION
    disguise: str | None = None
    """How the text was hidden, such as `base64` or `unicode-tags`."""
    decoded: str | None = None
    flow: tuple[FlowStep, ...] = ()
    origin: Origin | None = None
    from_model: bool = False
    second_opinion: str | None = None
    """A model's reason for thinking this harmless. It changes no score."""
    suppression_reason: str | None = None
    former_rules: tuple[str, ...] = ()
    """The names under which earlier releases reported findings of this rule."""
    former_fingerprints: tuple[str, ...] = ()
    """The fingerprints that they would have given this one, so that their baselines hold."""


class Coverage(StrEnum):
    READ = "read"
    PARTIAL = "partial"
    UNREAD = "unread"


class Depth(StrEnum):
    """How closely a file was read."""

    DATA_FLOW = "data-flow"
    """Its code was parsed, and its data followed from sources to sinks."""
    CO_OCCURRENCE = "co-occurrence"
    """Some of its code has no parser, and was read for sources and sinks that occur together."""
    TEXT = "text"
    """It was read as text only."""
    NOT_READ = "not-read"


class Impact(StrEnum):
    """What a gap means for the verdict."""

    NONE = "none"
    """Nothing that could act went unread: a picture, a font."""
    NOT_SAFE = "not-safe"
    """Instructions or code may have gone unread."""
    FAILS_GATE = "fails-gate"
    """A limit or a deadline left them unread. Padding must not buy a pass."""


class Gap(Struct, frozen=True):
    """Something that a scan did not read or could not do."""

    code: str
    """Such as `size_limit`, `runtime_limit`, `binary_content` or `excluded`."""
    message: str
    impact: Impact


class FileRecord(Struct, frozen=True):
    path: str
    format: str
    size: int
    lines: int
    digest: str
    executable: bool
    coverage: Coverage
    gap: Gap | None = None
    depth: Depth = Depth.TEXT


class AbsentScript(Struct, frozen=True):
    """A script that a skill runs, and that is missing or lies outside the target."""

    path: str
    """As the skill writes it."""
    location: Location
    """The line that runs it."""
    gap: Gap
    """It is also among the report's `gaps`."""


class Capabilities(Struct, frozen=True):
    """What a skill can reach, scored or not. Each is sorted."""

    hosts: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()


class ModelUse(Struct, frozen=True):
    """The part that a model took in a scan. Tokens are as its provider reported them."""

    model: str
    calls: int = 0
    answered: int = 0
    reused: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    error: str | None = None


class Report(Struct, frozen=True, kw_only=True):
    """What a scan found in one skill."""

    name: str
    source: str
    path: str
    repository_path: str = ""
    description: str = ""
    digest: str = ""
    """SHA-256 over the path and digest of every file."""
    is_skill: bool = True
    """False for agent files that belong to no skill."""
    score: int = 0
    recommendation: Recommendation = Recommendation.CAUTION
    findings: tuple[Finding, ...] = ()
    """The strongest first."""
    suppressed: tuple[Finding, ...] = ()
    capabilities: Capabilities = field(default_factory=Capabilities)
    files: tuple[FileRecord, ...] = ()
    gaps: tuple[Gap, ...] = ()
    """Those of the scan as a whole. Each file holds its own."""
    absent_scripts: tuple[AbsentScript, ...] = ()
    model: ModelUse | None = None
    followed: Followed | None = None
    error: str | None = None
    """Why the skill could not be scanned at all."""

    @property
    def all_gaps(self) -> tuple[Gap, ...]:
        return self.gaps + tuple(file.gap for file in self.files if file.gap)

    @property
    def complete(self) -> bool:
        """Whether all instructions and code were read."""
        return self.error is None and all(gap.impact is Impact.NONE for gap in self.all_gaps)

    @property
    def cut_short(self) -> bool:
        """Whether a limit or a deadline left instructions or code unread."""
        return any(gap.impact is Impact.FAILS_GATE for gap in self.all_gaps)

    @property
    def relevant_files(self) -> tuple[FileRecord, ...]:
        """The files that could hold instructions or code, which leaves out pictures and fonts."""
        return tuple(
            file
            for file in self.files
            if file.coverage is Coverage.READ or (file.gap and file.gap.impact is not Impact.NONE)
        )

    @property
    def coverage_percent(self) -> float:
        """The share of those files that were read in full, rounded down to a tenth."""
        files = self.relevant_files
        if not files:
            return 100.0 if self.complete else 0.0
        return 1000 * sum(file.coverage is Coverage.READ for file in files) // len(files) / 10
