"""The work that is due on one subject. It writes nothing, so it can be done in any process."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from lookglass.base.errors import LookglassError
from lookglass.engine.analyzer import Analyzer, Context, Subject
from lookglass.engine.nodes import Kind, Node, digest, encode
from lookglass.engine.recipe import Recipe
from lookglass.engine.store import Store, is_store_fault, read_store
from lookglass.engine.tally import Failure, Units
from lookglass.models.usage import Usage
from lookglass.render.inert import one_line

ERROR_LENGTH = 500

Loader = Callable[[Store, str], Any]
"""Gives the subject with this id. For worker processes it must be a module's own function."""


@dataclass(slots=True)
class Answers:
    """The answers that went into a result."""

    output_keys: dict[str, str] = field(default_factory=dict)
    staleness: set[str] = field(default_factory=set)
    complete: bool = True


@dataclass(slots=True)
class Made:
    """A result that is ready to be stored."""

    node: Node
    basis: str
    consumed: list[str]
    draws_on: set[str]
    answers: Answers


@dataclass(slots=True)
class Job:
    subject: Subject
    run: int
    due: list[Recipe] = field(default_factory=list)
    """In dependency order."""
    analyzers: dict[str, Analyzer[Any, Any]] = field(default_factory=dict)
    results: dict[str, Node] = field(default_factory=dict)
    """The stored results that due ones need, and then the new ones."""
    kept: dict[str, str] = field(default_factory=dict)
    """The keys of the stored results that need no work."""
    units: Units = field(default_factory=Units)
    usage: Usage = field(default_factory=Usage)
    error: str | None = None
    """The first thing that went wrong."""
    unasked: bool = False
    """Whether a budget or a dry run kept a question from being asked."""
    finished: bool = False

    def note(self, error: str) -> str:
        """Remember an error, and give it in a form that is fit to store and to show."""
        from lookglass.text.secrets import redact

        error = one_line(redact(error), ERROR_LENGTH)
        self.error = self.error or error
        return error

    def is_ready(self, recipe: Recipe) -> bool:
        return all(name in self.results for name in recipe.analyzer.needs)

    def context(self, recipe: Recipe) -> Context[Any]:
        readers = {
            name: partial(self.analyzers[name].decode, self.results[name].content)
            for name in recipe.analyzer.needs
        }
        return Context(recipe.analyzer, readers)

    def conclude(
        self, recipe: Recipe, context: Context[Any], value: object, answers: Answers
    ) -> Made | Failure:
        basis = recipe.basis(self.subject, self.results)
        inputs = digest(basis, answers.output_keys) if recipe.model else basis
        try:
            node = recipe.node(Kind.RESULT, inputs, encode(value), self.run)
            # What cannot be read back would break every report, so it fails here.
            recipe.analyzer.check(node.content)
        except Exception as error:
            return self.failure(recipe, error)
        consumed = [self.results[name].key for name in recipe.analyzer.needs]
        self.results[recipe.id] = node
        return Made(node, basis, consumed, context.draws_on, answers)

    def compute(self, recipe: Recipe, loaded: object) -> Made | Failure:
        """Run an analyzer that needs no model."""
        context = self.context(recipe)
        try:
            value = recipe.analyzer.function(loaded, context)
        except Exception as error:
            return self.failure(recipe, error)
        return self.conclude(recipe, context, value, Answers())

    def failure(self, recipe: Recipe, error: Exception) -> Failure:
        """An analyzer's failure is recorded, while the store's ends the run."""
        if is_store_fault(error):
            raise error
        known = isinstance(error, LookglassError)
        reason = str(error) if known else f"{type(error).__name__}: {error}"
        return Failure(self.subject.id, recipe.id, reason)

    def compute_all(self, store: Store, load: Loader) -> Iterator[Made | Failure]:
        """Load the subject once and run all that is due. What needs a failed result is left out."""
        try:
            loaded = load(store, self.subject.id)
        except Exception as error:
            yield from (self.failure(recipe, error) for recipe in self.due)
            return
        for recipe in self.due:
            if self.is_ready(recipe):
                yield self.compute(recipe, loaded)


def compute_batch(path: Path, load: Loader, jobs: Sequence[Job]) -> list[list[Made | Failure]]:
    """What a worker process does."""
    with read_store(path) as store:
        return [list(job.compute_all(store, load)) for job in jobs]
