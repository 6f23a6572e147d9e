"""Turns the hits of rules into findings: weighed by their role, located and redacted."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.judge.evidence import Locator, evidence_digest, excerpt, matched_text
from lookglass.skills.judge.verdict import SAFE_UP_TO, points
from lookglass.skills.judge.weights import weight
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Finding, FlowStep, Gap, Impact, Location, Role, Severity
from lookglass.skills.rules.rule import Hit, Rule
from lookglass.text.secrets import redact

MOST_FINDINGS = 1000
_LONGEST_TEXT = 600
_SEVERITIES = list(Severity)


class _Weighed(NamedTuple):
    rule: Rule
    hit: Hit
    severity: Severity
    role: Role
    weight: float

    @property
    def strength(self) -> int:
        return points(self.severity, self.weight)

    @property
    def rank(self) -> tuple[int, bool]:
        """Of two hits that are as strong, the one that shows its steps says more."""
        return self.strength, bool(self.hit.steps)


class Collector:
    """Keeps the strongest hit of each rule on each line."""

    def __init__(self, skill: Skill) -> None:
        self.gaps: list[Gap] = []
        self._skill = skill
        self._hits: dict[tuple[str, str, int], _Weighed] = {}
        self._locators: dict[str, Locator] = {}

    def add(self, rule: Rule, hit: Hit) -> None:
        self._skill.cancel.check()
        weighed = self._weighed(rule, hit)
        floor = max(0, hit.place.start - _LONGEST_TEXT)
        line = self._file(hit.place.file).data.rfind(b"\n", floor, hit.place.start)
        key = (rule.name, hit.place.file, max(line, floor - floor % _LONGEST_TEXT - 1))
        if key not in self._hits or weighed.rank > self._hits[key].rank:
            self._hits[key] = weighed

    def findings(self) -> tuple[Finding, ...]:
        ranked = [self._hits[key] for key in sorted(self._hits)]
        ranked.sort(key=lambda each: -each.strength)
        if dropped := ranked[MOST_FINDINGS:]:
            impact = Impact.FAILS_GATE if dropped[0].strength > SAFE_UP_TO else Impact.NONE
            message = f"only the strongest {MOST_FINDINGS:,} of {len(ranked):,} findings are listed"
            self.gaps.append(Gap("output_limit", message, impact))
        return tuple(map(self._finding, ranked[:MOST_FINDINGS]))

    def _weighed(self, rule: Rule, hit: Hit) -> _Weighed:
        roles, words = self._skill.roles, hit.sentence
        framing = hit.framing or (roles.of_words if words else roles.of_code)(hit.place)
        severity = hit.severity or rule.severity
        # Nobody hides an order that they would be content for the user to read.
        concealed = words and (words.disguise or framing.role is Role.HIDDEN)
        if concealed and severity is not Severity.LOW and framing.is_meant:
            severity = _SEVERITIES[min(severity.rank, len(_SEVERITIES) - 1)]
        in_code = words is not None and not (words.is_prose or concealed)
        share = weight(hit.confidence, framing, words_in_code=in_code)
        return _Weighed(rule, hit, severity, framing.role, share)

    def _finding(self, weighed: _Weighed) -> Finding:
        rule, hit = weighed.rule, weighed.hit
        file = self._file(hit.place.file)
        steps = [(self._file(step.place.file), step) for step in hit.steps]
        lines = [evidence_digest(file, hit.place)]
        lines += [evidence_digest(source, step.place) for source, step in steps]
        decoded = hit.sentence.decoded if hit.sentence else hit.decoded
        return Finding(
            rule=rule.name,
            id=hit.id or next(iter(rule.ids), rule.name),
            category=rule.category.value,
            title=rule.title,
            severity=weighed.severity,
            confidence=weighed.weight,
            message=_shown(hit.message),
            explanation=rule.explanation,
            remedy=rule.remedy,
            location=self._locate(hit.place),
            matched=matched_text(file, hit.place),
            excerpt=excerpt(file, hit.place),
            fingerprint=_fingerprint(rule.name, file, b"".join(lines)),
            former_rules=tuple(rule.replaces),
            former_fingerprints=tuple(_former_fingerprints(rule, hit, file, lines)),
            role=weighed.role,
            disguise=hit.sentence.disguise if hit.sentence else hit.disguise,
            decoded=_shown(decoded) if decoded else None,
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


def _fingerprint(rule: str, file: File, evidence: bytes) -> str:
    return hashlib.sha256(f"{rule}\0{file.path}\0".encode(errors="replace") + evidence).hexdigest()


def _former_fingerprints(rule: Rule, hit: Hit, file: File, lines: list[bytes]) -> Iterator[str]:
    """Baselines hold those of released rules, most of which cited one line and no steps."""
    for name in rule.replaces:
        for evidence in dict.fromkeys([b"".join(lines), *lines]):
            yield _fingerprint(name, file, evidence)
    if hit.steps and (hit.sentence or len(set(lines)) == 1):
        yield _fingerprint(rule.name, file, lines[0])


def _shown(text: str) -> str:
    text = redact(text[: 8 * _LONGEST_TEXT]).replace("\ufffc", "…")
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
