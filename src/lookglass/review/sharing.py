"""A review without the text of any conversation, fit to pass on."""

from msgspec.structs import replace

from lookglass.review.result import Cited, Exposure, Followed, Injection, Review
from lookglass.review.triage import triage
from lookglass.sessions.reports import sharing
from lookglass.skills.report import Excerpt, Finding

_A_CALL = "a tool"


def without_conversation(review: Review) -> Review:
    """Counts, costs, ids, project folders, and the names of skills, hosts and programs stay."""
    shared = replace(
        review,
        skills=list(map(_skill, review.skills)),
        injections=list(map(_injection, review.injections)),
        fixes=[replace(fix, title=sharing.plain_title(fix.problem)) for fix in review.fixes],
        sessions=sharing.without_conversation(review.sessions),
    )
    shared.alerts = triage(shared)
    return shared


def _skill(skill: Exposure) -> Exposure:
    """A loaded text ends with whatever the person typed after the skill's name."""
    loaded = skill.as_loaded
    return replace(
        skill,
        as_loaded=loaded and replace(loaded, findings=tuple(map(_finding, loaded.findings))),
        sightings=[
            replace(each, finding=_finding(each.finding), followed=_followed(each.followed))
            for each in skill.sightings
        ],
        resources=[replace(each, first=_cited(each.first)) for each in skill.resources],
    )


def _injection(found: Injection) -> Injection:
    return replace(
        found,
        source=_cited(found.source),
        findings=tuple(
            replace(_finding(each), location=replace(each.location, file=""))
            for each in found.findings
        ),
        followed=found.followed and _followed(found.followed),
    )


def _finding(finding: Finding) -> Finding:
    return replace(finding, message="", matched="", excerpt=Excerpt(), decoded=None, flow=())


def _followed(followed: Followed) -> Followed:
    return replace(followed, calls=tuple(map(_cited, followed.calls)))


def _cited(cited: Cited) -> Cited:
    return replace(cited, call=_A_CALL)
