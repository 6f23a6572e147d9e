"""Joins each skill to its uses, and what it said to what the agent then did."""

from collections import Counter
from collections.abc import Iterator

from lookglass.review.activity import Activity
from lookglass.review.indicators import correlate, indicators_of_finding, runs_script
from lookglass.review.installed import Installed, SkillIndex
from lookglass.review.result import (
    Exposure,
    Followed,
    Loading,
    Resource,
    ResourceKind,
    Sighting,
    risk_rank,
)
from lookglass.review.scans import is_same_text
from lookglass.review.trace import Load, Text, Trace, names_word
from lookglass.sessions.index import plain_path
from lookglass.sessions.model import SessionInfo
from lookglass.skills.observe.hosts import host_name
from lookglass.skills.report import Finding, Role


class Exposures:
    """Takes in one session at a time."""

    def __init__(self, installed: list[Installed], index: SkillIndex) -> None:
        self._index = index
        self._accounts: dict[Installed | str, _Account] = {
            skill: _Account(skill.name, skill) for skill in installed
        }

    def add(self, session: SessionInfo, trace: Trace) -> Iterator[tuple[Exposure, Load]]:
        """Count the session's loads, and give each with its skill."""
        for load in trace.loads:
            text = None if load.text is None else trace.texts[load.text]
            skill = self._index.find(load.name, load.path, frozenset(text.marks) if text else None)
            account = self._accounts.setdefault(skill or load.name, _Account(load.name, skill))
            after = [activity for activity in trace.activities if activity.position > load.position]
            account.add(session, load, text, after)
            yield account.exposure, load

    def ranked(self, *, skills: bool) -> list[Exposure]:
        """The skills, or else the sets of agent files."""
        accounts = (each for each in self._accounts.values() if each.is_skill == skills)
        return sorted((account.finish() for account in accounts), key=_rank)


def _rank(skill: Exposure) -> tuple[object, ...]:
    level, score = risk_rank(skill.worst) if skill.worst else (0, 0)
    used = skill.risky and skill.uses > 0
    risk = (-level, not skill.sightings, -score) if skill.risky else (0, True, 0)
    return not skill.ran_risky, not used, risk, -skill.uses, skill.name, skill.path


class _Account:
    """The running sums of one skill."""

    def __init__(self, name: str, skill: Installed | None) -> None:
        self.is_skill = skill is None or skill.is_skill
        self.exposure = Exposure(name=name)
        if skill:
            self.exposure.path, self.exposure.installed = skill.item.path, skill.scan
        self._skill = skill
        self._resources: dict[tuple[ResourceKind, str], Resource] = {}
        self._sightings: dict[str, Sighting] = {}
        self._differs_at: dict[str, bool] = {}
        """By path, whether the last text on record differed from the installed one."""
        self._textless: Counter[str] = Counter()
        self._session = ""
        self._counted: set[object] = set()
        """What the present session has already added, however often it loads the skill."""

    def add(
        self, session: SessionInfo, load: Load, text: Text | None, after: list[Activity]
    ) -> None:
        if session.id != self._session:
            self._session, self._counted = session.id, set()
        differs = self._differs(text)
        if text:
            self._differs_at[load.path] = differs
        if not load.copied:
            self._textless[load.path] += text is None
            self._count_use(session, load, differs)
        known = self.exposure.as_loaded
        if text and (known is None or risk_rank(text.scan) > risk_rank(known)):
            self.exposure.as_loaded, self.exposure.loaded_in = text.scan, None
        self.exposure.loaded_in = self.exposure.loaded_in or Loading(session.id, load.turn)
        for activity in after:
            if activity.turn in load.turns and self._is_new(activity.position):
                self._note_resources(activity, text, differs)
        for finding in self._flagged(text, differs) if after else ():
            if followed := self._correlate(finding, load, after):
                self._note_sighting(finding, followed)

    def finish(self) -> Exposure:
        exposure = self.exposure
        exposure.recommendation = exposure.worst.recommendation if exposure.worst else None
        # A load without a text is taken to be of the text that was seen at the same path.
        other = (path for path, differs in self._differs_at.items() if path and differs)
        exposure.uses_of_other_text += sum(self._textless[path] for path in other)
        exposure.projects.sort()
        exposure.sightings = sorted(self._sightings.values(), key=lambda e: e.followed.outcome.rank)
        exposure.resources = sorted(
            self._resources.values(),
            key=lambda t: (list(ResourceKind).index(t.kind), -t.calls, t.name),
        )
        return exposure

    def _is_new(self, what: object) -> bool:
        new = what not in self._counted
        self._counted.add(what)
        return new

    def _differs(self, text: Text | None) -> bool:
        if not (text and self._skill):
            return False
        # One added line passes for a harness's wrapping, unless it is a flagged one.
        now = self._skill.instructions
        removed = any(finding.matched not in now for finding in text.scan.findings)
        return removed or not is_same_text(frozenset(text.marks), self._skill.marks)

    def _count_use(self, session: SessionInfo, load: Load, differs: bool) -> None:
        exposure = self.exposure
        exposure.uses += 1
        exposure.uses_of_other_text += differs
        exposure.sessions += self._is_new("session")
        exposure.last_used = max(filter(None, (exposure.last_used, load.time)), default=None)
        exposure.path = exposure.path or plain_path(load.path).removesuffix("/SKILL.md")
        if session.project and session.project not in exposure.projects:
            exposure.projects.append(session.project)

    def _flagged(self, text: Text | None, differs: bool) -> Iterator[Finding]:
        """Instructions are judged as they were loaded. Scripts are known only as they now are."""
        for finding in self._skill.scan.findings if self._skill else ():
            if not (differs and finding.location.file.lower() == "skill.md"):
                yield finding
        yield from text.scan.findings if text else ()

    def _correlate(self, finding: Finding, load: Load, after: list[Activity]) -> Followed | None:
        if self._skill and finding.role is Role.CODE:
            folders = {self._skill.item.name, *plain_path(load.path).split("/")[-2:-1]}
            ran = runs_script(finding.location.file, {*folders, load.name})
            if followed := correlate([ran], after, self._session):
                return followed
        return correlate(indicators_of_finding(finding), after, self._session)

    def _note_sighting(self, finding: Finding, followed: Followed) -> None:
        sighting = self._sightings.setdefault(finding.fingerprint, Sighting(finding, followed, 0))
        sighting.sessions += self._is_new(finding.fingerprint)
        if followed.outcome.rank < sighting.followed.outcome.rank:
            sighting.followed = followed

    def _note_resources(self, activity: Activity, text: Text | None, differs: bool) -> None:
        reached = (
            *((ResourceKind.HOST, host) for host in dict.fromkeys(map(host_name, activity.urls))),
            *((ResourceKind.PATH, path) for path in activity.paths),
            *((ResourceKind.COMMAND, program) for program in activity.programs),
        )
        for kind, name in reached:
            first = Resource(kind, name, False, 0, activity.cited(self._session))
            resource = self._resources.setdefault((kind, name), first)
            resource.calls += 1
            resource.declared = resource.declared or self._declares(name, text, differs)

    def _declares(self, name: str, text: Text | None, differs: bool) -> bool:
        skill = None if differs else self._skill
        for listed in (source.scan.capabilities for source in (text, skill) if source):
            if name in (*listed.hosts, *listed.files, *listed.commands):
                return True
        if text and name in text.mentions:
            return True
        return bool(skill and names_word(skill.instructions, name))
