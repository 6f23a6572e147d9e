'''What an analyzer is: a function from a subject to a result that can be stored as JSON.

    @analyzer("long-turns", "1.0", config=Limits(), needs=[turn_friction])
    def long_turns(session: Session, context: Context[Limits]) -> list[Signal]:
        """One line that says what it finds."""
        friction = context.result(turn_friction)

One that needs a model names a tier and asks questions, in as many rounds as it likes. Each
question is a unit: it is asked once, whichever subjects share it, and its answer is a node.

    @analyzer("summary", "1.0", tier="mid")
    def summary(session: Session, context: Context[None]) -> Asking[Summary | None]:
        notes = yield from ask(Question(TAKE_NOTES, part, Notes) for part in parts(session))
        [merged] = yield from ask([Question(MERGE, render(notes), Summary)])
        return merged

A result must follow from the subject, the context and the answers alone, since it is reused
for as long as those stay the same. Change the version when the logic changes.
'''

import inspect
import pickle
import re
import sys
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints, overload

import msgspec

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import kept
from lookglass.engine.plugins import import_again

Loaded = TypeVar("Loaded")
Result = TypeVar("Result")
Answer = TypeVar("Answer")
Settings = TypeVar("Settings")


class Subject(NamedTuple):
    """Something to analyse: a session, a skill, or a whole corpus under one id."""

    id: str
    digest: str
    """Changes whenever the content does. It is all that is needed to skip a subject."""


@dataclass(frozen=True, slots=True)
class Question(Generic[Answer]):
    """One unit of model work. Both texts are redacted before they are sent."""

    instructions: str
    data: str
    """Untrusted text, which the model is shown inside a fence."""
    shape: type[Answer]
    """A `msgspec.Struct` that the answer is checked against."""
    per_call: int = 1
    """How many questions with these instructions may share a call, across subjects too."""
    draws_on: tuple[str, ...] = ()
    """Other subjects that `data` quotes. Forgetting one of them removes the answer."""


Asking = Generator[Iterable[Question[Any]], list[Any], Result]
"""The return type of an analyzer that asks a model."""


def ask(questions: Iterable[Question[Answer]]) -> Asking[list[Answer | None]]:
    """Ask concurrently, and give the answers in order. `questions` is read as lanes come free.

    A question that failed gives None. The result is then kept, but made again by the next run.
    """
    return (yield questions)


class Context(Generic[Settings]):
    """What an analyzer may read besides its subject."""

    def __init__(
        self, analyzer: "Analyzer[Any, Any]", results: Mapping[str, Callable[[], Any]]
    ) -> None:
        self.config: Settings = analyzer.config
        self.given: Any = analyzer.given
        self.draws_on: set[str] = set()
        """Add other subjects that the result quotes. Forgetting one of them removes it."""
        self._results = results

    @overload
    def result(self, dependency: "Analyzer[Any, Result]") -> Result: ...
    @overload
    def result(self, dependency: str) -> Any: ...
    def result(self, dependency: "Analyzer[Any, Any] | str") -> Any:
        """What an analyzer named in `needs` made of this subject."""
        name = _id_of(dependency)
        if name not in self._results:
            raise LookglassError(f"`{name}` is not a declared dependency", "add it to `needs`")
        return self._results[name]()


@dataclass(frozen=True)
class Analyzer(Generic[Loaded, Result]):
    id: str
    version: str
    function: Callable[[Loaded, Context[Any]], Any]
    config: Any = None
    needs: tuple[str, ...] = ()
    tier: str | None = None
    """`cheap`, `mid`, `expensive`, or a `PROVIDER/NAME` that no setting overrides."""
    given: Any = None

    def with_config(self, config: object) -> "Analyzer[Loaded, Result]":
        """Results made under another config are stale: they stay until they are revised."""
        return replace(self, config=config)

    def with_given(self, given: object) -> "Analyzer[Loaded, Result]":
        """Add an input from outside the subject. Results made from another one are missing."""
        return replace(self, given=given)

    def decode(self, content: bytes) -> Result:
        """A stored result, as the type that the function is annotated to return."""
        try:
            return self._decoder.decode(content)
        except msgspec.ValidationError as error:
            raise LookglassError(
                f"a stored result of `{self.id}` does not fit its version {self.version}: {error}",
                "analyse again with `--revise all`",
            ) from error

    def check(self, content: bytes) -> None:
        """Raise if a new result is not of the type that the function is annotated to return."""
        self._decoder.decode(content)

    @kept
    def _decoder(self) -> msgspec.json.Decoder[Result]:
        shape = get_type_hints(self.function).get("return", Any)
        if self.tier and shape is not Any:
            shape = get_args(shape)[-1]
        return msgspec.json.Decoder(shape)

    def __reduce__(self) -> tuple[Any, ...]:
        """The decorator took the function's name, so pickle cannot find it by itself."""
        module, name = sys.modules[self.function.__module__], self.function.__name__
        named = getattr(module, name, None)
        if getattr(named, "function", named) is not self.function:
            raise pickle.PicklingError(f"`{self.id}` is not declared at the top of a module")
        # Packed apart, since the config's class may be in the module that is yet to be imported.
        rest = pickle.dumps((self.id, self.version, self.config, self.needs, self.tier, self.given))
        return _find_again, (module.__name__, module.__file__, name, rest)


def _find_again(module: str, file: str, name: str, rest: bytes) -> Analyzer[Any, Any]:
    named = getattr(import_again(module, file), name)
    id, version, *more = pickle.loads(rest)
    return Analyzer(id, version, getattr(named, "function", named), *more)


@dataclass(frozen=True)
class _Declaration:
    fields: dict[str, Any]

    @overload
    def __call__(
        self, function: Callable[[Loaded, Context[Any]], Asking[Result]]
    ) -> Analyzer[Loaded, Result]: ...
    @overload
    def __call__(
        self, function: Callable[[Loaded, Context[Any]], Result]
    ) -> Analyzer[Loaded, Result]: ...
    def __call__(self, function: Callable[[Any, Context[Any]], Any]) -> Analyzer[Any, Any]:
        if inspect.isgeneratorfunction(function) != bool(self.fields["tier"]):
            raise LookglassError(
                f"analyzer `{self.fields['id']}` must have a tier if it yields, and only then",
                "return a list, or set `tier` and use `yield from ask(...)`",
            )
        return Analyzer(function=function, **self.fields)


def analyzer(
    id: str,
    version: str,
    *,
    config: object = None,
    needs: Sequence[Analyzer[Any, Any] | str] = (),
    tier: str | None = None,
) -> _Declaration:
    """Declare an analyzer. `version` is `major.minor`, and `config` its default settings."""
    if not re.fullmatch(r"\d+\.\d+", version):
        raise LookglassError(f"analyzer `{id}` has version {version!r}", "use major.minor, as 1.0")
    return _Declaration(
        {
            "id": id,
            "version": version,
            "config": config,
            "needs": tuple(map(_id_of, needs)),
            "tier": tier,
        }
    )


def _id_of(dependency: Analyzer[Any, Any] | str) -> str:
    return dependency if isinstance(dependency, str) else dependency.id
