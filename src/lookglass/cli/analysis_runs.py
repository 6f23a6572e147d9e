"""What the commands that run analyzers, or show proposals, have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from lookglass.base.wording import counted
from lookglass.cli.output import notify, warn
from lookglass.engine.runner import RunOptions
from lookglass.engine.tally import Tally
from lookglass.models.settings import ModelSettings

if TYPE_CHECKING:
    from lookglass.sessions.proposals.ranking import Ranking


@contextmanager
def with_models(options: RunOptions, models: ModelSettings | None) -> Iterator[RunOptions]:
    """The options with a model client, if there is to be one. One subject may fill the limiter."""
    if models is None:
        yield options
        return
    from lookglass.models.client import ModelClient

    with ModelClient(models) as client:
        yield replace(options, models=client, unit_concurrency=models.concurrency)


def model_lines(tally: Tally, dry_run: bool) -> Iterator[str]:
    """What a run asked of a model, or would ask."""
    usage = tally.usage
    if dry_run:
        calls = counted(tally.calls_left, "model call")
        yield f"It would start with {calls}; their answers can lead to more."
        return
    yield (
        f"Made {counted(usage.calls, 'model call')} ({usage.input_tokens:,} tokens in, "
        f"{usage.output_tokens:,} out), and reused {counted(tally.units.reused, 'answer')}."
    )
    if tally.stopped:
        yield f"Stopped early: {tally.stopped}. Run again to do the rest."


def warn_of_failures(tally: Tally) -> None:
    """Failed work stays missing, and the user must know."""
    lines = (f"{each.analyzer} failed on {each.subject}: {each.error}" for each in tally.failures)
    for line in dict.fromkeys(lines):
        warn(line)
    if tally.failures:
        notify("  next: run again, which tries only what is missing")


def warn_of_unanalysed(count: int) -> None:
    """Results that leave sessions out must say so."""
    warn(f"{counted(count, 'session')} not yet analysed; run `lookglass sessions analyze`")


def warn_of_withheld(ranking: "Ranking") -> None:
    """A proposal that fails the skill rules may be an injection, which is news in itself."""
    for withheld in ranking.withheld:
        warn(f"proposal {withheld.id} is withheld: its text fails a skill rule ({withheld.reason})")
        if withheld.session:
            notify(f"  next: lookglass sessions show {withheld.session} --turn {withheld.turn}")
