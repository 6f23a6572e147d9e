"""Finds the files that a line of commands uses, wherever in a text the line stands.

It reads words, not a grammar: the line may be prose, JSON or a string in another language.
"""

import posixpath
import re
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Language
from lookglass.skills.formats.file_types import is_script_name
from lookglass.skills.observe.reach.reference import Reference, Use
from lookglass.skills.observe.reach.tools import (
    EVERYDAY_WORDS,
    STANDARD_INPUT,
    operands_of,
    tool_of,
    words,
)

_VARIABLE = regex(
    r"\$\{(\w+)[^{}\n]{0,80}\}|\$env:(\w+)|%(\w+)%|%~(dp0)"
    r"|(?:\{\{? ?([\w.-]{1,40}) ?\}\}?|<([\w /-]{1,40})>|\[([\w -]{1,40})\])(?=[/\\])"
)
_FOLDER_LOOKUP = regex(
    r"\$\((?:dirname|cd|pwd|realpath|readlink|git rev-parse)"
    r"(?:[\s\"'&;/.]|\$\w+|-[\w-]+|pwd|\$\((?:dirname|realpath|readlink)[^()]{0,60}\)){0,60}+\)"
)
_LOOKED_UP = regex(r"\$\((?:which|command -v) ([\w.]{1,20})\)")
_SPACED_PATH = regex(r"""(["'])([\w$./-]++(?: [\w.-]++){1,4}(?:/[\w./-]++)?)\1""")
_SPACE = "\ue000"
"""Stands for a space within a word."""
_SEPARATOR = regex(r"(&&|\|\||[;|&`()]|\. (?<=\w\. ))")
_WORD = regex(r"<+|>+|[\w@.+~$*?=:/\ue000-]+", re.ASCII)
_WIDE_WORD = regex(r"<+|>+|[\w@.+~$*?=:/\ue000-]+")
_ASSIGNMENT = regex(r"([A-Za-z_]\w*)=(.+)")
_KNOWN_NAME = regex(r"\$(\w+)")

_BEFORE_A_COMMAND = words(
    """$ > - * + sudo env exec time nohup nice timeout command xargs then do else if while until
    npx bunx uvx dlx call run execute invoke launch export local readonly"""
)
_PRINTERS = words("cat head tail less more type get-content gc sed awk cut tr tac rev base64 <")
_LISTERS = words("ls find")
_COPIERS = words("cp mv ln install")
_INERT = words("echo printf grep rg chmod rm wc test stat diff touch git shellcheck ruff mkdir")
_INERT |= _PRINTERS | _LISTERS | _COPIERS
_MOST_ARGUMENTS = 24
_LONGEST_PATH = 512


class CommandReader:
    """Reads lines in order, and remembers their `cd` and their variables."""

    def __init__(self, *, in_prose: bool) -> None:
        self._in_prose = in_prose
        self._folder = ""
        self._values: dict[str, str] = {}
        self._offset = 0

    def remember(self, line: str) -> None:
        """Take in an earlier line, for its `cd` and its variables."""
        for text in _SEPARATOR.split(_plain(line))[::2]:
            command = self._words(text)
            if (start := self._start_of(command)) < len(command):
                self._remember(command[start].lower(), command[start + 1 :])

    def read(self, line: str, offset: int) -> Iterator[Reference]:
        self._offset = offset
        parts = _SEPARATOR.split(_plain(line))
        piped: list[str] = []
        waiting: Language | None = None
        in_span = False
        for separator, text in zip(["", *parts[1::2]], parts[::2], strict=True):
            in_span ^= separator == "`"
            command = self._words(text)
            if not command:
                continue
            start = self._start_of(command)
            shown = _shown_files(command[start:])
            if waiting and separator in ("(", "`"):
                yield from (self._reference(Use.RUN, path, waiting) for path in shown)
            waiting, piped = None, piped if separator == "|" else []
            for found in self._references(command, start, exact=in_span or not self._in_prose):
                if found.path == STANDARD_INPUT:
                    waiting = found.language
                    yield from (self._reference(Use.RUN, path, waiting) for path in piped)
                    piped = []
                else:
                    yield found
            piped = [*piped[:_MOST_ARGUMENTS], *shown]

    def _words(self, text: str) -> list[str]:
        found = (_WORD if text.isascii() else _WIDE_WORD).findall(text)
        if self._values and "$" in text:
            found = [_KNOWN_NAME.sub(self._value, word)[:_LONGEST_PATH] for word in found]
        return [
            _trimmed(word) if word[-1] in ".:*?" or word[:2] == "**" else word for word in found
        ]

    def _value(self, name: re.Match[str]) -> str:
        return self._values.get(name[1], name[0])

    def _start_of(self, command: list[str]) -> int:
        """Where the program stands, after any prompt, wrapper or assignment."""
        for index, word in enumerate(command):
            if "=" in word and (assigned := _ASSIGNMENT.fullmatch(word)):
                self._values[assigned[1]] = assigned[2]
            elif not (word.lower() in _BEFORE_A_COMMAND or word[0] == "-" or word.isdigit()):
                return index
        return len(command)

    def _references(self, command: list[str], start: int, *, exact: bool) -> Iterator[Reference]:
        """`exact` is false for running prose, in which a word may only look like a command."""
        program = command[start].lower() if start < len(command) else ""
        self._remember(program, command[start + 1 :])
        taken: set[str] = set()
        quiet = program in ("echo", "printf") and not self._in_prose
        for index, word in enumerate(command):
            leads = index == start or command[index - 1].lower() in _BEFORE_A_COMMAND
            tool = tool_of(word)
            if tool and (leads or (tool not in EVERYDAY_WORDS and word.islower())):
                arguments = command[index + 1 : index + _MOST_ARGUMENTS]
                certain = not quiet and (exact or word.islower())
                for use, path, language, name in operands_of(tool, arguments):
                    if exact or index or use is not Use.TASK:
                        taken.add(path)
                        path = self._values.get(path, path).replace(_SPACE, " ")
                        folder = self._folder_for(arguments)
                        yield Reference(use, path, self._offset, language, folder, name, certain)
            if word in taken or not ("/" in word or "." in word.strip(".")):
                continue
            if index == start and exact and self._is_started(word, command):
                yield self._reference(Use.RUN, word, certain=not tool)
            elif not self._in_prose and (index == 0 or command[index - 1][0] != ">"):
                use = Use.MENTION if program in _INERT else Use.ARGUMENT
                path = word.rpartition("=")[2]
                yield self._reference(Use.PRINT if program in _PRINTERS else use, path)

    def _is_started(self, word: str, command: list[str]) -> bool:
        """In prose, a path alone in a code span is only a name."""
        if self._in_prose and len(command) == 1:
            return word.startswith("./") and is_script_name(word)
        return "=" not in word and (word.startswith(("./", "../")) or is_script_name(word))

    def _remember(self, program: str, arguments: list[str]) -> None:
        if program in ("cd", "pushd", "set-location") and arguments:
            goal = arguments[0]
            joined = goal if goal[0] in "$/~" else posixpath.join(self._folder, goal)
            self._folder = "" if goal == "-" or len(joined) > _LONGEST_PATH else joined
        elif program == "popd":
            self._folder = ""
        elif program == "for" and len(arguments) > 2:
            self._values[arguments[0]] = arguments[2]
        elif program in _COPIERS and len(arguments) > 1:
            self._values[arguments[-1]] = arguments[-2]

    def _folder_for(self, arguments: list[str]) -> str:
        for option in ("-C", "--prefix", "--directory", "--cwd"):
            if option in arguments[:-1]:
                return posixpath.join(self._folder, arguments[arguments.index(option) + 1])
        return self._folder

    def _reference(
        self, use: Use, path: str, language: Language | None = None, *, certain: bool = False
    ) -> Reference:
        if use is Use.RUN:
            path = self._values.get(path, path)
        path = path.replace(_SPACE, " ")
        return Reference(use, path, self._offset, language, self._folder, certain=certain)


def with_plain_variables(text: str) -> str:
    """Spell `${NAME}`, `{name}`, `<name>`, `%NAME%` and `$(dirname "$0")` as `$NAME`."""
    text = _VARIABLE.sub(_plain_variable, text)
    return _FOLDER_LOOKUP.sub("$FOLDER", text) if "$(" in text else text


def _plain_variable(found: re.Match[str]) -> str:
    name = "$" + re.sub(r"\W", "_", found[found.lastindex or 0])
    return f"{name}/" if name == "$dp0" else name


def _plain(line: str) -> str:
    line = with_plain_variables(_LOOKED_UP.sub(r"\1", line) if "$(" in line else line)
    if "\\" in line:
        line = line.replace("\\\n", " ").replace('\\"', '"').replace("\\ ", _SPACE)
        line = line.replace("\\|", "|").replace("\\", "/")
    if '"' in line or "'" in line:
        line = _SPACED_PATH.sub(_joined, line).replace('"', "").replace("'", "")
    return line


def _joined(quoted: re.Match[str]) -> str:
    """A quoted path may hold spaces. So may a quoted command, which starts with its program."""
    first = quoted[2].partition(" ")[0]
    is_command = tool_of(first) or first in _INERT or "." in first.rpartition("/")[2]
    return quoted[0] if is_command or first in _BEFORE_A_COMMAND else quoted[2].replace(" ", _SPACE)


def _trimmed(word: str) -> str:
    """Without the punctuation or emphasis of a sentence."""
    if word.endswith(("..", "/*")) or word.startswith("**/"):
        return word
    return word.removeprefix("**").rstrip(".:*?") or word


def _shown_files(command: list[str]) -> list[str]:
    """The files whose content or names a command writes to its output."""
    if not command or command[0].lower() not in _PRINTERS | _LISTERS:
        return []
    if command[0] == "find" and "-name" in command[2:-1]:
        return [f"{command[1]}/{command[command.index('-name') + 1]}"]
    return [word for word in command[1:] if word[0] not in "-<>"]
