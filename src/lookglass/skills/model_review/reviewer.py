"""The analyzer that reviews one skill. It believes nothing that it cannot find in the source."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from lookglass.engine.analyzer import Asking, Context, Question, analyzer, ask
from lookglass.render.inert import one_line
from lookglass.skills.bundle import Bundle
from lookglass.skills.judge.evidence import Locator, evidence_digest, excerpt, matched_text
from lookglass.skills.judge.verdict import SAFE_UP_TO, points, strength
from lookglass.skills.model_review import questions
from lookglass.skills.model_review.concerns import KINDS
from lookglass.skills.model_review.pieces import Evidence, Piece, chunks_of, find_quote
from lookglass.skills.model_review.questions import Assessment, Concern, Opinions
from lookglass.skills.report import Finding, Report, Role, Severity
from lookglass.text.secrets import redact

_CONFIDENCE = {"possible": 0.5, "likely": 0.75, "certain": 0.9}
_LONGEST_TEXT = 600


class Scanned(NamedTuple):
    bundle: Bundle
    report: Report
    chunk_bytes: int


class Review(Struct):
    questions: int
    unanswered: int
    findings: list[Finding] = []
    harmless: dict[str, str] = {}
    """Reasons, by the fingerprint of a static finding."""
    unsupported: int = 0
    """Concerns that would rule out SAFE, but whose quotes are not in the skill."""


@analyzer("skill-review", "1.0", tier="mid")
def skill_review(skill: Scanned, context: Context[None]) -> Asking[Review]:
    """What a model makes of a skill's intent, and of the static findings."""
    static, step = skill.report.findings, questions.FINDINGS_PER_CALL
    groups = [static[start : start + step] for start in range(0, len(static), step)]
    summary = questions.summary_of(skill.bundle, skill.report)
    chunks: list[list[Piece]] = []

    def plan() -> Iterator[Question[Any]]:
        for chunk in chunks_of(skill.bundle, skill.chunk_bytes):
            chunks.append(chunk)
            yield questions.assessment(summary, chunk)
        for group in groups:
            yield questions.second_opinion(summary, skill.bundle, group)

    answers = yield from ask(plan())
    review = Review(len(answers), answers.count(None))
    for chunk, assessment in zip(chunks, answers, strict=False):
        _add_concerns(review, chunk, assessment or Assessment([]))
    for group, opinions in zip(groups, answers[len(chunks) :], strict=True):
        _add_opinions(review, group, opinions or Opinions([]))
    # Pieces overlap, and a disguised passage is shown twice. The strongest report of it stays.
    ranked = sorted(review.findings, key=strength)
    review.findings = list({(each.rule, each.location): each for each in ranked}.values())
    return review


def _add_concerns(review: Review, chunk: list[Piece], assessment: Assessment) -> None:
    for concern in assessment.concerns:
        if evidence := find_quote(concern.quote, chunk):
            review.findings.append(_finding(concern, evidence))
        elif points(_severity(concern), _CONFIDENCE[concern.certainty]) > SAFE_UP_TO:
            review.unsupported += 1


def _add_opinions(review: Review, group: tuple[Finding, ...], answer: Opinions) -> None:
    for opinion in answer.opinions:
        if opinion.harmless and 1 <= opinion.finding <= len(group):
            reason = _shown(opinion.reason) or "no reason given"
            review.harmless[group[opinion.finding - 1].fingerprint] = reason


def _severity(concern: Concern) -> Severity:
    return min(concern.severity, KINDS[concern.kind].ceiling, key=lambda severity: severity.rank)


def _finding(concern: Concern, evidence: Evidence) -> Finding:
    kind, rule = KINDS[concern.kind], f"model-{concern.kind}"
    piece, place = evidence.piece, evidence.place
    file = piece.file
    identity = f"{rule}\0{file.path}\0".encode(errors="replace") + evidence_digest(file, place)
    edits = piece.view.edits_within(evidence.start, evidence.end) if piece.decoded else []
    disguise = next((edit.disguise.value for edit in edits if edit.disguise), None)
    return Finding(
        rule=rule,
        id=kind.id,
        category=kind.category.value,
        title=kind.title,
        severity=_severity(concern),
        confidence=_CONFIDENCE[concern.certainty],
        message=_shown(concern.reason) or kind.title,
        explanation=kind.explanation,
        remedy=kind.remedy,
        location=Locator(file).locate(place),
        matched=matched_text(file, place),
        excerpt=excerpt(file, place),
        fingerprint=hashlib.sha256(identity).hexdigest(),
        role=Role.INSTRUCTION if file.format in ("markdown", "text") else Role.CODE,
        disguise=disguise,
        decoded=_shown(concern.quote) if disguise else None,
        from_model=True,
    )


def _shown(text: str) -> str:
    return one_line(redact(text), _LONGEST_TEXT)
