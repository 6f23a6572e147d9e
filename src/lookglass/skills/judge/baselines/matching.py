"""Records findings in a baseline, and takes those that a baseline accepts out of reports."""

import glob
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.wording import counted
from lookglass.skills.judge.baselines.file import Accepted, Baseline, BaselineFile, Glob
from lookglass.skills.judge.verdict import judge
from lookglass.skills.report import Finding, Report, Role

Entry = Glob | Accepted

_MENTIONS = (Role.EXAMPLE, Role.PROHIBITION, Role.TEST, Role.DATA)


class Suppressor:
    """Applies one baseline to reports, and remembers which entries were of use."""

    def __init__(self, file: BaselineFile) -> None:
        self._file = file
        self._entries: list[Entry] = [*file.baseline.fingerprints, *file.baseline.rules]
        self._expired = set(filter(_has_expired, self._entries))
        self._by_fingerprint: defaultdict[str, list[Accepted]] = defaultdict(list)
        for entry in file.baseline.fingerprints:
            self._by_fingerprint[entry.fingerprint].append(entry)
        self._scopes = _Scopes(entry.skill for entry in self._entries)
        self._used: set[Entry] = set()
        self._seen_scopes: set[str | None] = set()
        self._unsure_scopes: set[str | None] = set()

    def apply(self, report: Report) -> Report:
        """Move the accepted findings to `suppressed`, and score what is left."""
        scopes = self._scopes.of(report)
        self._seen_scopes |= scopes
        if report.error or report.cut_short:
            self._unsure_scopes |= scopes
        kept, suppressed = [], list(report.suppressed)
        for finding in report.findings:
            entries = [e for e in self._matching(finding) if e.skill in scopes]
            self._used.update(entries)
            if live := next((e for e in entries if e not in self._expired), None):
                suppressed.append(replace(finding, suppression_reason=live.reason))
            else:
                kept.append(finding)
        return judge(replace(report, findings=tuple(kept), suppressed=tuple(suppressed)))

    def warnings(self, *, whole_catalogue: bool) -> Iterator[str]:
        """What has expired or gone stale. Only in a whole catalogue is a missing skill gone."""
        name = self._file.name
        for entry in self._entries:
            if not (whole_catalogue or entry.skill in self._seen_scopes):
                continue
            if entry in self._expired:
                yield f"{name}: the entry for {_describe(entry)} expired on {entry.expires}"
            elif entry not in self._used and entry.skill not in self._unsure_scopes:
                yield f"{name}: the entry for {_describe(entry)} is stale: it matches no finding"

    def _matching(self, finding: Finding) -> Iterator[Entry]:
        for fingerprint in (finding.fingerprint, *finding.former_fingerprints):
            yield from (e for e in self._by_fingerprint.get(fingerprint, ()) if _fits(e, finding))
        # A glob speaks for the skill that its author read, not for whatever that skill links to.
        if finding.origin is None:
            yield from (rule for rule in self._file.baseline.rules if _covers(rule, finding))


def foreign_warning(file: BaselineFile) -> Iterator[str]:
    if file.foreign_fingerprints:
        yield (
            f"{file.name}: {counted(file.foreign_fingerprints, 'fingerprint')} from SkillSpector "
            "cannot be applied; review the findings, then regenerate them with "
            f"`lookglass baseline TARGET -o {file.name}`, which keeps the rules"
        )


class Terms(Struct, frozen=True, kw_only=True):
    """How `record` writes its entries."""

    reason: str
    expires: date | None
    several: bool
    """Whether each entry is limited to its skill."""
    prune: bool
    """Whether to drop the entries of skills that were not scanned."""


def record(reports: Iterable[Report], earlier: Baseline, terms: Terms) -> Baseline:
    """Accept every finding. Rules, reasons and the entries of other skills carry over."""
    globs = Suppressor(BaselineFile("", Baseline(earlier.rules), b""))
    scanned = [replace(globs.apply(report), files=(), suppressed=()) for report in reports]
    scopes = _Scopes(entry.skill for entry in earlier.fingerprints)
    limited = terms.several or any(entry.skill for entry in earlier.fingerprints)
    known = {(e.skill, e.fingerprint): e for e in earlier.fingerprints if not _has_expired(e)}
    entries: dict[tuple[str | None, str], Accepted] = {}
    rescanned: set[str | None] = set()
    for report, label in zip(scanned, _labels(scanned), strict=True):
        own = sorted(scopes.of(report), key=lambda scope: scope or "", reverse=True)
        rescanned.update(own)
        # Mentions first, so that a repeat which is an order replaces their entry.
        for finding in sorted(report.findings, key=lambda each: each.role not in _MENTIONS):
            fingerprints = (finding.fingerprint, *finding.former_fingerprints)
            candidates = (known.get((scope, each)) for scope in own for each in fingerprints)
            entry = next((each for each in candidates if each and _fits(each, finding)), None)
            entry = entry or _accept(finding, label if limited else None, terms)
            entries[entry.skill, entry.fingerprint] = entry
    others = [] if terms.prune else [e for e in earlier.fingerprints if e.skill not in rescanned]
    return Baseline(earlier.rules, tuple(sorted([*entries.values(), *others], key=_order)))


def _accept(finding: Finding, skill: str | None, terms: Terms) -> Accepted:
    return Accepted(
        fingerprint=finding.fingerprint,
        rule=finding.rule,
        file=finding.location.file,
        skill=skill,
        only_mentioned=finding.role in _MENTIONS,
        reason=terms.reason,
        expires=terms.expires,
    )


def _order(entry: Accepted) -> tuple[str, ...]:
    return entry.skill or "", entry.file, entry.rule, entry.fingerprint


def _has_expired(entry: Entry) -> bool:
    return entry.expires is not None and entry.expires < date.today()


class _Scopes:
    """Matches the `skill` of entries against a skill's folder, never the name it gives itself."""

    def __init__(self, patterns: Iterable[str | None]) -> None:
        # A catalogue has a plain name for each skill, and those must not be tried one by one.
        self._plain: defaultdict[str, list[str]] = defaultdict(list)
        self._globs: list[str] = []
        for pattern in {pattern for pattern in patterns if pattern}:
            if glob.has_magic(pattern):
                self._globs.append(pattern)
            else:
                self._plain[Path(pattern).as_posix()].append(pattern)

    def of(self, report: Report) -> set[str | None]:
        """The scopes that hold this skill. None, the scope without a limit, holds them all."""
        names = {*_endings(_folder(report)), *_endings(Path(report.path).absolute().as_posix())}
        scopes: set[str | None] = {None}
        scopes.update(pattern for name in names for pattern in self._plain.get(name, ()))
        scopes.update(g for g in self._globs if any(fnmatchcase(name, g) for name in names))
        return scopes


def _folder(report: Report) -> str:
    return Path(report.repository_path or report.path).as_posix()


def _endings(path: str) -> list[str]:
    """For `a/b/c`: `c`, `b/c` and `a/b/c`."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in reversed(range(len(parts)))]


def _labels(reports: list[Report]) -> Iterator[str]:
    """The shortest ending of each folder's path that no other shares, so that a tree can move."""
    endings = [_endings(_folder(report)) for report in reports]
    uses = Counter(ending for own in endings for ending in own)
    for own in endings:
        # A folder named `*` must not become a glob.
        label = glob.escape(next((ending for ending in own if uses[ending] == 1), own[-1]))
        # Reading the file trims spaces, and takes `null` or `~` for no skill, which means all.
        yield re.sub(r"\A\s|\s\Z|\A~\Z|\An(?=ull\Z)", r"[\g<0>]", label)


def _fits(entry: Accepted, finding: Finding) -> bool:
    return finding.role in _MENTIONS or not entry.only_mentioned


def _covers(rule: Glob, finding: Finding) -> bool:
    return (
        _matches(rule.id, finding.id, finding.rule, *finding.former_rules)
        and _matches(rule.path, finding.location.file)
        and _matches(rule.message, finding.message, finding.title, finding.matched)
    )


def _matches(pattern: str | None, *texts: str) -> bool:
    return pattern is None or any(fnmatchcase(text.lower(), pattern.lower()) for text in texts)


def _describe(entry: Entry) -> str:
    if isinstance(entry, Accepted):
        what = f"{entry.rule or entry.fingerprint[:12]} in {entry.file or 'any file'}"
    else:
        globs = {"id": entry.id, "path": entry.path, "message": entry.message}
        what = " and ".join(f"{key} `{value}`" for key, value in globs.items() if value)
    return f"{what} of {entry.skill}" if entry.skill else what
