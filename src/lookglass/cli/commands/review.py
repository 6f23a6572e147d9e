"""`lookglass review`: which skills are used, and do they behave as they read?"""

from pathlib import Path

import click

from lookglass.base.settings import Config
from lookglass.cli.analysis_runs import warn_of_failures, warn_of_withheld
from lookglass.cli.options import config_option, jobs_option, output_options
from lookglass.cli.output import pen_for, write_json, write_lines, write_text
from lookglass.cli.session_options import conversation_option, from_option, warn_of_unread
from lookglass.engine.store import open_store
from lookglass.render.progress import status_line
from lookglass.review.html import review_page
from lookglass.review.pipeline import run_review
from lookglass.review.sharing import without_conversation
from lookglass.review.terminal import review_lines
from lookglass.sessions.prices import Pricing
from lookglass.sessions.reports.details import gather_details
from lookglass.sessions.sync import parse_origin


@click.command("review")
@from_option
@click.option(
    "--skills",
    "skill_folders",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True),
    help="Scan the skills in this folder, and none of the usual ones. May be repeated.",
)
@conversation_option
@jobs_option
@config_option
@output_options("terminal", "json", "html")
def command(
    origins: tuple[str, ...],
    skill_folders: tuple[str, ...],
    conversation: bool,
    jobs: int | None,
    config: Config,
    output_format: str,
    output: Path | None,
) -> None:
    """Join your skills to your sessions, and show what most deserves attention.

    It scans, syncs and analyses whatever is new. It needs no model.
    """
    with open_store() as store:
        with status_line() as show:
            reviewed = run_review(
                store,
                config,
                skill_folders=skill_folders,
                origins=[parse_origin(origin) for origin in origins],
                jobs=jobs,
                progress=lambda step, done, total: show(
                    f"{step}: {done:,}{f' of {total:,}' if total else ''} ..."
                ),
            )
        warn_of_unread(reviewed.synced, name_empty=bool(origins))
        warn_of_failures(reviewed.tally)
        warn_of_withheld(reviewed.review.sessions.proposals)
        review = reviewed.review if conversation else without_conversation(reviewed.review)
        if output_format == "html":
            pricing = Pricing.from_config(config)
            details = gather_details(store, review.sessions, pricing, conversation=conversation)
            write_text(review_page(review, details), output)
        elif output_format == "json":
            write_json(review, output)
        else:
            write_lines(review_lines(review, pen_for(output)), output)
