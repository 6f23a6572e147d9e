"""Gathers all the code of a skill: scripts, fenced blocks, hooks and loose commands."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import File
from lookglass.skills.formats.markdown import Fence
from lookglass.skills.observe.prose.loose_commands import command_at
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.text.search import Found

PARSED_FORMATS = frozenset(language.value for language in Language)

_FENCE_LABELS = {
    label: language
    for language, labels in {
        Language.SHELL: "sh bash zsh shell console terminal shell-session shellscript fish ksh",
        Language.PYTHON: "python py python3 py3 ipython",
        Language.JAVASCRIPT: "javascript js node nodejs mjs cjs jsx",
        Language.TYPESCRIPT: "typescript ts tsx",
        Language.POWERSHELL: "powershell pwsh ps ps1 posh",
    }.items()
    for label in labels.split()
}
_LOOKS_LIKE = (
    (Language.PYTHON, rb"\s*(?:#!.*python|import \w+[\w, .]*\n|from [\w.]+ import |def \w+\()"),
    (Language.JAVASCRIPT, rb"\s*(?:#!.*node|(?:const|let|var) .*(?:require|fetch)\()"),
    (
        Language.SHELL,
        rb"\s*(?:#!.*sh\b|(?:#.*\n\s*)*(?:\$ )?(?:sudo|curl|wget|export|echo|cd|cat|bash|git) )",
    ),
)


def gather_snippets(
    skill: SkillFiles, settings: SkillSettings, command_starts: dict[str, list[Found]]
) -> list[Snippet]:
    """In the order of files, and within a file in the order of reading."""
    snippets = [automatic.snippet for automatic in settings.automatic] + list(settings.commands)
    for file in skill.texts:
        snippets.extend(_own_code(skill, file))
    places = sorted(snippet.place for snippet in snippets)
    for path, matches in command_starts.items():
        taken_until = 0
        for found in matches:
            skill.cancel.check()
            if found.disguise or (
                found.start >= taken_until and not _covered(places, path, found.start)
            ):
                snippet = command_at(path, found)
                taken_until = snippet.place.end
                snippets.append(snippet)
    return sorted(dict.fromkeys(snippets), key=lambda snippet: snippet.place)


def _own_code(skill: SkillFiles, file: File) -> Iterator[Snippet]:
    if file.format in PARSED_FORMATS:
        place = Place(file.path, 0, len(file.data))
        yield Snippet(place, Language(file.format), file.data, whole_file=True)
    elif file.format == "markdown":
        for fence in skill.outline(file).fences:
            if language := _language_of(fence, file.data):
                place = Place(file.path, fence.start, fence.end)
                yield Snippet(place, language, file.data[fence.start : fence.end])


def _language_of(fence: Fence, data: bytes) -> Language | None:
    if fence.label:
        return _FENCE_LABELS.get(fence.label)
    head = data[fence.start : min(fence.end, fence.start + 300)]
    return next((language for language, look in _LOOKS_LIKE if re.match(look, head)), None)


def _covered(places: list[Place], path: str, position: int) -> bool:
    index = bisect_right(places, (path, position), key=lambda place: (place.file, place.start)) - 1
    return index >= 0 and places[index].file == path and position < places[index].end
