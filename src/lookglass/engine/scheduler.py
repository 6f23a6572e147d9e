"""Keeps the limiter full, from one subject or from many, while holding little in memory.

The caller's thread loads subjects, runs analyzers and commits nodes. Calls wait on the limiter's
thread, with a backlog behind them, so that no lane idles while this one is busy.
"""

from collections import deque
from collections.abc import Iterable, Iterator

from lookglass.base.cancel import Cancellation
from lookglass.engine.calls import Calls
from lookglass.engine.job import Job, Loader, Made
from lookglass.engine.ledger import Ledger
from lookglass.engine.recipe import Recipe
from lookglass.engine.tally import Failure
from lookglass.engine.task import OpenJob, Task
from lookglass.models.client import ModelClient

FEWEST_OPEN = 32
"""Even a narrow run may hold this many subjects, so that their questions can share calls."""

LOOKAHEAD = 8
"""For each subject that may be open, this many finished ones may wait behind a slow one."""

_POLL_SECONDS = 0.1


class Scheduler:
    def __init__(self, ledger: Ledger, load: Loader, client: ModelClient, concurrency: int) -> None:
        self._ledger = ledger
        self._load = load
        self._client = client
        self._calls = Calls(ledger, client)
        width = client.settings.concurrency
        # A backlog is safe only where the limiter itself keeps the run within its concurrency.
        self._window = concurrency if concurrency < width else 2 * width - 1
        self._open_jobs = 0
        self._asking: deque[Task] = deque()
        self._in_order: deque[Job] = deque()

    def work_through(self, jobs: Iterator[Job], cancellation: Cancellation) -> Iterator[Job]:
        """Do and commit the jobs, and yield them in the order given."""
        try:
            while True:
                cancellation.check()
                while answered := self._calls.receive(0):
                    self._resume(answered)
                while self._in_order and self._in_order[0].finished:
                    yield self._in_order.popleft()
                if not self._advance(jobs):
                    if not self._calls.under_way:
                        break
                    self._resume(self._calls.receive(_POLL_SECONDS))
        finally:
            self._calls.abandon()
            self._ledger.tally.stopped = self._client.stopped
        if self._client.fault:
            raise self._client.fault

    def _advance(self, jobs: Iterator[Job]) -> bool:
        """Take one step towards another call, if there is room and anything is left to do."""
        if self._client.fault or len(self._calls.under_way) >= self._window:
            return False
        if self._asking:
            self._take_question(self._asking[0])
        elif self._has_room() and (job := next(jobs, None)):
            self._admit(job)
        elif self._calls.holds_back:
            self._resume(self._calls.send_held_back())
        else:
            return False
        return True

    def _has_room(self) -> bool:
        most_open = max(FEWEST_OPEN, 2 * self._window)
        return self._open_jobs < most_open and len(self._in_order) < LOOKAHEAD * most_open

    def _admit(self, job: Job) -> None:
        self._in_order.append(job)
        if not any(recipe.model or not self._ledger.dry_run for recipe in job.due):
            job.finished = True
            return
        try:
            loaded = self._load(self._ledger.store, job.subject.id)
        except Exception as error:
            self._ledger.settle(job, [job.failure(recipe, error) for recipe in job.due])
            job.finished = True
            return
        self._open_jobs += 1
        self._start_what_is_ready(OpenJob(job, loaded, list(job.due)))

    def _start_what_is_ready(self, owner: OpenJob) -> None:
        job = owner.job
        for recipe in list(owner.unstarted):
            if not job.is_ready(recipe):
                continue
            owner.unstarted.remove(recipe)
            if owner.provisional.intersection(recipe.analyzer.needs):
                owner.provisional.add(recipe.id)
            if recipe.model:
                owner.running += 1
                self._asking.append(Task(owner, recipe, job.context(recipe)))
            else:
                self._settle(owner, recipe, job.compute(recipe, owner.loaded))
        if not owner.running:
            self._open_jobs -= 1
            job.finished = True

    def _take_question(self, task: Task) -> None:
        job = task.owner.job
        try:
            question = task.next_question()
        except StopIteration as end:
            self._end(task, job.conclude(task.recipe, task.context, end.value, task.answers))
        except Exception as error:
            self._end(task, job.failure(task.recipe, error))
        else:
            if question is None:
                self._asking.popleft()
                task.resting = True
                self._resume([task])
            else:
                self._resume(self._calls.pose(task, *question))

    def _resume(self, tasks: Iterable[Task]) -> None:
        """Tasks that have all their answers go first, since finishing them frees memory."""
        for task in tasks:
            if task.resting and not task.waiting:
                task.resting = False
                self._asking.appendleft(task)

    def _end(self, task: Task, outcome: Made | Failure) -> None:
        self._asking.popleft()
        task.owner.running -= 1
        self._settle(task.owner, task.recipe, outcome)
        self._start_what_is_ready(task.owner)

    def _settle(self, owner: OpenJob, recipe: Recipe, outcome: Made | Failure) -> None:
        if recipe.id not in owner.provisional:
            self._ledger.settle(owner.job, [outcome])
