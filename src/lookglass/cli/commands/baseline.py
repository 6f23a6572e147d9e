"""`lookglass baseline`: accept today's findings, so that later scans show only new ones."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

from lookglass.base.errors import LookglassError
from lookglass.base.wording import counted
from lookglass.cli.model_options import model_options
from lookglass.cli.output import notify, warn, write_text
from lookglass.cli.scanning import batch_options, batch_settings, with_progress
from lookglass.render.inert import one_line
from lookglass.skills.batches.batch import open_batch
from lookglass.skills.judge.baselines.file import (
    Baseline,
    BaselineFile,
    dump_baseline,
    load_baseline,
    save_baseline,
)
from lookglass.skills.judge.baselines.matching import Terms, record
from lookglass.skills.output.overview import place
from lookglass.skills.report import Report


@click.command("baseline")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default=".skillspector-baseline.yaml",
    show_default=True,
    help="The file to write or update. `-` is standard output.",
)
@click.option(
    "-f",
    "--format",
    "output_format",
    type=click.Choice(("yaml", "json"), case_sensitive=False),
    help="[default: json for a .json file, otherwise yaml]",
)
@click.option(
    "--reason", default="Accepted when the baseline was made", help="Why new entries are accepted."
)
@click.option(
    "--expires",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The last day on which new entries apply.",
)
@click.option("--prune", is_flag=True, help="Drop the entries of skills that were not scanned.")
@click.option("-V", "--verbose", is_flag=True, help="List each finding.")
@model_options
@batch_options
def command(
    targets: tuple[str, ...], output: Path, reason: str, expires: datetime | None, **flags: Any
) -> None:
    """Accept the current findings of a skill or a catalogue.

    An existing file keeps its rules, its reasons and the entries of other skills.
    """
    if not reason.strip():
        raise click.BadParameter("say why the findings are accepted", param_hint="--reason")
    if expires and expires.date() < date.today():
        raise click.BadParameter("that day has passed", param_hint="--expires")
    to_screen = str(output) == "-"
    exists = not to_screen and output.is_file()
    earlier = load_baseline(output) if exists else BaselineFile("", Baseline(), b"")
    settings = batch_settings(flags, own_file=earlier.text)
    with open_batch(targets, settings) as batch, closing(with_progress(batch)) as reports:
        terms = Terms(
            reason=reason.strip(),
            expires=expires.date() if expires else None,
            several=batch.several or not targets,
            prune=flags["prune"],
        )
        baseline = record(_checked(reports, verbose=flags["verbose"]), earlier.baseline, terms)
    as_json = (flags["output_format"] or output.suffix.lower().lstrip(".")) == "json"
    if to_screen:
        write_text(dump_baseline(baseline, as_json=as_json), None)
    else:
        save_baseline(baseline, output, as_json=as_json)
        notify(_summary(baseline, earlier, output))


def _checked(reports: Iterable[Report], *, verbose: bool) -> Iterator[Report]:
    for report in reports:
        if report.error:
            raise LookglassError(
                f"cannot scan {report.path}: {report.error}",
                "no baseline was written; name the other skills as targets",
            )
        if report.cut_short:
            warn(f"{one_line(report.path)} was not read in full, which no baseline can accept")
        for finding in report.findings if verbose else ():
            notify(one_line(f"{finding.rule}: {report.path}/{place(finding.location)}"))
        yield report


def _summary(baseline: Baseline, earlier: BaselineFile, output: Path) -> str:
    now, before = set(baseline.fingerprints), set(earlier.baseline.fingerprints)
    dropped = len(before - now) + earlier.foreign_fingerprints
    return (
        f"Saved {counted(len(now), 'fingerprint')} ({len(now - before):,} new, {dropped:,} dropped)"
        f" and {counted(len(baseline.rules), 'rule')} to {output}\n"
        f"Apply it with `lookglass scan TARGET --baseline {output}`"
    )
