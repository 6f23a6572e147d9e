"""What the arguments of interpreters, task runners and test runners stand for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lookglass.code.facts import Language
from lookglass.code.interpreters import INTERPRETERS, language_of_interpreter
from lookglass.skills.observe.reach.reference import Use


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


STANDARD_INPUT = "-"
"""The path of a script that comes through a pipe or a substitution."""

_EVALUATORS = {
    **dict.fromkeys(("source", ".", "eval", "$shell", "$bash"), Language.SHELL),
    **dict.fromkeys(("iex", "invoke-expression"), Language.POWERSHELL),
    **dict.fromkeys(("$python", "$python3", "$py", "ipython"), Language.PYTHON),
    **dict.fromkeys(("$node", "nodemon"), Language.JAVASCRIPT),
    **dict.fromkeys(("vite-node", "jiti", "esno"), Language.TYPESCRIPT),
}
TEST_RUNNERS = words("pytest py.test unittest nose2 tox nox jest vitest mocha ava rspec bats")
_PACKAGE_MANAGERS = words("npm pnpm yarn")
_TASK_RUNNERS = words("make gmake just")
_LAUNCHERS = words("uv poetry pipenv pdm hatch pipx streamlit")
SCRIPT_RUNNERS = words(" ".join(INTERPRETERS.values())).union(_EVALUATORS, ["run-parts"])
_TOOLS = SCRIPT_RUNNERS.union(TEST_RUNNERS, _PACKAGE_MANAGERS, _TASK_RUNNERS, _LAUNCHERS, ["cargo"])
EVERYDAY_WORDS = words("source . eval go make just py cmd fish dash ash swift dart java ava hatch")
"""Tools that are only taken for such where a command starts."""

_VALUED = words(
    """-W -X -o -O +o -I --with --with-requirements --python --project --directory --extra --group
    --env-file --config --cwd --prefix --filter --tsconfig --loader -executionpolicy -ep"""
)
_PRELOADS = words("-r --require --import --preload --rcfile --init-file")
_INLINE_CODE = {
    Language.SHELL: words("-c -lc -ic -ec"),
    Language.PYTHON: words("-c"),
    Language.POWERSHELL: words("-c -command -encodedcommand"),
    Language.PHP: words("-r"),
}
_OTHER_INLINE_CODE = words("-e -E -p -pe -ne -pi --eval --print eval")
_CHECKS_ONLY = words("-n --check --version --help")
_SUBCOMMANDS = {"go": "run", "deno": "run", "bun": "run", "dart": "run", "tsx": "watch"}
_MODULES_THAT_RUN = words("pdb cProfile profile trace coverage")
_NODE = (Language.JAVASCRIPT, Language.TYPESCRIPT)


class Operand(NamedTuple):
    use: Use
    path: str
    language: Language | None = None
    tool: str = ""


@lru_cache(maxsize=4096)
def tool_of(word: str) -> str | None:
    """The tool that a word names, in lower case and without its folder."""
    name = word.rpartition("/")[2].lower().removesuffix(".exe")
    if name == ".":
        return name if word == name else None
    if name.partition("@")[0] in _TOOLS:
        return name.partition("@")[0]
    return name if name[-1:] in "0123456789w" and language_of_interpreter(name) else None


def operands_of(tool: str, arguments: list[str]) -> Iterator[Operand]:
    """What a tool runs, given the words after it."""
    plain = _without_options(arguments)
    if tool in TEST_RUNNERS:
        yield from _tests(tool, plain)
    elif tool in _TASK_RUNNERS:
        targets = [word for word in plain if "=" not in word] or [""]
        yield from (Operand(Use.TASK, target, tool="make") for target in targets)
    elif tool in _PACKAGE_MANAGERS:
        yield from _package_script(plain)
    elif tool in _LAUNCHERS:
        yield from _launched(arguments, plain)
    elif tool == "run-parts":
        yield from (Operand(Use.RUN, f"{folder}/*") for folder in plain[:1])
    elif tool in ("go", "cargo", "deno", "bun") and plain[:1] == ["test"]:
        yield from _tests(tool, plain[1:])
    elif tool == "cargo":
        if plain[:1] == ["run"]:
            yield Operand(Use.IMPORT, "src/main", Language.RUST)
    elif language := _EVALUATORS.get(tool) or language_of_interpreter(tool):
        if tool == "." and plain and plain[0].endswith(".ps1"):
            language = Language.POWERSHELL
        if tool == "bun":
            yield from _package_script(plain)
        if plain and plain[0] == _SUBCOMMANDS.get(tool):
            arguments = arguments[arguments.index(plain[0]) + 1 :]
        elif tool == "go":
            return
        yield from _interpreted(language, arguments)


def _interpreted(language: Language, arguments: list[str]) -> Iterator[Operand]:
    inline = _INLINE_CODE.get(language, _OTHER_INLINE_CODE)
    remaining = iter(arguments)
    for word in remaining:
        option = word.lower() if language is Language.POWERSHELL else word
        if option in inline:
            if next(remaining, "$") == "$":  # A substitution supplies the code.
                break
            return
        if option in _CHECKS_ONLY and language is not Language.PERL:
            return
        if word == "-m" and language is Language.PYTHON:
            yield from _module(list(remaining))
            return
        if word == "--test" and language in _NODE:
            yield from _tests("node", _without_options(list(remaining)))
            return
        if word in _PRELOADS:
            yield Operand(Use.IMPORT, next(remaining, ""), language)
        elif option in _VALUED and (word not in ("-I", "-O") or language is not Language.PYTHON):
            next(remaining, None)
        elif word in ("-", "/dev/stdin") or (word == "-s" and language is Language.SHELL):
            yield from _redirected(language, list(remaining))
            return
        elif word == "<<":
            return
        elif word not in ("<", "$") and not word.startswith("-") and word.lower() != "/c":
            yield Operand(Use.RUN, word, language)
            return
    yield Operand(Use.RUN, STANDARD_INPUT, language)


def _redirected(language: Language, arguments: list[str]) -> Iterator[Operand]:
    source = arguments[arguments.index("<") + 1 :] if "<" in arguments else []
    yield Operand(Use.RUN, source[0] if source else STANDARD_INPUT, language)


def _module(arguments: list[str]) -> Iterator[Operand]:
    if not arguments:
        return
    name, plain = arguments[0], _without_options(arguments[1:])
    if name in _MODULES_THAT_RUN:
        yield from _interpreted(Language.PYTHON, [word for word in arguments[1:] if word != "run"])
    elif name == "unittest":
        paths = [word if "/" in word else word.replace(".", "/") for word in plain]
        yield from (Operand(Use.IMPORT, path, Language.PYTHON) for path in paths)
        yield from _tests(name, paths)
    elif name in TEST_RUNNERS:
        yield from _tests(name, plain)
    else:
        yield Operand(Use.IMPORT, f"{name.replace('.', '/')}/__main__", Language.PYTHON)


def _launched(arguments: list[str], plain: list[str]) -> Iterator[Operand]:
    """`uv run x.py`. In `uv run python x.py` the interpreter is a tool of its own."""
    if plain[:1] != ["run"] or len(plain) < 2:
        return
    before = arguments[: arguments.index(plain[1])]
    if "-m" in before or "--module" in before:
        yield from _module(plain[1:])
    elif not tool_of(plain[1]):
        is_script = plain[1].endswith(".py") or "--script" in before or "-s" in before
        yield Operand(Use.RUN, plain[1], Language.PYTHON if is_script else None)
        yield Operand(Use.TASK, plain[1], tool="python")


def _package_script(plain: list[str]) -> Iterator[Operand]:
    names = plain[1:2] if plain[:1] in (["run"], ["run-script"]) else plain[:1]
    yield from (Operand(Use.TASK, "test" if name == "t" else name, tool="npm") for name in names)


def _tests(tool: str, plain: list[str]) -> Iterator[Operand]:
    """A word without a slash or a suffix may be a folder, or else where the prose goes on."""
    paths = [word.partition("::")[0].removesuffix("/...") for word in plain]
    paths = [path for path in paths if "/" in path or "." in path] or ["."]
    yield from (Operand(Use.TESTS, path, tool=tool) for path in paths)


def _without_options(arguments: list[str]) -> list[str]:
    return [
        word
        for before, word in zip(["", *arguments], arguments, strict=False)
        if not word.startswith("-") and before not in _VALUED and before != "-C"
    ]
