"""What following a skill's references has found."""

from bisect import bisect_right
from typing import NamedTuple

from msgspec import Struct, field

from lookglass.code.facts import Language, Place
from lookglass.skills.bundle import File
from lookglass.skills.formats.file_types import is_script_format
from lookglass.skills.observe.reach.suites import is_test_path
from lookglass.skills.report import Gap


class Absent(NamedTuple):
    """A script that is run, and that the scan does not have."""

    path: str
    place: Place
    gap: Gap


class Reach(Struct, frozen=True):
    """Files are given by path."""

    run: set[str] = field(default_factory=set)
    loaded: set[str] = field(default_factory=set)
    within_reach: set[str] = field(default_factory=set)
    """Those, and what the agent may come to run: programs that are named, and what they run."""
    languages: dict[str, list[Language]] = field(default_factory=dict)
    """What callers take a file for, apart from the language that it looks like."""
    triggers: dict[str, str] = field(default_factory=dict)
    automatic_spans: dict[str, list[tuple[Place, str]]] = field(default_factory=dict)
    """In order, and none within another."""
    scripts: dict[Place, list[File]] = field(default_factory=dict)
    """What each automatic command runs itself."""
    absent: list[Absent] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    """Limits that left references unfollowed."""

    def is_run(self, file: File) -> bool:
        """Whether something that the agent loads runs, sources or imports it, at any remove."""
        return file.path in self.run

    def is_loaded(self, file: File) -> bool:
        """Whether the agent loads it, or is told to read or follow it, at any remove."""
        return file.path in self.loaded

    def is_test_data(self, file: File) -> bool:
        return file.path not in self.within_reach and is_test_path(file.path)

    def is_code(self, file: File) -> bool:
        """Whether all of it is a script: by its looks, or because a caller runs it as one."""
        return file.path in self.languages or is_script_format(file.format)

    def trigger_of(self, place: Place) -> str | None:
        """What makes the code at this place run by itself, if anything does."""
        if trigger := self.triggers.get(place.file):
            return trigger
        spans = self.automatic_spans.get(place.file, [])
        index = bisect_right(spans, place.start, key=lambda each: each[0].start) - 1
        return spans[index][1] if index >= 0 and place.start < spans[index][0].end else None
