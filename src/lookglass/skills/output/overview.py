"""What the reports for people say, whatever their markup. The text is not yet made inert."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from lookglass.base.wording import counted, first_few
from lookglass.skills.judge.verdict import SAFE_UP_TO, strength
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import (
    Coverage,
    Depth,
    Finding,
    Gap,
    Impact,
    Location,
    Recommendation,
    Report,
    Severity,
)

DEPTHS = {
    Depth.DATA_FLOW: "data flow followed",
    Depth.CO_OCCURRENCE: "sources and sinks that occur together",
    Depth.TEXT: "text only",
    Depth.NOT_READ: "not read",
}
_CODE_WITHOUT_READER = ("html", "sql", "terraform", "makefile")

LISTED = 6
"""How many hosts, files or places are named before the rest are counted."""

FAILED = "SCAN FAILED"
VERDICTS = ("DO NOT INSTALL", FAILED, "CAUTION", "SAFE")
"""In the order in which they need attention."""


class Group(Struct):
    """The strongest finding of a rule, and the others that say the same."""

    finding: Finding
    repeats: list[Finding] = []


def verdict(report: Report) -> str:
    return FAILED if report.error else report.recommendation.replace("_", " ")


def worst_recommendation(reports: Iterable[Report]) -> Recommendation:
    found = (report.recommendation for report in reports)
    return max(found, key=list(Recommendation).index, default=Recommendation.CAUTION)


def ranked(reports: Iterable[Report]) -> list[Report]:
    return sorted(reports, key=lambda r: (VERDICTS.index(verdict(r)), -r.score, r.path))


def label(report: Report) -> str:
    """What to call a skill among many. Its path, unlike its name, is not the author's to choose."""
    return report.path if report.is_skill else f"{report.path} (agent files)"


def place(location: Location) -> str:
    return f"{location.file}:{location.start_line}"


def grouped(findings: Iterable[Finding]) -> list[Group]:
    groups: dict[object, Group] = {}
    for finding in findings:
        what = finding.rule, finding.severity, finding.message, finding.decoded, finding.origin
        key = *what, finding.suppression_reason
        if key in groups:
            groups[key].repeats.append(finding)
        else:
            groups[key] = Group(finding)
    return list(groups.values())


def split_weak(report: Report, presentation: Presentation) -> tuple[list[Finding], list[Finding]]:
    """The findings to show, and the weak ones to fold away."""
    shown: list[Finding] = []
    weak: list[Finding] = []
    for finding in report.findings:
        matters = strength(finding) > SAFE_UP_TO or presentation.gate.objects_to(finding)
        (shown if matters or presentation.verbose else weak).append(finding)
    return shown, weak


def rules_of(findings: Iterable[Finding]) -> str:
    """Such as `unpinned-package ×3, sudo`."""
    counts = Counter(finding.rule for finding in findings)
    return first_few([rule + f" ×{n}" * (n > 1) for rule, n in counts.items()], LISTED)


def totals(report: Report, presentation: Presentation) -> list[str]:
    """Phrases that count the findings and the files, and name the model."""
    if report.error:
        return [model_use([report])]
    shown, weak = split_weak(report, presentation)
    severities = Counter(finding.severity for finding in shown)
    found = [f"{severities[s]:,} {s.lower()}" for s in reversed(Severity) if severities[s]]
    if weak:
        found.append(counted(len(weak), "weak note"))
    phrases = [", ".join(found) or "no findings"]
    if report.suppressed:
        phrases.append(f"{len(report.suppressed):,} suppressed")
    read = sum(file.coverage is Coverage.READ for file in report.files)
    of_all = "" if read == len(report.files) else f"{read:,} of "
    return [*phrases, f"{of_all}{counted(len(report.files), 'file')} read", model_use([report])]


def model_use(reports: Sequence[Report]) -> str:
    uses = [report.model for report in reports if report.model]
    if not uses:
        return "no model used"
    models = ", ".join(sorted({use.model for use in uses}))
    work = counted(sum(use.calls for use in uses), "call")
    if reused := sum(use.reused for use in uses):
        work += f", {counted(reused, 'answer')} reused"
    if error := next((use.error for use in uses if use.error), None):
        return f"review by {models} incomplete ({work}): {error}"
    return f"reviewed by {models} ({work})"


def main_reason(report: Report) -> str:
    """The one thing to know about a skill, for a row of a table."""
    if report.error:
        return report.error
    if report.score > SAFE_UP_TO:
        return report.findings[0].title
    if gap := next((gap for gap in report.all_gaps if gap.impact is not Impact.NONE), None):
        return f"Incomplete: {gap.message}"
    return counted(len(report.findings), "weak note") if report.findings else ""


def capabilities(report: Report) -> Iterator[tuple[str, Sequence[str]]]:
    """Each kind of thing that the skill can reach, with its members."""
    for kind in report.capabilities.__struct_fields__:
        if members := getattr(report.capabilities, kind):
            yield kind, members


def shallow_code(report: Report) -> Iterator[tuple[str, list[str]]]:
    """The files whose code got less than an analysis of data flow, under how they were read."""
    paired = [file.path for file in report.files if file.depth is Depth.CO_OCCURRENCE]
    unparsed = [
        file.path
        for file in report.files
        if file.depth is Depth.TEXT and file.format in _CODE_WITHOUT_READER
    ]
    for depth, paths in ((Depth.CO_OCCURRENCE, paired), (Depth.TEXT, unparsed)):
        if paths:
            yield DEPTHS[depth], paths


def gaps(report: Report) -> list[tuple[Gap, list[str]]]:
    """Each reason why something went unread, with its files. Those that matter come first."""
    files: dict[Gap, list[str]] = {gap: [] for gap in report.gaps}
    for file in report.files:
        if file.gap:
            files.setdefault(file.gap, []).append(file.path)
    for script in report.absent_scripts:
        files.setdefault(script.gap, []).append(script.path)
    return sorted(files.items(), key=lambda item: item[0].impact is Impact.NONE)


def needs_attention(report: Report, presentation: Presentation) -> bool:
    """Whether a skill's findings are worth showing among many."""
    if presentation.verbose or (presentation.show_suppressed and report.suppressed):
        return True
    safe = report.recommendation is Recommendation.SAFE
    return not safe or bool(presentation.gate.objections(report))


def verdict_counts(reports: Iterable[Report]) -> list[tuple[str, int]]:
    counts = Counter(map(verdict, reports))
    return [(name, counts[name]) for name in VERDICTS if counts[name]]


def batch_totals(reports: Sequence[Report], presentation: Presentation) -> list[str]:
    skills = sum(report.is_skill for report in reports)
    phrases = [counted(skills, "skill")]
    if skills < len(reports):
        phrases.append(f"{counted(len(reports) - skills, 'set')} of agent files")
    if presentation.other_files:
        phrases.append(f"{counted(presentation.other_files, 'other file')} not scanned")
    if suppressed := sum(len(report.suppressed) for report in reports):
        phrases.append(f"{counted(suppressed, 'finding')} suppressed")
    return [*phrases, model_use(reports)]
