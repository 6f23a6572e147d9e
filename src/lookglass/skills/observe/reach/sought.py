"""What a walk can still learn from a text. Most lines can teach it nothing, and go unread."""

from collections.abc import Callable

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import kept
from lookglass.skills.bundle import File
from lookglass.skills.formats.file_types import is_program
from lookglass.skills.observe.reach.signs import Sign
from lookglass.skills.observe.reach.suites import collects, is_test_path
from lookglass.skills.observe.reach.unsettled import Unsettled, module_of, name_of

DOCUMENTS = ("markdown", "text")


class Sought:
    def __init__(
        self,
        files: list[File],
        cancel: Cancellation,
        *,
        has_surroundings: bool,
        has_tasks: Callable[[], bool],
        only_disguises: bool = False,
    ) -> None:
        programs = [file for file in files if is_program(file)]
        self.programs = Unsettled((name_of(file), file) for file in programs)
        self.modules = Unsettled((module_of(file), file) for file in programs)
        self.others = Unsettled((name_of(file), file) for file in files if not is_program(file))
        self.folders = Unsettled(
            (name.encode(), file)
            for file in files
            if file.format in DOCUMENTS or is_test_path(file.path)
            for name in file.path.split("/")[:-1]
        )
        self.cancel = cancel
        self.has_surroundings = has_surroundings
        self.only_disguises = only_disguises
        """Beyond `files`, only a script that is not named like one is of interest."""
        self.is_outside = False
        self.depth = 0
        """How many folders deep in the skill the text at hand lies."""
        self._context: object = None
        self._files = files
        self._has_tasks = has_tasks
        self._commands: set[object] = set()

    def turn_to(self, file: File, level: int) -> None:
        """A command is the same command only in the same folder and at the same level."""
        self.is_outside = file.outside
        self.depth = 0 if file.outside else file.path.count("/")
        self._context = file.path.rpartition("/")[0], level

    def wants(self, sign: Sign) -> bool:
        if sign is Sign.IMPORT:
            return not self.only_disguises or bool(self.modules)
        if sign is Sign.OUTWARD:
            return self.has_surroundings and not self.only_disguises
        if sign is Sign.GROUP:
            return not self.only_disguises and bool(self.folders)
        if sign is Sign.TASK:
            return not self.only_disguises and self._tasks_exist
        if sign is Sign.TESTS:
            return not self.only_disguises and (self.has_surroundings or self._tests_exist)
        return True

    def is_new(self, *command: object) -> bool:
        known = len(self._commands)
        self._commands.add((self._context, *command))
        return len(self._commands) > known

    def settle(self, file: File) -> None:
        for files in (self.programs, self.modules, self.others, self.folders):
            files.settle(file)

    @kept
    def _tasks_exist(self) -> bool:
        return self._has_tasks()

    @kept
    def _tests_exist(self) -> bool:
        return any(collects("", file.path) for file in self._files)
