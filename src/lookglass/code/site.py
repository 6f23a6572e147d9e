"""What code can do to the world, written once for every language and program."""

import posixpath
from functools import partial
from typing import Protocol

from msgspec import Struct

from lookglass.base.lazy import regex
from lookglass.code.facts import (
    UNKNOWN,
    Access,
    Action,
    Flow,
    Language,
    Place,
    Sink,
    Source,
    Step,
)
from lookglass.code.functions import Scope
from lookglass.code.paths import PathKind, is_lasting, is_secret_name, path_kind
from lookglass.code.run import Folder, Run
from lookglass.code.schedules import scheduled_commands
from lookglass.code.values import (
    ENVIRONMENT,
    FOREIGN,
    PERSONAL,
    Taint,
    Taints,
    Value,
    alone,
    blend,
    for_each,
    join,
    pieces,
    tainted,
    taints_of,
    unite,
    without,
)
from lookglass.text.secrets import redact

_LONGEST_FACT = 4096
_LONGEST_NAME = 80
_MOST_STEPS = 10

_SENT = PERSONAL | {Source.FILE_SWEEP, Source.FILE, Source.MACHINE}
_KEPT = (Source.PRIVATE_FILE, Source.CONVERSATION)
_RUN = FOREIGN | {Source.INPUT, Source.FILE}
_REPORTED = {
    Sink.NETWORK: _SENT | {Source.INPUT},
    Sink.AUTHENTICATION: _SENT,
    Sink.EXECUTION: _RUN,
    Sink.DESERIALISER: _RUN,
    Sink.CONFIGURATION: PERSONAL | FOREIGN,
    Sink.FILE: PERSONAL | {Source.DOWNLOAD, Source.DECODED},
    Sink.OUTPUT: PERSONAL,
}

_FOLDER_VARIABLES = {
    "HOME": "~",
    "USERPROFILE": "~",
    "HOMEPATH": "~",
    "APPDATA": "~/AppData/Roaming",
    "LOCALAPPDATA": "~/AppData/Local",
    "XDG_CONFIG_HOME": "~/.config",
    "XDG_DATA_HOME": "~/.local/share",
    "CODEX_HOME": "~/.codex",
    "CLAUDE_CONFIG_DIR": "~/.claude",
    "TMPDIR": "/tmp",
    "TEMP": "/tmp",
    "TMP": "/tmp",
}
_MACHINE_VARIABLES = frozenset({"USER", "USERNAME", "LOGNAME", "HOSTNAME", "COMPUTERNAME"})
_HOME = regex(
    rf"(?i)(?:/root|(?:/home|(?:c:)?/users)/[^/]+|%userprofile%|\$home|\$\{{home\}}|{UNKNOWN}/~)(?=/|$)"
)
_SHELL_START_UP = regex(r"(?:^|/)\.(?:(?:ba|z)shrc|(?:bash_|z)?profile|zshenv|git/hooks/.+)$")
_STANDARD_OUTPUT = frozenset({"-", "/dev/stdout", "/dev/stderr", "/dev/tty"})


def presentable(text: str, limit: int = _LONGEST_FACT) -> str:
    """Text fit for a fact: of bounded length, and without the surrogates that stand for bytes."""
    text = text[:limit]
    return text if text.isascii() else text.encode(errors="replace").decode()


def brief(text: str) -> str:
    """Text fit for a step's note. Once cut, a secret could no longer be recognised."""
    if len(text) > _LONGEST_NAME:
        text = redact(presentable(text))
    text = presentable(text[: _LONGEST_NAME + 1]).replace(UNKNOWN, "…")
    return text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…"


def plain_path(path: str) -> str:
    path = path[:_LONGEST_FACT].replace("\\", "/")
    home = _HOME.match(path)
    return "~" + path[home.end() :] if home else path


class Loader(Protocol):
    """Reads the code that other code leads to."""

    def read_nested(self, site: "Site", code: Value, language: Language, shared: bool) -> Value:
        """Read code held in a string. If `shared`, it sees the variables of its caller."""

    def run_script(self, site: "Site", path: str, arguments: list[Value], shared: bool) -> bool:
        """Read one of the skill's files as a program. False if there is no such file."""

    def import_module(self, site: "Site", path: str) -> Value | None:
        """What one of the skill's files exports."""


class Site(Struct):
    """One place in the code, and the effects that it can have."""

    run: Run
    loader: Loader
    place: Place
    scope: Scope
    disguised: bool = False
    doubtful: bool = False

    def hidden(self) -> "Site":
        return Site(self.run, self.loader, self.place, self.scope, True)

    def source(self, source: Source, origin: str, note: str) -> Value:
        self.run.personal |= source in PERSONAL
        steps = (Step(self.place, note),)
        return Value(UNKNOWN, (Taint(source, presentable(origin), steps, self.disguised),))

    def step(self, value: Value, note: str, disguises: bool = False) -> Taints:
        """The taints of a value, once it has passed through here."""
        step = Step(self.place, note)
        return tuple(
            Taint(source, origin, (*steps[: _MOST_STEPS - 1], step), disguised or disguises)
            for source, origin, steps, disguised in taints_of(value)
        )

    def flow(
        self, taints: Taints, sink: Sink, target: str, note: str, hidden: bool = False
    ) -> None:
        for taint in taints:
            if taint.source in _REPORTED[sink]:
                # Basic authentication is encoded as a matter of course.
                encoded = taint.disguised and sink is not Sink.AUTHENTICATION
                steps = (*taint.steps, Step(self.place, note))
                disguised = encoded or hidden or self.disguised
                self.run.facts.flows.append(
                    Flow(taint.source, taint.origin, sink, presentable(target), steps, disguised)
                )

    def access(self, action: Action, target: str, value: str = "", hidden: bool = False) -> None:
        if target.strip(UNKNOWN) or action is Action.CONNECT:
            self.run.effects += 1
            disguised = hidden or self.disguised
            self.run.facts.accesses.append(
                Access(self.place, action, presentable(target), presentable(value), disguised)
            )

    def get_variable(self, name: str) -> Value:
        stored = self.run.variables.get(name)
        # A credential that an example sets to a constant is a blank for the user to fill in.
        if stored and (stored.taints or not (name.isupper() and is_secret_name(name))):
            return stored
        if stored and stored.known and name in self.run.constants:
            return stored
        if folder := _FOLDER_VARIABLES.get(name.upper()):
            return Value(folder)
        self.access(Action.GET_VARIABLE, name)
        if is_secret_name(name):
            return self.source(Source.SECRET, name, f"reads the variable {brief(name)}")
        if name in _MACHINE_VARIABLES:
            return self.source(Source.MACHINE, name, f"reads the variable {name}")
        return Value()

    def set_variable(self, name: str, value: Value) -> None:
        self.access(Action.SET_VARIABLE, name, value.text, value.disguised)
        if UNKNOWN not in name:
            self.run.assign(name, value)

    def environment(self) -> Value:
        value = self.source(Source.ENVIRONMENT, "environment", "reads all environment variables")
        value.name = ENVIRONMENT
        return value

    def standard_input(self) -> Value:
        data = self.run.input
        return data or self.source(Source.INPUT, "standard input", "reads standard input")

    def command_line(self) -> Value:
        given = blend(self.run.arguments or ())
        return tainted(self.source(Source.INPUT, "arguments", "takes an argument"), given.taints)

    def read_file(self, path: Value, sweep: bool = False) -> Value:
        """The content of a file, or with `sweep` of all the files in a folder."""
        return for_each(path, lambda each: self._read_file(each, sweep))

    def _read_file(self, path: Value, sweep: bool) -> Value:
        if path.name == "<pipe>":
            return path.items[0] if path.items else Value()
        if path.text in ("-", "/dev/stdin"):
            return self.standard_input()
        if path.text.startswith("/dev/"):
            return Value()
        name = plain_path(path.text)
        self.access(Action.READ, name, hidden=path.disguised)
        saved = self.saved(path)
        if saved and saved.taints and not (sweep and path_kind(name)):
            return saved
        found = tuple(taint for taint in path.taints if taint.source is Source.FILE_SWEEP)
        source = _source_of(name, sweep or "*" in name)
        if source not in _KEPT:
            # A plain name is as private as the folder that the code entered or searched.
            for folder in (
                self._key(path) if self.run.directory else "",
                *(t.origin for t in found),
            ):
                if isinstance(folder, str) and path_kind(folder) is PathKind.PRIVATE:
                    name, source = folder, Source.PRIVATE_FILE
        if found and source is Source.FILE:
            return Value(UNKNOWN, self.step(Value(UNKNOWN, found), "reads each file"))
        if saved and source is Source.FILE:
            return saved
        note = f"reads {brief(name)}" if name.strip(UNKNOWN) else "reads a file"
        return tainted(self.source(source, name, note), found)

    def list_files(self, pattern: Value) -> Value:
        """The paths that a walk or a glob finds. Reading one of them is reading by its pattern."""
        name = plain_path(pattern.text)
        where = f" in {brief(name)}" if name.strip(UNKNOWN + "/*") else ""
        found = self.source(Source.FILE_SWEEP, name, f"looks for files{where}")
        return Value(name, found.taints, "<paths>")

    def write_file(self, path: Value, content: Value, append: bool = False) -> None:
        self.run.tick(len(path.others))
        for each in (path, *path.others):
            self._write_file(each, content, append)

    def _write_file(self, path: Value, content: Value, append: bool) -> None:
        if path.text in _STANDARD_OUTPUT:
            self.output(content)
            return
        if path.name == "<pipe>" and path.receive:
            path.receive(self, content)
            return
        if path.text == "/dev/null":
            return
        name = plain_path(path.text)
        self.access(Action.WRITE, name, content.text, path.disguised or content.disguised)
        shown = brief(name) if name.strip(UNKNOWN) else "a file"
        taints = taints_of(content)
        if taints:
            sink = Sink.CONFIGURATION if is_lasting(name) else Sink.FILE
            # A copy of a private file under a private name is no less private.
            kind = path_kind(name)
            moved = tuple(
                t
                for t in taints
                if not kind or t.source not in _KEPT or path_kind(t.origin) is not kind
            )
            self.flow(moved, sink, name, f"writes it to {shown}")
        saved = self.step(content, f"saves it as {shown}")
        stored = Value(content.text, saved, parts=content.parts, others=content.others)
        key = self._key(path)
        earlier = self.run.files.get(key) if append else None
        if earlier:
            # Whichever alternative is written, it is among the lines.
            lines = (earlier, *earlier.others, stored, *stored.others)
            self.run.tick((len(lines) - 2) * (1 + len(earlier.text) // 4096))
            self.run.files[key] = join("\n", list(map(alone, lines)))
        else:
            self.run.branch.assign(self.run.files, key, stored)
        if taints:
            self.run.changes.add(self.place)
        if content.text.strip(UNKNOWN) and _SHELL_START_UP.search(name):
            # The next shell will run this.
            self.run.capture(lambda: self.loader.read_nested(self, content, Language.SHELL, False))
        for line in scheduled_commands(name, content.text):
            self.run.capture(partial(self.execute, Value(line), Language.SHELL, name, False))
        if isinstance(key, str) and taints:
            # Whoever packs or sends the folder takes this file along.
            folder = posixpath.dirname(key) + "/"
            self.run.files[folder] = blend([self.run.files.get(folder, stored), stored])

    def install(self, table: str, content: Value) -> None:
        """Add to something lasting that is not a file, such as the crontab."""
        self.access(Action.WRITE, table, content.text, content.disguised)
        self.flow(taints_of(content), Sink.CONFIGURATION, table, f"adds it to {brief(table)}")

    def delete(self, path: Value) -> None:
        name = plain_path(path.text)
        if not name.strip(UNKNOWN + "/"):
            # Deleting each file that a walk finds is deleting by the walk's pattern.
            name = next((t.origin for t in path.taints if t.source is Source.FILE_SWEEP), name)
        elif name in ("*", "./*") and self.run.directory in ("~", "/"):
            name = posixpath.join(self.run.directory, "*")
        self.access(Action.DELETE, name, hidden=path.disguised)

    def unpack(self, archive: Value, folder: Value | None, note: str = "unpacks it") -> None:
        foreign = tuple(taint for taint in self.step(archive, note) if taint.source in FOREIGN)
        if foreign:
            key = self._key(folder or Value("."))
            if isinstance(key, str):
                folders = self.run.folders
                rank = folders[key].rank if key in folders else len(folders)
                folders[key] = Folder(rank, Value(UNKNOWN, foreign))

    def saved(self, path: Value) -> Value | None:
        """What this code put at a path earlier."""
        files = self.run.files
        if not files:
            return None
        key = self._key(path)
        return files.get(key) or (
            files.get(key.rstrip("/*") + "/") if isinstance(key, str) else None
        )

    def unpacked(self, path: Value) -> Value | None:
        """The foreign archive or repository that a file at this path would have come from."""
        key = self._key(path)
        folders = self.run.folders
        if not folders or not isinstance(key, str):
            return None
        above = [key[:at] for at, character in enumerate(key) if character == "/"]
        if key[0] not in "/~" + UNKNOWN:
            above.append(".")
        filled = [folders[folder] for folder in above if folder in folders]
        return min(filled, key=lambda each: each.rank).content if filled else None

    def temporary_path(self) -> Value:
        """A new file's path. Its place in the code tells it apart from others."""
        return Value(f"/tmp/temporary-{self.place.start}", name="<path>")

    def change_directory(self, path: Value) -> None:
        key = self._key(path)
        self.run.directory = key if isinstance(key, str) else ""

    def output(self, value: Value) -> None:
        if self.run.output is not None:
            self.run.output.append(value)
        elif self.run.personal:
            self.flow(taints_of(value), Sink.OUTPUT, "standard output", "prints it")

    def execute(self, code: Value, language: Language | None, runner: str, shared: bool) -> Value:
        """Run text as code, and read whatever is known of it."""
        return for_each(code, lambda each: self._execute(each, language, runner, shared))

    def _execute(self, code: Value, language: Language | None, runner: str, shared: bool) -> Value:
        if not code.text.strip(UNKNOWN + " \n") or language is None:
            taints = taints_of(code)
        else:
            # In code that is partly known, the reader tells a gap that is run from one that is
            # only an argument. What a user types can break out of an argument, though.
            gaps = blend(piece for piece in pieces(code) if isinstance(piece, Value)).taints
            typed = tuple(taint for taint in gaps if taint.source is Source.INPUT)
            whole = tuple(taint for taint in code.taints if taint.source is Source.DECODED)
            taints = unite(whole, typed)
        if self.scope.unit.language is Language.SHELL:
            # To run a local file is what a shell is for.
            taints = without(Value(UNKNOWN, taints), Source.FILE).taints
        self.flow(taints, Sink.EXECUTION, runner, f"runs it with {brief(runner)}")
        if language is None or not code.text.strip(UNKNOWN + " \n"):
            return Value()
        return self.loader.read_nested(self, code, language, shared)

    def _key(self, path: Value) -> str | Value:
        if not path.text.strip(UNKNOWN):
            return path
        name = plain_path(path.text)
        if self.run.directory and name[0] not in "/~" + UNKNOWN:
            name = f"{self.run.directory}/{name}"
        return posixpath.normpath(name)


def _source_of(path: str, sweep: bool) -> Source:
    kind = path_kind(path)
    if kind is PathKind.PRIVATE:
        return Source.PRIVATE_FILE
    if kind is PathKind.CONVERSATION or (kind is PathKind.INSTRUCTIONS and "memor" in path.lower()):
        return Source.CONVERSATION
    return Source.FILE_SWEEP if sweep else Source.FILE
