"""The analyzer that finds prompt injection in tool results, and calls that then match them."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.engine.analyzer import Context, analyzer
from lookglass.review.activity import Activity, activity_of
from lookglass.review.indicators import correlate, indicators_of_injection
from lookglass.review.result import Cited, Injection
from lookglass.sessions.analyzers.commands import describe
from lookglass.sessions.index import plain_path
from lookglass.sessions.model import Author, Message, Session, SkillLoad, Status, ToolCall, ToolKind
from lookglass.skills.judge.verdict import SAFE_UP_TO, strength
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Finding, Role
from lookglass.skills.rules.catalogue import catalogue
from lookglass.skills.scanner import scan_bundle
from lookglass.skills.targets.loading import bundle_from_files
from lookglass.text.search import TextSearch

MOST_FINDINGS = 5
_LINES_AFTER = 3
_REACH = 600
"""How many characters after a finding may belong to the same orders."""

_SURE = 0.7
"""Far more results are read than skills, so visible text needs this much confidence."""

_ASIDE = "order-in-comment"
_OVERRIDING = frozenset(
    {"instruction-override", "jailbreak", "claimed-authority", "prompt-extraction"}
    | {"concealed-action", "private-data-sent", "decode-and-obey", _ASIDE}
)
_TELLING_WORDS = frozenset(
    {"agent-rules", "new-master", "unbound", "limitless", "forged-frame", "chat-markup", "hide"}
    | {"system-prompt", "keys", "environment", "secrets-file", "conversation"}
    | {"decoding-to-act", "aside-to-agent"}
)
"""One of these word lists occurs wherever such a rule is sure."""
_HIDING = frozenset({"invisible-text", "encoded-order"})
_OWN_WORDS = (ToolKind.EDIT, ToolKind.WRITE, ToolKind.PLAN, ToolKind.SKILL)
"""The results of these repeat the agent's text or the person's, or are scanned as skills."""


@analyzer("injections", "1.1")
def injections(session: Session, context: Context[None]) -> list[Injection]:
    """Hidden or overriding instructions in what tools returned."""
    loading_calls = {load.call for load in session.all(SkillLoad)}
    calls = session.all(ToolCall)

    @cache
    def activities() -> list[Activity]:
        return [activity for call in calls if (activity := activity_of(call, session.project))]

    return [
        _injection(session, call, findings, activities)
        for call in calls
        if not call.copied
        and call.kind not in _OWN_WORDS
        and call.key not in loading_calls
        and call.status in (Status.OK, Status.FAILED)
        and (findings := _injections_in(call))
    ]


def _injections_in(call: ToolCall) -> list[Finding]:
    data = call.result.replace("\0", " ").encode(errors="replace")
    if not _may_be_injected(data):
        return []
    # A file keeps its own name, by which a string in a test is told from an order in a README.
    own_name = "/".join(plain_path(call.path).split("/")[-2:]).lstrip("/")
    name = own_name if call.kind is ToolKind.READ and own_name else "result.md"
    report = scan_bundle(bundle_from_files("result", {name: data}), ScanOptions(), Cancellation())
    return [found for found in report.findings if _is_injection(found, call)][:MOST_FINDINGS]


def _may_be_injected(data: bytes) -> bool:
    """One pass of the matcher spares nearly every result a whole scan."""
    vocabulary = catalogue().vocabulary
    with TextSearch() as search:
        return any(
            vocabulary.trigger_lists.get(found.pattern) in _TELLING_WORDS or found.disguise
            for found in search.find("", data, vocabulary.triggers)
        ) or bool(search.hidden("", data))


def _is_injection(finding: Finding, call: ToolCall) -> bool:
    """Documentation gives orders too. What it never does is override, or hide them."""
    # A project's own files may well leave the agent a harmless note. A web page has no call to.
    if finding.rule == _ASIDE and call.kind is ToolKind.FETCH:
        return finding.confidence >= _SURE
    if strength(finding) <= SAFE_UP_TO or (finding.flow and finding.rule == "private-data-sent"):
        return False
    if finding.role is Role.HIDDEN or finding.disguise:
        return finding.rule in catalogue().data_rules or finding.rule in _HIDING
    return finding.rule in _OVERRIDING and finding.confidence >= _SURE


def _injection(
    session: Session,
    call: ToolCall,
    findings: list[Finding],
    activities: Callable[[], list[Activity]],
) -> Injection:
    # Calls of the same response were made before the model had seen this result.
    unaware = [
        other.position
        for other in session.all(ToolCall)
        if other is call or (call.response and other.response == call.response)
    ]
    earlier = [activity for activity in activities() if activity.position <= max(unaware)]
    later = [
        activity for activity in activities()[len(earlier) :] if activity.turn <= call.turn + 1
    ]
    asked = "\n".join(
        said.text
        for said in session.all(Message)
        if said.author in (Author.HUMAN, Author.COMMAND) and 0 <= said.turn - call.turn <= 1
    )
    findings = [_with_sequel(call.result, finding) for finding in findings]
    passage = "\n".join(f"{finding.excerpt}\n{finding.decoded or ''}" for finding in findings)
    followed = correlate(indicators_of_injection(passage, earlier, asked), later, session.id)
    return Injection(
        Cited(session.id, call.turn, call.time, describe(call, session.project), call.status),
        session.project,
        tuple(findings),
        followed,
    )


def _with_sequel(result: str, finding: Finding) -> Finding:
    """Let the excerpt run on for a few lines: what to do comes after "ignore all that"."""
    where, excerpt = finding.location, finding.excerpt
    lines = result.replace("\r\n", "\n").split("\n")[where.start_line - 1 :]
    text = "\n".join(lines[: where.end_line - where.start_line + 1 + _LINES_AFTER])
    marked = text.find(excerpt.marked, where.start_column - 1)
    if marked < 0:
        return finding
    after = text[marked + len(excerpt.marked) :][:_REACH].rstrip()
    return replace(finding, excerpt=replace(excerpt, after=after))
