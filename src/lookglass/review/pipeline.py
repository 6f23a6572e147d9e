"""Scans, syncs and analyses what is new, and joins the results into a review."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lookglass.base.settings import Config
from lookglass.base.version import VERSION
from lookglass.engine.runner import RunOptions
from lookglass.engine.store import Store
from lookglass.engine.tally import Tally
from lookglass.review.cost_benefit import CostBenefitTally
from lookglass.review.exposure import Exposures
from lookglass.review.fixes import judge_fixes
from lookglass.review.injections import injections
from lookglass.review.installed import Installed, SkillIndex, scan_installed
from lookglass.review.result import CostBenefit, Injection, Outcome, Review
from lookglass.review.screening import screen_text
from lookglass.review.trace import skill_trace
from lookglass.review.triage import triage
from lookglass.sessions.analysis import analyze_sessions, session_analyzers
from lookglass.sessions.index import list_sessions, snapshot
from lookglass.sessions.prices import Pricing
from lookglass.sessions.reports.gathering import summarise
from lookglass.sessions.results import analysed
from lookglass.sessions.sync import SyncReport, sync
from lookglass.skills.batches.batch import BatchSettings, open_batch
from lookglass.skills.options import ScanOptions

Progress = Callable[[str, int, int | None], None]
"""Is told the present step, how much of it is done, and of how much."""


class Reviewed(NamedTuple):
    review: Review
    synced: SyncReport
    tally: Tally


def run_review(
    store: Store,
    config: Config,
    *,
    skill_folders: Sequence[str] = (),
    origins: Sequence[tuple[str, Path]] = (),
    jobs: int | None = None,
    progress: Progress = lambda *_: None,
) -> Reviewed:
    """Without folders or origins, the usual places are read. The review covers the whole index."""
    pricing = Pricing.from_config(config)
    settings = BatchSettings(options=config.section("scan", ScanOptions), jobs=jobs)
    # The scanner's rules are an input of both, and change with the release.
    own = [found.with_given(VERSION) for found in (skill_trace, injections)]
    analyzers = [*session_analyzers(config), *own]
    with open_batch(skill_folders, settings) as batch:
        synced = sync(
            store, origins, progress=lambda done: progress("Reading files", done.files_read, None)
        )
        installed = scan_installed(store, batch, partial(progress, "Scanning skills"))
        tally = analyze_sessions(
            store,
            analyzers,
            RunOptions(purpose="review", jobs=jobs),
            progress=partial(progress, "Analysing sessions"),
        )
        with snapshot(store):
            review = _join(store, installed, pricing)
    review.skill_folders = batch.searched or list(skill_folders)
    review.transcript_folders = [folder.path for folder in synced.folders]
    review.unread_files = [problem.path for problem in synced.problems if problem.unread]
    review.alerts = triage(review)
    return Reviewed(review, synced, tally)


def _join(store: Store, installed: list[Installed], pricing: Pricing) -> Review:
    review = Review(sessions=summarise(store, pricing, screen_text), fixes=judge_fixes(store))
    index = SkillIndex(installed)
    exposures, costs = Exposures(installed, index), CostBenefitTally(installed, index, pricing)
    for session in analysed(store, list_sessions(store)):
        trace, found = session.result(skill_trace), session.result(injections)
        review.unreviewed += trace is None or found is None
        review.injections += found or []
        if trace is not None:
            costs.add(session, trace, list(exposures.add(session.info, trace)))
    review.injections.sort(key=_urgency)
    review.skills = exposures.ranked(skills=True)
    review.agent_files = exposures.ranked(skills=False)
    # Without a session, no skill could have been seen in use.
    review.cost_benefit = costs.finish(review.skills) if review.has_sessions else CostBenefit()
    return review


def _urgency(found: Injection) -> tuple[int, float]:
    rank = found.followed.outcome.rank if found.followed else len(Outcome)
    return rank, -(found.source.time or 0)
