"""`lookglass sessions report`."""

from pathlib import Path

import click

from lookglass.base.settings import Config
from lookglass.cli.analysis_runs import warn_of_unanalysed, warn_of_withheld
from lookglass.cli.options import config_option, output_options
from lookglass.cli.output import pen_for, warn, write_json, write_lines, write_text
from lookglass.cli.session_options import conversation_option, filter_options, period_options
from lookglass.review.screening import screen_text
from lookglass.sessions.period import Period
from lookglass.sessions.prices import Pricing
from lookglass.sessions.reports.details import gather_details
from lookglass.sessions.reports.gathering import summarise
from lookglass.sessions.reports.html import to_html
from lookglass.sessions.reports.markdown import to_markdown
from lookglass.sessions.reports.sharing import without_conversation
from lookglass.sessions.reports.terminal import summary_lines
from lookglass.sessions.rescan import open_index


@click.command("report")
@filter_options
@period_options
@conversation_option
@config_option
@output_options("terminal", "markdown", "json", "html")
def command(
    project: str | None,
    harnesses: list[str],
    since: str | None,
    until: str | None,
    timezone: str | None,
    conversation: bool,
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """Show what the work cost, where it went wrong, and what to change."""
    period, pricing = Period.parse(since, until, timezone), Pricing.from_config(config)
    with open_index() as store:
        summary = summarise(
            store, pricing, screen_text, period, project=project, harnesses=harnesses
        )
        summary = summary if conversation else without_conversation(summary)
        if output_format == "html":
            details = gather_details(
                store, summary, pricing, period, project, harnesses, conversation=conversation
            )
    warn_of_withheld(summary.proposals)
    if summary.unanalysed:
        warn_of_unanalysed(summary.unanalysed)
    elif not summary.sessions + summary.subagents:
        warn("no indexed session fits; widen the filters, or run `lookglass sessions sync`")
    if output_format == "json":
        write_json(summary, output)
    elif output_format == "html":
        write_text(to_html(summary, details, period.zone), output)
    elif output_format == "markdown":
        write_text(to_markdown(summary, period.zone), output)
    else:
        write_lines(summary_lines(summary, pen_for(output), period.zone), output)
