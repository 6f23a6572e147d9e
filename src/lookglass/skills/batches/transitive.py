"""Scans what a skill refers to, and adds the findings to its report under their origin."""

from collections import deque
from collections.abc import Iterator
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, DeadlineError
from lookglass.base.errors import LookglassError
from lookglass.skills.batches.job import Job
from lookglass.skills.bundle import Bundle
from lookglass.skills.formats import limits
from lookglass.skills.judge.verdict import judge
from lookglass.skills.options import Following
from lookglass.skills.report import Finding, Followed, Gap, Impact, Origin, Report
from lookglass.skills.targets.fetch_context import FetchContext, OverLimitError
from lookglass.skills.targets.fetching import fetch
from lookglass.skills.targets.linked_sources import check_prefix, followable, web_addresses
from lookglass.skills.targets.loading import bundle_from_entries
from lookglass.skills.targets.remote_targets import RemoteTarget
from lookglass.skills.targets.scan_item import ItemKind, ScanItem
from lookglass.text.secrets import redact

MAX_SOURCES = 32
MAX_BYTES = 32 * limits.MIB
"""For one source. Once a skill's sources have brought this much, no further one is fetched."""
_KEPT_VISITS = 1024


class _Visit(Struct):
    """What one source gave. It holds none of its text, so a batch can keep it."""

    digest: str = ""
    """Empty if it could not be fetched."""
    size: int = 0
    findings: tuple[Finding, ...] = ()
    gaps: list[Gap] = []
    onward: list[RemoteTarget] = []


class Follower:
    """Serves one batch. A source that several skills refer to is fetched once."""

    def __init__(self, settings: Following, job: Job, cancel: Cancellation) -> None:
        for prefix in (*settings.allow, *settings.deny):
            check_prefix(prefix)
        self._settings = settings
        self._job = job
        self._cancel = cancel
        self._visits: dict[object, _Visit] = {}

    def follow(self, item: ScanItem, report: Report) -> Report:
        """The report, judged again with what its references hold."""
        deadline = Cancellation(self._job.options.timeout, self._cancel)
        bundle = self._job.load(item, deadline)
        if report.error or not isinstance(bundle, Bundle):
            return report
        report = replace(report, followed=Followed())
        try:
            for origin, visit in self._walk(bundle, deadline):
                report = _merged(report, origin, visit)
        except DeadlineError:
            report = _truncated(report, "the time allowed ran out")
        except OverLimitError as error:
            report = _truncated(report, error.message)
        return judge(report)

    def _walk(self, bundle: Bundle, cancel: Cancellation) -> Iterator[tuple[Origin, _Visit]]:
        pending = deque((source, 1) for source in self._sources(bundle, cancel))
        seen: set[object] = set()
        size = 0
        while pending:
            source, depth = pending.popleft()
            if source.candidates in seen:
                continue
            if len(seen) == MAX_SOURCES:
                raise OverLimitError(f"it refers to more than {MAX_SOURCES} sources")
            if size >= MAX_BYTES:
                raise OverLimitError(f"its sources hold more than {limits.mebibytes(MAX_BYTES)}")
            seen.add(source.candidates)
            visit = self._visits.get(source.candidates) or self._visit(source, cancel)
            size += visit.size
            yield Origin(redact(source.shown), visit.digest, depth), visit
            cancel.check()  # A visit that the deadline cut short must not be kept.
            if len(self._visits) < _KEPT_VISITS:
                self._visits[source.candidates] = visit
            if depth < self._settings.depth:
                pending += ((onward, depth + 1) for onward in visit.onward)

    def _sources(self, bundle: Bundle, cancel: Cancellation) -> list[RemoteTarget]:
        """In order, and only as many as it takes to pass the limit."""
        found: dict[object, RemoteTarget] = {}
        for url in web_addresses(bundle, cancel):
            if source := followable(url, self._settings.allow, self._settings.deny):
                found.setdefault(source.candidates, source)
            if len(found) > MAX_SOURCES:
                break
        return list(found.values())

    def _visit(self, source: RemoteTarget, cancel: Cancellation) -> _Visit:
        """All of a source is read as one skill: what a reader is sent to needs no `SKILL.md`."""
        try:
            fetched = fetch(source, FetchContext(cancel, untrusted=True, max_bytes=MAX_BYTES))
        except OverLimitError as error:
            return _Visit(
                size=MAX_BYTES, gaps=[limits.over_limit("transitive_limit", error.message)]
            )
        except LookglassError as error:
            return _Visit(gaps=[Gap("reference_unresolved", error.message, Impact.NOT_SAFE)])
        kind = ItemKind.FILE if fetched.is_file else ItemKind.SKILL
        item = ScanItem(kind, "", source.shown, source.shown, source.shown)
        bundle = bundle_from_entries(item, fetched.unpacked, cancel)
        report = self._job.scan(item, bundle, cancel)
        size = sum(len(file.data) for file in bundle.files)
        onward = self._sources(bundle, cancel) if self._settings.depth > 1 else []
        return _Visit(bundle.digest, size, report.findings, _gaps_of(report), onward)


def _gaps_of(report: Report) -> list[Gap]:
    """One gap of each kind that counts."""
    gaps = {gap.code: gap for gap in report.all_gaps if gap.impact is not Impact.NONE}
    if report.error:
        gaps["error"] = Gap("reference_unresolved", report.error, Impact.NOT_SAFE)
    return [replace(gap, message=f"in {report.source}: {gap.message}") for gap in gaps.values()]


def _merged(report: Report, origin: Origin, visit: _Visit) -> Report:
    followed = report.followed or Followed()
    if visit.digest:
        followed = Followed((*followed.sources, origin), followed.size + visit.size)
    return replace(
        report,
        findings=(*report.findings, *(_from(origin, finding) for finding in visit.findings)),
        gaps=(*report.gaps, *(replace(gap, message=redact(gap.message)) for gap in visit.gaps)),
        followed=followed,
    )


def _from(origin: Origin, finding: Finding) -> Finding:
    """Accepting a finding in a skill must not accept the same words wherever it links to."""
    fingerprint, *former = (
        sha256(f"{origin.url}\0{each}".encode()).hexdigest()
        for each in (finding.fingerprint, *finding.former_fingerprints)
    )
    return replace(
        finding, origin=origin, fingerprint=fingerprint, former_fingerprints=tuple(former)
    )


def _truncated(report: Report, reason: str) -> Report:
    gap = limits.over_limit("transitive_limit", f"not every reference was followed: {reason}")
    return replace(report, gaps=(*report.gaps, gap))
