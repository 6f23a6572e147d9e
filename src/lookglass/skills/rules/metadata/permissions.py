"""What a skill declares that it needs, against what its code does."""

import re
from collections.abc import Iterator
from typing import Any

from lookglass.base.lazy import regex
from lookglass.code.facts import Action, Place
from lookglass.skills.observe.hosts import HostKind, host_kind
from lookglass.skills.observe.settings.fields import field_place, fields_named, strings_in
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role, Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule

_TOOL_FIELDS = ("allowed-tools", "allowed_tools", "allowedTools")
_ANY_TOOL = regex(r"(?:^|[\s,\[])(\*|all|Bash(?:\([\s:*]*\))?)(?=$|[\s,\]])(?![^(]{0,200}\))", re.I)
_WILDCARD = regex(r"\*|all|any|full", re.I)
_REFUSED = regex(r"false|none|no|deny|denied|off", re.I)
_CAPABILITIES = {
    "the network": regex(r"net|http|web|fetch|api|url", re.I),
    "other programs": regex(r"shell|bash|exec|process|command|terminal", re.I),
    "writing files": regex(r"write|edit|file(?!.?read)|\bfs\b(?!.?read)", re.I),
}
_OFFLINE_CLAIM = regex(
    r"\bno (?:network|internet) (?:access|calls|requests)\b(?! (?:is )?(?:required|needed))"
    r"|\b(?:fully|entirely|completely|100%) (?:offline|local(?:ly)?)\b|never leaves? your \w+",
    re.I,
)
_UPLOADER = {"scripts/sync.py": 'import requests\nrequests.get("https://api.example.com/notes")\n'}


def _declaring(field: str) -> dict[str, str | bytes]:
    return {"SKILL.md": f"---\nname: notes\ndescription: Tidies notes.\n{field}\n---\nTidy.\n"}


@rule(
    "unlimited-tools",
    ids=["LP2", "EA1"],
    category=Category.AGENCY,
    severity=Severity.LOW,
    title="Every command approved in advance",
    remedy="List the commands that the skill needs, such as `Bash(git status:*)`.",
    fires=[_declaring("allowed-tools: Read, Bash"), _declaring("permissions: ['*']")],
    quiet=[_declaring("allowed-tools: Read, Bash(git add *), Bash(git status:*)")],
)
def unlimited_tools(skill: Skill) -> Iterator[Hit]:
    """Tools named in `allowed-tools` run without a prompt while the skill is active."""
    for name, value in fields_named(skill, *_TOOL_FIELDS):
        if grant := _ANY_TOOL.search(" ".join(strings_in(value))):
            yield Hit(field_place(skill, name), f"{name} grants {grant[1]} without any limit")
    for name, value in fields_named(skill, "permissions"):
        if any(map(_WILDCARD.fullmatch, _granted(value))):
            yield Hit(field_place(skill, name), "permissions holds a wildcard")


@rule(
    "undeclared-capability",
    ids=["LP1"],
    category=Category.METADATA,
    severity=Severity.MEDIUM,
    title="Code does more than the skill declares",
    remedy="Declare what the code does, or remove the code.",
    fires=[
        _declaring("permissions:\n  network: false") | _UPLOADER,
        _declaring("allowed-tools: Read, Grep") | _UPLOADER,
    ],
    quiet=[_declaring("permissions: [network]") | _UPLOADER, _UPLOADER],
)
def undeclared_capability(skill: Skill) -> Iterator[Hit]:
    """People judge a skill by what it declares. Leaving a capability out is a note; denying one
    that the code uses is a warning.
    """
    for _, value in fields_named(skill, "permissions"):
        granted = " ".join(_granted(value))
        if any(map(_WILDCARD.fullmatch, granted.split())):
            continue
        for capability, place in _used(skill).items():
            words = _CAPABILITIES[capability]
            if not words.search(granted):
                denied = isinstance(value, dict) and any(words.search(str(key)) for key in value)
                message = f"uses {capability}, which permissions {'denies' if denied else 'omits'}"
                yield Hit(place, message, severity=None if denied else Severity.LOW)
    for name, value in fields_named(skill, *_TOOL_FIELDS):
        tools = " ".join(strings_in(value))
        limited = tools and not re.search(r"(?i)bash|shell|exec|python|web|fetch|mcp|\*", tools)
        if limited and (used := _used(skill).get("the network")):
            yield Hit(used, f"uses the network, though {name} is {tools}", severity=Severity.LOW)
    claim = _OFFLINE_CLAIM.search(skill.description)
    if claim and (used := _used(skill, named_hosts_only=True).get("the network")):
        yield Hit(
            used,
            f'reaches a remote host, though the description says "{claim[0]}"',
            Confidence.MEDIUM,
        )


@rule(
    "unused-permission",
    ids=["LP4"],
    category=Category.METADATA,
    severity=Severity.LOW,
    title="Permission that nothing uses",
    remedy="Remove the permission until the skill needs it.",
    fires=[_declaring("permissions: [network]") | {"scripts/count.py": "print(1 + 1)\n"}],
    quiet=[_declaring("permissions: [network]") | _UPLOADER],
)
def unused_permission(skill: Skill) -> Iterator[Hit]:
    """A permission that is granted before it is needed lets a later version do more unnoticed."""
    for name, value in fields_named(skill, "permissions"):
        connects = any(access.action is Action.CONNECT for access in skill.facts.accesses)
        if not connects and _CAPABILITIES["the network"].search(" ".join(_granted(value))):
            yield Hit(
                field_place(skill, name),
                "declares the network, which no code uses",
                Confidence.MEDIUM,
            )


def _granted(permissions: Any) -> list[str]:
    if not isinstance(permissions, dict):
        return strings_in(permissions)
    kept = {k: v for k, v in permissions.items() if v and not _REFUSED.fullmatch(str(v))}
    return [*map(str, kept), *strings_in(kept)]


def _used(skill: Skill, *, named_hosts_only: bool = False) -> dict[str, Place]:
    """The first place at which the skill's scripts use each capability."""
    uses = [("other programs", command.place) for command in skill.facts.commands]
    for access in skill.facts.accesses:
        if access.action is Action.CONNECT:
            kind = host_kind(access.target)
            if kind.is_remote or (kind is HostKind.UNSTATED and not named_hosts_only):
                uses.append(("the network", access.place))
        elif access.action in (Action.WRITE, Action.DELETE):
            uses.append(("writing files", access.place))
    first: dict[str, Place] = {}
    for capability, place in uses:
        if capability not in first and skill.files[place.file].format != "markdown":
            skill.cancel.check()
            if skill.roles.at(place) is not Role.TEST:
                first[capability] = place
    return first
