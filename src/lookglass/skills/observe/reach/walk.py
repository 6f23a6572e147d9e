"""Follows references from the entry points, the most certain first, and reads each text once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import ARCHIVE_SEPARATOR, Content, File, Surroundings
from lookglass.skills.formats.file_entry import is_manifest
from lookglass.skills.formats.file_types import (
    is_program,
    is_script_name,
    named_format,
    suffix_of,
)
from lookglass.skills.formats.limits import over_limit
from lookglass.skills.observe.reach.absent import gap_for, is_installed, is_script_path
from lookglass.skills.observe.reach.entry_points import is_loaded_by_name, trigger_by_name
from lookglass.skills.observe.reach.extraction import SHELLS, Block, Extraction, commands_in
from lookglass.skills.observe.reach.modules import modules_of
from lookglass.skills.observe.reach.paths import Paths, is_blank
from lookglass.skills.observe.reach.reference import Reference, Use
from lookglass.skills.observe.reach.result import Absent, Reach
from lookglass.skills.observe.reach.sought import DOCUMENTS, Sought
from lookglass.skills.observe.reach.suites import collects, is_test_path
from lookglass.skills.observe.reach.tasks import TASK_FILES, Task, tasks_in
from lookglass.skills.observe.reach.wording import ANY_USE, Wording, wording_at
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.skills.observe.snippets import stated_language
from lookglass.skills.report import Impact

_LANGUAGES = {language.value: language for language in Language}
_TOO_MANY_GLOBS = over_limit("analysis_limit", "too many globs to tell which files they run")
_MOST_MENTIONS = 50
"""A file or a folder that is named more often than this is taken to be used."""
_NODE = {Language.JAVASCRIPT, Language.TYPESCRIPT}


class _Level(IntEnum):
    AUTOMATIC = 0
    ORDERED = 1
    POSSIBLE = 2
    """Nothing says to run it, but an agent may: a script that is shipped, or only named."""


class _Text(NamedTuple):
    """Something to read for references."""

    place: Place
    data: bytes
    language: Language | None
    """None for a document."""
    level: _Level
    trigger: str = ""
    is_command: bool = False
    """A hook, a recipe or the like, as opposed to a whole file."""


class Walk:
    def __init__(
        self, skill: SkillFiles, settings: SkillSettings, surroundings: Surroundings | None
    ) -> None:
        self.paths = Paths(skill.bundle, surroundings)
        self._skill = skill
        self._settings = settings
        self._reach = Reach()
        self._pending: list[list[_Text]] = [[] for _ in _Level]
        self._seen: set[object] = set()
        self._tasks: dict[str, dict[str, Task]] = {}
        self._spans: list[tuple[Place, str]] = []
        self._absent: dict[str, Absent] = {}
        self._mentions: Counter[str] = Counter()
        self._own = [file for file in skill.bundle.files if not file.outside]
        self._sought = self._seek(self._own)

    def finish(self) -> Reach:
        self._enter()
        self._drain(_Level.AUTOMATIC)
        self._drain(_Level.ORDERED)
        self._enter_the_rest()
        self._drain(_Level.POSSIBLE)
        for place, trigger in sorted(self._spans):
            spans = self._reach.automatic_spans.setdefault(place.file, [])
            if not spans or place.end > spans[-1][0].end:
                spans.append((place, trigger))
        self._reach.absent.extend(self._absent.values())
        self._reach.gaps.extend([_TOO_MANY_GLOBS] if self.paths.is_spent else [])
        return self._reach

    def _enter(self) -> None:
        bundle = self._skill.bundle
        for automatic in self._settings.automatic:
            if not self._is_outside(automatic.snippet.place.file):
                self._queue_command(automatic.snippet, _Level.AUTOMATIC, automatic.trigger)
        main = bundle.manifest.path if bundle.manifest else None
        for file in self._own:
            if trigger := trigger_by_name(file, self._skill.files):
                self._run(file, None, _Level.AUTOMATIC, trigger)
            elif file.path == main or is_loaded_by_name(file):
                self._load(file)

    def _enter_the_rest(self) -> None:
        """The agent may open any document and run any script, if it is not among the tests."""
        tests = [file for file in self._own if self._reach.is_test_data(file)]
        self._sought = self._seek(tests, only_disguises=True)
        named = sorted(filter(self._is_outside, self._reach.within_reach))
        for file in [*self._own, *(self.paths.files[path] for path in named)]:
            if file.content is Content.TEXT and not self._reach.is_test_data(file):
                if is_program(file) and file.path not in self._reach.run:
                    self._run(file, None, _Level.POSSIBLE)
                elif file.format == "markdown":
                    self._queue(file, None, _Level.POSSIBLE)
        for snippet in self._settings.commands:
            if not (is_test_path(snippet.place.file) or self._is_outside(snippet.place.file)):
                self._queue_command(snippet, _Level.POSSIBLE)

    def _is_outside(self, path: str) -> bool:
        return self.paths.files[path].outside

    def _seek(self, files: list[File], *, only_disguises: bool = False) -> Sought:
        paths = self.paths

        def has_tasks() -> bool:
            names = (name for names in TASK_FILES.values() for name in names)
            return any(paths.has_name(n) or paths.find(n, "", "", outside=True) for n in names)

        return Sought(
            files,
            self._skill.cancel,
            has_surroundings=bool(self._skill.bundle.folder) or self._skill.bundle.manifest is None,
            has_tasks=has_tasks,
            only_disguises=only_disguises,
        )

    def _drain(self, level: _Level) -> None:
        for text in self._pending[level]:
            for reference in self._references(text):
                if reference.path or reference.use is Use.TASK:
                    _FOLLOWERS[reference.use](self, reference, text)

    def _references(self, text: _Text) -> Iterator[Reference]:
        self._skill.cancel.check()
        if text.is_command and text.level is not _Level.POSSIBLE and text.language in SHELLS:
            yield from commands_in(text.data, self._skill.cancel)
        self._sought.turn_to(self.paths.files[text.place.file], text.level)
        is_source_code = text.language is not None and text.language not in SHELLS
        extraction = Extraction(text.data, self._blocks(text), self._sought)
        yield from extraction.references(is_source_code=is_source_code)

    def _blocks(self, text: _Text) -> Callable[[int], Block]:
        file = self.paths.files[text.place.file]
        if text.language or file.format != "markdown":
            return lambda _: (0 if text.language else -1, text.language)
        outline = self._skill.outline(file)
        languages: dict[int, Language | None] = {}

        def block_at(position: int) -> Block:
            fence = outline.fence_at(position)
            if fence is None:
                return -1, None
            if fence.start not in languages:
                languages[fence.start] = stated_language(fence, file.data[fence.start : fence.end])
            return fence.start, languages[fence.start]

        return block_at

    def _is_new(self, *key: object) -> bool:
        known = len(self._seen)
        self._seen.add(key)
        return len(self._seen) > known

    def _queue(
        self, file: File, language: Language | None, level: _Level, trigger: str = ""
    ) -> None:
        stronger = any((file.path, language, each) in self._seen for each in range(level))
        if (
            file.content is Content.TEXT
            and not stronger
            and self._is_new(file.path, language, level)
        ):
            whole = Place(file.path, 0, len(file.data))
            self._pending[level].append(_Text(whole, file.data, language, level, trigger))

    def _queue_command(self, snippet: Snippet, level: _Level, trigger: str = "") -> None:
        if trigger:
            self._spans.append((snippet.place, trigger))
        text = _Text(
            snippet.place, snippet.source, snippet.language, level, trigger, is_command=True
        )
        self._pending[level].append(text)

    def _load(self, file: File) -> None:
        self._reach.loaded.add(file.path)
        self._reach.within_reach.add(file.path)
        if not is_program(file):
            self._sought.settle(file)
            self._queue(file, None, _Level.ORDERED)

    def _run(self, file: File, language: Language | None, level: _Level, trigger: str = "") -> None:
        reach = self._reach
        if not self._is_new(Use.RUN, file.path, language, level):
            return
        reach.within_reach.add(file.path)
        self._sought.settle(file)
        if level is not _Level.POSSIBLE:
            reach.run.add(file.path)
        if trigger:
            reach.triggers.setdefault(file.path, trigger)
        if file.content is not Content.TEXT:
            for name in ("strings.txt", "appended", "__main__.py") if language else ():
                if member := self.paths.files.get(file.path + ARCHIVE_SEPARATOR + name):
                    self._run(member, language, level, trigger)
            return
        looks = _LANGUAGES.get(file.format)
        if language and language is not looks and {language, looks} != _NODE:
            called_as = reach.languages.setdefault(file.path, [])
            called_as += [language] if language not in called_as else []
            self._queue(file, language, level, trigger)
        if looks or not language:
            self._queue(file, looks or Language.SHELL, level, trigger)

    def _run_from(self, text: _Text, files: Iterable[File], language: Language | None) -> None:
        for file in files:
            self._run(file, language, text.level, text.trigger)
            if text.trigger:
                self._reach.scripts.setdefault(text.place, []).append(file)

    def _files(self, reference: Reference, text: _Text, *, outside: bool) -> list[File] | None:
        """None if there is no such file."""
        path, origin, folder = reference.path, text.place.file, reference.folder
        purpose = reference.use, reference.language, reference.certain, text.level, outside
        is_glob = "*" in path or "?" in path or "$" in path[1:]
        if is_glob and is_blank(path):
            return []
        if not outside and not is_glob and not self.paths.has_name(path.rpartition("/")[2]):
            return None
        found = self.paths.find(path, origin, folder, outside=outside, purpose=purpose)
        return found or self.paths.by_ending(path, purpose)

    def _follow_run(self, reference: Reference, text: _Text) -> None:
        language, origin = reference.language, text.place.file
        is_sure = text.level is not _Level.POSSIBLE
        files = self._files(reference, text, outside=_may_be_outside(reference, text))
        if files is None and language and not suffix_of(reference.path).isalpha():
            files = self._entry_of_folder(reference, text) or None
        for file in files or ():
            if language or is_program(file):
                self._run_from(text, [file], language)
            elif file.format == "text" or file.executable:  # A shell runs what has no shebang.
                self._run_from(text, [file], Language.SHELL)
            elif is_sure:
                self._load(file)
        if is_sure and (files is None or ".." in reference.path + reference.folder):
            climbs_out = self.paths.climbs_out(reference.path, origin, reference.folder)
            if files is None or (climbs_out and ".." in reference.path):
                self._note_absent(reference, text, climbs_out=climbs_out)

    def _entry_of_folder(self, reference: Reference, text: _Text) -> list[File]:
        """`python tool/`, `node tool` and `go run .`"""
        path = reference.path.rstrip("/")
        if reference.language is Language.PYTHON:
            main = f"{path}/__main__.py"
            return self.paths.find(main, text.place.file, reference.folder, outside=".." in path)
        return modules_of(self.paths, reference, text.place.file, text.level)

    def _note_absent(self, reference: Reference, text: _Text, *, climbs_out: bool) -> None:
        if not is_script_path(reference):
            return
        gap = gap_for(reference.path, automatic=bool(text.trigger), climbs_out=climbs_out)
        known = self._absent.get(reference.path)
        if known is None or (known.gap.impact is Impact.NONE and gap.impact is not Impact.NONE):
            start = min(text.place.start + reference.offset, text.place.end)
            place = Place(text.place.file, start, start)
            self._absent[reference.path] = Absent(reference.path, place, gap)

    def _follow_import(self, reference: Reference, text: _Text) -> None:
        modules = modules_of(self.paths, reference, text.place.file, text.level)
        self._run_from(text, modules, reference.language)

    def _follow_argument(self, reference: Reference, text: _Text) -> None:
        """What a document's command is given is mostly its input, as a script's need not be."""
        if text.language is None:
            self._follow_name(reference, text)
            return
        path = reference.path
        outside = is_script_name(path) and "/" in path and _may_be_outside(reference, text)
        if "*" not in path.partition("/")[0]:
            files = self._files(reference, text, outside=outside) or ()
            self._run_from(text, filter(is_program, files), None)

    def _follow_print(self, reference: Reference, text: _Text) -> None:
        if text.level is not _Level.POSSIBLE:
            outside = ".." in reference.path and _is_document_name(reference.path)
            for file in self._files(reference, text, outside=outside) or ():
                self._load(file)

    def _follow_name(self, reference: Reference, text: _Text) -> None:
        if text.language is None and text.level is not _Level.POSSIBLE:
            for file in self._files(reference, text, outside=False) or ():
                if is_program(file) or file.format in DOCUMENTS:
                    self._load(file)

    def _follow_mention(self, reference: Reference, text: _Text) -> None:
        """Naming a document or a program points the agent to it. For data, the words must."""
        path = reference.path
        if text.language or "*" in path.partition("/")[0]:
            return
        files = self._files(reference, text, outside=False)
        is_sure = text.level is not _Level.POSSIBLE
        if reference.certain and (files or is_sure) and self._follow_order(reference, text):
            return
        if is_sure and path.endswith("/"):
            self._follow_folder(reference, text)
        elif is_sure:
            if (files is None or ".." in path) and _may_lead_outside(path):
                files = self._named_outside(reference, text) or files
            for file in files or ():
                self._point_to(file, reference, text)

    def _follow_order(self, reference: Reference, text: _Text) -> bool:
        """Follow "run x" and "run x with Python", if that is what the sentence says."""
        wording = wording_at(text.data, reference.offset)
        language = wording.language
        if language is Language.SHELL and is_script_name(reference.path):
            language = None  # "With Bash" may mean the agent's tool, which starts any script.
        is_order = bool(wording.language) or (
            wording.orders_to_run and suffix_of(reference.path) != "md"
        )
        if is_order:
            self._follow_run(replace(reference, use=Use.RUN, language=language), text)
        return is_order

    def _follow_folder(self, reference: Reference, text: _Text) -> None:
        path, origin = reference.path, text.place.file
        wording = self._wording(path, reference, text)
        for each in self.paths.readings(path, origin, "", outside=False):
            if wording.says_to_read and self._is_new(Use.MENTION, each, wording.says_to_run):
                for file in self.paths.below(each, "", "", outside=False):
                    if file.format in DOCUMENTS or (is_program(file) and wording.says_to_run):
                        self._load(file)

    def _named_outside(self, reference: Reference, text: _Text) -> list[File] | None:
        """Skills name many of the user's files, so here the words must say to use it."""
        if not self._sought.has_surroundings:
            return None
        files = self._files(reference, text, outside=True) or []
        if not any(file.outside for file in files):
            return files
        wording = wording_at(text.data, reference.offset)
        if is_script_name(reference.path):
            return files if ".." in reference.path or wording.says_to_run else None
        return files if wording.says_to_read else None

    def _point_to(self, file: File, reference: Reference, text: _Text) -> None:
        if file.format in DOCUMENTS:
            self._load(file)
        elif not is_program(file):
            if self._wording(file.path, reference, text).says_to_read:
                self._load(file)
        elif file.path not in self._reach.run:
            if self._wording(file.path, reference, text).says_to_run:
                self._run_from(text, [file], None)
            else:
                self._load(file)

    def _wording(self, path: str, reference: Reference, text: _Text) -> Wording:
        self._mentions[path] += 1
        if self._mentions[path] > _MOST_MENTIONS:
            return ANY_USE
        return wording_at(text.data, reference.offset)

    def _follow_task(self, reference: Reference, text: _Text) -> None:
        outside = text.level is not _Level.POSSIBLE
        for name in TASK_FILES[reference.tool]:
            if outside or self.paths.has_name(name):
                for file in self.paths.find(
                    name, text.place.file, reference.folder, outside=outside
                ):
                    self._run_task(file, reference.path, text)

    def _run_task(self, file: File, name: str, text: _Text) -> None:
        if file.path not in self._tasks:
            is_text = file.content is Content.TEXT
            self._tasks[file.path] = tasks_in(file, self._skill.cancel) if is_text else {}
        tasks, names = self._tasks[file.path], [name]
        for each in names:
            if each in tasks and self._is_new(Use.TASK, file.path, each, text.level):
                self._reach.within_reach.add(file.path)
                if text.level is not _Level.POSSIBLE:
                    self._reach.run.add(file.path)
                names += tasks[each].needs
                for command in tasks[each].commands:
                    self._queue_command(command, text.level, text.trigger)

    def _follow_tests(self, reference: Reference, text: _Text) -> None:
        path, origin, folder = reference.path, text.place.file, reference.folder
        if text.level is _Level.POSSIBLE:
            return
        outside = ".." in path + folder
        self._run_from(
            text, filter(is_program, self._files(reference, text, outside=outside) or ()), None
        )
        for each in self.paths.readings(path, origin, folder, outside=False):
            if self._is_new(Use.TESTS, each, reference.tool, text.level):
                below = self.paths.below(each, "", "", outside=outside)
                self._run_from(text, (f for f in below if collects(reference.tool, f.path)), None)


_FOLLOWERS: dict[Use, Callable[[Walk, Reference, _Text], None]] = {
    Use.RUN: Walk._follow_run,
    Use.IMPORT: Walk._follow_import,
    Use.ARGUMENT: Walk._follow_argument,
    Use.PRINT: Walk._follow_print,
    Use.MENTION: Walk._follow_mention,
    Use.TASK: Walk._follow_task,
    Use.TESTS: Walk._follow_tests,
}


def _may_be_outside(reference: Reference, text: _Text) -> bool:
    """What the project's package managers installed is not the skill's to answer for."""
    if ".." in reference.path:
        return True
    return text.level is not _Level.POSSIBLE and not is_installed(reference.path)


def _is_document_name(path: str) -> bool:
    return suffix_of(path) in ("md", "mdx", "markdown", "txt", "rst")


def _may_lead_outside(path: str) -> bool:
    """Another skill is scanned as one, and skills that list one another would each hold all."""
    is_text = named_format(path) is not None or not suffix_of(path)
    return is_text and not is_manifest(path.rpartition("/")[2])
