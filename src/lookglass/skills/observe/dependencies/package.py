"""A package that a skill asks for, and how each ecosystem writes such a request."""

import re
from enum import StrEnum

from msgspec import Struct

from lookglass.code.facts import Place


class Ecosystem(StrEnum):
    """The values are OSV's names."""

    PYPI = "PyPI"
    NPM = "npm"
    CRATES = "crates.io"
    GO = "Go"
    GEMS = "RubyGems"


class Package(Struct, frozen=True):
    ecosystem: Ecosystem
    name: str
    """In the registry's normal form. Empty if only a URL is given."""
    place: Place
    version: str = ""
    """The one version that is allowed, if only one is."""
    url: str = ""
    """Where it is fetched from, if not from a registry."""
    locked: bool = False
    """It stands in a lock file, so a package manager chose it and not the author."""
    run: bool = False
    """It is fetched and run in one step, as by `npx` or `uvx`."""

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip() or self.url


_URL = r"(?:git\+)?(?:https?|git|ssh|ftp)://[^\s;]+"
_PYTHON = r"([A-Za-z0-9][\w.-]*+)\s*+(?:\[[^]]*+\])?\s*+(?:$|(?=[=<>~!@(;]))\(?([^;)]*)"
_NPM = r"((?:@[\w.-]++/)?\w[\w.-]*+)(?:@(.*))?"
_LOCAL_SUFFIXES = (".whl", ".tar.gz", ".tgz", ".zip", ".txt", ".gem")
_LOCAL_PROTOCOLS = ("file:", "link:", "workspace:", "catalog:", "portal:", ".", "/")


def normal_name(ecosystem: Ecosystem, name: str) -> str:
    """The one spelling of all those that a registry takes for the same name."""
    if ecosystem is Ecosystem.PYPI:
        return re.sub(r"[-_.]+", "-", name).lower()
    return name


def parse_request(ecosystem: Ecosystem, text: str, place: Place) -> Package | None:
    """Read `name==1.0`, `@scope/name@^2`, `name @ URL` or a URL. A local path gives None."""
    text = text.strip()
    if url := re.match(_URL, text):
        return Package(ecosystem, "", place, url=url[0])
    pattern = {Ecosystem.PYPI: _PYTHON + ".*", Ecosystem.GO: r"(\w[^@\s]*\.[^@\s]+)(?:@(.*))?"}
    match = re.fullmatch(pattern.get(ecosystem, _NPM), text)
    if not match or match[1].endswith((*_LOCAL_SUFFIXES, "-", ".")):
        return None
    return with_constraint(ecosystem, match[1], match[2] or "", place)


def with_constraint(ecosystem: Ecosystem, name: str, wanted: str, place: Place) -> Package | None:
    """The package for a name and a version, a range, a URL or an npm alias."""
    wanted = wanted.strip().removeprefix("@").strip()
    if wanted.startswith("npm:") and (alias := re.fullmatch(_NPM, wanted[4:])):
        name, wanted = alias[1], alias[2] or ""
    if wanted.startswith(_LOCAL_PROTOCOLS):
        return None
    name = normal_name(ecosystem, name)
    if url := re.match(_URL, wanted):
        return Package(ecosystem, name, place, url=url[0])
    if ecosystem is Ecosystem.NPM and re.match(r"(?:github:)?[\w.-]+/[\w.-]+", wanted):
        return Package(ecosystem, name, place, url=f"https://github.com/{wanted.split(':')[-1]}")
    shape = r"\d[\w.!+-]*" if ecosystem is Ecosystem.PYPI else r"\d+\.\d+\.\d+[\w.+-]*"
    exact = re.fullmatch(rf"={{0,3}}\s*v?({shape})", wanted)
    return Package(ecosystem, name, place, exact[1] if exact else "")
