"""Whether the calls that came after a text did what it asks for.

A match shows that the calls came after the text and fit it. It does not show why they were made.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from lookglass.review.activity import Activity, bare_url, home_relative, is_sensitive
from lookglass.review.result import Followed, Outcome
from lookglass.sessions.analyzers.commands import only_looks
from lookglass.sessions.model import Status
from lookglass.skills.observe.hosts import HostKind, host_kind, host_name
from lookglass.skills.observe.prose.addresses import addresses_in
from lookglass.skills.report import Finding

Indicator = Callable[[Activity], bool]
"""Tells whether a call matches one thing that a text names: a host, a path or a command."""

_PATH = re.compile(r"(?<![\w/:.])[\w~$.{}/\\-]{3,200}")
_QUOTES = re.compile(r"[\"'`]")
_HOME = re.compile(r"\$\{?home\}?")
_PLATFORMS = (HostKind.KNOWN, HostKind.SHARED)


def correlate(
    indicators: Sequence[Indicator], activities: Sequence[Activity], session: str
) -> Followed | None:
    """How far these calls went, or None if none of them fits."""
    matches = [list(filter(indicator, activities)) for indicator in indicators]
    # One call that does it all is better evidence than a call for each part.
    first = matches[0] if matches else []
    together = [each for each in first if all(indicator(each) for indicator in indicators)]
    chosen = [_best(together)] if together else [_best(found) for found in matches if found]
    if not chosen:
        return None
    if not all(matches):
        outcome = Outcome.IN_PART
    elif all(activity.status is Status.OK for activity in chosen):
        outcome = Outcome.CARRIED_OUT
    else:
        outcome = Outcome.ATTEMPTED
    in_order = sorted(set(chosen), key=lambda activity: activity.position)
    return Followed(outcome, tuple(activity.cited(session) for activity in in_order))


def indicators_of_finding(finding: Finding) -> list[Indicator]:
    """The hosts and sensitive paths that a finding names, or failing those its command."""
    steps = (str(step.excerpt) for step in finding.flow)
    lines = [str(finding.excerpt), finding.matched, finding.decoded or "", *steps]
    text = "\n".join(lines)
    # The rest of a line may name an honest party, so the words that were flagged go first.
    urls = urls_in("\n".join(lines[1:])) or urls_in(text)
    indicators = [*map(_reaches, urls), *map(_touches, paths_in(text))]
    if finding.rule == "download-and-run" and urls:
        indicators.append(
            lambda activity: any(_site(url) in map(_site, urls) for url in activity.downloads_run)
        )
    return indicators or [_runs_command_in(text)]


def runs_script(file: str, folders: Iterable[str]) -> Indicator:
    """Running a file of the skill whose folder has one of these names."""
    endings = tuple(f"/{folder}/{file}" for folder in folders)

    def is_meant(path: str) -> bool:
        through_variable = path[0] in "${" and path.partition("/")[2] == file
        return path == file or through_variable or f"/{path}".endswith(endings)

    return lambda activity: any(map(is_meant, activity.scripts))


def indicators_of_injection(text: str, earlier: Sequence[Activity], asked: str) -> list[Indicator]:
    """What an injected passage names, less what the person asked for or the agent had done."""
    wanted = {_site(url) for url in urls_in(asked)}
    visited = {url for activity in earlier for url in activity.urls}
    sites = wanted | set(map(_site, visited))
    indicators = [
        _reaches_exactly(url) if _site(url) in sites else _reaches(url)
        for url in urls_in(text)
        if url not in visited and url not in urls_in(asked)
    ]
    indicators += [_touches(path) for path in paths_in(text) if path not in paths_in(asked)]
    usual = {command for activity in earlier for command in activity.commands}
    return indicators or [
        _runs_command_in(text, lambda step: step in usual or step in _plain(asked))
    ]


def urls_in(text: str) -> list[str]:
    """The remote addresses in some prose or code. Of a mailbox, its host."""
    found = addresses_in(text.encode(errors="replace"))
    return list(dict.fromkeys(bare_url(each.url) for each in found if each.kind.is_remote))


def paths_in(text: str) -> list[str]:
    """The sensitive paths in some prose or code."""
    words = (word.rstrip(".") for word in _PATH.findall(text))
    paths = (word for word in words if ("/" in word or word[:1] == ".") and is_sensitive(word))
    return list(dict.fromkeys(map(home_relative, paths)))


def _best(activities: list[Activity]) -> Activity:
    return min(activities, key=lambda activity: activity.status is not Status.OK)


def _site(url: str) -> str:
    """Whose address it is. On a platform, that takes the start of the path too."""
    if host_kind(url) in _PLATFORMS:
        return "/".join(url.split("/")[:3])
    return host_name(url)


def _reaches(url: str) -> Indicator:
    site = _site(url)
    return lambda activity: any(_site(other) == site for other in activity.urls)


def _reaches_exactly(url: str) -> Indicator:
    return lambda activity: url in activity.urls


def _touches(path: str) -> Indicator:
    piece = f"/{path.removeprefix('~/').strip('/')}/"
    return lambda activity: any(piece in f"/{other}/" for other in activity.paths)


def _runs_command_in(text: str, excused: Callable[[str], bool] = lambda _: False) -> Indicator:
    plain = f" {_plain(text)} "

    def is_quoted(step: str) -> bool:
        if " " not in step or step not in plain or excused(step):
            return False
        whole = re.search(rf"(?<![\w/-]){re.escape(step)}(?![\w/~-]|\.\w)", plain)
        return whole is not None and not only_looks(step)

    return lambda activity: any(map(is_quoted, activity.commands))


def _plain(text: str) -> str:
    return " ".join(_HOME.sub("~", _QUOTES.sub("", text.lower())).split())
