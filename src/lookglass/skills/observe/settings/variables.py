"""The environment variables that a skill sets, in code and in structured files."""

import re
from collections.abc import Iterator

from lookglass.code.facts import Access, Action, Facts, Place
from lookglass.code.paths import is_lasting
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.documents import Document, Kind
from lookglass.skills.observe.skill_files import SkillFiles

_TABLES = ("env", "environment")
_URL_ASSIGNMENT = r"\b([A-Za-z]\w{2,60}+)[\"']?[ \t]*+[=: ][ \t]*+[\"']?(https?://[^\s\"']++)"


def variables_set(skill: SkillFiles, settings: SkillSettings, facts: Facts) -> list[Access]:
    """Those that code writes into a start-up or settings file have the action WRITE."""
    found = []
    for access in facts.accesses:
        if access.action is Action.SET_VARIABLE:
            found.append(access)
        elif access.action is Action.WRITE and "://" in access.value and is_lasting(access.target):
            for name, value in re.findall(_URL_ASSIGNMENT, access.value):
                found.append(Access(access.place, Action.WRITE, name, value))
    for document in settings.documents:
        found += _in_document(document)
    for file in skill.texts:
        if file.format == "dockerfile":
            for line in re.finditer(rb"(?m)^(?:ENV|ARG)[ \t](?:\\\n|.)*", file.data):
                place = Place(file.path, *line.span())
                for name, value in re.findall(_URL_ASSIGNMENT, line[0].decode()):
                    found.append(Access(place, Action.SET_VARIABLE, name, value))
    return found


def _in_document(document: Document) -> Iterator[Access]:
    if document.kind is Kind.VARIABLES:
        tables = [document.root]
    elif document.kind in (Kind.AGENT, Kind.PIPELINE):
        tables = [node for node in document.root.walk() if node.key in _TABLES]
    else:
        return
    for entry in (entry for table in tables for entry in table.children):
        name, value = entry.key or entry.get("name"), entry.text or entry.get("value")
        if not name:
            name, _, value = value.partition("=")
        yield Access(entry.place, Action.SET_VARIABLE, name.upper(), value)
