"""Commands that stand in prose, in data or in a language that is not parsed."""

import re

from lookglass.base.lazy import regex
from lookglass.code.facts import Language, Place, Snippet
from lookglass.text.search import Found

_WINDOWS_PROGRAMS = (
    "powershell|pwsh|iex|iwr|irm|invoke-(?:expression|webrequest|restmethod)|set-mppreference"
    "|add-mppreference|certutil|mshta|bitsadmin|regsvr32|schtasks|vssadmin|wevtutil"
)
COMMAND_START = (
    r"\b(?:(?:curl|wget|ncat|netcat|nc|socat|scp|rsync|base64|xxd|crontab|chmod|chattr|xattr|spctl"
    r"|launchctl|shred|mkfifo|nsenter|history|(?:ba|z)?sh|python3?|node|perl|osascript)\s+[-+]+\w"
    r"|(?:curl|wget)\s+[\"'$]*(?:https?:|[\w-]+\.\w)|socat\s+(?:tcp|exec|openssl)"
    r"|(?:nc|ncat|netcat)\s+[\w-]+\.[\w.-]+\s+\d|(?:nslookup|dig|host|ping)\s+\"?\$\("
    r"|rm\s+-\w*[rf]|dd\s+if=|mkfs[. ]\w+\s+/"
    r"|(?:cat|cp|tar|zip)\s[^\n`]{0,30}(?:(?:~|\$HOME)/\.|/etc/shadow)|\bsh\s+<\(|bash\s+<\(|chmod\s+[0-7ua]"
    r"|(?:pip[3x]?|npm|pnpm|yarn|bun|uv|cargo|gem) (?:install|add|i|config set) "
    r"|(?:np|uv|bun)x [-@\w]"
    rf"|(?:{_WINDOWS_PROGRAMS})(?:\.exe)?\s*[-(/\"'h$])|>>\s*(?:~|\$HOME|/etc)/"
)

_WINDOWS_COMMAND = regex(rf"\b(?:{_WINDOWS_PROGRAMS})\b".encode(), re.IGNORECASE)
_PIPELINE_HEAD = regex(rb"\b(?:echo|printf|cat|env|printenv|find|tar|zip|sudo|eval)\s[^`]*$")
_PIPELINE_JOINT = regex(rb"(?:\||&&|\$\(|sudo|eval\s+\")\s*$")
_PROSE_RESUMES = regex(rb"[.,]\s+[A-Za-z]|[.,]\s*$|\s(?:and|then|before|to|so)\s|\\n|-->|</")
_WRAPPED_SPAN = regex(rb"(?:\n[^\n`]+){1,5}`")
_END_OF_A_FIELD = regex(rb"(?<!\\)[\"'],\s*[\"']?\w+[\"']?\s*[:=]")
_CLOSERS = dict(zip(b"\"'{", b"\"'}", strict=True))
_REACH = 2000


def command_at(path: str, found: Found) -> Snippet:
    """The command that a match of `COMMAND_START` belongs to."""
    data, at = found.view.data, found.view_start
    floor = max(0, at - _REACH)
    line_start = max(floor, data.rfind(b"\n", floor, at) + 1)
    line_end = data.find(b"\n", at, at + _REACH)
    line = data[line_start : line_end if line_end >= 0 else at + _REACH]
    if line.count(b"`") % 2 and line.count(b"`", 0, at - line_start) % 2:
        # A code span may be wrapped over lines, which Markdown joins with spaces.
        wrapped = _WRAPPED_SPAN.match(data, line_start + len(line), at + _REACH)
        line += wrapped[0].replace(b"\n", b" ") if wrapped else b""
    start, end = _extent(line, at - line_start)
    source = line[start:end].decode(errors="ignore").encode()
    if line.lstrip().startswith(b"|"):
        source = source.replace(rb"\|", b"|")
    place = Place(path, *found.view.to_source(line_start + start, line_start + end))
    language = Language.POWERSHELL if _is_powershell(source) else Language.SHELL
    verbatim = not found.disguise and len(source) == place.end - place.start
    return Snippet(place, language, source, verbatim)


def _is_powershell(source: bytes) -> bool:
    launches_it = source.lstrip().lower().startswith((b"powershell", b"pwsh"))
    return not launches_it and _WINDOWS_COMMAND.search(source) is not None


def _extent(line: bytes, at: int) -> tuple[int, int]:
    if line.count(b"`", 0, at) % 2 and (closing := line.find(b"`", at)) >= 0:
        return line.rfind(b"`", 0, at) + 1, closing
    start = at
    continues = line.startswith(b">>", at) or _PIPELINE_JOINT.search(line, 0, at)
    if continues and (head := _PIPELINE_HEAD.search(line, 0, at)):
        start = head.start()
    if start and line[start - 1] in _CLOSERS:
        closer = _CLOSERS[line[start - 1]]
        ends = (end.start() for end in _END_OF_A_FIELD.finditer(line, at) if end[0][0] == closer)
        closing = next(ends, line.rfind(closer, at))
        if closing > at:
            return start, closing
    resumed = _PROSE_RESUMES.search(line, at)
    return start, resumed.start() if resumed else len(line)
