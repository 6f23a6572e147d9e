"""The state of one analysis: what was found, and the imagined machine that the code runs on."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from lookglass.base.cancel import Cancellation
from lookglass.code.branches import Branches
from lookglass.code.facts import Facts, Place, Unparsed
from lookglass.code.values import Value, join

Result = TypeVar("Result")

_BASE_STEPS = 50_000
_STEPS_PER_BYTE = 2
_CHECK_STRIDE = 64


class LimitError(Exception):
    """The code asks for more work than it is allowed."""


class Folder(NamedTuple):
    rank: int
    """How many others were filled before it."""
    content: Value


class Upload(NamedTuple):
    """A request to a fixed host, with data that could be any file's."""

    place: Place
    address: str


class Run:
    def __init__(self, cancel: Cancellation) -> None:
        self.cancel = cancel
        self.facts = Facts()
        self.uploads: list[Upload] = []
        self.output: list[Value] | None = None
        """Collects standard output while a pipe or a substitution takes it."""
        self.personal = False
        """Whether any personal data was read yet. Until then, printing is of no interest."""
        self.effects = 0
        """Counts what the code did that is worth listing."""
        self.changes: set[Hashable] = set()
        """What was stored that could make a function act differently on the same arguments."""
        self.branch = Branches()
        self.start(0)

    def start(self, size: int) -> None:
        """Begin a file of this many bytes, on a fresh machine."""
        self.files: dict[str | Value, Value] = {}
        """What was written, by path. A path that is wholly unknown is told apart by identity."""
        self.folders: dict[str, Folder] = {}
        """Where archives were unpacked and repositories cloned."""
        self.variables: dict[str, Value] = {}
        self.constants: set[str] = set()
        """The variables that a script has set, so that none of them can be the user's any more."""
        self.traps: list[Callable[[], object]] = []
        """What the shell runs as it ends."""
        self.directory = ""
        self.input: Value | None = None
        self.arguments: list[Value] | None = None
        self.has_fifo = False
        self._steps = _BASE_STEPS + _STEPS_PER_BYTE * size

    @property
    def is_heard(self) -> bool:
        """Whether what is printed now could be of any consequence."""
        return self.output is not None or self.personal

    def allow(self, size: int) -> None:
        """Make room for another file that this one leads to."""
        self._steps += _STEPS_PER_BYTE * size

    def assign(self, name: str, value: Value) -> None:
        """Set a variable of the shell or of the environment."""
        self.branch.assign(self.variables, name, value)

    def tick(self, steps: int = 1) -> None:
        self._steps = left = self._steps - steps
        if left % _CHECK_STRIDE < steps:
            self.cancel.check()
        if left < 0:
            raise LimitError("it takes too many steps to follow")

    def paced(self, items: Iterable[Result]) -> Iterator[Result]:
        """Go through many cheap items, and notice a cancellation on the way."""
        for count, item in enumerate(items):
            if not count % (_CHECK_STRIDE**2):
                self.cancel.check()
            yield item

    def capture(self, action: Callable[[], object]) -> Value:
        """Return what an action prints."""
        printed: list[Value] = []
        outer, self.output = self.output, printed
        try:
            with self.branch:
                action()
        finally:
            self.output = outer
        return join("\n", printed) if printed else Value()

    def feed(self, data: Value | None, action: Callable[[], Result]) -> Result:
        """Do something with this data on standard input."""
        outer, self.input = self.input, data
        try:
            return action()
        finally:
            self.input = outer

    def guard(self, place: Place, action: Callable[[], object]) -> None:
        """Follow some code as far as the limits allow."""
        try:
            action()
        except LimitError as error:
            self.give_up(place, str(error))
        except (RecursionError, MemoryError):
            self.give_up(place, "it is nested too deeply")

    def give_up(self, place: Place, reason: str) -> None:
        self.facts.unparsed.append(Unparsed(place, reason))
