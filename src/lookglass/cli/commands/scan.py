"""`lookglass scan`: is this skill safe to install?"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from lookglass.base.paths import expand_home
from lookglass.base.wording import counted
from lookglass.cli.delivery import Delivery
from lookglass.cli.model_options import model_options
from lookglass.cli.options import output_options
from lookglass.cli.output import notify, warn, write_json, write_text
from lookglass.cli.remote_options import registry_option, report_registry
from lookglass.cli.scanning import batch_options, batch_settings, with_progress
from lookglass.render.inert import one_line
from lookglass.skills.batches.batch import Batch, open_batch
from lookglass.skills.judge.gate import Gate, Outcome
from lookglass.skills.output.formats import FORMATS
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report, Severity


def _further_deliveries(_context: object, _option: object, given: Iterable[str]) -> list[Delivery]:
    deliveries = []
    for text in given:
        name, _, path = text.partition("=")
        if name.lower() not in FORMATS or not path:
            raise click.BadParameter(f"write FORMAT=PATH, with one of {', '.join(FORMATS)}")
        deliveries.append(Delivery(name.lower(), None if path == "-" else expand_home(path)))
    return deliveries


@click.command("scan")
@output_options(*FORMATS)
@click.option(
    "--also",
    multiple=True,
    metavar="FORMAT=PATH",
    callback=_further_deliveries,
    help="Write a further report from the same scan. Repeatable.",
)
@click.option("--resume", is_flag=True, help="Continue an interrupted `-f jsonl -o FILE`.")
@click.option("-V", "--verbose", is_flag=True, help="Show weak notes, and shorten no list.")
@click.option(
    "--fail-on",
    type=click.Choice([severity.lower() for severity in Severity], case_sensitive=False),
    help="Also fail on any finding of this severity or above.",
)
@click.option("--fail-on-findings", is_flag=True, default=None, help="Also fail on any finding.")
@click.option(
    "--fail-on-incomplete",
    is_flag=True,
    default=None,
    help="Also fail if any instructions or code went unread.",
)
@click.option(
    "--allow-incomplete",
    is_flag=True,
    default=None,
    help="Pass although a limit or deadline cut the scan short.",
)
@click.option(
    "--min-coverage",
    type=click.FloatRange(0, 100),
    metavar="PERCENT",
    help="Also fail if less than this share of files was read in full.",
)
@click.option(
    "-b",
    "--baseline",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Suppress the findings that this file accepts.",
)
@click.option("--use-shipped-baseline", is_flag=True, help="Trust a skill's own baseline.")
@click.option("--show-suppressed", is_flag=True, help="Show what a baseline suppressed.")
@click.option("--dry-run", is_flag=True, help="Count the model calls, and make none.")
@registry_option
@model_options
@batch_options
def command(targets: tuple[str, ...], **flags: Any) -> None:
    """Scan skills for attacks.

    A target is a folder, a file, a zip, a URL or `owner/repo`. Without one, the skills installed
    for this user and project are scanned. Exit 0 is a pass, 1 a failed gate and 2 an error.
    """
    first, *further = _deliveries(flags)
    gate = _gate(flags)
    if flags["mcp_registry"]:
        report_registry(targets, flags, gate)
    settings = batch_settings(
        flags, baseline=flags["baseline"], use_shipped_baseline=flags["use_shipped_baseline"]
    )
    with open_batch(targets, settings) as batch:
        if not batch.items:
            notify(f"No skills are installed. Looked in: {', '.join(batch.searched)}")
        if flags["dry_run"]:
            _report_calls(batch, flags)
            return
        presentation = Presentation(
            several=batch.several or not targets,
            gate=gate,
            other_files=batch.other_files,
            settings_digest=batch.settings_digest(gate),
            verbose=flags["verbose"],
            show_suppressed=flags["show_suppressed"],
        )
        outcomes = _resume(first.path, batch, presentation) if first.append and first.path else []
        done = len(outcomes)
        with closing(with_progress(batch, done, quiet=first.streams_to_screen)) as scanned:
            judged = _noting(scanned, gate, outcomes)
            reports = list(judged) if further else judged
            for delivery in (first, *further):
                delivery.send(reports, presentation)
    whole_catalogue = batch.several and len(targets) <= 1
    for warning in batch.suppression.warnings(whole_catalogue=whole_catalogue, resumed=done > 0):
        warn(one_line(warning))
    raise click.exceptions.Exit(int(max(outcomes, default=Outcome.PASSED)))


def _report_calls(batch: Batch, flags: dict[str, Any]) -> None:
    if not flags["models"]:
        raise click.UsageError("--dry-run counts model calls, so it needs --model")
    tally = batch.rehearse(flags["models"])
    if flags["output_format"] in ("json", "jsonl"):
        write_json({"skills": tally.subjects, "calls": tally.calls_left}, flags["output"])
    else:
        calls, skills = counted(tally.calls_left, "model call"), counted(tally.subjects, "skill")
        write_text(f"Reviewing {skills} would take {calls}.", flags["output"])


def _deliveries(flags: dict[str, Any]) -> list[Delivery]:
    path = None if str(flags["output"]) == "-" else flags["output"]
    if flags["resume"] and (flags["output_format"] != "jsonl" or path is None or flags["also"]):
        raise click.UsageError("--resume needs `-f jsonl -o FILE`, and no --also")
    return [Delivery(flags["output_format"], path, append=flags["resume"]), *flags["also"]]


def _gate(flags: dict[str, Any]) -> Gate:
    given = {name: flags[name] for name in Gate.__struct_fields__}
    if given["fail_on_incomplete"] and given["allow_incomplete"]:
        raise click.UsageError("give either --fail-on-incomplete or --allow-incomplete")
    gate: Gate = flags["config"].section("gate", Gate, **given)
    return gate


def _resume(path: Path, batch: Batch, presentation: Presentation) -> list[Outcome]:
    from lookglass.skills.output.json_lines import keep_finished

    outcomes = keep_finished(path, batch.items, presentation.settings_digest, batch.digest_of)
    if outcomes:
        notify(f"Resuming after {len(outcomes):,} of {counted(len(batch.items), 'skill')}")
    return outcomes


def _noting(reports: Iterable[Report], gate: Gate, outcomes: list[Outcome]) -> Iterator[Report]:
    for report in reports:
        outcomes.append(gate.outcome(report))
        yield report
