"""Every rule, and the word lists that serve them all."""

import importlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lookglass.skills.observe.acts.in_prose import TRIGGERS
from lookglass.skills.observe.prose.vocabulary import Vocabulary
from lookglass.skills.report import Severity
from lookglass.skills.rules.format.loading import load
from lookglass.skills.rules.format.matching import CaseMatcher
from lookglass.skills.rules.format.schema import RuleFile
from lookglass.skills.rules.rule import Example, Rule

_FOLDER = Path(__file__).parent
_WORDS = _FOLDER / "words"
_FORMAT = _FOLDER / "format"


class Catalogue(NamedTuple):
    rules: tuple[Rule, ...]
    vocabulary: Vocabulary
    data_rules: frozenset[str]
    """The names of the rules that are written as data."""


@cache
def catalogue() -> Catalogue:
    """Each folder but two holds the rules for one kind of harm, as data or in Python."""
    paths = sorted(_FOLDER.glob("*/*"))
    sources = [path for path in paths if path.parent not in (_WORDS, _FORMAT)]
    data = load(
        [path for path in sources if path.suffix == ".yaml"],
        [path for path in paths if path.parent == _WORDS and path.suffix == ".yaml"],
    )
    matchers = {name: CaseMatcher(file, data.lists) for name, file in data.rules.items()}
    rules = [_from_file(name, file, matchers[name]) for name, file in data.rules.items()]
    for path in sources:
        if path.suffix == ".py" and path.stem != "__init__":
            module = importlib.import_module(f"{__package__}.{path.parent.name}.{path.stem}")
            rules += (each for each in vars(module).values() if type(each) is Rule)
    triggers = set(TRIGGERS).union(*(matcher.triggers for matcher in matchers.values()))
    patterns = [pattern for rule in rules for pattern in rule.patterns]
    rules.sort(key=lambda rule: rule.name)
    return Catalogue(
        tuple(rules), Vocabulary(data.lists, triggers, patterns), frozenset(data.rules)
    )


def all_rules() -> tuple[Rule, ...]:
    return catalogue().rules


def _from_file(name: str, file: RuleFile, matcher: CaseMatcher) -> Rule:
    return Rule(
        name=name,
        ids=file.ids,
        category=file.category,
        severity=Severity(file.severity.upper()),
        title=file.title,
        explanation=" ".join(file.explanation.split()),
        remedy=" ".join(file.remedy.split()),
        examples=[
            Example(expects, each) for expects, samples in file.examples.items() for each in samples
        ],
        check=matcher,
        replaces=file.replaces,
    )
