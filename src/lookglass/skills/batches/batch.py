"""From targets to finished reports, in order, on as many processes or machines as it takes."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field

from lookglass.base.cancel import Cancellation
from lookglass.base.version import VERSION
from lookglass.models.settings import ModelSettings
from lookglass.skills.batches.job import CRASHED, OVERDUE, Job, unscanned
from lookglass.skills.batches.suppression import Suppression
from lookglass.skills.options import Following, ScanOptions
from lookglass.skills.report import Report
from lookglass.skills.scanner import warm_up
from lookglass.skills.targets.scan_item import ScanItem
from lookglass.skills.targets.targets import Targets, open_targets

if TYPE_CHECKING:
    from lookglass.engine.tally import Tally

SKILLS_PER_WORKER = 8
"""Fewer than this do not repay the start of another process."""

GRACE_SECONDS = 10
"""How long past its deadline a worker may take to wrap up before it is killed."""


class BatchSettings(Struct, frozen=True, kw_only=True):
    options: ScanOptions = field(default_factory=ScanOptions)
    recursive: bool = False
    untrusted: bool = False
    """Whether the targets came from a remote client rather than from the user."""
    jobs: int | None = None
    cluster: str | None = None
    """The address of a Dask scheduler."""
    following: Following | None = None
    models: ModelSettings | None = None
    """With these, a model reviews each skill after the static scan."""
    baseline: Path | None = None
    use_shipped_baseline: bool = False
    own_file: bytes = b""
    """The text of the baseline or lock file being rewritten, which is no part of any skill."""


@contextmanager
def open_batch(
    targets: Sequence[str], settings: BatchSettings, cancel: Cancellation | None = None
) -> Iterator["Batch"]:
    """Find what to scan. Leaving the block stops all workers and removes all temporary files.

    with open_batch(["skills"], BatchSettings()) as batch:
        for report in batch.reports(): ...
    """
    cancel = Cancellation(parent=cancel)  # A review that fails cancels it, and not the caller's.
    suppression = Suppression(settings.baseline, use_shipped=settings.use_shipped_baseline)
    if settings.options.yara_rules_dir:
        from lookglass.skills.observe.signatures.rulesets import user_rules

        user_rules(settings.options.yara_rules_dir)  # One error now, not one for each skill.
    with ExitStack() as cleanup:
        found = cleanup.enter_context(
            open_targets(
                targets, recursive=settings.recursive, cancel=cancel, untrusted=settings.untrusted
            )
        )
        yield Batch(found, settings, suppression, cancel, cleanup)


class Batch:
    """The items that the targets hold, ready to be scanned."""

    def __init__(
        self,
        found: Targets,
        settings: BatchSettings,
        suppression: Suppression,
        cancel: Cancellation,
        cleanup: ExitStack,
    ) -> None:
        self.items = found.items
        self.other_files = found.other_files
        self.searched = found.searched
        self.suppression = suppression
        own_files = (
            sha256(text).hexdigest() for text in (settings.own_file, suppression.text) if text
        )
        self.job = Job(settings.options, tuple(own_files), settings.use_shipped_baseline)
        self._settings = settings
        self._cancel = cancel
        self._cleanup = cleanup

    @property
    def several(self) -> bool:
        """Whether results take the shape for many skills."""
        return self._settings.recursive or len(self.items) != 1

    def reports(self, start: int = 0) -> Iterator[Report]:
        """Yield a finished report for each item, from the one at `start`."""
        items = self.items[start:]
        reports = self._static_reports(items)
        if self._settings.models:
            from lookglass.skills.model_review.stage import ReviewStage

            stage = ReviewStage(self._settings.models, self.job.load, self._cancel)
            reviewed = stage.review(zip(items, reports, strict=True))
            reports = self._cleanup.enter_context(closing(reviewed))
        for item, report in zip(items, reports, strict=True):
            yield self.suppression.apply(item, report, self._cancel)

    def rehearse(self, models: ModelSettings) -> "Tally":
        """Count the calls that a review by these models would make, and make none."""
        from lookglass.skills.model_review.stage import ReviewStage

        scanned = zip(self.items, self._static_reports(self.items), strict=True)
        return ReviewStage(models, self.job.load, self._cancel).rehearse(scanned)

    def _static_reports(self, items: list[ScanItem]) -> Iterator[Report]:
        static: Iterator[Report] = self._cleanup.enter_context(closing(self._scan(items)))
        if self._settings.following:
            from lookglass.skills.batches.transitive import Follower

            follower = Follower(self._settings.following, self.job, self._cancel)
            static = map(follower.follow, items, static)
        return static

    def settings_digest(self, *more: object) -> str:
        """Equal for two batches that give the same skill the same report."""
        models = self._settings.models
        review = models and (models.named, models.chunk_bytes)
        settings = VERSION, self.job, self._settings.following, review, more
        return sha256(ascii(settings).encode()).hexdigest()[:16]

    def digest_of(self, item: ScanItem) -> str:
        """The digest that a report of this item would have, without scanning it."""
        return self.job.load(item, self._cancel).digest

    def _scan(self, items: list[ScanItem]) -> Generator[Report, None, None]:
        if self._settings.cluster:
            from lookglass.skills.batches.cluster import scan_on_cluster

            yield from scan_on_cluster(self._settings.cluster, self.job, items, self._cancel)
        elif items:
            # A stranger's skill must not be able to crash a server that others share.
            in_process = len(self.items) == 1 and not self._settings.untrusted
            if not in_process or self._settings.options.timeout is not None:
                warm_up()  # Before any worker or deadline starts.
            if in_process:
                yield self.job.run(items[0], self._cancel)
            else:
                yield from self._scan_in_workers(items)

    def _scan_in_workers(self, items: list[ScanItem]) -> Iterator[Report]:
        """Even `-j 1` uses a worker, so that a crash costs one skill and not the batch."""
        from lookglass.base.processes import usable_cores
        from lookglass.skills.batches.workers import Lost, map_in_workers

        timeout = self._settings.options.timeout
        results = map_in_workers(
            self.job.run,
            items,
            jobs=self._settings.jobs
            or max(1, min(usable_cores(), len(items) // SKILLS_PER_WORKER)),
            patience=None if timeout is None else timeout + GRACE_SECONDS,
            cancel=self._cancel,
        )
        with closing(results):
            for item, result in zip(items, results, strict=True):
                if result is Lost.CRASHED:
                    yield unscanned(item, error=CRASHED)
                elif result is Lost.OVERDUE:
                    yield unscanned(item, gap=OVERDUE)
                else:
                    yield result
