"""Reads the command lines of package managers."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from lookglass.code.facts import Command
from lookglass.skills.observe.dependencies.package import Ecosystem, Package, parse_request


class Invocation(Struct, frozen=True):
    """A package manager's command line, with each option joined to its value."""

    command: Command
    manager: str
    words: tuple[str, ...]
    options: tuple[tuple[str, str], ...]


_INSTALLS = {
    Ecosystem.PYPI: "pip install, pip download, uv pip install, uv add, uv tool install,"
    " pipx install, poetry add, pdm add, pipenv install",
    Ecosystem.NPM: "npm install, npm i, npm add, pnpm add, pnpm install, pnpm i, yarn add,"
    " yarn global add, bun add, bun install, bun i",
    Ecosystem.CRATES: "cargo install, cargo add",
    Ecosystem.GO: "go install, go get",
    Ecosystem.GEMS: "gem install, bundle add",
}
_RUNS = {
    Ecosystem.PYPI: "uvx, uv tool run, pipx run",
    Ecosystem.NPM: "npx, bunx, pnpx, npm exec, pnpm dlx, yarn dlx, bun x",
}
_VERBS = {
    tuple(verb.split()): (ecosystem, table is _RUNS)
    for table in (_INSTALLS, _RUNS)
    for ecosystem, verbs in table.items()
    for verb in verbs.split(",")
}
_CONDAS = ("conda", "mamba", "micromamba")
_MANAGERS = frozenset(verb[0] for verb in _VERBS) | set(_CONDAS)

SOURCE_OPTIONS = frozenset(
    [
        "--index-url",
        "--extra-index-url",
        "--index",
        "--default-index",
        "--find-links",
        "--registry",
        "--source",
        "--channel",
    ]
)
_PACKAGE_OPTIONS = frozenset(("--package", "--from", "--spec", "--with", "--editable", "--git"))
_VALUE_OPTIONS = (
    SOURCE_OPTIONS
    | _PACKAGE_OPTIONS
    | frozenset(
        [
            "--requirement",
            "--constraint",
            "--target",
            "--prefix",
            "--root",
            "--python",
            "--python-version",
            "--platform",
            "--trusted-host",
            "--cache-dir",
            "--proxy",
            "--timeout",
            "--retries",
            "--only-binary",
            "--no-binary",
            "--dest",
            "--upgrade-strategy",
            "--index-strategy",
            "--config-settings",
            "--group",
            "--extra",
            "--optional",
            "--directory",
            "--project",
            "--filter",
            "--workspace",
            "--tag",
            "--omit",
            "--cwd",
            "--call",
            "--version",
            "--branch",
            "--features",
            "--path",
            "--rev",
            "--torch-backend",
            "--prerelease",
            "--pip-args",
            "--with-requirements",
            "--loglevel",
            "--location",
            "--exclude-newer",
            "-r",
            "-t",
            "-d",
            "-C",
            "-F",
        ]
    )
)
_PYTHON_SHORT = {"-i": "--index-url", "-f": "--find-links", "-e": "--editable", "-p": "--python"}
_PYTHON_SHORT |= {"-c": "--constraint"}
_NPM_SHORT = {"-p": "--package", "-c": "--call"}
_SHORT_OPTIONS = {
    **dict.fromkeys(("pip", "uv", "uvx", "pipx", "pipenv"), _PYTHON_SHORT),
    **{manager: {"-c": "--channel"} for manager in _CONDAS},
    "npx": _NPM_SHORT,
    "bunx": _NPM_SHORT,
    "npm": {"-w": "--workspace"},
    "gem": {"-s": "--source", "-v": "--version"},
}


def read_invocation(command: Command) -> Invocation | None:
    """None unless the program is a package manager. What follows a tool to run is the tool's."""
    manager, arguments = command.program, command.arguments
    if manager.startswith("py") and arguments[:2] in (("-m", "pip"), ("-m", "pipx"), ("-m", "uv")):
        manager, arguments = arguments[1], arguments[2:]
    manager = manager.rstrip("0123456789.") if manager.startswith("pip") else manager
    if manager not in _MANAGERS:
        return None
    words, options = [manager], []
    remaining = iter(arguments)
    for argument in remaining:
        if argument.startswith("-"):
            name, equals, value = argument.partition("=")
            name = _SHORT_OPTIONS.get(manager, {}).get(name, name)
            takes_value = name in _VALUE_OPTIONS and not equals
            options.append((name, next(remaining, "") if takes_value else value))
            continue
        words.append(argument)
        if len(words) <= 4 and _VERBS.get(tuple(words[:-1]), (None, False))[1]:
            break
    return Invocation(command, manager, tuple(words), tuple(options))


def packages_installed(invocation: Invocation) -> Iterator[Package]:
    """The packages that a command line installs, or fetches and runs."""
    words = invocation.words
    named = [value for name, value in invocation.options if name in _PACKAGE_OPTIONS]
    verb = next((words[:n] for n in (3, 2, 1) if words[:n] in _VERBS), None)
    if verb:
        ecosystem, run = _VERBS[verb]
        tool_is_named = run and any(
            o in _PACKAGE_OPTIONS - {"--with"} for o, _ in invocation.options
        )
        named += () if tool_is_named else words[len(verb) :]
    elif words[:2] == ("uv", "run"):
        ecosystem, run = Ecosystem.PYPI, False
        named = [value for name, value in invocation.options if name == "--with"]
    else:
        return
    for request in named:
        for part in re.split(r",(?=[A-Za-z][^]]*$)", request):
            if package := parse_request(ecosystem, part, invocation.command.place):
                yield replace(package, run=run)
