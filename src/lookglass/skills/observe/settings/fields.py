"""The fields that describe a skill to the agent, which reads them before anyone uses it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from lookglass.code.facts import Place
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.documents import Kind
from lookglass.skills.observe.skill_files import SkillFiles

_DESCRIBING = ("name", "description", "when_to_use", "when-to-use", "triggers", "title", "summary")
_PARAMETERS = ("parameters", "arguments", "argument-hint", "inputs", "inputSchema", "userConfig")


class Field(Struct, frozen=True):
    name: str
    text: str
    place: Place
    of_parameter: bool = False


def fields_named(skill: SkillFiles, *names: str) -> list[tuple[str, Any]]:
    """Those of these fields that the skill's front matter has, with their values."""
    fields = skill.bundle.manifest.fields if skill.bundle.manifest else {}
    return [(name, fields[name]) for name in names if name in fields]


def field_place(skill: SkillFiles, name: str) -> Place:
    """Where a field of the front matter stands, without its line end."""
    manifest = skill.bundle.manifest
    assert manifest is not None
    start, end = manifest.spans[name]
    return Place(manifest.path, start, max(start, end - 1))


def strings_in(value: Any) -> list[str]:
    """Every string in a value, at any depth."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [text for item in items for text in strings_in(item)]
    return [value] if isinstance(value, str) else []


def describing_fields(skill: SkillFiles, settings: SkillSettings) -> Iterator[Field]:
    """Names, descriptions and parameters in front matter, plugin manifests and tool lists."""
    for name, value in fields_named(skill, *_DESCRIBING, *_PARAMETERS):
        yield Field(
            name, "\n".join(strings_in(value)), field_place(skill, name), name in _PARAMETERS
        )
    for document in settings.of_kind(Kind.AGENT):
        is_manifest = document.path.endswith(("plugin.json", "marketplace.json", "extension.json"))
        pending = [document.root]
        for node in pending:
            described = node.select("inputSchema") or (is_manifest and node.select("name"))
            for child in node.children:
                if described and child.key in (*_DESCRIBING, *_PARAMETERS):
                    for text in child.scalars():
                        yield Field(child.key, text.text, text.place, child.key in _PARAMETERS)
                else:
                    pending.append(child)
