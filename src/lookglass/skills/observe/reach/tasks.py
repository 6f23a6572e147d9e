"""The commands behind `make TARGET`, `npm run SCRIPT` and a Python project's scripts."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import File
from lookglass.skills.formats.config_readers import read_json, read_toml
from lookglass.skills.observe.settings.commands import snippet_of

TASK_FILES = {
    "make": ("Makefile", "makefile", "GNUmakefile", "justfile", "Justfile"),
    "npm": ("package.json",),
    "python": ("pyproject.toml",),
}

_RULE = regex(rb"(?m)^([\w%/-][^\n:=#]*+):(?![=:])([^\n]*+)((?:\n(?:[ \t#][^\n]*+)?(?=\n|\Z))*+)")
_SETTING = regex(rb"(?m)^(\w++)[ \t]*+[:?]?=[ \t]*+([^\n]{1,200})")
_EXPANSION = regex(rb"\$[({](\w++)[)}]")
_RECIPE_MARK = regex(rb"(?m)^[ \t]*+[@+-]*+")


class Task(Struct):
    commands: list[Snippet] = []
    needs: list[str] = []
    """Other tasks of the same file that run with it."""


def tasks_in(file: File, cancel: Cancellation) -> dict[str, Task]:
    """By name. What runs when none is named is under the empty name."""
    tasks: defaultdict[str, Task] = defaultdict(Task)
    whole = Place(file.path, 0, len(file.data))
    if file.name == "package.json":
        for script in read_json(file.data, whole, cancel).select("scripts", "*"):
            tasks[script.key].commands += filter(None, [snippet_of(script)])
            tasks[script.key].needs = [f"pre{script.key}", f"post{script.key}"]
    elif file.name == "pyproject.toml":
        for script in read_toml(file.data, whole, cancel).select("project", "scripts", "*"):
            command = f"python -m {script.text.partition(':')[0]}".encode()
            tasks[script.key].commands.append(Snippet(script.place, Language.SHELL, command, False))
    else:
        for number, (names, task) in enumerate(_rules(file)):
            key = f"\n{number}"  # No name can be this. A rule with many targets is kept once.
            tasks[key] = task
            for name in names if number else ["", *names]:
                tasks[name].needs.append(key)
    return dict(tasks)


def _rules(file: File) -> Iterator[tuple[list[str], Task]]:
    values = {b"MAKE": b"make"} | dict(_SETTING.findall(file.data))

    def expand(found: re.Match[bytes]) -> bytes:
        return values.get(found[1], b"$" + found[1])

    for rule in _RULE.finditer(file.data):
        needs, _, inline = rule[2].partition(b";")
        recipe = _EXPANSION.sub(expand, _RECIPE_MARK.sub(b"", inline + rule[3]))
        place = Place(file.path, rule.start(2), rule.end())
        task = Task([Snippet(place, Language.SHELL, recipe, False)], _names(needs))
        yield _names(rule[1]), task


def _names(listed: bytes) -> list[str]:
    return listed.partition(b"#")[0].decode(errors="replace").split()
