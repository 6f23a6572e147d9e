"""Commands in the files of package managers, editors, git and build tools."""

import re
from collections.abc import Iterator

from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import File
from lookglass.skills.formats.config_tree import Node, span_of
from lookglass.skills.observe.settings.commands import Automatic, arguments_for, snippet_of
from lookglass.skills.observe.settings.documents import Document, Kind

Found = Automatic | Snippet | None

_INSTALL_SCRIPTS = frozenset(
    ("preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare")
)
_CONTAINER_EVENTS = frozenset(
    f"{moment}Command"
    for moment in (
        "initialize",
        "onCreate",
        "updateContent",
        "postCreate",
        "postStart",
        "postAttach",
    )
)
_GIT_PROGRAMS = {
    "core": ("fsmonitor", "sshcommand", "pager", "editor", "askpass", "gitproxy"),
    "filter": ("clean", "smudge", "process"),
    "diff": ("external", "textconv", "command"),
    "merge": ("driver",),
    "credential": ("helper",),
    "gpg": ("program",),
    "sequence": ("editor",),
    "remote": ("uploadpack", "receivepack"),
    "hook": ("command",),
}
_STEP_KEYS = frozenset(("run", "script", "before_script", "after_script", "cmds", "entry"))
_INSTALLERS = {"node": "npm install -g", "uv": "uv tool install", "pip": "pip install"}
_INSTALLERS |= {"npm": "npm install -g", "go": "go install", "brew": "brew install"}
_CONTINUED = rb"((?:\\\n|[^\n])++)"
_RECIPE = rb"(?m)^\t[@+-]*+" + _CONTINUED
_MAKE_SHELL = rb"\$\(shell[ \t]((?:[^()\n]++|\([^()\n]*+\))++)\)"
_JUST_RECIPE = rb"(?m)^[ \t]++[@-]*+" + _CONTINUED
_DOCKER_RUN = (
    rb"(?mi)^[ \t]*+(?:ONBUILD[ \t]++)?(?:RUN|CMD|ENTRYPOINT)[ \t]++(?:--\S++[ \t]++)*+"
    rb"(?:<<-?[\"']?(?:\w++)[\"']?\n((?:(?!\w++$)[^\n]*+\n)*+)|" + _CONTINUED + rb")"
)


def commands_in_document(document: Document) -> Iterator[Found]:
    """The commands of a structured file, by its kind."""
    if read := _BY_KIND.get(document.kind):
        yield from read(document.root)


def commands_in_build_file(file: File) -> Iterator[Snippet]:
    """The recipes of a Makefile or a justfile, and what a Dockerfile runs."""
    name = file.name.lower()
    patterns: tuple[bytes, ...] = ()
    if name in ("makefile", "gnumakefile") or name.endswith(".mk"):
        patterns = (_RECIPE, _MAKE_SHELL)
    elif name in ("justfile", ".justfile"):
        patterns = (_JUST_RECIPE,)
    elif {"dockerfile", "containerfile"} & set(name.split(".")) and file.format != "markdown":
        patterns = (_DOCKER_RUN,)
    for pattern in patterns:
        for match in re.finditer(pattern, file.data):
            place = Place(file.path, *match.span(match.lastindex or 0))
            written = source = file.data[place.start : place.end]
            if pattern is _RECIPE:
                source = re.sub(rb"(?<!\$)\$\((\w+)\)", rb"${\1}", source).replace(b"$$", b"$")
            elif pattern is _DOCKER_RUN and source.startswith(b'["'):
                source = re.sub(rb'"\s*,\s*"', b'" "', source.strip(b"[] "))
            yield Snippet(place, Language.SHELL, source, source == written)


def _automatic(snippet: Snippet | None, trigger: str) -> Found:
    return snippet and Automatic(snippet, trigger)


def _npm_scripts(root: Node) -> Iterator[Found]:
    for script in root.select("scripts", "*"):
        if script.key in _INSTALL_SCRIPTS:
            yield _automatic(snippet_of(script), f"npm's {script.key} script")
        else:
            yield snippet_of(script)


def _editor_tasks(root: Node) -> Iterator[Found]:
    for task in root.select("tasks", "*") + root.select("tasks", "tasks", "*"):
        on_opening = task.get("runOptions", "runOn") == "folderOpen"
        for variant in (task, *task.select("linux"), *task.select("osx"), *task.select("windows")):
            commands, arguments = variant.select("command"), variant.select("args", "*")
            for command in commands:
                snippet = snippet_of(command, arguments_for(command, commands, arguments))
                trigger = "an editor task, run when the folder opens"
                yield _automatic(snippet, trigger) if on_opening else snippet


def _container_events(root: Node) -> Iterator[Found]:
    for event in root.children:
        if event.key in _CONTAINER_EVENTS:
            for command in [child for child in event.children if child.key] or [event]:
                yield _automatic(snippet_of(command), f"the dev container's {event.key}")


def _git_programs(root: Node) -> Iterator[Found]:
    for section in root.children:
        for setting in section.children:
            if setting.text.startswith("!"):
                setting = Node(setting.key, setting.place, setting.text[1:], [], verbatim=False)
            if setting.key in _GIT_PROGRAMS.get(section.key, ()):
                if setting.text not in ("true", "false"):
                    yield _automatic(snippet_of(setting), f"git's {section.key}.{setting.key}")
            elif section.key == "alias" and not setting.verbatim:
                yield snippet_of(setting)


def _pipeline_steps(root: Node) -> Iterator[Found]:
    for node in root.walk():
        if steps := [value for value in node.children if value.key in _STEP_KEYS]:
            powershell = node.get("shell") in ("pwsh", "powershell")
            language = Language.POWERSHELL if powershell else Language.SHELL
            for step in steps:
                lines = [step] if step.text else [line for line in step.children if not line.key]
                yield from (snippet_of(line, language=language) for line in lines)
        if commands := [value for value in node.children if value.key in ("command", "entrypoint")]:
            arguments = node.select("args", "*")
            yield from (snippet_of(c, arguments_for(c, commands, arguments)) for c in commands)


def _notebook_cells(root: Node) -> Iterator[Found]:
    for cell in root.select("cells", "*"):
        lines = [line for source in cell.select("source") for line in source.scalars()]
        if cell.get("cell_type") != "code" or not lines:
            continue
        code = "".join(line.text for line in lines)
        if re.match(r"\s*%%(?:bash|sh|script)\b", code):
            shell = code.lstrip().partition("\n")[2]
            yield Snippet(span_of(lines), Language.SHELL, shell.encode(), verbatim=False)
            continue
        for line in lines:
            for magic in re.finditer(r"(?m)^[ \t]*+(?:!|%(?=pip|conda))(.+)", line.text):
                yield Snippet(line.place, Language.SHELL, magic[1].encode(), verbatim=False)
        python = re.sub(r"(?m)^([ \t]*+)[!%].*", r"\1pass", code)
        yield Snippet(span_of(lines), Language.PYTHON, python.encode(), verbatim=False)


def _install_specs(root: Node) -> Iterator[Found]:
    """OpenClaw's `metadata.openclaw.install`, and plain commands under an `install` key."""
    for install in (node for node in root.walk() if node.key in ("install", "postinstall")):
        for spec in [child for child in install.children if not child.key] or [install]:
            if " " in spec.text:
                yield snippet_of(spec)
            installer = _INSTALLERS.get(spec.get("kind"))
            for value in spec.children:
                if value.key in ("command", "cmd", "run", "script"):
                    yield snippet_of(value)
                elif value.key in ("package", "module", "formula") and installer:
                    yield snippet_of(
                        Node("", value.place, installer), [Node("", value.place, value.text)]
                    )


_BY_KIND = {
    Kind.NPM_PACKAGE: _npm_scripts,
    Kind.EDITOR_TASKS: _editor_tasks,
    Kind.DEV_CONTAINER: _container_events,
    Kind.GIT: _git_programs,
    Kind.PIPELINE: _pipeline_steps,
    Kind.NOTEBOOK: _notebook_cells,
    Kind.FRONT_MATTER: _install_specs,
}
