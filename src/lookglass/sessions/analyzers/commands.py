"""What an agent's shell command is for, and how to quote it."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from lookglass.code.facts import Command
from lookglass.render.inert import one_line
from lookglass.sessions.model import ToolCall

QUOTED_LENGTH = 140
_READ_LENGTH = 4000
"""The rest of a longer command is a script or a file's content."""

_PREAMBLE = re.compile(r"cd|pushd|popd|source|\.|export|set|unset|echo|printf|true|sleep|clear")
_SEARCHES = re.compile(r"[efz]?grep|rg|ag|ack|pgrep|pkill|lsof|which|type|command|test|\[\[?")
_VIEWERS = re.compile(
    r"cat|bat|head|tail|less|nl|sed|awk|cut|sort|uniq|wc|tr|jq|yq|ls|tree|find|fd|stat|file|du|df"
    r"|pwd|ps|env|printenv|whereis|date|diff|cmp|tee|xxd|basename|dirname|realpath|readlink"
)
_TELLING = ("pattern", "query", "description")
_SUBCOMMAND = re.compile(r"[a-z][\w:-]*")
_INSPECTING = re.compile(
    r"(git (status|log|diff|show|branch|grep|remote)|\S+ (list|ls|show|info))\b"
)
_SETTING_UP = re.compile(
    r"\b(install|ci|sync|add|build|generate|migrate|up|start|init|setup|login|fetch|pull|download"
    r"|tidy|chmod|mkdir|venv|bootstrap|configure|restore)\b"
)
_TRIMMING = re.compile(r"(\s*2>&1)?(\s*\|\s*(head|tail)\b[^|;&]*)?\s*$")
_LEADING_CD = re.compile(r"""\s*cd\s+["']?([^\s"';&|]+)["']?\s*(?:&&|;|$)\s*""")


@lru_cache(maxsize=1024)
def steps(command: str) -> tuple[Command, ...]:
    """The programs that a command line runs, apart from those that only set the scene."""
    from lookglass.code.analysis import read_command

    found = read_command(command[:_READ_LENGTH]).commands
    return tuple(step for step in found if not _PREAMBLE.fullmatch(step.program))


def main_step(command: str) -> Command | None:
    """The first program that does more than look, or else the first."""
    found = steps(command)
    return next((step for step in found if not _looks(step)), found[0] if found else None)


def name_of(step: Command | None) -> str:
    """A program with its subcommands, such as `npm run check`, or with the script that it runs."""
    if step is None:
        return ""
    words = [step.program]
    if _VIEWERS.fullmatch(step.program) or _SEARCHES.fullmatch(step.program):
        return step.program
    for argument in step.arguments[:2]:
        if argument != "-m" and not _SUBCOMMAND.fullmatch(argument):
            if argument.endswith((".py", ".js", ".mjs", ".ts", ".sh")) and _runs_scripts(words[-1]):
                words.append(PurePosixPath(argument).name)
            break
        words.append(argument)
    return " ".join(words)


def _runs_scripts(program: str) -> bool:
    return program.startswith("python") or program in {"node", "tsx", "bash", "sh", "run"}


def command_name(command: str) -> str:
    """The name of a command line's main step."""
    return name_of(main_step(command))


def only_looks(command: str) -> bool:
    """Whether a command reads or lists things and changes nothing."""
    return all(map(_looks, steps(command)))


def _looks(step: Command) -> bool:
    if _VIEWERS.fullmatch(step.program):
        return not (step.program == "sed" and "-i" in step.arguments)
    asks_about_itself = not {"--help", "--version"}.isdisjoint(step.arguments)
    searches = _SEARCHES.fullmatch(step.program) and step.program != "pkill"
    return bool(asks_about_itself or searches or _INSPECTING.match(name_of(step)))


def pipes_its_work(command: str) -> bool:
    """Whether the output is a program's own, and not a log or a file that is being looked at."""
    found = steps(command)
    return bool(found) and not _looks(found[0]) and "logs" not in found[0].arguments[:2]


def sets_up(command: str) -> bool:
    """Whether a command installs, builds or starts something for later commands."""
    return not only_looks(command) and bool(_SETTING_UP.search(command_name(command)))


def answers_by_exit_code(command: str, printed: bool) -> bool:
    """Whether exit code 1 means "no match" or "they differ", as it does for `grep` and `diff`."""
    found = steps(command)
    # Any link of `a && b` may have ended a silent chain.
    return any(map(_answers, found[-1:] if printed else found))


def _answers(step: Command) -> bool:
    compares = step.program in {"diff", "cmp"} or name_of(step).startswith(("git grep", "git diff"))
    return compares or bool(_SEARCHES.fullmatch(step.program))


def folder_entered(command: str) -> str | None:
    """Where a command line that opens with `cd` goes."""
    found = _LEADING_CD.match(command)
    return found[1].rstrip("/") if found else None


def relative(text: str, project: str) -> str:
    """A path or command with the project's own folder left out."""
    if len(project) < 2:
        return text
    return text.replace(project + "/", "").replace(project + "\\", "")


def portable(command: str, project: str) -> str:
    """A command as it would be written down: from the project's folder, with output untrimmed."""
    if (found := _LEADING_CD.match(command)) and found[1].rstrip("/") == project:
        command = command[found.end() :]
    bare = " ".join(relative(command[:_READ_LENGTH], project).split())
    return _TRIMMING.sub("", bare, count=1)


def code(text: str) -> str:
    """A Markdown code span on one line, which nothing in the text can close."""
    line = one_line(text, QUOTED_LENGTH).replace("`", "'")
    return f"`{line}`"


def describe(call: ToolCall, project: str) -> str:
    """A call in a few words."""
    if call.command:
        return code(portable(call.command, project))
    said = (str(call.arguments[name]) for name in _TELLING if call.arguments.get(name))
    subject = call.path or next(said, "")
    return f"{call.name} {code(relative(subject, project))}" if subject else call.name
