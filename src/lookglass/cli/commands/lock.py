"""`lookglass lock`: pin the skills that were approved, and notice when one changes."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from lookglass.base.errors import LookglassError
from lookglass.base.user_files import read_own_file
from lookglass.base.wording import counted
from lookglass.cli.options import output_options
from lookglass.cli.output import warn, write_json, write_text
from lookglass.cli.scanning import batch_options, batch_settings, with_progress
from lookglass.render.inert import one_line
from lookglass.skills.batches.batch import BatchSettings, open_batch
from lookglass.skills.judge.gate import Outcome
from lookglass.skills.locks.drift import Drift, Scope, snapshot
from lookglass.skills.locks.file import Lock, parse_lock, portable, save_lock
from lookglass.skills.report import Recommendation, Report


@click.command("lock")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a skill has changed.")
@click.option(
    "--lockfile",
    type=click.Path(dir_okay=False, path_type=Path),
    default="lookglass.lock",
    show_default=True,
    help="The lock file.",
)
@click.option(
    "--allow-incomplete", is_flag=True, help="Go on although a limit left part of a skill unread."
)
@output_options("terminal", "json")
@batch_options
def command(targets: tuple[str, ...], check: bool, lockfile: Path, **flags: Any) -> None:
    """Record each approved skill's digest and capabilities.

    Without a target, it covers what the lock file already does, or else the installed skills.
    """
    lock, text = Lock(skills={}), b""
    if check or lockfile.is_file():
        text = read_own_file(lockfile, "approve your skills first, with `lookglass lock TARGET`")
        lock = parse_lock(lockfile, text)
    scope = Scope(lock, lockfile, targets)
    current = {}
    for report in _reports(scope, batch_settings(flags, own_file=text)):
        _require_whole(report, allow_incomplete=flags["allow_incomplete"])
        if not check and report.recommendation is Recommendation.DO_NOT_INSTALL:
            warn(f"approving {one_line(report.path)}, which `lookglass scan` rates DO_NOT_INSTALL")
        current[portable(report.path, lockfile)] = snapshot(report)
    drift = scope.drift(current)
    if not check:
        save_lock(scope.approving(current), lockfile)
    if flags["output_format"] == "json":
        result = {"lockfile": str(lockfile), "skill_count": len(current), "drift": drift}
        write_json(result, flags["output"])
    elif check:
        write_text("\n".join(_check_lines(drift, len(current), lockfile)), flags["output"])
    else:
        headline = f"Locked {counted(len(current), 'skill')} in {one_line(str(lockfile))}"
        write_text("\n".join([headline, *_drift_lines(drift if text else [])]), flags["output"])
    if check and drift:
        raise click.exceptions.Exit(int(Outcome.FAILED))


def _reports(scope: Scope, settings: BatchSettings) -> Iterator[Report]:
    for targets in scope.searches():
        with open_batch(targets, settings) as batch, closing(with_progress(batch)) as reports:
            yield from reports


def _require_whole(report: Report, *, allow_incomplete: bool) -> None:
    if report.error:
        raise LookglassError(f"cannot scan {report.path}: {report.error}", "fix or remove it")
    if report.cut_short and not allow_incomplete:
        raise LookglassError(
            f"a limit or deadline left part of {report.path} unread, so a change could go unseen",
            "`lookglass scan` shows which part; --allow-incomplete covers the rest",
        )


def _check_lines(drift: list[Drift], skills: int, lockfile: Path) -> list[str]:
    name = one_line(str(lockfile))
    if not drift:
        return [f"No drift: {counted(skills, 'skill')} as approved in {name}"]
    return [
        f"Drift in {counted(len(drift), 'skill')} since {name} was written",
        *_drift_lines(drift),
        "",
        "Review with `lookglass scan PATH`, then approve with `lookglass lock PATH`.",
    ]


def _drift_lines(drift: list[Drift]) -> Iterator[str]:
    for skill in drift:
        yield f"\n{skill.status}: {one_line(skill.path)}"
        yield from (f"  - {one_line(change)}" for change in skill.changes)
