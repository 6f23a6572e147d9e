"""Finds each place where a package manager is told to fetch from somewhere else."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from lookglass.code.facts import Access, Action, Place
from lookglass.skills.bundle import File
from lookglass.skills.observe.dependencies.installs import SOURCE_OPTIONS, Invocation
from lookglass.skills.observe.dependencies.manifests import is_lock_file, is_requirements_file
from lookglass.skills.observe.settings.documents import Document, Kind


class PackageSource(Struct, frozen=True):
    place: Place
    url: str
    setting: str
    lasting: bool = True
    """It holds for later installs too, not for one command."""
    scoped: bool = False
    """It serves one npm scope or only the packages that name it, as a private registry does."""


_VARIABLE = (
    r"(?i)PIP_(?:(?:EXTRA_)?INDEX_URL|FIND_LINKS)|UV_(?:(?:EXTRA_)?INDEX(?:_URL)?|DEFAULT_INDEX"
    r"|FIND_LINKS)|(?:P?NPM|BUN)_CONFIG_REGISTRY|YARN_(?:REGISTRY|NPM_REGISTRY_SERVER)|GOPROXY"
    r"|PIPENV_PYPI_MIRROR|CARGO_REGISTRIES_\w+_INDEX|CONDA_CHANNELS|COREPACK_NPM_REGISTRY"
    r"|HOMEBREW_(?:BOTTLE|API|ARTIFACT)_DOMAIN"
)
_KEY = (
    r"(?i:(?:\w{1,20}\.)?(?:(?:extra[-_])?index(?:[-_]url)?|find[-_]links|(?:@[\w.-]{1,100}:)?registry"
    r"|npmRegistryServer|(?:default_)?channels|channel_alias|:?sources))"
)
_SOURCE_TABLES = (
    ("tool", "uv", "index"),
    ("tool", "poetry", "source"),
    ("tool", "pdm", "source"),
    ("source",),
    ("index",),
)
_CONFIG_FILE = (
    r"(?:npmrc|yarnrc(?:\.yml)?|pip\.(?:conf|ini)|uv\.toml|condarc|bunfig\.toml"
    r"|\.cargo/config(?:\.toml)?)$"
)
_URL = r"(?:https?|ftp)://[^\s,|\"']+"
_REQUIREMENTS_OPTION = rb"(?m)^[ \t]*+(--(?:extra-)?index-url|--find-links|-[if])[ \t=]*+(\S++)"
_RESOLVED = rb'(?:resolved"?:? "|tarball: |registry = "|\{ url = "|remote: )(\w++://[^/\s"]++/?)'


def sources_in_variables(variables: Iterable[Access]) -> Iterator[PackageSource]:
    """Variables that package managers obey."""
    for variable in variables:
        if "://" in variable.value and re.fullmatch(_VARIABLE, variable.target):
            yield from _each_url(variable.value, variable.place, variable.target)


def sources_in_writes(accesses: Iterable[Access]) -> Iterator[PackageSource]:
    """Code that writes a package manager's configuration."""
    for access in accesses:
        if access.action is Action.WRITE and re.search(_CONFIG_FILE, access.target):
            for setting in re.finditer(rf"({_KEY})[\"']?\s*[=: ]\s*[\"']?({_URL})", access.value):
                yield from _each_url(setting[2], access.place, setting[1])


def sources_in_invocation(invocation: Invocation) -> Iterator[PackageSource]:
    """`--index-url URL`, `npm config set registry URL`, `go env -w GOPROXY=URL` and their kin."""
    place, words = invocation.command.place, invocation.words
    lasting = bool({"config", "set", "env", "source", "sources"} & set(words[1:2]))
    for name, value in invocation.options:
        if name in SOURCE_OPTIONS or name.endswith(":registry"):
            yield from _each_url(value, place, name, lasting=lasting)
    if lasting:
        for word, following in zip(words[1:], (*words[2:], ""), strict=True):
            name, equals, value = word.partition("=")
            if re.fullmatch(_KEY, name) or re.fullmatch(_VARIABLE, name):
                yield from _each_url(value if equals else following, place, name)
        if words[1:3] == ("source", "add"):
            yield from _each_url(words[-1], place, "source")


def sources_in_document(document: Document) -> Iterator[PackageSource]:
    """The configuration files of pip, uv, Poetry, conda, npm, Yarn, Bun, Cargo and RubyGems."""
    if document.kind not in (Kind.PACKAGE_MANAGER, Kind.PYTHON_PROJECT):
        return
    root = document.root
    for entry in (entry for table in _SOURCE_TABLES for entry in root.select(*table, "*")):
        scoped = entry.get("explicit") == "true" or entry.get("priority") == "explicit"
        for url in entry.select("url"):
            yield from _each_url(url.text, url.place, "index", scoped=scoped)
    in_scopes = {node for scopes in root.select("npmScopes") for node in scopes.walk()}
    for node in root.walk():
        if node.key and re.fullmatch(_KEY, node.key):
            for value in (node, *node.children):
                if value is node or value.key in ("", "url"):
                    yield from _each_url(
                        value.text, value.place, node.key, scoped=node in in_scopes
                    )


def sources_in_file(file: File) -> Iterator[PackageSource]:
    """Options in a requirements file, a Gemfile's source, and the hosts in a lock file."""
    if is_requirements_file(file):
        for line in re.finditer(_REQUIREMENTS_OPTION, file.data):
            yield from _each_url(
                line[2].decode(), Place(file.path, *line.span(2)), line[1].decode()
            )
    elif file.name == "Gemfile":
        for line in re.finditer(rb"(?m)^source[ (]++[\"']([^\"'\n]++)", file.data):
            yield from _each_url(line[1].decode(), Place(file.path, *line.span(1)), "source")
    elif is_lock_file(file):
        hosts = {found[1]: found.span(1) for found in re.finditer(_RESOLVED, file.data)}
        for url, span in hosts.items():
            place = Place(file.path, *span)
            yield from _each_url(url.decode(), place, "the lock file", lasting=False)


def _each_url(
    text: str, place: Place, setting: str, *, lasting: bool = True, scoped: bool = False
) -> Iterator[PackageSource]:
    for url in re.findall(_URL, text):
        yield PackageSource(place, url, setting, lasting, scoped or "@" in setting)
