"""A review for a terminal: what matters most, then a few lines on each part."""

from collections.abc import Iterator, Sequence

from lookglass.base.wording import counted, first_few, money
from lookglass.render.inert import one_line
from lookglass.render.pen import Pen
from lookglass.render.table import Table, folded
from lookglass.review import wording
from lookglass.review.result import Alert, Priority, Review, Turns

ROWS = 8

Parts = Iterator[str | Table]

_COLOURS = {Priority.ACT: "bold red", Priority.CHECK: "bold yellow", Priority.IMPROVE: "bold cyan"}


def review_lines(review: Review, pen: Pen) -> Iterator[str]:
    """The page and the JSON list everything. This keeps to the first few of each."""
    yield from pen.paragraph(wording.headline(review), "bold")
    yield from pen.paragraph(f"Read {wording.scope(review)}.", "dim")
    for alert in review.alerts:
        yield from _alert(alert, pen)
    for title, parts in (
        ("Exposure", _exposure(review)),
        ("Said against did", _behaviour(review)),
        ("Injection at run time", _injections(review)),
        ("Worth", _cost_benefit(review)),
        ("Did the fix work?", _fixes(review)),
    ):
        for number, part in enumerate(parts):
            if not number:
                yield from ("", pen(title, "bold"))
            if isinstance(part, Table):
                yield from folded(part, pen)
            else:
                yield from pen.paragraph(one_line(part))
    yield from _sources(review, pen)
    if review.skills or review.has_sessions:
        yield ""
        yield from pen.paragraph("For all of it, add `-f html -o review.html`.", "dim")


def _alert(alert: Alert, pen: Pen) -> Iterator[str]:
    label = f"{wording.PRIORITIES[alert.level]}: "
    yield ""
    yield from pen.hanging(label, one_line(alert.title), _COLOURS[alert.level], "bold", indent=2)
    yield from pen.paragraph(one_line(f"{alert.detail} {alert.next}"), indent=2)
    if alert.command:
        yield pen(f"  {alert.command}", "green")


def _sources(review: Review, pen: Pen) -> Iterator[str]:
    for found, what, folders, option in (
        (any(s.installed for s in review.skills), "skills", review.skill_folders, "--skills DIR"),
        (review.has_sessions, "transcripts", review.transcript_folders, "--from HARNESS=PATH"),
    ):
        if not found:
            yield ""
            advice = f"Name other places with {option}."
            yield from pen.paragraph(f"No {what} were found. {advice} Looked in:")
            yield from (pen(f"  {one_line(folder)}", "dim") for folder in folders)


def _more(rows: Sequence[object], noun: str) -> Iterator[str]:
    if len(rows) > ROWS:
        yield f"... and {counted(len(rows) - ROWS, f'more {noun}')}."


def _exposure(review: Review) -> Parts:
    if review.skills:
        rows: list[tuple[str, ...]] = [
            (
                wording.verdict(skill),
                one_line(wording.label(skill), 40),
                f"{skill.uses:,}",
                wording.day(skill.last_used),
                wording.projects(skill),
                wording.why(skill),
            )
            for skill in review.skills[:ROWS]
        ]
        yield Table(("verdict", "skill", ">uses", ">last used", "projects", "why"), rows)
        yield from _more(review.skills, "skill")


def _behaviour(review: Review) -> Parts:
    lines = []
    for skill in review.skills:
        lines += [
            f"{skill.name}: {each.finding.rule} was {wording.OUTCOMES[each.followed.outcome]} in "
            f"{wording.where(each.followed.calls[0])}: {wording.calls(each.followed)}"
            for each in skill.sightings
        ]
        if undeclared := wording.undeclared(skill):
            names = first_few([each.name for each in undeclared], 4)
            lines.append(f"{skill.name}: after it loaded came {names}, which it does not name")
    if lines:
        yield from lines[:ROWS]
        yield from _more(lines, "line")
        yield "These calls came after the skill loaded. That does not show that it caused them."
    elif any(skill.resources for skill in review.skills):
        yield "No flagged behaviour, and no unnamed host or sensitive path, came after a skill."


def _injections(review: Review) -> Parts:
    for found in review.injections[:ROWS]:
        then = found.followed
        after = f"{wording.OUTCOMES[then.outcome]}: {wording.calls(then)}" if then else "no match"
        source = f"{found.source.call} in {wording.where(found.source)}"
        yield f"{source}: {found.findings[0].rule}; then {after}"
    yield from _more(review.injections, "result")
    if review.has_sessions and not review.injections:
        yield "No hidden or overriding instructions were found in tool results."


def _cost_benefit(review: Review) -> Parts:
    cost_benefit = review.cost_benefit
    if review.has_sessions and (review.skills or cost_benefit.unused):
        yield from wording.unused_lines(cost_benefit)
    if cost_benefit.with_skill.turns:
        rows = [
            _turns("with a skill", cost_benefit.with_skill),
            _turns("without", cost_benefit.without_skill),
        ]
        yield Table(("", ">turns", ">with friction", ">median equivalents", ">median cost"), rows)
        yield wording.comparison_note(cost_benefit)


def _turns(name: str, turns: Turns) -> tuple[str, ...]:
    cost = f"{turns.median_equivalents:,.0f}", money(turns.median_dollars, 0)
    return name, f"{turns.turns:,}", wording.friction(turns), *cost


def _fixes(review: Review) -> Parts:
    if review.fixes:
        rows: list[tuple[str, ...]] = [
            (fix.effect.replace("-", " "), *map(wording.rate, (fix.before, fix.after)), fix.title)
            for fix in review.fixes[:ROWS]
        ]
        yield Table(("result", ">before", ">after", "proposal"), rows)
        yield from _more(review.fixes, "proposal")
