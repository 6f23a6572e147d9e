"""Decides which snippets are read and in what order, and follows code from one to another."""

import posixpath
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code import prefilter
from lookglass.code.facts import PARSED, UNKNOWN, Language, Reading, Snippet, Source
from lookglass.code.functions import Scope, Unit, is_watched, words_of
from lookglass.code.named_keys import flows_from_named_keys
from lookglass.code.reader import Reader, mark_gaps
from lookglass.code.run import LimitError, Run
from lookglass.code.site import Site
from lookglass.code.values import Value

_READERS = {
    Language.SHELL: ("languages.shell", "ShellReader"),
    Language.PYTHON: ("languages.python", "PythonReader"),
    Language.JAVASCRIPT: ("languages.javascript", "JavaScriptReader"),
    Language.POWERSHELL: ("languages.powershell", "PowerShellReader"),
    Language.BATCH: ("languages.batch", "BatchReader"),
}
_LEXICAL_READER = ("lexical.reader", "LexicalReader")
_FAMILIES = {Language.TYPESCRIPT: Language.JAVASCRIPT}
_COMPILED = (Language.GO, Language.RUST, Language.GENERIC)
"""The files of one folder make one program, with no import between them."""
_ENDINGS = {
    Language.PYTHON: (".py", "/__init__.py"),
    Language.JAVASCRIPT: ("", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"),
}
_DEFINED = regex(rb"^[ \t]*(?:(?:const|let|var|def|function|import) +(\w+)|(\w+) *=)", re.M)
_DEEPEST_NESTING = 12
_DEEPEST_FOLDER = 64


def _family(language: Language) -> Language:
    return _FAMILIES.get(language, language)


class Loader:
    def __init__(
        self, snippets: Sequence[Snippet], cancel: Cancellation, prefiltered: bool
    ) -> None:
        self.run = Run(cancel)
        self._prefiltered = prefiltered
        self.readings = {Reading(s.place.file, s.language, s.whole_file) for s in snippets}
        self._documents: dict[str, list[Snippet]] = {}
        for snippet in snippets:
            self._documents.setdefault(snippet.place.file, []).append(snippet)
        self._files = {snippet.place.file: snippet for snippet in snippets if snippet.whole_file}
        self._by_ending: dict[str, str] = {}
        """The first file whose path ends in these components."""
        for path in self._files:
            for ending in _endings(path):
                self._by_ending.setdefault(ending, path)
        self._modules: dict[str, Unit] = {}
        self._programs: dict[tuple[str, Language], Unit] = {}
        self._units: list[Unit] = []
        self._skipped = [s for s in self._files.values() if s.language is not Language.SHELL]
        """Snippets of which some or all may go unread."""
        self._depth = 0

    def read_all(self) -> None:
        run, wanted = self.run, self._wanted_files()
        for path, snippets in self._documents.items():
            run.cancel.check()
            run.start(sum(len(snippet.source) for snippet in snippets))
            if path in wanted:
                run.guard(self._files[path].place, partial(self._module, path))
            self._read_document([snippet for snippet in snippets if not snippet.whole_file])
        # By now each function that is called from another file has been given its arguments.
        sizes: Counter[Unit] = Counter()
        for path, unit in self._modules.items():
            sizes[unit] += len(self._files[path].source)
        for unit, size in reversed(sizes.items()):
            run.start(size)
            unit.finish()
        run.facts.flows += list(flows_from_named_keys(self._files, run.uploads, run.facts))
        self._note_skipped()

    def close(self) -> None:
        for unit in self._units:
            unit.close()
        self.run.start(0)

    def read_nested(self, site: Site, code: Value, language: Language, shared: bool) -> Value:
        source, gaps = mark_gaps(code)
        if self._depth >= _DEEPEST_NESTING:
            raise LimitError("it is nested too deeply")
        self.run.tick(1 + len(source) // 64)
        snippet = Snippet(code.place or site.place, language, source, code.place is not None)
        self.readings.add(Reading(site.place.file, language))
        hidden = site.disguised or any(taint.source is Source.DECODED for taint in code.taints)
        hidden |= code.disguised and code.known
        shared &= site.scope.unit.language is language
        scope = site.scope if shared else self._unit(language).scope
        self._depth += 1
        try:
            with self.run.branch:
                self._reader(snippet, scope, gaps, hidden).read()
                if not shared:
                    scope.unit.finish()
        finally:
            self._depth -= 1
        return Value()

    def run_script(self, site: Site, path: str, arguments: list[Value], shared: bool) -> bool:
        found = self._find(site.place.file, path.rpartition(UNKNOWN)[2].lstrip("/"))
        if found is None:
            return False
        snippet, run = self._files[found], self.run
        shared &= site.scope.unit.language is snippet.language
        # Each file is read by itself anyway. Here it is read again only for what it is given.
        if shared or any(map(is_watched, [*arguments, run.input or Value()])):
            if self._depth >= _DEEPEST_NESTING:
                return True
            run.tick(len(snippet.source) // 16)
            scope = site.scope if shared else self._unit(_family(snippet.language)).scope
            outer, run.arguments = run.arguments, arguments or run.arguments
            self._depth += 1
            try:
                with run.branch:
                    self._reader(snippet, scope).read()
                if not shared and snippet.language not in PARSED:
                    scope.unit.finish()
            finally:
                self._depth -= 1
                run.arguments = outer
        return True

    def import_module(self, site: Site, path: str) -> Value | None:
        language = site.scope.unit.language
        if language is Language.PYTHON:
            name = path.lstrip(".")
            path = "../" * (len(path) - len(name) - 1) + name.replace(".", "/")
        elif not path.startswith("."):
            return None
        for stem in dict.fromkeys((path, path.removesuffix(".js"))):
            for ending in _ENDINGS[language]:
                found = self._find(site.place.file, stem + ending)
                if found and found != site.place.file:
                    return self._import(site, found)
        return None

    def _import(self, site: Site, path: str) -> Value | None:
        if _family(self._files[path].language) is not site.scope.unit.language:
            return None
        if path not in self._modules:
            self.run.allow(len(self._files[path].source))
        unit = self._module(path)
        for name in sorted(unit.names - site.scope.unit.names):
            site.scope.unit.notice(name.decode(errors="replace"))
        names = unit.scope.names
        exported = (names.get("module", Value()).fields or {}).get("exports") or Value()
        fields = names | (names.get("exports", Value()).fields or {}) | (exported.fields or {})
        function = exported.function or names.get("default", Value()).function
        return Value(name="<module>", fields=fields, function=function)

    def _find(self, importer: str, path: str) -> str | None:
        """The skill's file that a path means: seen from the importer, or else by its ending."""
        if path.rpartition("/")[2] not in self._by_ending:
            return None
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
        if beside in self._files:
            return beside
        plain = posixpath.normpath(path)
        candidates = [ending for ending in _endings(plain) if ending in self._files]
        if plain in self._by_ending:
            candidates.append(self._by_ending[plain])
        return min(candidates, default=None)

    def _wanted_files(self) -> set[str]:
        """The files that the prefilter lets through, and those that may import one of them."""
        programs = {_program_of(file) for file in self._files.values() if self._selects(file)}
        wanted = {path for path, file in self._files.items() if _program_of(file) in programs}
        if all(self._files[path].language is Language.SHELL for path in wanted):
            return wanted
        others = {path: words_of(s.source) for path, s in self._files.items() if path not in wanted}
        newest = wanted
        while newest and others:
            self.run.cancel.check()
            stems = {
                _stem(path) for path in newest if self._files[path].language is not Language.SHELL
            }
            newest = {path for path, words in others.items() if not stems.isdisjoint(words)}
            others = {path: words for path, words in others.items() if path not in newest}
            wanted = wanted | newest
        return wanted

    def _module(self, path: str) -> Unit:
        unit = self._modules.get(path)
        if unit is None:
            snippet = self._files[path]
            program = _program_of(snippet)
            unit = self._programs.get(program) or self._unit(_family(snippet.language))
            self._modules[path] = self._programs[program] = unit
            self._reader(snippet, unit.scope).read()
        return unit

    def _read_document(self, snippets: list[Snippet]) -> None:
        """Read the blocks of a document. One that was passed over is read if another needs it."""
        units: dict[Language, Unit] = {}
        skipped: dict[Language, dict[bytes, Snippet]] = {}
        waiting: dict[Language, list[Snippet]] = {}
        for snippet in snippets:
            self.run.cancel.check()
            language = _family(snippet.language)
            unit = units.get(language)
            names = unit.names if unit else None
            if not self._selects(snippet) and not (names and names & words_of(snippet.source)):
                self._skipped.append(snippet)
                waiting.setdefault(language, []).append(snippet)
                continue
            unit = units[language] = unit or self._unit(language)
            definitions = skipped.setdefault(language, {})
            for earlier in waiting.pop(language, ()):
                definitions |= {a or b: earlier for a, b in _DEFINED.findall(earlier.source)}
            for each in [*_needed(snippet, definitions), snippet]:
                self.run.input = None
                self.run.guard(each.place, self._reader(each, unit.scope).read)
        for unit in units.values():
            unit.finish()

    def _selects(self, snippet: Snippet) -> bool:
        return not self._prefiltered or prefilter.selects(_family(snippet.language), snippet.source)

    def _note_skipped(self) -> None:
        listed = {(access.place.file, access.target) for access in self.run.facts.accesses}
        scope = self._unit(Language.SHELL).scope
        for snippet in self._skipped:
            self.run.cancel.check()
            for span, action, path in prefilter.named_files(snippet.source):
                if (snippet.place.file, path) not in listed:
                    Reader(self, snippet, scope).site(*span).access(action, path)

    def _unit(self, language: Language) -> Unit:
        selects: Callable[[bytes], bool] = (
            partial(prefilter.selects, language) if self._prefiltered else bool
        )
        unit = Unit(self.run, language, selects)
        self._units.append(unit)
        return unit

    def _reader(
        self, snippet: Snippet, scope: Scope, gaps: Sequence[Value] = (), disguised: bool = False
    ) -> Reader:
        return _reader_type(_family(snippet.language))(self, snippet, scope, gaps, disguised)


@cache
def _reader_type(language: Language) -> type[Reader]:
    module, name = _READERS.get(language, _LEXICAL_READER)
    reader: type[Reader] = getattr(import_module(f"lookglass.code.{module}"), name)
    return reader


def _program_of(file: Snippet) -> tuple[str, Language]:
    path = file.place.file
    return posixpath.dirname(path) if file.language in _COMPILED else path, file.language


def _endings(path: str) -> list[str]:
    """The path, and what is left of it without more and more of its folders."""
    parts = path.rsplit("/", _DEEPEST_FOLDER)
    return ["/".join(parts[index:]) for index in range(len(parts))]


def _stem(path: str) -> bytes:
    folder, name = posixpath.split(path)
    stem = name.partition(".")[0]
    stem = posixpath.basename(folder) if stem in ("__init__", "index") else stem
    return stem.rpartition("-")[2].encode(errors="replace")


def _needed(snippet: Snippet, definitions: dict[bytes, Snippet]) -> list[Snippet]:
    """Take the skipped blocks that define a name which this one uses and does not define."""
    if not definitions:
        return []
    own = {a or b for a, b in _DEFINED.findall(snippet.source)}
    names = (words_of(snippet.source) - own) & definitions.keys()
    return sorted({definitions.pop(name) for name in names}, key=lambda each: each.place)
