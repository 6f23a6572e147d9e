"""`lookglass proposals`."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lookglass.base.errors import LookglassError
from lookglass.base.json_values import json_value
from lookglass.base.settings import Config
from lookglass.base.wording import clock
from lookglass.cli.analysis_runs import (
    model_lines,
    warn_of_failures,
    warn_of_unanalysed,
    warn_of_withheld,
    with_models,
)
from lookglass.cli.model_options import model_options
from lookglass.cli.options import Command, config_option, output_options
from lookglass.cli.output import notify, pen_for, write_json, write_lines, write_text
from lookglass.cli.rows import write_table
from lookglass.cli.session_options import filter_options
from lookglass.engine.runner import RunOptions
from lookglass.models.settings import ModelSettings
from lookglass.render.inert import one_line
from lookglass.review.screening import screen_text
from lookglass.sessions.analysis import count_unanalysed
from lookglass.sessions.index import list_sessions, why_nothing
from lookglass.sessions.period import Period
from lookglass.sessions.prices import Pricing
from lookglass.sessions.proposals import validation
from lookglass.sessions.proposals.decisions import decide, decided
from lookglass.sessions.proposals.evidence import cited_turns
from lookglass.sessions.proposals.proposal import Decision, Progress, Status
from lookglass.sessions.proposals.ranking import find_proposals, rank_proposals
from lookglass.sessions.reports.terminal import proposal_lines
from lookglass.sessions.rescan import open_index

TOP = 10


@click.group("proposals")
def command() -> None:
    """Changes to instruction files that would prevent recurring problems."""


@command.command("list")
@click.option("--all", "everything", is_flag=True, help="Include the decided ones.")
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    help=f"How many to list.  [default: {TOP}, or all with --all or JSON]",
)
@filter_options
@config_option
@output_options("terminal", "json")
def list_(
    everything: bool,
    limit: int | None,
    project: str | None,
    harnesses: list[str],
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """List open proposals, ranked by what each problem cost."""
    with open_index() as store:
        chosen = list_sessions(store, project=project, harnesses=harnesses)
        ranking = rank_proposals(
            store,
            Pricing.from_config(config),
            screen_text,
            sessions=chosen if project or harnesses else None,
            include_decided=everything,
            limit=limit or (None if everything or output_format == "json" else TOP),
        )
        if waiting := count_unanalysed(store):
            warn_of_unanalysed(waiting)
        elif not any(list_sessions(store, project=project, harnesses=harnesses)):
            notify(why_nothing(store))
    warn_of_withheld(ranking)
    if output_format == "json":
        write_json(ranking, output)
        return
    pen = pen_for(output)
    lines = [line for proposal in ranking.proposals for line in proposal_lines(proposal, pen)]
    if ranking.more:
        lines += pen.paragraph(f"{ranking.more} more: raise --limit to see them.")
    next_step = "Next: `lookglass proposals show ID`, then `accept ID` or `reject ID`."
    lines += pen.paragraph(next_step if ranking.proposals else "No open proposals.")
    write_lines(lines, output)


@command.command()
@click.argument("id")
@config_option
@output_options("terminal", "json")
def show(id: str, config: Config, output_format: str, output: Path | None) -> None:
    """Print a proposal with the turns behind it. The start of its id is enough."""
    with open_index() as store:
        [proposal] = find_proposals(store, Pricing.from_config(config), screen_text, [id])
        turns = cited_turns(store, proposal)
    if output_format == "json":
        write_json(json_value(proposal) | {"turns": turns}, output)
        return
    pen = pen_for(output)
    lines = list(proposal_lines(proposal, pen))
    if proposal.decision:
        for fact in _decision_lines(proposal.decision):
            lines += pen.paragraph(fact)
        lines.append("")
    for turn in turns:
        heading = f"{turn.session}, turn {turn.turn}, {clock(turn.time)}"
        lines += pen.paragraph(one_line(heading), "bold")
        for line in turn.lines:
            mark, style = ("> ", "") if line.cited else ("  ", "dim")
            lines.append(pen(mark + one_line(line.text), style))
        lines.append("")
    write_lines(lines, output)


def _decision_lines(decision: Decision) -> Iterator[str]:
    yield f"{decision.status.capitalize()}: {clock(decision.decided)}"
    done = clock(decision.done) if decision.done else ""
    for name, value in (("Reason", decision.reason), ("Action", decision.action), ("Done", done)):
        if value:
            yield f"{name}: {one_line(value)}"


def _decision_options(command: Command) -> Command:
    for option in (
        output_options("terminal", "json"),
        config_option,
        click.option("--at", metavar="DATE", help="When it was done.  [default: now]"),
        click.option("--done-differently", is_flag=True, help="You fixed it in another way."),
        click.option("--done", is_flag=True, help="You have made the change."),
        click.option("--planned", is_flag=True, help="You mean to make the change."),
        click.option("--reason", default="", help="Why."),
        click.argument("ids", metavar="ID...", nargs=-1, required=True),
    ):
        command = option(command)
    return command


@command.command()
@_decision_options
def accept(**options: Any) -> None:
    """Record that you agree; by default the change is planned. No file is touched."""
    _record(Status.ACCEPTED, Progress.PLANNED, **options)


@command.command()
@_decision_options
def reject(**options: Any) -> None:
    """Record that you disagree. The problem is not proposed again."""
    _record(Status.REJECTED, None, **options)


@command.command()
@click.option("--action", required=True, help="The one change that answers them all.")
@_decision_options
def remediate(**options: Any) -> None:
    """Accept several proposals with one action; by default it is done."""
    _record(Status.ACCEPTED, Progress.DONE, **options)


def _record(
    status: Status,
    usual: Progress | None,
    *,
    ids: tuple[str, ...],
    reason: str,
    action: str = "",
    at: str | None,
    config: Config,
    output_format: str,
    output: Path | None,
    **flags: bool,
) -> None:
    named = [progress for progress in Progress if flags[progress.name.lower()]]
    if len(named) > 1:
        raise click.UsageError("give only one of --planned, --done and --done-differently")
    progress = named[0] if named else usual
    done = _day_of_fix(at, progress) if at else None
    # Rejecting offers no text, and is how the warning about a withheld proposal is dismissed.
    screen = screen_text if status is Status.ACCEPTED else lambda _text: None
    with open_index() as store:
        proposals = find_proposals(store, Pricing.from_config(config), screen, ids)
        decide(store, proposals, status, progress=progress, reason=reason, action=action, done=done)
        recorded = decided(store)
    if output_format == "json":
        decisions = [{"id": p.id, "decision": recorded[p.id].decision} for p in proposals]
        write_json({"decisions": decisions}, output)
    else:
        verdict = ", ".join(filter(None, (status, progress))).capitalize()
        write_text("\n".join(f"{verdict}: {p.id}  {one_line(p.title)}" for p in proposals), output)


def _day_of_fix(at: str, progress: Progress | None) -> float | None:
    if progress in (None, Progress.PLANNED):
        raise click.UsageError("--at goes with --done or --done-differently")
    try:
        moment = Period.parse(at, None).start
    except LookglassError as error:
        raise LookglassError(error.message.replace("--since", "--at"), error.hint) from error
    if moment and moment > time.time():
        raise LookglassError(f"--at {at} is in the future", "use --planned until it is done")
    return moment


@command.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Count the model calls, and make none.")
@model_options
@config_option
@output_options("terminal", "json")
def validate(
    ids: tuple[str, ...],
    dry_run: bool,
    models: ModelSettings | None,
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """Replay the cited turns with and without each rule. Without ids: the top ten."""
    pricing = Pricing.from_config(config)
    with open_index() as store, with_models(RunOptions(dry_run=dry_run), models) as options:
        if ids:
            proposals = find_proposals(store, pricing, screen_text, ids)
        else:
            proposals = rank_proposals(store, pricing, screen_text, limit=TOP).proposals
        results, tally = validation.validate(store, proposals, config, options)
    warn_of_failures(tally)
    if output_format == "json":
        write_json({"proposals": results, "run": tally}, output)
    else:
        headings = ["id", "support", ">replayed", ">problem without", ">problem with", "title"]
        write_table(headings, map(_replay_row, results), output, *model_lines(tally, dry_run))


def _replay_row(result: validation.Validated) -> list[str]:
    if (found := result.validation) is None:
        return [result.id, "unvalidated", "-", "-", "-", result.title]
    counts = (found.replayed, found.problem_without, found.problem_with)
    return [result.id, found.support, *map(str, counts), result.title]
