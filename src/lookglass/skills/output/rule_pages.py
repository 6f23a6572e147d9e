"""Describes rules from their own declarations, for `lookglass rules` and for the manual."""

import difflib
import textwrap
from collections.abc import Sequence
from typing import Any

from lookglass.base.errors import LookglassError
from lookglass.render.inert import markdown_block, printable
from lookglass.skills.rules.catalogue import all_rules
from lookglass.skills.rules.rule import Category, Example, Rule

_WIDTH = 100
_LONGEST_EXAMPLE = 400


def find_rules(name: str | None) -> list[Rule[Any]]:
    """The rule of this name, those that cover this id, or all of them."""
    if name is None:
        return list(all_rules())
    if found := [r for r in all_rules() if name.lower() == r.name or name.upper() in r.ids]:
        return found
    close = difflib.get_close_matches(name.lower(), [rule.name for rule in all_rules()], n=1)
    hint = f"did you mean `{close[0]}`?" if close else "run `lookglass rules` to list them"
    raise LookglassError(f"no rule has the name or id `{name}`", hint)


def as_record(rule: Rule[Any]) -> dict[str, object]:
    return {
        "name": rule.name,
        "ids": list(rule.ids),
        "category": rule.category.value,
        "severity": rule.severity.value,
        "title": rule.title,
        "explanation": rule.explanation,
        "remedy": rule.remedy,
    }


def as_text(rule: Rule[Any]) -> str:
    return "\n\n".join(
        [
            f"{rule.name}: {rule.title}\n{_facts(rule)}",
            textwrap.fill(rule.explanation, _WIDTH),
            textwrap.fill(f"Fix: {rule.remedy}", _WIDTH),
            "Fires on:\n" + textwrap.indent(_shown(rule.fires[0]), "    "),
            "Does not count:\n" + textwrap.indent(_shown(rule.quiet[0]), "    "),
        ]
    )


def as_markdown(rules: Sequence[Rule[Any]]) -> str:
    parts = [
        "# Rules",
        "Written by `lookglass rules -f markdown`. A rule's severity is its usual one: each finding"
        " is weighed by its context, as [the verdict](verdict.md) describes. The examples are "
        "inert.",
    ]
    for category in Category:
        if members := [rule for rule in rules if rule.category is category]:
            parts.append(f"## {category}")
        for rule in members:
            parts += [
                f"### {rule.name}",
                f"**{rule.title}.** {_facts(rule)}.",
                textwrap.fill(f"{rule.explanation} Fix: {rule.remedy}", _WIDTH),
                markdown_block(
                    f"Fires on:\n{textwrap.indent(_shown(rule.fires[0]), '  ')}\n"
                    f"Does not count:\n{textwrap.indent(_shown(rule.quiet[0]), '  ')}"
                ),
            ]
    return "\n\n".join(parts) + "\n"


def _facts(rule: Rule[Any]) -> str:
    covers = f"; covers {', '.join(rule.ids)}" if rule.ids else ""
    return f"{rule.severity.capitalize()} severity{covers}"


def _shown(example: Example) -> str:
    if isinstance(example, str):
        text = example
    else:
        text = "\n".join(
            f"{path}: {content.strip() if isinstance(content, str) else '(binary)'}"
            for path, content in example.items()
        )
    text = printable(text.strip())
    if len(text) > _LONGEST_EXAMPLE or "\n\n\n" in text:
        return textwrap.shorten(text, _LONGEST_EXAMPLE, placeholder=" …", break_long_words=True)
    return text
