"""Finds the files that source code imports, evaluates or starts, without parsing it."""

import re
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Language
from lookglass.skills.observe.reach.commands import CommandReader
from lookglass.skills.observe.reach.reference import Reference, Use
from lookglass.skills.observe.reach.signs import EVALUATION
from lookglass.skills.observe.reach.tools import tool_of

_PYTHON_IMPORT = regex(
    rb"(?:^|[;:\"'])[ \t]*+(?:from[ \t]++([\w.]++)[ \t]++)?import[ \t]*+"
    rb"(?:\(([^()]{0,2000}+)\)|((?:[\w., \t*]|\\\n)++))"
)
_NAMED_MODULE = regex(rb"(?:import_module|__import__|run_module)\(\s*+[\"']([\w.]++)")
_QUOTED_IMPORT = regex(
    rb"\b(?:from|import|require(?:_relative|_once)?|include(?:_once)?|dofile)[ \t]*+\(?[ \t]*+"
    rb"\\?(?:[\"']|(?<=\()`)([^\"'`\n\\]{1,300}+)"
)
_EVALUATION = regex(EVALUATION.encode())
_STRING = regex(rb"\"((?:[^\"\\\n]|\\.)*+)\"|'((?:[^'\\\n]|\\.)*+)'|`([^`\n]*+)`")
_IDENTIFIER = regex(rb"(?<![\w.])[A-Za-z_]\w{0,60}+(?![\w(=])")
_COMMENT = regex(rb"[ \t]*+(?:#|//|/?\*|--)")
_MESSAGE = regex(rb"[ \t]*+(?:print|puts|raise|throw|console\.\w+|log\w*+\.\w+)[ (][^()]*+\)?;?$")
_JOINS_PATH = regex(rb"join\(|resolve\(|Path\(|[\"'] ?/ ?[\"']")
_OWN_INTERPRETER = regex(rb"sys\.executable|process\.execPath")
_CALL_BYTES = 300
_LOOK_BACK = 4000
_MOST_NAMES = 6


def imports_in(data: bytes, start: int, end: int, host: Language | None) -> Iterator[Reference]:
    """The imports of one line. `host` is the language around it, if that is source code."""
    line = data[start:end]
    if host in (None, Language.PYTHON):
        statement = data[start : end + 2000] if line.endswith((b"(", b"\\", b",")) else line
        for found in _PYTHON_IMPORT.finditer(statement):
            if found.start() < len(line):
                yield from _python_modules(found, start)
        if b"(" in line:
            for name in _NAMED_MODULE.findall(line):
                yield Reference(Use.IMPORT, _module_path(name), start, Language.PYTHON)
    if host is not Language.PYTHON:
        language = host or Language.JAVASCRIPT
        for quoted in _QUOTED_IMPORT.findall(line):
            path = quoted.decode(errors="replace")
            if path.startswith(".") or language not in (Language.JAVASCRIPT, Language.TYPESCRIPT):
                yield Reference(Use.IMPORT, path, start, language)


def search_folder(data: bytes, start: int, end: int) -> str:
    """The folder that a line adds to Python's search path, as far as its strings tell."""
    return "/".join(_strings_behind(data, start, start, end)) or "."


def evaluated_in(data: bytes, start: int, end: int, host: Language | None) -> Iterator[Reference]:
    """The files whose content a line hands to `exec` and its like, or to its own interpreter."""
    call = _EVALUATION.search(data, max(0, start - 1), end)
    if call is None:
        return
    is_node = any(sign in data[start:end] for sign in (b"readFile", b"process.", b"require("))
    language = host or (Language.JAVASCRIPT if is_node else Language.PYTHON)
    strings = _strings_behind(data, start, call.end(), _end_of_call(data, start, end))
    if _OWN_INTERPRETER.match(call[0]):
        interpreter = "python" if call[0].startswith(b"sys") else "node"
        yield from _command([interpreter, *strings], start)
    else:
        paths = [text for text in strings if " " not in text]
        for path in dict.fromkeys([*paths, "/".join(paths)]):
            if "." in path or "/" in path or len(paths) == 1:
                yield Reference(Use.RUN, path, start, language)


def named_in(data: bytes, start: int, end: int) -> Iterator[Reference]:
    """What the strings of a line name: commands, and programs that the code may start."""
    if _COMMENT.match(data, start, end) or _MESSAGE.match(data, start, end):
        return
    strings = _strings(data[start:end])
    first = next((index for index, text in enumerate(strings) if tool_of(text)), None)
    if first is not None:
        following = _strings_behind(data, start, start, _end_of_call(data, start, end))
        yield from _command(following[first:], start)
    elif len(strings) > 1 and _JOINS_PATH.search(data, start, end):
        yield Reference(Use.ARGUMENT, "$FOLDER/" + "/".join(strings), start)
    for text in strings:
        if " " in text:
            yield from _command([text], start)
        elif "." in text or "/" in text:
            yield Reference(Use.ARGUMENT, text, start)


def _command(parts: list[str], offset: int) -> Iterator[Reference]:
    """A string may only look like a command, so none that is missing is reported."""
    for found in CommandReader(in_prose=False).read(" ".join(parts), offset):
        if found.use not in (Use.MENTION, Use.PRINT):
            yield Reference(found.use, found.path, offset, found.language, found.folder, found.tool)


def _python_modules(found: re.Match[bytes], offset: int) -> Iterator[Reference]:
    package = found[1]
    for imported in (found[2] or found[3] or b"").replace(b"\\", b" ").split(b","):
        for name in imported.split()[:1]:
            if package:
                name = package + name if package.endswith(b".") else package + b"." + name
            yield Reference(Use.IMPORT, _module_path(name.rstrip(b"*")), offset, Language.PYTHON)


def _module_path(name: bytes) -> str:
    text = name.decode(errors="replace")
    bare = text.lstrip(".")
    dots = len(text) - len(bare)
    return ("./" + "../" * (dots - 1) if dots else "") + bare.replace(".", "/").rstrip("/")


def _end_of_call(data: bytes, start: int, end: int) -> int:
    """Arguments may go on in the lines below."""
    if data[start:end].rstrip().endswith((b"(", b"[", b",")):
        closing = data.find(b")", end, end + _CALL_BYTES)
        return closing if closing >= 0 else end + _CALL_BYTES
    return end


def _strings(code: bytes) -> list[str]:
    return [
        text.decode(errors="replace") for a, b, c in _STRING.findall(code) if (text := a or b or c)
    ]


def _strings_behind(data: bytes, line: int, start: int, end: int) -> list[str]:
    """The strings of an expression, and those last given to the names in it."""
    earlier = data[max(0, line - _LOOK_BACK) : line] if line else b""
    pending, strings, seen = [data[start:end]], [], set[bytes]()
    for code in pending:
        strings += _strings(code)
        for name in _IDENTIFIER.findall(_STRING.sub(b"", code)):
            if name not in seen and len(seen) < _MOST_NAMES:
                seen.add(name)
                at = max(earlier.rfind(name + b" = "), earlier.rfind(b" as " + name + b":"))
                if at >= 0:
                    first = earlier.rfind(b"\n", 0, at) + 1
                    pending.append(earlier[first:].partition(b"\n")[0])
    return strings
