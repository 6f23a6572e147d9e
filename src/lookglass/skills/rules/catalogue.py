"""Every rule, and the one matcher that serves them all."""

import importlib
import os
from functools import cache
from typing import Any

from lookglass.skills import rules
from lookglass.skills.observe.prose.loose_commands import COMMAND_START
from lookglass.skills.rules.rule import Rule
from lookglass.text.matcher import Matcher


@cache
def all_rules() -> tuple[Rule[Any], ...]:
    """The rules declared in the modules of `rules/`, by name."""
    found = {}
    for file_name in os.listdir(rules.__path__[0]):  # noqa: PTH208
        stem, _, suffix = file_name.partition(".")
        if suffix == "py" and stem != "__init__":
            module = importlib.import_module(f"{rules.__name__}.{stem}")
            found.update({rule.name: rule for rule in vars(module).values() if type(rule) is Rule})
    return tuple(found[name] for name in sorted(found))


@cache
def triggers() -> tuple[Matcher, tuple[tuple[Rule[Any], ...], ...]]:
    """The matcher, and for each of its patterns the rules that wait for it.

    The first pattern belongs to no rule: it finds commands outside any script or fence.
    """
    waiting: dict[str, list[Rule[Any]]] = {COMMAND_START: []}
    for rule in all_rules():
        for words in rule.triggers:
            waiting.setdefault(words.trigger, []).append(rule)
    return Matcher("skill-rules", list(waiting)), tuple(map(tuple, waiting.values()))
