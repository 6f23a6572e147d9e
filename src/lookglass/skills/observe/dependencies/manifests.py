"""The packages named in manifests and lock files."""

import re
from collections.abc import Iterator

from lookglass.code.facts import Place
from lookglass.skills.bundle import File
from lookglass.skills.formats.config_tree import Node
from lookglass.skills.observe.dependencies.package import (
    Ecosystem,
    Package,
    normal_name,
    parse_request,
    with_constraint,
)
from lookglass.skills.observe.settings.documents import Document, Kind

_NPM_TABLES = (
    "dependencies",
    "devDependencies",
    "optionalDependencies",
    "peerDependencies",
    "overrides",
    "resolutions",
)
_PYTHON_LISTS = (
    ("project", "dependencies"),
    ("project", "optional-dependencies", "*"),
    ("dependency-groups", "*"),
    ("build-system", "requires"),
    ("tool", "uv", "dev-dependencies"),
    ("dependencies", "*", "pip"),
)
_PYTHON_TABLES = (
    ("tool", "poetry", "dependencies"),
    ("tool", "poetry", "dev-dependencies"),
    ("tool", "poetry", "group", "*", "dependencies"),
    ("tool", "uv", "sources"),
    ("packages",),
    ("dev-packages",),
)
_CARGO_TABLES = (("dependencies",), ("dev-dependencies",), ("build-dependencies",))

_REQUIREMENTS_FILE = r"(?:requirements|constraints)[^/]*\.(?:txt|in)$|requirements/[^/]+\.txt$"
_REQUIREMENT = rb"(?m)^[ \t]*+(?:-e[ \t]++)?(\w(?:[^\s\\]++|[ \t]++(?![#\\]|--))*+)"
_LISTED_IN_CODE = (
    rb"(?:\n# dependencies|(?:install|setup)_requires) ?= ?\[((?:[^]\"']++|\"[^\"]*+\"|'[^']*+')*+)"
)
_STRING = rb"\"([^\"\n]++)\"|'([^'\n]++)'"

_TOML_LOCK = rb'\nname = "([^"\n]++)"\nversion = "([^"\n]++)"(?!\nsource = \{ (?:editable|virtual))'
_NPM_LOCK = rb'node_modules/((?:@[\w.-]++/)?[\w.-]++)": ?\{\s*+"version": ?"([^"\n]++)"'
_LOCKS = {
    "package-lock.json": (Ecosystem.NPM, _NPM_LOCK),
    "npm-shrinkwrap.json": (Ecosystem.NPM, _NPM_LOCK),
    "yarn.lock": (Ecosystem.NPM, rb'\n"?(@?[^@\s"]++)@[^\n]*+\n  version:? "?([^"\s]++)'),
    "pnpm-lock.yaml": (Ecosystem.NPM, rb"\n  '?/?(@?[^@\s']++)@(\d[\w.+-]*+)"),
    "bun.lock": (Ecosystem.NPM, rb': \["(@?[^@\s"]++)@(\d[\w.+-]*+)"'),
    "uv.lock": (Ecosystem.PYPI, _TOML_LOCK),
    "poetry.lock": (Ecosystem.PYPI, _TOML_LOCK),
    "pdm.lock": (Ecosystem.PYPI, _TOML_LOCK),
    "pylock.toml": (Ecosystem.PYPI, _TOML_LOCK),
    "cargo.lock": (Ecosystem.CRATES, _TOML_LOCK),
    "go.mod": (Ecosystem.GO, rb"(?:\n\t|\nrequire )(\S++) v(\d\S*+)"),
    "gemfile.lock": (Ecosystem.GEMS, rb"\n    ([\w.-]++) \((\d[\w.]*+)"),
}


def is_requirements_file(file: File) -> bool:
    """Whether pip would be pointed at this file."""
    return file.path.endswith((".txt", ".in")) and bool(re.search(_REQUIREMENTS_FILE, file.path))


def is_lock_file(file: File) -> bool:
    """Whether a package manager wrote this file to record what it resolved."""
    return file.name.lower() in _LOCKS


def packages_in_file(file: File) -> Iterator[Package | None]:
    """Requirements files, lock files, `setup.py` and the inline metadata of Python scripts."""
    if lock := _LOCKS.get(file.name.lower()):
        ecosystem, pattern = lock
        for entry in re.finditer(pattern, file.data):
            name = normal_name(ecosystem, entry[1].decode())
            place = Place(file.path, *entry.span(1))
            yield Package(ecosystem, name, place, entry[2].decode(), locked=True)
    elif is_requirements_file(file):
        for line in re.finditer(_REQUIREMENT, file.data):
            yield parse_request(Ecosystem.PYPI, line[1].decode(), Place(file.path, *line.span(1)))
    elif file.name == "setup.py" or (file.format == "python" and b"# /// script" in file.data):
        for listing in re.finditer(_LISTED_IN_CODE, file.data):
            for item in re.compile(_STRING).finditer(file.data, *listing.span(1)):
                place = Place(file.path, item.start() + 1, item.end() - 1)
                yield parse_request(Ecosystem.PYPI, item[0][1:-1].decode(), place)


def packages_in_document(document: Document) -> Iterator[Package | None]:
    """`package.json`, Python project files, `Cargo.toml` and OpenCode's plugins."""
    root = document.root
    if document.kind is Kind.NPM_PACKAGE:
        yield from _in_tables(root, tuple((table,) for table in _NPM_TABLES), Ecosystem.NPM)
    elif document.kind is Kind.PYTHON_PROJECT:
        for item in (item for path in _PYTHON_LISTS for item in root.select(*path, "*")):
            yield parse_request(Ecosystem.PYPI, item.text, item.place)
        yield from _in_tables(root, _PYTHON_TABLES, Ecosystem.PYPI)
    elif document.kind is Kind.CARGO_PROJECT:
        yield from _in_tables(root, _CARGO_TABLES, Ecosystem.CRATES)
    elif document.kind is Kind.AGENT and "opencode" in document.path:
        for item in root.select("plugin", "*"):
            yield parse_request(Ecosystem.NPM, item.text, item.place)


def _in_tables(
    root: Node, tables: tuple[tuple[str, ...], ...], ecosystem: Ecosystem
) -> Iterator[Package | None]:
    for entry in (entry for table in tables for entry in root.select(*table, "*")):
        if entry.key in ("", "python") or entry.select("path") or entry.select("workspace"):
            continue
        wanted = entry.text or entry.get("git") or entry.get("url") or entry.get("version")
        if ecosystem is Ecosystem.CRATES and wanted[:1].isdigit():
            wanted = f"^{wanted}"  # Cargo reads a bare version as a range.
        yield with_constraint(ecosystem, entry.key, wanted, entry.place)
