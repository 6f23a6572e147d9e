"""Questions that the rules over code share: how openly something is done, and by whom."""

from lookglass.code.facts import Flow, Place
from lookglass.skills.observe.hosts import domain_of
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.observe.prose.destinations import is_named_in, service_names
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role

_PASSING_MENTIONS = 3
_HUSHED = Pattern(
    r"\bnohup\b|\bsetsid\b|\bdisown\b|>\s*/dev/null\s+2>&1\s*&(?!&)|&>\s*/dev/null\s*&(?!&)"
    r"|-w(?:indowstyle)?\s+hidden|/(?:tmp|dev/shm)/\.\w|detached\s*:\s*true"
    r"|start_new_session\s*=\s*true"
)


def is_documentation(skill: Skill, place: Place) -> bool:
    """Whether code is shown to the reader or meant for another machine, and not run unseen."""
    file = skill.files[place.file]
    shown = file.format in ("markdown", "text", "dockerfile", "yaml") and not skill.reach.is_code(
        file
    )
    return shown and skill.roles.at(place) not in (Role.AUTOMATIC, Role.HIDDEN)


def is_reference(skill: Skill, place: Place) -> bool:
    """Whether code is shown in a document that the agent may never open, unlike `SKILL.md`."""
    manifest = skill.bundle.manifest
    return is_documentation(skill, place) and not (manifest and place.file == manifest.path)


def is_disclosed(skill: Skill, host: str) -> bool:
    """Whether someone who read the skill's documents would expect it to contact this host."""
    if is_named_in(host, skill.purpose):
        return True
    names = [name.encode() for name in (domain_of(host), *service_names(host))]
    documents = (file.data.lower() for file in skill.texts if file.format == "markdown")
    return any(name in document for document in documents for name in names)


def is_peripheral(skill: Skill, host: str) -> bool:
    """Whether a host has no part in the skill's purpose, and turns up only in passing."""
    if is_named_in(host, skill.purpose):
        return False
    return 0 < skill.instructions.count(domain_of(host).encode()) <= _PASSING_MENTIONS


def furtiveness(skill: Skill, flow: Flow) -> str | None:
    """A sign that a flow is meant to go unnoticed, as the end of a sentence."""
    if flow.disguised or skill.is_decoded(flow.place):
        return "in disguise"
    if trigger := skill.reach.trigger_of(flow.place):
        return f"unasked, through {trigger}"
    if skill.roles.at(flow.place) is Role.HIDDEN:
        return "from text that a page does not show"
    if any(_HUSHED.search(skill.line_at(step.place)) for step in flow.steps):
        return "out of sight"
    return None
