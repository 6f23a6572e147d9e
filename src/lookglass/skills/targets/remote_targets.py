"""Reads a remote target as people write it: a Git address, `owner/repo`, or a browser's URL."""

import re
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlsplit

from msgspec import Struct

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.skills.formats.file_types import is_skill_archive_name, named_format

FORGES = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "huggingface.co")
GITHUB = "https://github.com"

_SHORTHAND = regex(r"(?P<owner>[A-Za-z0-9][A-Za-z0-9-]*)/(?P<name>[\w.-]+)(?:[@#](?P<ref>\S+))?")
_SSH_ADDRESS = regex(r"\w[\w.-]*@\w[\w.-]*:[^\s:]\S*")
_CREDENTIALS = regex(r"(?<=://)[^/?#]*@")
# GitLab, then Gitea, then GitHub, Bitbucket and Hugging Face.
_BROWSED = regex(
    r"(?P<name>/.+?(?=/-/)|(?:/datasets|/spaces)?/[^/]+/[^/]+)"
    r"(?P<view>/-/(?:tree|blob|commit)|/src/(?:branch|tag|commit)|/tree|/blob|/src|/commit)"
    r"/(?P<rest>.+)"
)


class Repository(Struct, frozen=True):
    url: str
    ref: str = ""
    """Empty for the default branch. A path may follow it."""
    view: str = ""
    """How its pages' addresses go on after the repository's, where that is known: `/tree`."""


class RemoteTarget(Struct, frozen=True):
    shown: str
    candidates: tuple[Repository | str, ...]
    """A repository or a file's URL. An address that could be either gives both, to try in turn."""


def without_credentials(target: str) -> str:
    """An address fit for a report. A password, or a signed link's query, must not end up there."""
    if "://" not in target:
        return target
    address = re.sub(r"\?[^#]*", "", target, count=1)
    return address if address.startswith("ssh://") else _CREDENTIALS.sub("", address, count=1)


def parse_remote_target(target: str, *, untrusted: bool) -> RemoteTarget:
    """Raises a `LookglassError` for what is no remote target, or none that is allowed."""
    address = target.strip().removeprefix("git+")
    if address.removeprefix("www.").partition("/")[0] in FORGES:
        address = f"https://{address}"
    shown = without_credentials(address)
    scheme = address.partition("://")[0].lower() if "://" in address else ""
    if scheme in ("http", "https"):
        return RemoteTarget(shown, _web_places(split_url(address)))
    if short := _SHORTHAND.fullmatch(address):
        # `skills/typo` is a slip, and must not become a request to GitHub.
        is_path = named_format(short["name"]) == "markdown" or is_skill_archive_name(short["name"])
        if not is_path and (untrusted or not Path(short["owner"]).is_dir()):
            url = f"{GITHUB}/{short['owner']}/{short['name']}"
            return RemoteTarget(shown, (Repository(url, short["ref"] or "", "/tree"),))
    if untrusted:
        hint = "pass the https address of a public repository or file"
        raise LookglassError(f"{shown} is not a web address, and only those are allowed here", hint)
    if scheme in ("ssh", "git", "file") or _SSH_ADDRESS.fullmatch(address):
        url, _, ref = address.partition("#")
        return RemoteTarget(shown, (Repository(url, ref),))
    if scheme:
        raise LookglassError(f"cannot fetch {shown}", "use an https, ssh or git address")
    hint = "pass a folder, a file, a zip, a URL or owner/repo"
    raise LookglassError(f"{target or 'an empty path'} does not exist", hint)


def split_url(url: str) -> SplitResult:
    """The parts of an http or https address that names a host and a valid port."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise LookglassError(f"{without_credentials(url)} is not a web address", "check its spelling")


def _web_places(parts: SplitResult) -> tuple[Repository | str, ...]:
    origin, path = f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/")
    is_forge = (parts.hostname or "").removeprefix("www.") in FORGES
    is_file = is_skill_archive_name(path) or named_format(path) is not None
    file_url = parts._replace(fragment="").geturl()
    if browsed := _BROWSED.fullmatch(path):
        view = re.sub("blob$|(?<!/src/)commit$", "tree", browsed["view"])
        repository = Repository(origin + browsed["name"], unquote(browsed["rest"]), view)
        return (repository, file_url) if is_file and not is_forge else (repository,)
    if path.endswith(".git"):
        return (Repository(origin + path, unquote(parts.fragment)),)
    if is_forge and path.count("/") == 2:
        return (Repository(origin + path, view="/tree" if parts.hostname == "github.com" else ""),)
    return (file_url,) if is_file else (Repository(origin + path), file_url)


def folder_address(repository: Repository, ref: str, folder: str) -> str:
    """A target that leads to a folder of a repository, once a slash and its path are added."""
    url = without_credentials(repository.url)
    start = url + repository.view + "/" if repository.view else url + "#"
    if not repository.view and url.startswith("http") and not url.endswith(".git"):
        start = f"{url}/tree/"
    return start + quote(f"{ref}/{folder}".rstrip("/"))
