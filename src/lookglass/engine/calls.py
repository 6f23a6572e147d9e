"""Turns questions into calls, and replies into nodes. Each unit is asked for once."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from lookglass.engine.analyzer import Question
from lookglass.engine.ledger import Ledger
from lookglass.engine.nodes import Edge, Kind, Node, encode
from lookglass.engine.tally import Failure
from lookglass.engine.task import Task, Unit
from lookglass.models import prompt
from lookglass.models.client import ModelClient, Outcome

_Pack = tuple[str, str, type[Any]]
"""What questions must have in common to share a call: analyzer, instructions and shape."""


class Calls:
    """All of it runs in the scheduler's thread. Only finished calls cross over from the limiter."""

    def __init__(self, ledger: Ledger, client: ModelClient) -> None:
        self.under_way: dict[Future[Outcome], list[Unit]] = {}
        self._ledger = ledger
        self._client = client
        self._open: dict[str, Unit] = {}
        self._packs: dict[_Pack, list[Unit]] = {}
        self._given_up: dict[str, str | None] = {}
        """Units that got no answer in this run, with the error, or None if never asked."""
        self._finished: SimpleQueue[Future[Outcome]] = SimpleQueue()

    def pose(self, task: Task, question: Question[Any], inputs: str) -> list[Task]:
        """Find or request the answer. Gives the tasks that got an answer, or will get none."""
        key = task.recipe.key(Kind.ANSWER, inputs)
        waiter = task, task.reserve()
        task.context.draws_on.update(question.draws_on)
        if key in self._open:
            self._open[key].waiters.append(waiter)
            return []
        stored, stale = self._ledger.stored_answer(task.recipe, inputs)
        unit = Unit(key, inputs, task.recipe, question, stale, [waiter])
        if stored:
            self._count("reused", task)
            return self._deliver(unit, stored)
        if key in self._given_up:
            return self._go_without(unit, self._given_up[key])
        self._open[key] = unit
        if question.per_call == 1:
            return self._send([unit])
        pack = task.recipe.id, question.instructions, question.shape
        self._packs.setdefault(pack, []).append(unit)
        full = len(self._packs[pack]) >= question.per_call
        return self._send(self._packs.pop(pack)) if full else []

    @property
    def holds_back(self) -> bool:
        """Whether questions are waiting for others to share a call with."""
        return bool(self._packs)

    def send_held_back(self) -> list[Task]:
        return self._send(self._packs.pop(next(iter(self._packs))))

    def receive(self, patience: float) -> list[Task]:
        """Commit one finished call, if there is one within `patience` seconds."""
        try:
            future = self._finished.get(timeout=patience)
        except Empty:
            return []
        return self._settle(self.under_way.pop(future), future.result())

    def abandon(self) -> None:
        """Cancel the calls under way, and keep the answers that have come."""
        calls, self.under_way = self.under_way, {}
        # The last first, so that a cancelled call does not hand its lane to a waiting one.
        answered = [future for future in reversed(calls) if not future.cancel()]
        for future in answered:
            # The error that ended the run, such as a full disk, is the one to report.
            with suppress(Exception):
                self._settle(calls[future], future.result())

    def _send(self, units: list[Unit]) -> list[Task]:
        if self._ledger.dry_run or self._client.stopped:
            return self._settle(units, Outcome())
        first = units[0].question
        if first.per_call == 1:
            asked = prompt.single(first.instructions, first.data, first.shape)
        else:
            items = [unit.question.data for unit in units]
            asked = prompt.packed(first.instructions, items, first.shape)
        future = self._client.submit(units[0].recipe.model or "", asked)
        self.under_way[future] = units
        future.add_done_callback(self._finished.put)
        return []

    def _settle(self, units: list[Unit], outcome: Outcome) -> list[Task]:
        tally, error = self._ledger.tally, outcome.error
        tally.usage.add(outcome.usage)
        units[0].waiters[0][0].owner.job.usage.add(outcome.usage)
        answers = [outcome.answer] * len(units)
        if outcome.answer is not None and units[0].question.per_call > 1:
            answers = prompt.unpacked(outcome.answer, len(units))
            error = "the model gave no single answer for this item"
        elif outcome.answer is None and error is None:
            tally.calls_left += 1
        return [
            task
            for unit, answer in zip(units, answers, strict=True)
            for task in self._close(unit, answer, error, is_first=unit is units[0])
        ]

    def _close(self, unit: Unit, answer: object, error: str | None, is_first: bool) -> list[Task]:
        del self._open[unit.key]
        asker, *sharers = (task for task, _ in unit.waiters)
        if answer is None:
            self._given_up[unit.key] = error
            self._count("failed" if error else "unasked", asker)
            # A fault of the configuration is one error for the call, whatever waited for it.
            if error and (is_first or not self._client.fault):
                self._record(unit, error)
            return self._go_without(unit, error)
        self._count("answered", asker)
        self._count("reused", *sharers)
        node = unit.recipe.node(Kind.ANSWER, unit.inputs, encode(answer), self._ledger.run)
        return self._deliver(unit, self._ledger.add_answer(node, _edges(unit)))

    def _record(self, unit: Unit, error: str) -> None:
        job = unit.waiters[0][0].owner.job
        self._ledger.add_failure(job, Failure(job.subject.id, unit.recipe.id, error, unit.key))

    def _go_without(self, unit: Unit, error: str | None) -> list[Task]:
        for task, _ in unit.waiters:
            if error is None:
                task.owner.provisional.add(task.recipe.id)
                task.owner.job.unasked = True
            else:
                task.owner.job.note(error)
        return self._deliver(unit, None)

    def _deliver(self, unit: Unit, answer: Node | None) -> list[Task]:
        for task, place in unit.waiters:
            task.fill(place, answer, unit.question.shape)
        return [task for task, _ in unit.waiters]

    def _count(self, what: str, *tasks: Task) -> None:
        for task in tasks:
            for units in (self._ledger.tally.units, task.owner.job.units):
                setattr(units, what, getattr(units, what) + 1)


def _edges(unit: Unit) -> Iterator[tuple[Edge, str]]:
    yield from ((Edge.ABOUT, task.owner.job.subject.id) for task, _ in unit.waiters)
    yield from ((Edge.DRAWS_ON, subject) for subject in unit.question.draws_on)
    if unit.revises:
        yield Edge.REVISES, unit.revises.key
