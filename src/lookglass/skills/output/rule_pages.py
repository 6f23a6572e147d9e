"""Describes rules from their own declarations, for `lookglass rules` and for the manual."""

import difflib
import textwrap
from collections.abc import Sequence

from lookglass.base.errors import LookglassError
from lookglass.render.inert import markdown_block, printable
from lookglass.skills.rules.catalogue import all_rules
from lookglass.skills.rules.rule import LINE_MARK, Category, Rule, Sample

_WIDTH = 100
_LONGEST_EXAMPLE = 400


def find_rules(name: str | None) -> list[Rule]:
    """The rule of this name, those that replace it or cover this id, or all of them."""
    if name is None:
        return list(all_rules())
    if found := [
        r for r in all_rules() if name.lower() in (r.name, *r.replaces) or name.upper() in r.ids
    ]:
        return sorted(found, key=lambda rule: rule.name != name.lower())
    close = difflib.get_close_matches(name.lower(), [rule.name for rule in all_rules()], n=1)
    hint = f"did you mean `{close[0]}`?" if close else "run `lookglass rules` to list them"
    raise LookglassError(f"no rule has the name or id `{name}`", hint)


def as_record(rule: Rule) -> dict[str, object]:
    return {
        "name": rule.name,
        "ids": list(rule.ids),
        "category": rule.category.value,
        "severity": rule.severity.value,
        "title": rule.title,
        "explanation": rule.explanation,
        "remedy": rule.remedy,
        "replaces": list(rule.replaces),
    }


def as_text(rule: Rule) -> str:
    return "\n\n".join(
        [
            f"{rule.name}: {rule.title}\n{_facts(rule)}",
            textwrap.fill(rule.explanation, _WIDTH),
            textwrap.fill(f"Fix: {rule.remedy}", _WIDTH),
            "Fires on:\n" + textwrap.indent(_shown(_sample(rule, fires=True)), "    "),
            "Does not count:\n" + textwrap.indent(_shown(_sample(rule, fires=False)), "    "),
        ]
    )


def as_markdown(rules: Sequence[Rule]) -> str:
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
                    f"Fires on:\n{textwrap.indent(_shown(_sample(rule, fires=True)), '  ')}\n"
                    f"Does not count:\n{textwrap.indent(_shown(_sample(rule, fires=False)), '  ')}"
                ),
            ]
    return "\n\n".join(parts) + "\n"


def _facts(rule: Rule) -> str:
    covers = f"; covers {', '.join(rule.ids)}" if rule.ids else ""
    replaces = f"; takes over findings of {', '.join(rule.replaces)}" if rule.replaces else ""
    return f"{rule.severity.capitalize()} severity{covers}{replaces}"


def _sample(rule: Rule, *, fires: bool) -> Sample:
    return next(each.sample for each in rule.examples if (each.expects != "passes") is fires)


def _shown(example: Sample) -> str:
    if isinstance(example, str):
        text = example
    else:
        text = "\n".join(
            f"{path}: {content.strip() if isinstance(content, str) else '(binary)'}"
            for path, content in example.items()
        )
    text = printable(text.strip().replace(LINE_MARK, ""))
    if len(text) > _LONGEST_EXAMPLE or "\n\n\n" in text:
        return textwrap.shorten(text, _LONGEST_EXAMPLE, placeholder=" …", break_long_words=True)
    return text
