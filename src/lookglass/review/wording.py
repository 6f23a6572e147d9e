"""What the terminal and the page say alike. The text is not yet made inert."""

from lookglass.base.wording import clock, counted, first_few
from lookglass.review.fixes import FEWEST_TURNS
from lookglass.review.result import (
    Cited,
    CostBenefit,
    Exposure,
    Followed,
    Loading,
    Outcome,
    Priority,
    Rate,
    Resource,
    ResourceKind,
    Review,
    Turns,
)
from lookglass.sessions.index import plain_path
from lookglass.sessions.model import Status

NOT_SCANNED = "NOT SCANNED"
PRIORITIES = {Priority.ACT: "Act now", Priority.CHECK: "Check", Priority.IMPROVE: "Improve"}
OUTCOMES = {
    Outcome.CARRIED_OUT: "carried out",
    Outcome.ATTEMPTED: "attempted",
    Outcome.IN_PART: "matched in part",
}


def headline(review: Review) -> str:
    """The verdict on the whole."""
    levels = [alert.level for alert in review.alerts]
    if urgent := levels.count(Priority.ACT):
        return f"{counted(urgent, 'thing needs', 'things need')} action now"
    if doubtful := levels.count(Priority.CHECK):
        return f"{counted(doubtful, 'thing')} to check"
    if not (review.skills or review.agent_files or review.has_sessions):
        return "Nothing to review"
    return "Nothing risky was found"


def scope(review: Review) -> str:
    """What was read."""
    installed = sum(skill.installed is not None for skill in review.skills)
    read = review.sessions
    sessions = counted(read.sessions, "session")
    if read.subagents:
        sessions += f" with {counted(read.subagents, 'subagent')}"
    span = f", {day(read.first)} to {day(read.last)}" if read.first else ""
    return f"{counted(installed, 'installed skill')} and {sessions}{span}"


def day(time: float | None) -> str:
    return clock(time).partition(" ")[0]


def verdict(skill: Exposure) -> str:
    return skill.recommendation.replace("_", " ") if skill.recommendation else NOT_SCANNED


def folder(skill: Exposure) -> str:
    """Its folder's name, if that is another. A name is the author's to choose, and to reuse."""
    name = skill.path.rpartition("/")[2]
    return name if skill.installed and name != skill.name else ""


def label(skill: Exposure) -> str:
    return f"{skill.name} ({folder(skill)})" if folder(skill) else skill.name


def projects(skill: Exposure) -> str:
    return first_few([plain_path(path).rpartition("/")[2] for path in skill.projects], 2)


def version_note(skill: Exposure) -> str:
    """Which text the verdict is about, where that is not simply the installed one."""
    if skill.installed is None:
        judged = "only its loaded text was scanned" if skill.as_loaded else "no text on record"
        return f"not installed here; {judged}"
    if not (skill.uses_of_other_text and skill.as_loaded):
        return ""
    then, now = (
        scan.recommendation.replace("_", " ") for scan in (skill.as_loaded, skill.installed)
    )
    return f"{then} as it was loaded; the installed text differs, and is {now}"


def why(skill: Exposure) -> str:
    """The one thing to know about a skill."""
    reason = skill.worst.reason if skill.worst and skill.risky else ""
    parts = filter(None, (reason, version_note(skill)))
    return ". ".join(part[0].upper() + part[1:] for part in parts)


def undeclared(skill: Exposure) -> list[Resource]:
    """The hosts and sensitive paths that were used after it loaded, and that it does not name."""
    if skill.worst is None:
        return []
    return [
        each
        for each in skill.resources
        if not each.declared and each.kind is not ResourceKind.COMMAND
    ]


def where(cited: Cited | Loading) -> str:
    return f"{cited.session}, turn {cited.turn}"


def call(cited: Cited) -> str:
    """A call, and how it ended if not well."""
    return cited.call + ("" if cited.status is Status.OK else f" ({cited.status})")


def calls(followed: Followed) -> str:
    return " and ".join(map(call, followed.calls))


def rate(counts: Rate) -> str:
    share = f" ({counts.affected / counts.turns:.0%})" if counts.turns else ""
    return f"{counts.affected:,} of {counted(counts.turns, 'turn')}{share}"


def friction(turns: Turns) -> str:
    return f"{turns.rough / turns.turns:.0%}" if turns.turns else "-"


def idle_tokens(cost_benefit: CostBenefit) -> tuple[int, int]:
    """How many installed skills were never used, and the tokens of their descriptions."""
    tokens = [skill.tokens for skill in cost_benefit.unused if skill.installed]
    return len(tokens), sum(tokens)


def unused_lines(cost_benefit: CostBenefit) -> list[str]:
    lines = []
    count, tokens = idle_tokens(cost_benefit)
    if count:
        lines.append(
            f"{counted(count, 'installed skill was', 'installed skills were')} never used. Names "
            f"and descriptions add about {tokens:,} tokens to each request that lists them all."
        )
    if offered := [skill for skill in cost_benefit.unused if not skill.installed]:
        carried = sum(skill.tokens * skill.requests for skill in offered)
        lines.append(
            f"Transcripts list {counted(len(offered), 'unused skill')} not installed here. "
            f"Their entries took about {carried:,} tokens in all."
        )
    return lines or ["Every skill was used."]


def comparison_note(cost_benefit: CostBenefit) -> str:
    if min(cost_benefit.with_skill.turns, cost_benefit.without_skill.turns) < FEWEST_TURNS:
        return "There are too few turns to draw a conclusion."
    return "Skills are loaded for particular work, so a difference need not be their doing."
