"""Checks how an MCP registry lists its servers. No server is started or contacted."""

import os
import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import msgspec
from msgspec import Struct, field

from lookglass.base.cancel import Cancellation
from lookglass.base.decoding import to_utf8
from lookglass.base.errors import LookglassError
from lookglass.skills.targets.download import download
from lookglass.skills.targets.fetch_context import FetchContext
from lookglass.skills.targets.remote_targets import split_url, without_credentials
from lookglass.text.secrets import redact

OFFICIAL_REGISTRY = "https://registry.modelcontextprotocol.io"
MAX_PAGES = 2_000

_SERVERS = "/v0.1/servers"
_OFFICIAL = "io.modelcontextprotocol.registry/official"
_SERVER_NAME = re.compile(r"[a-zA-Z0-9.-]+/[a-zA-Z0-9._-]+")
_SHA256 = re.compile(r"[0-9a-fA-F]{64}")
_EXACT_VERSION = re.compile(r"v?\d[\w.+!-]*")
_WILDCARD = re.compile(r"[^+-]*\.[xX](?:\.|$)")
_LOOPBACK = re.compile(r"http://(?:localhost|127(?:\.\d+){3}|\[::1\])(?::[\w{}]+)?(?:/|$)", re.I)
_CHECKS = {
    "MCP-PACKAGE-VERSION": ("high", 30, "the package is not pinned to one version"),
    "MCP-PACKAGE-SHA256": ("high", 25, "the package has no valid SHA-256 digest"),
    "MCP-PLAIN-HTTP": ("high", 25, "an address uses plain HTTP"),
    "MCP-OFFICIAL-STATUS": ("medium", 20, "the registry does not list the server as active"),
    "MCP-REPOSITORY": ("info", 0, "the listing names no source repository"),
}


class _Address(Struct):
    url: str | None = None


class _Package(Struct, rename="camel"):
    registry_type: str | None = None
    registry_base_url: str | None = None
    identifier: str = ""
    version: str | None = None
    file_sha256: str | None = None
    transport: _Address | None = None


class _Server(Struct):
    name: str
    version: str | None = None
    repository: _Address | None = None
    packages: list[_Package] | None = None
    remotes: list[_Address] | None = None


class _Listing(Struct):
    server: _Server
    meta: dict[str, Any] | None = field(default=None, name="_meta")


class RegistryFinding(Struct):
    id: str
    target: str
    message: str
    severity: str
    evidence: str
    risk_score: int


class Snapshot(Struct):
    """Enough of a listing to tell later whether it changed."""

    name: str
    version: str | None
    status: str | None
    digest: str


class ServerResult(Struct):
    name: str
    version: str | None
    risk_score: int
    findings: list[RegistryFinding]


class RegistryReport(Struct, kw_only=True):
    mcp_registry: bool = True
    source: str
    server_count: int
    risk_score: int
    """The sum of all findings' points, up to 100."""
    max_risk_score: int
    """That of the worst server."""
    findings: list[RegistryFinding]
    snapshots: list[Snapshot]
    servers: list[ServerResult]


def check_registry(target: str, cancel: Cancellation) -> RegistryReport:
    """`target` is a saved listing, a registry's URL, or a server's name in the official one."""
    shown = without_credentials(target)
    try:
        checked = [_check(record) for page in _pages(target, cancel) for record in _records(page)]
    except (msgspec.DecodeError, RecursionError) as error:
        hint = f"pass a server.json, or the JSON that a registry's {_SERVERS} returns"
        raise LookglassError(f"{shown} is not a registry listing: {error}", hint) from error
    except LookglassError as error:
        raise LookglassError(f"cannot read {shown}: {error.message}", error.hint) from error
    if not checked:
        raise LookglassError(f"{shown} lists no server", "check the name or the search")
    findings = [finding for _, server in checked for finding in server.findings]
    return RegistryReport(
        source=shown,
        server_count=len(checked),
        risk_score=_score(findings),
        max_risk_score=max(server.risk_score for _, server in checked),
        findings=findings,
        snapshots=[snapshot for snapshot, _ in checked],
        servers=[server for _, server in checked],
    )


def _pages(target: str, cancel: Cancellation) -> Iterator[Any]:
    if "://" in target:
        yield from _downloaded_pages(target, cancel)
    elif _SERVER_NAME.fullmatch(target) and _could_be_a_name(target):
        url = f"{OFFICIAL_REGISTRY}{_SERVERS}/{quote(target, safe='')}/versions/latest"
        yield from _downloaded_pages(url, cancel)
    else:
        try:
            yield msgspec.json.decode(to_utf8(Path(target).read_bytes()))
        except OSError as error:
            hint = "pass a saved listing, a registry's URL or a name like com.example/notes"
            raise LookglassError(str(error.strerror), hint) from error


def _could_be_a_name(target: str) -> bool:
    namespace = target.partition("/")[0]
    return "." in namespace and not os.path.lexists(namespace)


def _downloaded_pages(url: str, cancel: Cancellation) -> Iterator[Any]:
    parts = split_url(url)
    query = dict(parse_qsl(parts.query))
    if not parts.path.strip("/"):
        parts, query = parts._replace(path=_SERVERS), {"version": "latest", "limit": "100"} | query
    cursors: set[str] = set()
    for number in count(1):
        answer = download(parts._replace(query=urlencode(query)).geturl(), FetchContext(cancel))
        page = msgspec.json.decode(to_utf8(answer.data))
        yield page
        cursor = _lookup(page, "metadata", "nextCursor")
        if not cursor:
            return
        if cursor in cursors or number == MAX_PAGES:
            raise LookglassError("its pages do not end", "narrow the listing with ?search=NAME")
        cursors.add(cursor)
        query["cursor"] = cursor


def _records(page: Any) -> list[Any]:
    """A page of a listing, one record of it and a bare `server.json` all come out alike."""
    records = page.get("servers", page) if isinstance(page, dict) else page
    return [
        {"server": record, "_meta": record.get("_meta")}
        if isinstance(record, dict) and "server" not in record
        else record
        for record in (records if isinstance(records, list) else [records])
    ]


def _lookup(value: Any, *keys: str) -> str | None:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else None


def _check(record: Any) -> tuple[Snapshot, ServerResult]:
    listing = msgspec.convert(record, _Listing)
    server, status = listing.server, _lookup(listing.meta, _OFFICIAL, "status")
    findings = []
    for check, evidence in _faults(server, status):
        severity, points, message = _CHECKS[check]
        findings.append(
            RegistryFinding(check, server.name, message, severity, redact(evidence), points)
        )
    digest = sha256(msgspec.json.encode(record["server"], order="sorted")).hexdigest()
    return (
        Snapshot(server.name, server.version, status, digest),
        ServerResult(server.name, server.version, _score(findings), findings),
    )


def _faults(server: _Server, status: str | None) -> Iterator[tuple[str, str]]:
    repository = server.repository.url if server.repository else None
    addresses = [repository, *(remote.url for remote in server.remotes or ())]
    for package in server.packages or ():
        if not _is_pinned(package):
            yield "MCP-PACKAGE-VERSION", f"{package.identifier} {package.version or ''}".strip()
        needs_digest = package.registry_type == "mcpb" or package.file_sha256 is not None
        if needs_digest and not _SHA256.fullmatch(package.file_sha256 or ""):
            yield "MCP-PACKAGE-SHA256", f"{package.identifier} {package.file_sha256 or ''}".strip()
        addresses += package.identifier, package.registry_base_url
        addresses.append(package.transport.url if package.transport else None)
    for address in dict.fromkeys(filter(None, addresses)):
        if address.lower().startswith("http://") and not _LOOPBACK.match(address):
            yield "MCP-PLAIN-HTTP", without_credentials(address)
    if status not in (None, "active"):
        yield "MCP-OFFICIAL-STATUS", str(status)
    if not repository:
        yield "MCP-REPOSITORY", ""


def _is_pinned(package: _Package) -> bool:
    """An image carries its version in its identifier, and a bundle is pinned by its digest."""
    version = package.version
    if package.registry_type == "mcpb" and not version:
        return True
    if package.registry_type == "oci":
        image, _, digest = package.identifier.partition("@sha256:")
        if _SHA256.fullmatch(digest):
            return True
        version = image.rpartition("/")[2].partition(":")[2] or version
    return bool(version and _EXACT_VERSION.fullmatch(version) and not _WILDCARD.match(version))


def _score(findings: Sequence[RegistryFinding]) -> int:
    return min(100, sum(finding.risk_score for finding in findings))
