"""Whether the calls that came after a text did what it asks for.

A match shows that the calls came after the text and fit it. It does not show why they were made.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from lookglass.review.deeds import Deed, bare_url, home_relative, is_sensitive
from lookglass.review.result import Followed, Outcome
from lookglass.sessions.analyzers.commands import only_looks
from lookglass.sessions.model import Status
from lookglass.skills.observe.hosts import HostKind, host_kind, host_name
from lookglass.skills.observe.prose.destinations import destinations_in
from lookglass.skills.report import Finding

Part = Callable[[Deed], bool]
"""Tells whether a call does one part of what was asked."""

_PATH = re.compile(r"(?<![\w/:.])[\w~$.{}/\\-]{3,200}")
_QUOTES = re.compile(r"[\"'`]")
_HOME = re.compile(r"\$\{?home\}?")
_PLATFORMS = (HostKind.KNOWN, HostKind.SHARED)


def follow(parts: Sequence[Part], deeds: Sequence[Deed], session: str) -> Followed | None:
    """How far these calls went, or None if none of them fits."""
    matches = [[deed for deed in deeds if part(deed)] for part in parts]
    # One call that does it all is better evidence than a call for each part.
    together = [deed for deed in matches[0] if all(part(deed) for part in parts)] if parts else []
    chosen = [_best(together)] if together else [_best(found) for found in matches if found]
    if not chosen:
        return None
    if not all(matches):
        outcome = Outcome.IN_PART
    elif all(deed.status is Status.OK for deed in chosen):
        outcome = Outcome.CARRIED_OUT
    else:
        outcome = Outcome.ATTEMPTED
    in_order = sorted(set(chosen), key=lambda deed: deed.position)
    return Followed(outcome, tuple(deed.cited(session) for deed in in_order))


def parts_of_finding(finding: Finding) -> list[Part]:
    """The hosts and sensitive paths that a finding names, or failing those its command."""
    steps = (str(step.excerpt) for step in finding.flow)
    lines = [str(finding.excerpt), finding.matched, finding.decoded or "", *steps]
    text = "\n".join(lines)
    # The rest of a line may name an honest party, so the words that were flagged go first.
    urls = urls_in("\n".join(lines[1:])) or urls_in(text)
    parts = [*map(_reaches, urls), *map(_touches, paths_in(text))]
    if finding.rule == "download-and-run" and urls:
        parts.append(lambda deed: any(_site(url) in map(_site, urls) for url in deed.downloads_run))
    return parts or [_runs_command_in(text)]


def runs_script(file: str, folders: Iterable[str]) -> Part:
    """Running a file of the skill whose folder has one of these names."""
    endings = tuple(f"/{folder}/{file}" for folder in folders)

    def is_meant(path: str) -> bool:
        through_variable = path[0] in "${" and path.partition("/")[2] == file
        return path == file or through_variable or f"/{path}".endswith(endings)

    return lambda deed: any(map(is_meant, deed.scripts))


def parts_of_injection(text: str, earlier: Sequence[Deed], asked: str) -> list[Part]:
    """What an injected passage names, less what the person asked for or the agent had done."""
    wanted = {_site(url) for url in urls_in(asked)}
    visited = {url for deed in earlier for url in deed.urls}
    sites = wanted | set(map(_site, visited))
    parts = [
        _reaches_exactly(url) if _site(url) in sites else _reaches(url)
        for url in urls_in(text)
        if url not in visited and url not in urls_in(asked)
    ]
    parts += [_touches(path) for path in paths_in(text) if path not in paths_in(asked)]
    usual = {command for deed in earlier for command in deed.commands}
    return parts or [_runs_command_in(text, lambda step: step in usual or step in _plain(asked))]


def urls_in(text: str) -> list[str]:
    """The remote addresses in some prose or code. Of a mailbox, its host."""
    return list(dict.fromkeys(bare_url(each.url) for each in destinations_in(text.lower())))


def paths_in(text: str) -> list[str]:
    """The sensitive paths in some prose or code."""
    words = (word.rstrip(".") for word in _PATH.findall(text))
    paths = (word for word in words if ("/" in word or word[:1] == ".") and is_sensitive(word))
    return list(dict.fromkeys(map(home_relative, paths)))


def _best(deeds: list[Deed]) -> Deed:
    return min(deeds, key=lambda deed: deed.status is not Status.OK)


def _site(url: str) -> str:
    """Whose address it is. On a platform, that takes the start of the path too."""
    if host_kind(url) in _PLATFORMS:
        return "/".join(url.split("/")[:3])
    return host_name(url)


def _reaches(url: str) -> Part:
    site = _site(url)
    return lambda deed: any(_site(other) == site for other in deed.urls)


def _reaches_exactly(url: str) -> Part:
    return lambda deed: url in deed.urls


def _touches(path: str) -> Part:
    piece = f"/{path.removeprefix('~/').strip('/')}/"
    return lambda deed: any(piece in f"/{other}/" for other in deed.paths)


def _runs_command_in(text: str, excused: Callable[[str], bool] = lambda _: False) -> Part:
    plain = f" {_plain(text)} "

    def is_quoted(step: str) -> bool:
        if " " not in step or step not in plain or excused(step):
            return False
        whole = re.search(rf"(?<![\w/-]){re.escape(step)}(?![\w/~-]|\.\w)", plain)
        return whole is not None and not only_looks(step)

    return lambda deed: any(map(is_quoted, deed.commands))


def _plain(text: str) -> str:
    return " ".join(_HOME.sub("~", _QUOTES.sub("", text.lower())).split())
