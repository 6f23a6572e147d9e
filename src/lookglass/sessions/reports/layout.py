"""What a text report says, in order. The terminal and Markdown differ only in how it looks."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

from lookglass.base.wording import clock, counted, money
from lookglass.render.table import Table
from lookglass.sessions.analyzers.signal import Kind
from lookglass.sessions.proposals.proposal import Proposal, Support
from lookglass.sessions.reports.summary import DELEGATED, UNCLASSIFIED, SignalRow, Summary
from lookglass.sessions.results import Cost
from lookglass.sessions.usage import Spend

_LABELS = 4
_DETAILED = {
    Kind.LEAK: ("Leaks", "These reached a model's provider. `lookglass sessions leaks` has all."),
    Kind.CARRIED_RESULT: (
        "Results carried longest",
        "Every later request pays for a result again. A new session for a new task drops them.",
    ),
    Kind.CACHE_MISS: (
        "Dearest cache misses",
        "After a long pause, compact or start afresh. A prefix changes when the harness rewrites "
        "earlier context, or when tools, instructions or the thinking level change.",
    ),
    Kind.CAUSE: ("Why turns went wrong", "As a model read them."),
}
_COST = (">equivalents", ">dollars")


class Section(NamedTuple):
    title: str
    parts: list[str | Table | Proposal]


def sections(summary: Summary, zone: tzinfo | None) -> Iterator[Section]:
    """The sections that have something to say."""
    yield Section("Sessions", [*_overview(summary, zone)])
    ranking = summary.proposals
    more = [f"{ranking.more} more: `lookglass proposals list`."] if ranking.more else []
    yield Section("Proposals", [*ranking.proposals, *more] or ["No problem recurs often enough."])
    if summary.signals:
        rows = [_signal_row(row) for row in summary.signals]
        table = Table(("signal", ">count", ">sessions", *_COST, "most often"), rows)
        yield Section("Signals", [table, "Costs are estimates, and the kinds overlap."])
    yield from (_examples(row) for row in summary.signals if row.kind in _DETAILED)
    if summary.models:
        yield Section("Models", [_models(summary)])
    if summary.by_request.keys() - {UNCLASSIFIED, DELEGATED}:
        rows = [(name, *_cost(spend)) for name, spend in summary.by_request.items()]
        acts = ", ".join(f"{act} {count:,}" for act, count in summary.replies.items())
        yield Section("Requests", [Table(("request", *_COST), rows), f"Prompts: {acts}."])
    if summary.skills:
        rows = [
            (row.name, f"{row.uses:,}", f"{row.sessions:,}", clock(row.last_used, zone))
            for row in summary.skills
        ]
        yield Section("Skills", [Table(("skill", ">uses", ">sessions", "last used"), rows)])
    for account in summary.accounts:
        frictions = (f"Turn {found.turn}: {found.what}" for found in account.frictions)
        told = filter(None, (account.summary, account.contrast, *frictions))
        yield Section(f"Session {account.session}, as a model read it", [*told])


def facts(proposal: Proposal) -> str:
    """A proposal's weight and state, in one line."""
    cost = proposal.cost
    parts = [f"{counted(proposal.occurrences, 'time')} in {counted(proposal.sessions, 'session')}"]
    if cost.equivalents:
        dollars = f" ({money(cost.dollars, cost.unpriced)})" if cost.dollars else ""
        parts.append(f"about {cost.equivalents:,.0f} input-token equivalents{dollars}")
    if proposal.from_model:
        parts.append("written by a model")
    if proposal.support is not Support.UNVALIDATED:
        parts.append(f"{proposal.support} by a replay")
    if decision := proposal.decision:
        parts.append(", ".join(filter(None, (decision.status, decision.progress))))
    return "; ".join(parts)


def _overview(summary: Summary, zone: tzinfo | None) -> Iterator[str]:
    span = f", from {clock(summary.first, zone)} to {clock(summary.last, zone)}"
    yield (
        f"{counted(summary.sessions, 'session')}, {counted(summary.subagents, 'subagent')} and "
        f"{counted(summary.turns, 'turn')}{span if summary.first else ''}."
    )
    if summary.spend.equivalents:
        equivalents, dollars = _cost(summary.spend)
        yield f"Cost: {dollars}, or {equivalents} input-token equivalents."
    if summary.unanalysed:
        yield f"Left out: {counted(summary.unanalysed, 'session')} not yet analysed."


def _cost(cost: Cost | Spend) -> tuple[str, str]:
    if not cost.equivalents:
        return "-", "-"
    return f"{cost.equivalents:,.0f}", money(cost.dollars, cost.unpriced)


def _signal_row(row: SignalRow) -> tuple[str, ...]:
    labels = ", ".join(f"{label} {count:,}" for label, count in [*row.labels.items()][:_LABELS])
    return row.kind, f"{row.count:,}", f"{row.sessions:,}", *_cost(row.cost), labels


def _examples(row: SignalRow) -> Section:
    rows = [(found.session, str(found.turn), found.summary) for found in row.examples]
    title, note = _DETAILED[Kind(row.kind)]
    return Section(title, [Table(("session", ">turn", "what"), [*rows]), note])


def _models(summary: Summary) -> Table:
    return Table(
        ("model", ">turns", ">with friction", ">light", *_COST),
        [
            (
                row.model,
                f"{row.turns:,}",
                f"{row.rough_turns / row.turns:.0%}" if row.turns else "-",
                f"{row.light_turns:,}",
                *_cost(row.spend),
            )
            for row in summary.models
        ],
    )
