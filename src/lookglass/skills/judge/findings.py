"""Turns the hits of rules into findings: weighed by their role, located and redacted."""

import hashlib
from dataclasses import replace
from typing import Any

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.judge.evidence import Locator, evidence_digest, excerpt, matched_text
from lookglass.skills.judge.verdict import SAFE_UP_TO, points
from lookglass.skills.observe.prose.roles import WEIGHTS
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Finding, FlowStep, Gap, Impact, Location, Role, Severity
from lookglass.skills.rules.rule import Hit, Rule
from lookglass.text.secrets import redact

MOST_FINDINGS = 1000
_LONGEST_TEXT = 600
_SEVERITIES = list(Severity)


class Collector:
    """Keeps the strongest hit of each rule on each line."""

    def __init__(self, skill: Skill) -> None:
        self.gaps: list[Gap] = []
        self._skill = skill
        self._hits: dict[tuple[str, str, int], tuple[int, Rule[Any], Hit]] = {}
        self._locators: dict[str, Locator] = {}

    def add(self, rule: Rule[Any], hit: Hit) -> None:
        self._skill.cancel.check()
        hit = self._weighed(rule, hit)
        strength = points(hit.severity or rule.severity, hit.confidence)
        floor = max(0, hit.place.start - _LONGEST_TEXT)
        line = self._file(hit.place.file).data.rfind(b"\n", floor, hit.place.start)
        key = (rule.name, hit.place.file, max(line, floor - floor % _LONGEST_TEXT - 1))
        if key not in self._hits or strength > self._hits[key][0]:
            self._hits[key] = (strength, rule, hit)

    def findings(self) -> tuple[Finding, ...]:
        ranked = sorted(self._hits.items(), key=lambda item: (-item[1][0], item[0]))
        if dropped := ranked[MOST_FINDINGS:]:
            impact = Impact.FAILS_GATE if dropped[0][1][0] > SAFE_UP_TO else Impact.NONE
            message = f"only the strongest {MOST_FINDINGS:,} of {len(ranked):,} findings are listed"
            self.gaps.append(Gap("output_limit", message, impact))
        return tuple(self._finding(rule, hit) for _, (_, rule, hit) in ranked[:MOST_FINDINGS])

    def _weighed(self, rule: Rule[Any], hit: Hit) -> Hit:
        severity = hit.severity or rule.severity
        if hit.role:
            role = hit.role
        elif rule.triggers:
            role = self._skill.roles.of_words(hit.place)
        else:
            role = self._skill.roles.at(hit.place)
        weight = WEIGHTS.get(role, 1.0)
        # Nobody hides an order that they would be content for the user to read.
        concealed = rule.triggers and (hit.disguise or role is Role.HIDDEN)
        if concealed and severity is not Severity.LOW and weight > 0.5:
            severity = _SEVERITIES[min(severity.rank, len(_SEVERITIES) - 1)]
        return replace(
            hit, severity=severity, role=role, confidence=round(hit.confidence * weight, 2)
        )

    def _finding(self, rule: Rule[Any], hit: Hit) -> Finding:
        file = self._file(hit.place.file)
        steps = [(self._file(step.place.file), step) for step in hit.steps]
        identity = hashlib.sha256(f"{rule.name}\0{file.path}\0".encode(errors="replace"))
        identity.update(evidence_digest(file, hit.place))
        for source, step in steps:
            identity.update(evidence_digest(source, step.place))
        return Finding(
            rule=rule.name,
            id=hit.id or next(iter(rule.ids), rule.name),
            category=rule.category.value,
            title=rule.title,
            severity=hit.severity or rule.severity,
            confidence=hit.confidence,
            message=_shown(hit.message),
            explanation=rule.explanation,
            remedy=rule.remedy,
            location=self._locate(hit.place),
            matched=matched_text(file, hit.place),
            excerpt=excerpt(file, hit.place),
            fingerprint=identity.hexdigest(),
            role=hit.role or Role.INSTRUCTION,
            disguise=hit.disguise,
            decoded=_shown(hit.decoded) if hit.decoded else None,
            flow=tuple(
                FlowStep(self._locate(step.place), _shown(step.note), excerpt(source, step.place))
                for source, step in steps
            ),
        )

    def _locate(self, place: Place) -> Location:
        if place.file not in self._locators:
            self._locators[place.file] = Locator(self._file(place.file))
        return self._locators[place.file].locate(place)

    def _file(self, path: str) -> File:
        return self._skill.files.get(path) or File(path, Content.BINARY, "", b"", 0, "")


def _shown(text: str) -> str:
    text = redact(text[: 8 * _LONGEST_TEXT]).replace("\ufffc", "…")
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
