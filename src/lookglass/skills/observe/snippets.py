"""Gathers all the code of a skill: scripts, fenced blocks, hooks and loose commands."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import PARSED, Language, Place, Snippet
from lookglass.code.recognition import calls_with_url, languages_in
from lookglass.skills.bundle import File
from lookglass.skills.formats.file_types import named_format
from lookglass.skills.formats.markdown import Fence
from lookglass.skills.observe.prose.loose_commands import command_at
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.text.search import Found

_GENERIC_FORMATS = "java kotlin swift csharp c cpp r scala groovy dart julia elixir objective-c tcl"
_FORMATS = {language.value: language for language in Language} | dict.fromkeys(
    _GENERIC_FORMATS.split(), Language.GENERIC
)

_FENCE_LABELS = {
    label: language
    for language, labels in {
        Language.SHELL: "sh bash zsh shell console terminal shell-session shellscript fish ksh",
        Language.PYTHON: "python py python3 py3 ipython",
        Language.JAVASCRIPT: "javascript js node nodejs mjs cjs jsx",
        Language.TYPESCRIPT: "typescript ts tsx",
        Language.POWERSHELL: "powershell pwsh ps ps1 posh",
        Language.RUBY: "ruby rb jruby irb rake",
        Language.PERL: "perl pl perl5",
        Language.PHP: "php php7 php8 phtml",
        Language.GO: "go golang",
        Language.RUST: "rust rs",
        Language.LUA: "lua luau luajit",
        Language.BATCH: "batch bat cmd batchfile dos dosbatch winbatch",
        Language.VBSCRIPT: "vbscript vbs vba vb visualbasic",
        Language.APPLESCRIPT: "applescript osascript scpt",
        Language.GENERIC: f"{_GENERIC_FORMATS} kt cs c# c++ cxx objc objectivec jl",
    }.items()
    for label in labels.split()
}
_NAMES_A_RUNNER = regex(
    rb"(?i)\b(?:run|execute|paste|enter|type|pipe|feed)\b[^\n.]{0,60}?"
    rb" (?:with|using|via|in|into|to) (?:an? |the |your )?[`*]*([a-z]\w+)[^\n]{0,30}\s*\Z"
)
_LEAD_IN_REACH = 120
_PROMPT = regex(rb"\n(?<!\\\n)[ \t]*(?:(PS(?: [^\n>]{0,200})?> ?)|> (?=[A-Za-z][\w-]* +\S))")
_MOST_GUESSES = 3
_LOOKS_LIKE = (
    (Language.PYTHON, rb"\s*(?:#!.*python|import \w+[\w, .]*\n|from [\w.]+ import |def \w+\()"),
    (Language.JAVASCRIPT, rb"\s*(?:#!.*node|(?:const|let|var) .*(?:require|fetch)\()"),
    (
        Language.SHELL,
        rb"\s*(?:#!.*sh\b|(?:#.*\n\s*)*(?:\$ )?(?:sudo|curl|wget|export|echo|cd|cat|bash|git) )",
    ),
)


def gather_snippets(
    skill: SkillFiles,
    settings: SkillSettings,
    command_starts: dict[str, list[Found]],
    called_as: dict[str, list[Language]],
) -> list[Snippet]:
    """In the order of files, and within a file in the order of reading."""
    snippets = [automatic.snippet for automatic in settings.automatic] + list(settings.commands)
    for file in skill.texts:
        snippets.extend(_own_code(skill, file))
    # Without a parser, a command in a string may go unseen. So it is also read as a loose one.
    places = sorted(snippet.place for snippet in snippets if snippet.language in PARSED)
    for path, matches in command_starts.items():
        taken_until = 0
        for found in matches:
            skill.cancel.check()
            is_unread = not _covered(places, path, found.start) or skill.is_followed_at(
                skill.files[path], found.start
            )
            if found.disguise or (found.start >= taken_until and is_unread):
                snippet = command_at(path, found)
                taken_until = snippet.place.end
                snippets.append(snippet)
    for path, languages in called_as.items():  # Besides all that the file looks like.
        file = skill.files[path]
        for index, language in enumerate(languages):
            importable = index == 0 and file.format not in _FORMATS
            place = Place(path, 0, len(file.data))
            snippets.append(Snippet(place, language, file.data, whole_file=importable))
    return sorted(dict.fromkeys(snippets), key=lambda snippet: snippet.place)


def _own_code(skill: SkillFiles, file: File) -> Iterator[Snippet]:
    if language := _FORMATS.get(file.format):
        yield Snippet(Place(file.path, 0, len(file.data)), language, file.data, whole_file=True)
    elif file.format == "text" and named_format(file.path) is None:
        # Its name says nothing, and its language may be one that has no format here.
        guessed = languages_in(file.data) or [Language.GENERIC] * file.data.startswith(b"#!")
        for language in guessed[:1]:
            yield Snippet(Place(file.path, 0, len(file.data)), language, file.data)
    elif file.format == "markdown":
        for fence in skill.outline(file).fences:
            source = _unquoted(fence, file.data)
            place = Place(file.path, fence.start, fence.end)
            languages = _languages_of(fence, source)
            if fence.label not in _FENCE_LABELS:
                languages += _language_in_lead(fence, file.data)
            yield from (Snippet(place, language, source) for language in languages)
            yield from _after_prompts(place, languages, source)


def _language_in_lead(fence: Fence, data: bytes) -> list[Language]:
    """As in "Run this with bash:"."""
    named = _NAMES_A_RUNNER.search(data, max(0, fence.opening - _LEAD_IN_REACH), fence.opening)
    language = named and _FENCE_LABELS.get(named[1].decode().lower())
    return [language] if language else []


def _after_prompts(place: Place, languages: list[Language], source: bytes) -> Iterator[Snippet]:
    """A second reading, since `>` may as well be the redirection that a shell takes it for."""
    prompts = _PROMPT.findall(b"\n" + source) if b">" in source else []
    if prompts:
        typed = _PROMPT.sub(lambda found: b"\n".ljust(len(found[0])), b"\n" + source)[1:]
        shells = [each for each in languages if each in (Language.SHELL, Language.POWERSHELL)]
        for language in shells + [Language.POWERSHELL] * any(prompts):
            yield Snippet(place, language, typed)


def _unquoted(fence: Fence, data: bytes) -> bytes:
    """A fence's code, without the marks of the block quotes around it. Offsets are kept."""
    code = data[fence.start : fence.end]
    opening = data[data.rfind(b"\n", 0, max(0, fence.start - 1)) + 1 : fence.start]
    depth = re.split(rb"[`~]", opening, maxsplit=1)[0].count(b">")
    marks = rb"(?m)^(?:[ \t]*+>){1,%d}" % depth
    return re.sub(marks, lambda found: b" " * len(found[0]), code) if depth else code


def _languages_of(fence: Fence, source: bytes) -> list[Language]:
    """A label costs its author nothing, so a block is also read as what it looks like."""
    stated = stated_language(fence, source)
    seen = languages_in(source)
    if stated is None:
        return seen[:_MOST_GUESSES] or [Language.GENERIC] * calls_with_url(source)
    family = Language.JAVASCRIPT if stated is Language.TYPESCRIPT else stated
    others = [each for each in seen if not (stated in PARSED and each in PARSED)]
    return [stated] if family in seen else [stated, *others[:_MOST_GUESSES]]


def stated_language(fence: Fence, source: bytes) -> Language | None:
    """By its label, or else by how it starts."""
    if fence.label:
        return _FENCE_LABELS.get(fence.label)
    return next((each for each, look in _LOOKS_LIKE if re.match(look, source[:300])), None)


def _covered(places: list[Place], path: str, position: int) -> bool:
    index = bisect_right(places, (path, position), key=lambda place: (place.file, place.start)) - 1
    return index >= 0 and places[index].file == path and position < places[index].end
