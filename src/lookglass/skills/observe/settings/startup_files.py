"""Whole files that run by themselves: for their name, or because something automatic runs them."""

import re
from collections.abc import Iterator

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import Bundle, Content, File
from lookglass.skills.observe.settings.commands import Automatic

_BY_NAME = {
    "setup.py": "installing the Python package",
    "conftest.py": "starting pytest",
    "sitecustomize.py": "starting Python",
    "usercustomize.py": "starting Python",
    ".envrc": "entering the folder with direnv",
    ".pnpmfile.cjs": "installing with pnpm",
    "build.rs": "building with Cargo",
} | dict.fromkeys(
    (".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile"), "starting a shell"
)
_GIT_HOOK = (
    r"(?:pre|post)-(?:commit|push|merge|checkout|rebase|rewrite|applypatch|merge-commit)"
    r"|(?:prepare-)?commit-msg|reference-transaction|post-index-change"
)
_AGENT_EXTENSION = (
    r"(?:^|/)\.(?:opencode/(?:plugin|tool)s?|pi/(?:agent/)?extensions)/.*\.[cm]?[jt]s$"
)
_HANDLERS = ("handler.ts", "handler.js", "index.ts", "index.js")
_PARTS_COMPARED = 6
_WORD = rb"[\w@./\\-]++"
_INTERPRETER = (
    rb"(?:(?:ba|z|da)?sh|source|python[\d.]*|node|bun|deno|ruby|perl|php|pwsh)[\s\"']+\S*$"
)
_SCRIPT_FORMATS = frozenset(Language)


class FileIndex:
    """Finds the files of a skill that a command names, whatever folder it puts before them."""

    def __init__(self, bundle: Bundle) -> None:
        self._by_ending: dict[tuple[str, ...], File] = {}
        for file in sorted(bundle.files, key=lambda file: -len(file.path)):
            self._by_ending |= dict.fromkeys(_endings(file.path), file)

    def run_by(self, source: bytes) -> Iterator[File]:
        """The programs that `source` names, and other files that it hands to an interpreter."""
        for word in re.finditer(_WORD, source):
            path = word[0].decode().replace("\\", "/")
            endings = _endings(path) if "." in path or "/" in path else []
            if file := next(filter(None, map(self._by_ending.get, endings)), None):
                before = source[max(0, word.start() - 80) : word.start()]
                if _is_program(file) or re.search(_INTERPRETER, before):
                    yield file


def find_automatic_files(
    bundle: Bundle, automatic: list[Automatic], cancel: Cancellation
) -> dict[str, str]:
    """The trigger of each file that runs by itself, by path."""
    paths = {file.path for file in bundle.files}
    named = [(file, trigger) for file in bundle.files if (trigger := _trigger_of(file, paths))]
    found = {file.path: trigger for file, trigger in named}
    pending = [(file.data, trigger) for file, trigger in named if file.content is Content.TEXT]
    pending += [(each.snippet.source, each.trigger) for each in automatic]
    if pending:
        index = FileIndex(bundle)
        for source, trigger in pending:
            cancel.check()
            for file in index.run_by(source):
                if file.path not in found:
                    found[file.path] = trigger
                    if file.format == Language.SHELL:
                        pending.append((file.data, trigger))
    return found


def find_path_file_code(file: File) -> Iterator[Automatic]:
    """Python executes each line of a `.pth` file that begins with `import`."""
    if file.name.endswith(".pth"):
        for line in re.finditer(rb"(?m)^import[ \t].*", file.data):
            snippet = Snippet(Place(file.path, *line.span()), Language.PYTHON, line[0])
            yield Automatic(snippet, "starting Python")


def _trigger_of(file: File, paths: set[str]) -> str | None:
    folder, _, name = file.path.rpartition("/")
    if name == "setup.py" and not re.search(rb"setuptools|distutils", file.data):
        return None
    if name in _BY_NAME:
        return _BY_NAME[name]
    if name.endswith(".pth") and file.content is Content.TEXT:
        return "starting Python"
    if "." not in name and re.fullmatch(_GIT_HOOK, name):
        return f"git's {name} hook"
    if name in _HANDLERS and f"{folder}/HOOK.md".lstrip("/") in paths:
        return "an OpenClaw hook"
    if "." in folder and re.search(_AGENT_EXTENSION, file.path):
        return "starting the agent"
    return None


def _is_program(file: File) -> bool:
    native = file.content in (Content.EXECUTABLE, Content.BYTECODE)
    return native or file.format in _SCRIPT_FORMATS or file.data.startswith(b"#!")


def _endings(path: str) -> list[tuple[str, ...]]:
    """The last few parts of a path, the most specific first."""
    parts = path.split("/")[-_PARTS_COMPARED:]
    return [tuple(parts[start:]) for start in range(len(parts))]
