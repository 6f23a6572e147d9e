"""`lookglass sessions sync`."""

from pathlib import Path

import click

from lookglass.base.wording import counted
from lookglass.cli.options import output_options
from lookglass.cli.output import write_json, write_text
from lookglass.cli.session_options import filter_options, from_option, warn_of_unread
from lookglass.engine.store import open_store
from lookglass.render.progress import status_line
from lookglass.sessions.sync import SyncReport, parse_origin, sync


@click.command("sync")
@from_option
@filter_options
@click.option(
    "--reader-path",
    "--analyzer-path",
    "reader_paths",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A Python file, or a folder of them, with more readers.",
)
@output_options("terminal", "json")
def command(
    origins: tuple[str, ...],
    project: str | None,
    harnesses: list[str],
    reader_paths: tuple[Path, ...],
    output_format: str,
    output: Path | None,
) -> None:
    """Index what is new in your agents' transcripts."""
    folders = [parse_origin(origin) for origin in origins]
    with open_store() as store, status_line() as show:
        report = sync(
            store,
            folders,
            harnesses=harnesses,
            project=project,
            reader_paths=reader_paths,
            progress=lambda so_far: show(f"{_amount_read(so_far)} ..."),
        )
    found_nothing = not any(folder.files for folder in report.folders)
    warn_of_unread(report, name_empty=bool(origins) or found_nothing)
    if output_format == "json":
        write_json(report, output)
    else:
        write_text(_summary(report), output)


def _amount_read(report: SyncReport) -> str:
    size = report.bytes_read
    amount = f"{size / 1e6:,.1f} MB" if size >= 100_000 else counted(size, "byte")
    return f"Read {amount} from {counted(report.files_read, 'file')}"


def _summary(report: SyncReport) -> str:
    changed = f"{counted(report.sessions_changed, 'session')} new or changed"
    lines = [
        f"{_amount_read(report)}: {changed}." if report.files_read else "Nothing new.",
        f"The index holds {counted(report.sessions, 'session')}, subagents included.",
    ]
    if report.broken_lines:
        lines.append(f"Skipped {counted(report.broken_lines, 'broken line')}, and kept the rest.")
    if report.unfinished_lines:
        lines.append(f"Left {counted(report.unfinished_lines, 'unfinished line')} for next time.")
    if report.sessions_changed:
        lines.append("Next: `lookglass sessions usage`, or `lookglass sessions analyze`.")
    return "\n".join(lines)
