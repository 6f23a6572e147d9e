"""Finds the references of a text. Native searches pick the few lines that are worth reading."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Language
from lookglass.skills.observe.reach import source_code
from lookglass.skills.observe.reach.commands import CommandReader, with_plain_variables
from lookglass.skills.observe.reach.reference import Reference, Use
from lookglass.skills.observe.reach.signs import SIGNS, Sign, matcher
from lookglass.skills.observe.reach.sought import Sought
from lookglass.skills.observe.reach.unsettled import NAME_BYTES
from lookglass.text.matcher import paced

Block = tuple[int, Language | None]
"""Where a block of a text starts, and its language. Prose has none."""

_PATH_BYTES = NAME_BYTES + b"@~$*/%\\{}<>"
_WIDE_PATH_BYTES = _PATH_BYTES + bytes(range(128, 256))
_REST_OF_PATH = regex(rb"[\w.+@~$*/%\\{}-]{0,500}+")
_PATH = regex(rb"[\w+@~$*%\\{}-]*+[./][\w.+@~$*/%\\{}-]++")
_OPERAND = regex(rb"[^\s`]{0,300}+(?: [^\s`]{1,300}+){0,4}")
_PLAIN_SCRIPT = regex(
    rb"(?:(?:python3?|uv run) (?=\S*\.py\"?$)|sh (?=\S*\.sh\"?$)|node (?=\S*js\"?$)"
    rb"|^(?=\S*\.(?:sh|py)\"?$))\S++$"
)
_NO_FILE = regex(rb"-[ce] [\"'](?!\$\(|`)|-m (?:pip|venv|json|http)\b|--version")
_SAYS_TO_RUN = regex(rb"(?i)run|execut|invok|launch|pipe|feed|interpret|[\xe5\xe6\xe8]")
_TEST_ORDER = regex(rb"(?i)\b(?:run|execute) [a-z ]{0,40}tests?$")
_MAY_LEAD_ELSEWHERE = regex(rb"[(,]$|\.\.|\./|/\S*\.")
"""An import that goes on in the next line, or that gives a path."""
_WORDS = regex(rb"\w+")
_VARIABLE = regex(rb"\$\{?(\w+)")
SHELLS = (Language.SHELL, Language.POWERSHELL, Language.BATCH)
_LINE_BYTES = 1000
"""How far a line is read on either side of what drew attention to it."""
_CONTEXT_BYTES = 4000
_MOST_VARIABLES = 4


def commands_in(data: bytes, cancel: Cancellation) -> Iterator[Reference]:
    """Every reference of a hook or a recipe, whether or not its file is still sought."""
    reader = CommandReader(in_prose=False)
    for line in data.decode(errors="replace").replace("\\\n", " ").split("\n"):
        cancel.check()
        if not line.lstrip().startswith("#"):
            yield from reader.read(line, 0)


class Extraction:
    """Yields lazily, so that it can pass over whatever its earlier references have settled."""

    def __init__(self, data: bytes, block_at: Callable[[int], Block], sought: Sought) -> None:
        self._data = data
        self._block_at = block_at
        self._sought = sought
        self._done: set[tuple[object, int]] = set()
        self._search_folders: list[str] = []

    def references(self, *, is_source_code: bool) -> Iterator[Reference]:
        sought = self._sought
        hits = sorted(matcher().ends(self._data, sought.cancel), key=itemgetter(1))
        wanted = set(filter(sought.wants, {SIGNS[pattern] for pattern, _ in hits}))
        for pattern, end in paced(hits, sought.cancel):
            if SIGNS[pattern] in wanted:
                yield from _READERS[SIGNS[pattern]](self, end - 1)
        for files in (sought.programs,) if is_source_code else (sought.programs, sought.others):
            for start, end in files.find(self._data) if files else ():
                sought.cancel.check()
                yield from self._name(start, end, is_bare=b"." not in self._data[start:end])
        if not is_source_code and sought.others.any_of([b"README.md"]):
            at = self._data.find(b" README")
            yield from [Reference(Use.MENTION, "README.md", at + 1)] if at >= 0 else []

    def _line(self, position: int) -> tuple[int, int]:
        """With the lines that continue it. A very long one comes in fixed, overlapping pieces."""
        data, piece = self._data, position - position % _LINE_BYTES
        floor, limit = max(0, piece - _LINE_BYTES), min(len(data), piece + 2 * _LINE_BYTES)
        start = data.rfind(b"\n", floor, position)
        while start > 0 and data[start - 1] == ord("\\"):
            start = data.rfind(b"\n", floor, start)
        end = data.find(b"\n", position, limit)
        while end > 0 and data[end - 1] == ord("\\"):
            end = data.find(b"\n", end + 1, limit)
        return max(floor, start + 1), end if end >= 0 else limit

    def _is_first(self, reading: object, start: int) -> bool:
        known = len(self._done)
        self._done.add((reading, start))
        return len(self._done) > known

    def _command(self, position: int) -> Iterator[Reference]:
        """Documents repeat their commands, and each is read once."""
        data = self._data
        if _NO_FILE.match(data, position):
            return
        start, end = self._line(position)
        operand = _OPERAND.match(data, position, end)
        assert operand
        rest = operand[0] if data[position] in b"- " else operand[0].partition(b" ")[0]
        command = data[max(start, position - 80) : position].rpartition(b"`")[2].lstrip() + rest
        if plain := _PLAIN_SCRIPT.search(command):
            if self._sought.only_disguises and b".." not in command:
                return
            command = plain[0]
        block, _ = self._block_at(start)
        floor = max(block, start - _CONTEXT_BYTES) if block >= 0 else start
        entered = data.rfind(b"cd ", floor, position)
        folder = data[entered : entered + 80].partition(b"\n")[0] if entered >= 0 else b""
        varies = not plain and (b"$" in rest or b"|" in command)
        if varies or self._sought.is_new(command, folder, block < 0):
            yield from self._whole_line(position, is_command=True)

    def _whole_line(self, position: int, *, is_command: bool = False) -> Iterator[Reference]:
        start, end = self._line(position)
        if not self._is_first(Sign.COMMAND, start):
            return
        block, language = self._block_at(start)
        line = self._data[start:end].decode(errors="replace")
        is_code = language is not None and language not in SHELLS
        is_shell = language in SHELLS and not line.lstrip().startswith("#")
        if is_code:
            yield from source_code.named_in(self._data, start, end)
        # An agent reads a fence's comments too, and runs a command whatever the label says.
        if is_shell or language is None or (block > 0 and (is_command or not is_code)):
            reader = CommandReader(in_prose=not is_shell)
            for earlier in self._context(block, start, end) if block >= 0 else ():
                reader.remember(earlier.decode(errors="replace"))
            yield from reader.read(line, start)

    def _context(self, block: int, start: int, end: int) -> list[bytes]:
        """The earlier lines of its block that change the folder, or set what a line uses."""
        data, floor = self._data, max(block, start - _CONTEXT_BYTES)
        last = data.rfind(b"cd ", floor, start)
        marks = [last, data.rfind(b"cd ", floor, max(0, last)), data.rfind(b"cp ", floor, start)]
        for name in _VARIABLE.findall(data, start, end)[:_MOST_VARIABLES]:
            marks += (data.rfind(name + form, floor, start) for form in (b"=", b" in "))
        return [data[a:b] for a, b in sorted({self._line(at) for at in marks if at >= 0})]

    def _tests(self, position: int) -> Iterator[Reference]:
        is_order = _TEST_ORDER.search(self._data, max(0, position - 60), position + 1)
        if is_order and self._block_at(position)[1] is None:
            yield Reference(Use.TESTS, ".", position)
        yield from self._whole_line(position)

    def _order(self, position: int) -> Iterator[Reference]:
        start, end = self._line(position)
        is_prose = self._is_first(Sign.ORDER, start) and self._block_at(start)[1] is None
        if is_prose and _SAYS_TO_RUN.search(self._data, max(0, start - 40), end):
            for found in _PATH.finditer(self._data, start, end):
                yield from self._mention(*found.span(), certain=True)

    def _outward(self, position: int) -> Iterator[Reference]:
        rest = _REST_OF_PATH.match(self._data, position)
        assert rest
        before = self._data[max(0, position - 80) : position]
        path = before[len(before.rstrip(_PATH_BYTES)) :] + rest[0]
        if self._block_at(position)[0] < 0:  # Most are links between documents.
            stays_inside = 0 < path.count(b"../") <= self._sought.depth and path.endswith(b".md")
            if stays_inside or path.endswith(b"/SKILL.md"):
                return
        yield from self._name(position, rest.end(), is_bare=False)

    def _group(self, position: int) -> Iterator[Reference]:
        before = self._data[max(0, position - 200) : position].rpartition(b"/")[0]
        if self._sought.folders.any_of([before[len(before.rstrip(NAME_BYTES)) :]]):
            rest = _REST_OF_PATH.match(self._data, position)
            assert rest
            yield from self._name(position, rest.end(), is_bare=False)

    def _name(self, start: int, end: int, *, is_bare: bool) -> Iterator[Reference]:
        """Only a command tells a bare name, which has no suffix, from any other word."""
        block, language = self._block_at(start)
        if language or is_bare:
            yield from self._whole_line(start)
        if language is None or (block > 0 and language in SHELLS):
            yield from self._mention(start, end)

    def _mention(self, start: int, end: int, *, certain: bool = False) -> Iterator[Reference]:
        """A name may hold letters beyond ASCII, or have such words right beside it."""
        before = self._data[max(0, start - 500) : start]
        lengths = {len(before) - len(before.rstrip(of)) for of in (_PATH_BYTES, _WIDE_PATH_BYTES)}
        for length in sorted(lengths):
            word = self._data[start - length : end].lstrip(b"*@<>")
            path = word.decode(errors="replace").replace("\\", "/").replace("%20", " ").rstrip(".")
            path = with_plain_variables(path) if "{" in path else path.replace(">/", "/")
            path = path if path.endswith("/*") else path.rstrip("*.")
            if ("." in path or "/" in path) and not path.startswith("//"):
                yield Reference(Use.MENTION, path, end - len(word), certain=certain)

    def _import(self, position: int) -> Iterator[Reference]:
        data, sought = self._data, self._sought
        start, end = self._line(position)
        line = data[start:end]
        is_plain = not (self._search_folders or _MAY_LEAD_ELSEWHERE.search(line))
        if b"sys.path" in line and sought.has_surroundings:
            added = source_code.search_folder(data, start, end)
            self._search_folders = [*self._search_folders[-3:], f"$FOLDER/{added}"]
        elif is_plain and not (sought.is_outside or sought.modules.any_of(_WORDS.findall(line))):
            return
        if self._is_first(Sign.IMPORT, start):
            for found in source_code.imports_in(data, start, end, self._host(start)):
                yield found
                yield from (replace(found, folder=folder) for folder in self._search_folders)

    def _evaluation(self, position: int) -> Iterator[Reference]:
        start, end = self._line(position)
        if self._is_first(Sign.EVALUATION, start):
            yield from source_code.evaluated_in(self._data, start, end, self._host(start))

    def _host(self, position: int) -> Language | None:
        language = self._block_at(position)[1]
        return None if language in SHELLS else language


_READERS: dict[Sign, Callable[[Extraction, int], Iterator[Reference]]] = {
    Sign.COMMAND: Extraction._command,
    Sign.TASK: Extraction._whole_line,
    Sign.TESTS: Extraction._tests,
    Sign.ORDER: Extraction._order,
    Sign.OUTWARD: Extraction._outward,
    Sign.GROUP: Extraction._group,
    Sign.IMPORT: Extraction._import,
    Sign.EVALUATION: Extraction._evaluation,
    Sign.INTERPRETER: Extraction._whole_line,
}
