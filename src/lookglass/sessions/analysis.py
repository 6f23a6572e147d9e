"""Runs the analyzers over indexed sessions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, defstruct, field, structs

from lookglass.base.settings import Config
from lookglass.engine.analyzer import Analyzer, Subject
from lookglass.engine.plugins import load_plugins
from lookglass.engine.recipe import Recipe, recipes_for
from lookglass.engine.results import newest
from lookglass.engine.runner import RunOptions, analyze
from lookglass.engine.store import Store
from lookglass.engine.tally import Tally, Units
from lookglass.sessions.analyzers.cache_economy import cache_economy
from lookglass.sessions.analyzers.context_economy import context_economy
from lookglass.sessions.analyzers.failures import failures
from lookglass.sessions.analyzers.friction import friction
from lookglass.sessions.analyzers.instructions import instructions
from lookglass.sessions.analyzers.judged.causes import causes
from lookglass.sessions.analyzers.judged.outline import outline, smooth_sessions
from lookglass.sessions.analyzers.judged.replies import replies
from lookglass.sessions.analyzers.judged.sentiment import lexicon_matches, lexicon_terms
from lookglass.sessions.analyzers.judged.summary import lessons, summary
from lookglass.sessions.analyzers.leaks import leaks
from lookglass.sessions.analyzers.routing import paid_turns, routing
from lookglass.sessions.analyzers.skill_use import skill_use
from lookglass.sessions.analyzers.trajectory import trajectory
from lookglass.sessions.index import list_sessions, load_session, resolve_id
from lookglass.sessions.lexicon import active_terms

ENTRY_POINTS = "lookglass.analyzers"

AnyAnalyzer = Analyzer[Any, Any]

BUILT_IN: tuple[AnyAnalyzer, ...] = (
    friction,
    instructions,
    failures,
    trajectory,
    context_economy,
    cache_economy,
    paid_turns,
    routing,
    leaks,
    skill_use,
    lexicon_matches,
    outline,
    # The summary asks in rounds, so it starts first and the others fill the lanes meanwhile.
    summary,
    lessons,
    lexicon_terms,
    replies,
    causes,
)


class _Stage(IntEnum):
    """With a model, each stage learns something from all sessions that the next one needs."""

    RULES = 0
    """Finds each project's smooth sessions."""
    MODEL = 1
    """Learns the lexicon."""
    LEXICON = 2


def session_analyzers(config: Config, paths: Iterable[Path] = ()) -> list[AnyAnalyzer]:
    """The built-in analyzers and the plugins, each set up from the section that has its id."""
    plugins = load_plugins(ENTRY_POINTS, Analyzer, paths)
    return [_configured(found, config) for found in (*BUILT_IN, *plugins)]


def _configured(found: AnyAnalyzer, config: Config) -> AnyAnalyzer:
    """The defaults are the values that the analyzer was declared with, not its type's."""
    declared = found.config
    if not isinstance(declared, Struct):
        return found
    keys = [
        (key.name, key.type, field(default_factory=partial(getattr, declared, key.name)))
        for key in structs.fields(declared)
    ]
    settings = config.section(found.id, defstruct("Settings", keys))
    return found.with_config(structs.replace(declared, **structs.asdict(settings)))


def analyze_sessions(
    store: Store,
    analyzers: Sequence[AnyAnalyzer],
    options: RunOptions,
    *,
    sessions: Iterable[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Tally:
    """Analyse what is new, in the sessions named and their subagents or else in all."""
    wanted = {resolve_id(store, typed) for typed in sessions}
    resolve = options.models.resolve if options.models else None
    recipes = recipes_for(analyzers, options.only, resolve)
    if not (resolve or options.only):
        recipes = _without_idle(store, recipes)
    tally = Tally()
    for stage, ids in _stages(recipes):
        given = [_with_corpus(store, found, stage) for found in analyzers]
        purpose = f"{options.purpose} ({stage.name.lower()})" if resolve else options.purpose
        staged = replace(options, only=ids, purpose=purpose)
        _add(tally, analyze(store, given, _subjects(store, wanted), load_session, staged, progress))
    return tally


def count_unanalysed(store: Store) -> int:
    """The sessions that are new, or have grown, since the last analysis."""
    tally = analyze_sessions(store, [paid_turns], RunOptions(dry_run=True))
    return tally.analyzers[paid_turns.id].missing


def _without_idle(store: Store, recipes: list[Recipe]) -> list[Recipe]:
    """Without a model nothing reads outlines, and there is a lexicon only if one was learnt."""
    learnt = next(newest(store, lexicon_terms), None)
    idle = {outline.id} if learnt else {outline.id, lexicon_matches.id}
    return [recipe for recipe in recipes if recipe.id not in idle]


def _stages(recipes: list[Recipe]) -> Iterator[tuple[_Stage, tuple[str, ...]]]:
    if not any(recipe.model for recipe in recipes):
        yield _Stage.RULES, tuple(recipe.id for recipe in recipes)
        return
    stages: dict[str, _Stage] = {}
    for recipe in recipes:
        own = _Stage.MODEL if recipe.model else _Stage.RULES
        if recipe.id == lexicon_matches.id:
            own = _Stage.LEXICON
        stages[recipe.id] = max([own, *(stages[name] for name in recipe.analyzer.needs)])
    for stage in sorted(set(stages.values())):
        yield stage, tuple(name for name in stages if stages[name] is stage)


def _with_corpus(store: Store, found: AnyAnalyzer, stage: _Stage) -> AnyAnalyzer:
    if found.id == lexicon_matches.id:
        return found.with_given(active_terms(store))
    if found.id == summary.id and stage > _Stage.RULES:
        return found.with_given(smooth_sessions(store))
    return found


def _subjects(store: Store, wanted: set[str]) -> Iterator[Subject]:
    for info in list_sessions(store):
        if not wanted or info.id in wanted or info.parent in wanted:
            yield Subject(info.id, info.digest)


def _add(total: Tally, more: Tally) -> None:
    """An analyzer's counts are those of its own stage: later ones find its results current."""
    total.subjects = more.subjects
    total.analyzers |= {
        name: c for name, c in more.analyzers.items() if name not in total.analyzers
    }
    total.units = Units(
        *map(sum, zip(*map(structs.astuple, (total.units, more.units)), strict=True))
    )
    total.usage.add(more.usage)
    total.calls_left += more.calls_left
    total.stopped = total.stopped or more.stopped
    total.failures += [failure for failure in more.failures if failure not in total.failures]
