"""`lookglass sessions analyze`."""

from collections.abc import Iterator
from pathlib import Path

import click

from lookglass.base.settings import Config
from lookglass.base.wording import counted
from lookglass.cli.analysis_runs import model_lines, warn_of_failures, with_models
from lookglass.cli.model_options import model_options
from lookglass.cli.options import config_option, jobs_option, output_options
from lookglass.cli.output import write_json
from lookglass.cli.rows import write_table
from lookglass.engine.recipe import REVISIONS
from lookglass.engine.runner import RunOptions
from lookglass.engine.tally import Counts, Tally
from lookglass.models.settings import ModelSettings
from lookglass.render.progress import status_line
from lookglass.sessions.analysis import analyze_sessions, session_analyzers
from lookglass.sessions.rescan import open_index


@click.command("analyze")
@click.option(
    "--session", "sessions", multiple=True, metavar="ID", help="Only this one, and its subagents."
)
@click.option(
    "--analyzer", "only", multiple=True, metavar="ID", help="Only this one, and those it needs."
)
@click.option(
    "--revise",
    type=click.Choice(list(REVISIONS)),
    help="Also redo results made by another version of an analyzer, or under other settings.",
)
@click.option("--dry-run", is_flag=True, help="Count the work and the model calls, and do none.")
@click.option(
    "--analyzer-path",
    "paths",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A Python file, or a folder of them, with more analyzers.",
)
@jobs_option
@click.option("--cluster", metavar="ADDRESS", help="Use this Dask scheduler's workers.")
@model_options
@config_option
@output_options("terminal", "json")
def command(
    sessions: tuple[str, ...],
    only: tuple[str, ...],
    revise: str | None,
    dry_run: bool,
    paths: tuple[Path, ...],
    jobs: int | None,
    cluster: str | None,
    models: ModelSettings | None,
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """Find friction, failures and waste in the sessions that are new or have grown."""
    analyzers = session_analyzers(config, paths)
    plain = RunOptions(only=only, revise=revise, dry_run=dry_run, jobs=jobs, cluster=cluster)
    with open_index() as store, with_models(plain, models) as options, status_line() as show:
        tally = analyze_sessions(
            store,
            analyzers,
            options,
            sessions=sessions,
            progress=lambda done, total: show(f"Analysed {done:,} of {total:,} ..."),
        )
    warn_of_failures(tally)
    if output_format == "json":
        write_json(tally, output)
        return
    columns = Counts.__struct_fields__
    rows = (
        [name, *(f"{getattr(counts, column):,}" for column in columns)]
        for name, counts in tally.analyzers.items()
    )
    notes = _notes(tally, dry_run, used_model=models is not None)
    write_table(["analyzer", *(f">{column}" for column in columns)], rows, output, *notes)


def _notes(tally: Tally, dry_run: bool, used_model: bool) -> Iterator[str]:
    if not tally.subjects:
        yield "No session is indexed. Next: `lookglass sessions sync`."
        return
    done = "Nothing was done: this was a dry run over" if dry_run else "Went through"
    yield f"{done} {counted(tally.subjects, 'session')}, subagents included."
    if used_model:
        yield from model_lines(tally, dry_run)
    if any(counts.stale for counts in tally.analyzers.values()):
        yield "Stale results are from another version, setting or model: see `--revise`."
    if not dry_run:
        yield "Next: `lookglass proposals list`, or `lookglass sessions report`."
