"""The static scan: a function from a bundle's bytes to a report."""

from collections.abc import Iterator

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, DeadlineError
from lookglass.base.garbage import collector_paused
from lookglass.code import prefilter as code_prefilter
from lookglass.code.facts import Facts
from lookglass.skills.bundle import Bundle, Content, Surroundings
from lookglass.skills.judge.absent_scripts import absent_scripts
from lookglass.skills.judge.findings import Collector
from lookglass.skills.judge.verdict import judge
from lookglass.skills.observe.capabilities import capabilities_of
from lookglass.skills.observe.depth import depths_of
from lookglass.skills.observe.reach import signs
from lookglass.skills.observe.reach.extent import find_extent
from lookglass.skills.observe.signatures.rulesets import prefilter
from lookglass.skills.observe.skill import Skill
from lookglass.skills.observe.skill_files import SkillFiles, files_of
from lookglass.skills.observe.stages import observe
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Coverage, FileRecord, Gap, Impact, Report
from lookglass.skills.rules.catalogue import all_rules, catalogue
from lookglass.text import secrets, unmasking
from lookglass.text.secrets import redact

_OUT_OF_TIME = Gap(
    "runtime_limit", "the time allowed ran out; raise --timeout to finish", Impact.FAILS_GATE
)


def warm_up() -> None:
    """Compile or load every matcher now, so that no worker and no deadline has to wait for one."""
    catalogue().vocabulary.prepare()
    for prose in (True, False):
        prefilter(prose=prose).prepare()
    code_prefilter.prepare()
    signs.matcher().prepare()
    secrets.prepare()
    unmasking.prepare()


def scan_bundle(
    bundle: Bundle,
    options: ScanOptions,
    cancel: Cancellation,
    surroundings: Surroundings | None = None,
) -> Report:
    """Apply every rule. A deadline gives an incomplete report; cancellation raises."""
    files = files_of(bundle, cancel)
    with collector_paused():
        try:
            return _scan(files, options, surroundings)
        except BaseException as error:
            # A caller that keeps the exception would keep every frame's texts and trees with it.
            import traceback

            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            files.outlines.clear()


def _scan(files: SkillFiles, options: ScanOptions, surroundings: Surroundings | None) -> Report:
    bundle = files.bundle
    report = Report(
        name=redact(bundle.name),
        source=bundle.source,
        path=bundle.path,
        repository_path=bundle.repository_path,
        description=redact(files.description[:4096]),
        digest=bundle.digest,
        is_skill=bundle.manifest is not None,
    )
    try:
        extent = find_extent(files, surroundings)
        files, bundle = extent.files, extent.files.bundle
        report = replace(report, digest=bundle.digest) if surroundings else report
        skill = observe(extent, catalogue().vocabulary, options)
        collector = Collector(skill)
        for rule in all_rules():
            skill.cancel.check()
            for hit in rule.check(skill):
                collector.add(rule, hit)
    except DeadlineError:
        unfinished = {file.path: _OUT_OF_TIME for file in files.texts}
        records = tuple(_records(bundle, unfinished, Facts()))
        return judge(replace(report, files=records, gaps=(*bundle.gaps, _OUT_OF_TIME)))
    absent = absent_scripts(skill)
    return judge(
        replace(
            report,
            absent_scripts=absent,
            findings=collector.findings(),
            capabilities=capabilities_of(skill.facts),
            files=tuple(_records(bundle, _code_gaps(skill), skill.facts)),
            gaps=(
                *bundle.gaps,
                *skill.gaps,
                *collector.gaps,
                *dict.fromkeys(each.gap for each in absent),
            ),
        )
    )


def _code_gaps(skill: Skill) -> dict[str, Gap]:
    return {
        unparsed.place.file: Gap("analysis_limit", unparsed.reason, Impact.FAILS_GATE)
        if unparsed.limited
        else Gap("syntax_error", unparsed.reason, Impact.NONE)
        for unparsed in sorted(skill.facts.unparsed, key=lambda each: each.limited)
    }


def _records(bundle: Bundle, gaps: dict[str, Gap], facts: Facts) -> Iterator[FileRecord]:
    depths = depths_of(bundle, facts)
    for file in bundle.files:
        coverage, gap = file.coverage, file.gap
        if gap is None and file.path in gaps:
            coverage, gap = Coverage.PARTIAL, gaps[file.path]
        lines = 0
        if file.content is Content.TEXT and file.data:
            lines = file.data.count(b"\n") + (not file.data.endswith(b"\n"))
        yield FileRecord(
            file.path,
            file.format,
            file.size,
            lines,
            file.digest,
            file.executable,
            coverage,
            gap,
            depths[file.path],
        )
