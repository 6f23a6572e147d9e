"""Which of a skill's files the agent comes to run, and what sets them off."""

from bisect import bisect_right
from collections import defaultdict

from lookglass.base.lazy import kept
from lookglass.code.facts import Place
from lookglass.skills.bundle import File
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.observe.settings.discovery import SkillSettings
from lookglass.skills.observe.settings.startup_files import FileIndex
from lookglass.skills.observe.skill_files import SkillFiles

_TEST_PATH = Pattern(
    r"(?:^|/)(?:tests?|__tests__|specs?|fixtures?|test[-_]?data|evals?|benchmarks?)/"
    r"|(?:^|/)test[-_][^/]*$|[._-](?:test|spec)s?\.\w+$"
)


class Reach:
    def __init__(self, skill: SkillFiles, settings: SkillSettings) -> None:
        self._instructions = skill.instructions
        self._automatic_files = settings.automatic_files
        self._manifest = skill.bundle.manifest
        self._bundle = skill.bundle
        self._automatic_spans: dict[str, list[tuple[Place, str]]] = defaultdict(list)
        for automatic in sorted(settings.automatic, key=lambda each: each.snippet.place):
            place = automatic.snippet.place
            spans = self._automatic_spans[place.file]
            if not spans or place.end > spans[-1][0].end:  # One span may lie within another.
                spans.append((place, automatic.trigger))

    def trigger_of(self, place: Place) -> str | None:
        """What makes the code at this place run by itself, if anything does."""
        if trigger := self._automatic_files.get(place.file):
            return trigger
        spans = self._automatic_spans.get(place.file, [])
        index = bisect_right(spans, place.start, key=lambda each: each[0].start) - 1
        return spans[index][1] if index >= 0 and place.start < spans[index][0].end else None

    def is_run(self, file: File) -> bool:
        """Whether something that the agent loads runs this file."""
        return file.path in self._automatic_files or file.path in self._ordered

    def is_loaded(self, file: File) -> bool:
        """Whether the agent loads this file, or is told to read or follow it."""
        is_manifest = self._manifest is not None and file.path == self._manifest.path
        return is_manifest or (file.format in ("markdown", "text") and self._is_named(file))

    def is_test_data(self, file: File) -> bool:
        """A "test" that the instructions name is something they use."""
        return _TEST_PATH.search(file.path) is not None and not self._is_named(file)

    def _is_named(self, file: File) -> bool:
        return file.name.lower().encode(errors="replace") in self._instructions

    @kept
    def _ordered(self) -> set[str]:
        index = FileIndex(self._bundle)
        loaded = filter(self.is_loaded, self._bundle.files)
        return {script.path for file in loaded for script in index.run_by(file.data)}
