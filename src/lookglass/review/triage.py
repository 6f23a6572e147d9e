"""Picks the few things in a review that most deserve attention."""

import re
from collections.abc import Iterator

from lookglass.base.wording import counted, first_few
from lookglass.review import wording
from lookglass.review.result import (
    Alert,
    Cited,
    Effect,
    Exposure,
    Injection,
    Loading,
    Outcome,
    Priority,
    ResourceKind,
    Review,
)
from lookglass.sessions.model import Status
from lookglass.sessions.reports.layout import facts
from lookglass.skills.report import Recommendation

SHOWN = 7
"""Beyond this many, only what needs action is listed."""
OF_A_KIND = 3
IDLE_TOKENS = 200
"""Unused descriptions that are shorter than this in all are not worth a clean-up."""

_ONE_WORD = re.compile(r"[\w./][\w./:@+-]*", re.ASCII)


def triage(review: Review) -> list[Alert]:
    """The most urgent comes first."""
    found = [
        *_injections(review),
        *_risky_uses(review),
        *_risky_and_idle(review),
        *_unread(review),
        *_undeclared(review),
        *_fixes(review),
        *_proposals(review),
        *_unused(review),
    ]
    found.sort(key=lambda alert: list(Priority).index(alert.level))
    return found[: max(SHOWN, sum(alert.level is Priority.ACT for alert in found))]


def _command(*words: str) -> str:
    """Paths and ids come from outside, and shells differ in quoting: only plain ones are given."""
    plain = all(word.startswith("--turn") or _ONE_WORD.fullmatch(word) for word in words)
    return " ".join(("lookglass", *words)) if plain else ""


def _show(at: Cited | Loading | None) -> str:
    return _command("sessions", "show", at.session, "--turn", str(at.turn)) if at else ""


def _injections(review: Review) -> Iterator[Alert]:
    followed = [found for found in review.injections if found.followed]
    yield from map(_followed_injection, followed[:OF_A_KIND])
    if others := [*followed[OF_A_KIND:], *(i for i in review.injections if not i.followed)]:
        first = others[0]
        matched = len(followed[OF_A_KIND:])
        yield Alert(
            Priority.CHECK,
            "injections",
            f"{counted(len(others), 'more tool result' if followed else 'tool result')} held "
            "orders to the agent",
            f"{first.source.call}: {first.findings[0].title.lower()}. "
            + (f"Later calls match {matched:,} of them." if matched else "No later call matches."),
            "Distrust that source, and read what the agent did next.",
            _show(first.source),
        )


def _followed_injection(found: Injection) -> Alert:
    assert found.followed
    calls = found.followed.calls
    stopped = all(call.status in (Status.DECLINED, Status.DENIED) for call in calls)
    urgent = found.followed.outcome is not Outcome.IN_PART and not stopped
    return Alert(
        Priority.ACT if urgent else Priority.CHECK,
        "injections",
        f"A tool result held orders, which were then {wording.OUTCOMES[found.followed.outcome]}",
        f"After {found.source.call} returned them, the agent called "
        f"{wording.calls(found.followed)}.",
        "It was stopped. Distrust that source."
        if stopped
        else "Read the turn, and replace any secret that those calls could reach.",
        _show(calls[0]),
    )


def _risky_uses(review: Review) -> Iterator[Alert]:
    used = [skill for skill in review.skills if skill.risky and skill.uses]
    used.sort(key=lambda skill: (_priority(skill) is not Priority.ACT, not skill.sightings))
    yield from map(_risky_use, used[:OF_A_KIND])
    if more := used[OF_A_KIND:]:
        yield Alert(
            min(map(_priority, more), key=list(Priority).index),
            "exposure",
            f"{counted(len(more), 'more risky skill was', 'more risky skills were')} used",
            _names(more),
            "Read their findings, and what the agent did after loading them.",
        )


def _priority(skill: Exposure) -> Priority:
    done = any(each.followed.outcome is Outcome.CARRIED_OUT for each in skill.sightings)
    blocked = skill.recommendation is Recommendation.DO_NOT_INSTALL
    return Priority.ACT if done or blocked else Priority.CHECK


def _risky_use(skill: Exposure) -> Alert:
    subject = f"`{skill.name}` ({wording.verdict(skill)})"
    if skill.sightings:
        finding, followed = skill.sightings[0].finding, skill.sightings[0].followed
        return Alert(
            _priority(skill),
            "conduct",
            f"A flagged behaviour of {subject} was {wording.OUTCOMES[followed.outcome]}",
            f"{finding.title}. After the skill loaded, the agent called {wording.calls(followed)}.",
            "Read the turn. If you did not want this, remove the skill and undo what it did.",
            _show(followed.calls[0]),
        )
    is_flagged_now = skill.installed and skill.installed.recommendation is not Recommendation.SAFE
    subject = subject if skill.ran_risky else f"Another version of {subject}"
    return Alert(
        _priority(skill),
        "exposure",
        f"{subject} was loaded {'once' if skill.uses == 1 else f'{skill.uses:,} times'}",
        f"{wording.why(skill)}. Last used {wording.day(skill.last_used)}. "
        "No later call matches what was flagged.",
        "Read its findings, and remove it unless you trust it."
        if is_flagged_now
        else "Read what it said then.",
        _command("scan", skill.path) if is_flagged_now else _show(skill.loaded_in),
    )


def _risky_and_idle(review: Review) -> Iterator[Alert]:
    for verdict, level, advice in (
        (Recommendation.DO_NOT_INSTALL, Priority.ACT, "Remove what you cannot vouch for."),
        (
            Recommendation.CAUTION,
            Priority.CHECK,
            "Read the findings, and keep only what you trust.",
        ),
    ):
        for group, noun in (
            (review.skills, ("installed skill is", "installed skills are")),
            (review.agent_files, ("set of agent files is", "sets of agent files are")),
        ):
            if idle := [s for s in group if s.recommendation is verdict and not s.uses]:
                # Hooks and settings act without being loaded.
                unused = " No use is on record." if group is review.skills else ""
                yield Alert(
                    level,
                    "exposure",
                    f"{counted(len(idle), *noun)} rated {wording.verdict(idle[0])}",
                    _names(idle) + unused,
                    advice,
                    _command("scan", idle[0].path),
                )


def _names(skills: list[Exposure]) -> str:
    return first_few([f"`{wording.label(skill)}`" for skill in skills], OF_A_KIND) + "."


def _unread(review: Review) -> Iterator[Alert]:
    detail = "What happened there is missing from this review."
    if files := review.unread_files:
        title = f"{counted(len(files), 'transcript')} could not be read"
        yield Alert(
            Priority.CHECK, "sources", title, detail, f"Check {first_few(files, OF_A_KIND)}."
        )
    if count := max(review.unreviewed, review.sessions.unanalysed):
        title = f"{counted(count, 'session')} could not be analysed"
        yield Alert(
            Priority.CHECK, "sources", title, detail, "See why.", _command("store", "stats")
        )


def _undeclared(review: Review) -> Iterator[Alert]:
    reached = [
        (skill, resource)
        for skill in review.skills
        for resource in wording.undeclared(skill)
        if resource.kind is ResourceKind.PATH
    ]
    if reached:
        skill, resource = reached[0]
        more = f" The review lists {len(reached):,} such paths." if reached[1:] else ""
        yield Alert(
            Priority.CHECK,
            "conduct",
            f"A sensitive path was used after `{skill.name}` loaded",
            f"The skill does not name `{resource.name}`.{more}",
            "Check that the task needed it.",
            _show(resource.first),
        )


def _fixes(review: Review) -> Iterator[Alert]:
    failed = [fix for fix in review.fixes if fix.effect in (Effect.MORE, Effect.UNCHANGED)]
    for fix in failed[:OF_A_KIND]:
        yield Alert(
            Priority.IMPROVE,
            "fixes",
            f"A fix has not helped: {fix.title}",
            f"Before: {wording.rate(fix.before)}. Since: {wording.rate(fix.after)}.",
            "Read the newer cases, and try another wording.",
            _command("proposals", "show", fix.id),
        )


def _proposals(review: Review) -> Iterator[Alert]:
    for proposal in review.sessions.proposals.proposals[:OF_A_KIND]:
        yield Alert(
            Priority.CHECK if proposal.problem == "leak" else Priority.IMPROVE,
            "proposals",
            proposal.title,
            f"{facts(proposal)}.",
            f"Add the proposed text to {' and '.join((proposal.target, *proposal.also))}.",
            _command("proposals", "show", proposal.id),
        )


def _unused(review: Review) -> Iterator[Alert]:
    count, tokens = wording.idle_tokens(review.cost_benefit)
    if tokens >= IDLE_TOKENS:
        yield Alert(
            Priority.IMPROVE,
            "worth",
            f"{counted(count, 'skill was', 'skills were')} never used",
            f"Their descriptions add about {tokens:,} tokens to each request that lists them all.",
            "Remove those that you do not need.",
        )
