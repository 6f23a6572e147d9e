"""Adds a model's review to static reports. The reviews of many skills overlap."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.base.version import VERSION
from lookglass.base.wording import counted
from lookglass.engine import analyzer
from lookglass.engine.job import Job
from lookglass.engine.nodes import digest
from lookglass.engine.runner import Run, RunOptions
from lookglass.engine.store import Store, open_store
from lookglass.engine.tally import Tally
from lookglass.models.client import ModelClient
from lookglass.models.settings import ModelSettings
from lookglass.render.inert import printable
from lookglass.skills.bundle import Bundle
from lookglass.skills.judge.verdict import judge
from lookglass.skills.model_review.read_ahead import read_ahead
from lookglass.skills.model_review.reviewer import Review, Scanned, skill_review
from lookglass.skills.report import Gap, Impact, ModelUse, Report
from lookglass.skills.targets.scan_item import ScanItem


class ReviewStage:
    """Serves one batch. A skill's files are read again only if its review is not stored."""

    def __init__(
        self,
        settings: ModelSettings,
        load: Callable[[ScanItem, Cancellation], Bundle | Report],
        cancel: Cancellation,
    ) -> None:
        self._tally = Tally()
        self._settings = settings
        self._load_bundle = load
        self._cancel = cancel
        self._waiting: deque[tuple[ScanItem, Report]] = deque()

    def review(
        self, scanned: Iterable[tuple[ScanItem, Report]], *, dry_run: bool = False
    ) -> Generator[Report, None, None]:
        """Yield the reports in order. A fault of the model's configuration raises."""
        with open_store() as store, ModelClient(self._settings) as client:
            options = RunOptions(
                purpose="scan",
                # A report names its model, so another model's answers must not stand in.
                revise="all",
                dry_run=dry_run,
                models=client,
                unit_concurrency=self._settings.concurrency,
                cancellation=self._cancel,
            )
            run = Run(store, [skill_review], options)
            self._tally, model = run.tally, client.resolve(skill_review.tier or "")
            with (
                closing(read_ahead(scanned, self._cancel)) as ready,
                closing(run.process(self._subjects(ready), self._load)) as jobs,
            ):
                for job in jobs:
                    _, report = self._waiting.popleft()
                    review = run.result(job, skill_review)
                    yield _merged(report, review, _use(model, job, review, client.stopped), job)

    def rehearse(self, scanned: Iterable[tuple[ScanItem, Report]]) -> Tally:
        """Count the calls that `review` would make."""
        for _ in self.review(scanned, dry_run=True):
            pass
        return self._tally

    def _subjects(self, scanned: Iterable[tuple[ScanItem, Report]]) -> Iterator[analyzer.Subject]:
        for item, report in scanned:
            self._waiting.append((item, report))
            # `ascii`, because a file's name need not be valid Unicode.
            facts = ascii((report.name, report.digest, report.capabilities, report.findings))
            content = digest(VERSION, self._settings.chunk_bytes, facts)
            yield analyzer.Subject(f"skill:{printable(report.source)}", content)

    def _load(self, _store: Store, _id: str) -> Scanned:
        """The engine loads a subject straight after taking it."""
        item, report = self._waiting[-1]
        if report.error or not report.digest:
            raise LookglassError("the static scan did not finish")
        bundle = self._load_bundle(item, self._cancel)
        if not isinstance(bundle, Bundle) or bundle.digest != report.digest:
            raise LookglassError("the files are not those that the static scan read")
        return Scanned(bundle, report, self._settings.chunk_bytes)


def _use(model: str, job: Job, review: Review | None, stopped: str | None) -> ModelUse:
    incomplete = review is None or review.unanswered
    return ModelUse(
        model,
        calls=job.usage.calls,
        answered=job.units.answered,
        reused=review.questions - review.unanswered - job.units.answered if review else 0,
        input_tokens=job.usage.input_tokens,
        output_tokens=job.usage.output_tokens,
        error=(job.error or stopped or "no answer") if incomplete else None,
    )


def _merged(report: Report, review: Review | None, use: ModelUse, job: Job) -> Report:
    """Only findings and gaps are added, so the verdict cannot drop."""
    findings = report.findings
    if review:
        noted = (replace(f, second_opinion=review.harmless.get(f.fingerprint)) for f in findings)
        findings = (*noted, *review.findings)
    gaps = (*report.gaps, *_gaps(review, use, over_budget=job.unasked))
    return judge(replace(report, findings=findings, gaps=gaps, model=use))


def _gaps(review: Review | None, use: ModelUse, over_budget: bool) -> Iterator[Gap]:
    if review is None:
        yield Gap("model_failed", f"the model review failed: {use.error}", Impact.NOT_SAFE)
        return
    if review.unanswered:
        share = f"{review.unanswered:,} of {counted(review.questions, 'part')}"
        message = f"the model review lacks {share}: {use.error}"
        # Padding a skill until the budget is spent must not buy a pass.
        if over_budget:
            yield Gap("model_budget", message, Impact.FAILS_GATE)
        else:
            yield Gap("model_failed", message, Impact.NOT_SAFE)
    if review.unsupported:
        concerns = counted(review.unsupported, "concern")
        message = f"the model raised {concerns} with a quote that is not in the skill"
        yield Gap("model_unsupported", message, Impact.NOT_SAFE)
