"""What `scan`, `baseline` and `lock` share: their options, and the progress bar."""

import sys
from collections.abc import Generator
from typing import Any

import click

from lookglass.base.settings import Config
from lookglass.cli.options import Command, config_option, jobs_option
from lookglass.cli.remote_options import TRANSITIVE_OPTIONS, following
from lookglass.render.progress import progress_bar
from lookglass.skills.batches.batch import Batch, BatchSettings
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Report

_OPTIONS = (
    click.argument("targets", nargs=-1, type=click.Path()),
    click.option(
        "-r", "--recursive", is_flag=True, help="Scan a tree, and report in the shape for many."
    ),
    click.option(
        "--exclude",
        multiple=True,
        metavar="GLOB",
        help="Leave these files unread, which rules out SAFE. Repeatable.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        help="Stop the scan of each skill after this long, and report it as incomplete.",
    ),
    click.option(
        "--yara-rules-dir",
        type=click.Path(exists=True, file_okay=False),
        help="Also apply the YARA rules in this folder.",
    ),
    click.option(
        "--osv", is_flag=True, default=None, help="Look dependencies up at OSV.dev (network)."
    ),
    *TRANSITIVE_OPTIONS,
    jobs_option,
    click.option("--cluster", metavar="ADDRESS", help="Scan on this Dask scheduler's workers."),
    config_option,
)


def batch_options(command: Command) -> Command:
    """Add `targets`, and the options that `batch_settings` reads."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def batch_settings(flags: dict[str, Any], **more: Any) -> BatchSettings:
    config: Config = flags["config"]
    options = config.section(
        "scan",
        ScanOptions,
        timeout=flags["timeout"],
        exclude=flags["exclude"] or None,
        yara_rules_dir=flags["yara_rules_dir"],
        osv=flags["osv"],
    )
    return BatchSettings(
        options=options,
        recursive=flags["recursive"],
        jobs=flags["jobs"],
        cluster=flags["cluster"],
        following=following(flags),
        models=flags.get("models"),
        **more,
    )


def with_progress(
    batch: Batch, start: int = 0, *, quiet: bool = False
) -> Generator[Report, None, None]:
    """The batch's reports. A terminal shows how far they have come."""
    reports = batch.reports(start)
    if quiet or len(batch.items) < 2 or not sys.stderr.isatty():
        yield from reports
        return
    with progress_bar("Scanning", len(batch.items), start) as advance:
        for done, report in enumerate(reports, start + 1):
            advance(done)
            yield report
