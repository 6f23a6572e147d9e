"""The repositories and files that a skill's text refers to."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.skills.bundle import Bundle, Content
from lookglass.skills.formats.file_types import suffix_of
from lookglass.skills.targets.remote_targets import (
    FORGES,
    GITHUB,
    RemoteTarget,
    parse_remote_target,
    split_url,
)

DEFAULT_PREFIXES = tuple(
    f"https://{host}"
    for host in (*FORGES, "raw.githubusercontent.com", "gist.githubusercontent.com")
)

_ADDRESS = regex(
    rb"""(?P<url>https?://[^\s"'`<>()\[\]|\\;,\x80-\xff]{1,2000}+<?)"""
    rb"|git@(?P<host>[\w.-]{1,100}):(?P<path>[\w./-]{1,200})"
    rb"|skills(?:@\w{1,20})? add (?P<short>[\w-]{1,40}/[\w.-]{1,100})"
)
_TEMPLATE = regex(r"[${}<*]")
_PICTURES = {"png", "jpg", "jpeg", "gif", "webp", "svg", "ico", "mp4"}
_FORGE_PAGES = regex(
    r"/(?:about|apps|blog|docs|features|login|marketplace|orgs|papers|settings|sponsors|topics"
    r"|user-attachments|users)/"
)
_FORGE_FILES = regex(r"/(?:raw|resolve|archive|download|downloads|get)/")


def web_addresses(bundle: Bundle, cancel: Cancellation) -> Iterator[str]:
    """Every web address, those of the main file first."""
    main = bundle.manifest and bundle.manifest.path
    for file in sorted(bundle.files, key=lambda file: file.path != main):
        if file.content is Content.TEXT:
            for found in _ADDRESS.finditer(file.data):
                cancel.check()
                yield _address(found).rstrip(".:!?*")


def _address(found: re.Match[bytes]) -> str:
    if found["short"]:
        return f"{GITHUB}/{found['short'].decode()}"
    return (found["url"] or b"https://%b/%b" % (found["host"], found["path"])).decode()


def followable(url: str, allow: Sequence[str], deny: Sequence[str]) -> RemoteTarget | None:
    """The source at an allowed address, unless it is a template, a picture or a forge's page."""
    try:
        parts, place = split_url(url), _canonical(url)
        source = parse_remote_target(url, untrusted=True)
    except LookglassError:
        return None
    if not _is_under(place, allow or DEFAULT_PREFIXES) or _is_under(place, deny):
        return None
    if "@" in parts.netloc or _TEMPLATE.search(url) or suffix_of(parts.path) in _PICTURES:
        return None
    if (parts.hostname or "").removeprefix("www.") in FORGES:
        is_page = isinstance(source.candidates[-1], str) and not _FORGE_FILES.search(parts.path)
        if is_page or _FORGE_PAGES.match(parts.path):
            return None
    return source


def check_prefix(prefix: str) -> None:
    """Raise for a prefix that could match nothing."""
    _canonical(prefix)


def _is_under(place: str, prefixes: Sequence[str]) -> bool:
    return any(place.startswith(_canonical(prefix)) for prefix in prefixes)


def _canonical(url: str) -> str:
    """One spelling, ending in a slash, so that `/team` covers neither `/teams` nor `/team/../x`."""
    parts = split_url(url if "://" in url else f"https://{url}")
    host = (parts.hostname or "").rstrip(".").removeprefix("www.")
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    path = posixpath.normpath("/" + unquote(parts.path).replace("\\", "/").lstrip("/")).lower()
    return f"{parts.scheme}://{host}{port}{path.removesuffix('.git').rstrip('/')}/"
