"""A client of the OSV API (https://google.github.io/osv.dev/api/)."""

import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

import msgspec
from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.version import VERSION
from lookglass.skills.observe.dependencies.package import Package, normal_name

BATCH_SIZE = 1000
"""The most queries that OSV takes in one request."""
MOST_PAGES = 20
MOST_RECORDS = 300
"""Each record costs a request. Advisories past this many are reported by their id alone."""

_TIMEOUT = 15.0
_PAUSES = (0.2, 1.0)
_PASSING_FAULTS = (429, 500, 502, 503, 504)
_LARGEST_ANSWER = 32 << 20
_CONNECTIONS = 8

Answer = TypeVar("Answer")


class OsvError(Exception):
    """OSV could not be asked, or gave an answer that cannot be used."""


class _Range(Struct):
    events: list[dict[str, str]] = []


class _Affected(Struct):
    package: dict[str, str] = {}
    ranges: list[_Range] = []


class Advisory(Struct):
    """The parts of an OSV record that a finding needs."""

    id: str
    summary: str = ""
    aliases: list[str] = []
    withdrawn: str = ""
    affected: list[_Affected] = []
    database_specific: dict[str, Any] = {}

    @property
    def is_malware(self) -> bool:
        """OpenSSF's malicious-package records, and GitHub's of embedded malicious code."""
        weaknesses = self.database_specific.get("cwe_ids")
        return self.id.startswith("MAL-") or (
            isinstance(weaknesses, list) and "CWE-506" in weaknesses
        )

    @property
    def rating(self) -> str:
        """`LOW`, `MODERATE`, `HIGH` or `CRITICAL`, or empty if its database gives none."""
        return str(self.database_specific.get("severity") or "").upper()

    def covers_every_version(self, package: Package) -> bool:
        """Whether a range starts at the first release and never ends."""
        return any(
            each.events == [{"introduced": "0"}]
            for affected in self.affected
            if normal_name(package.ecosystem, affected.package.get("name", "")) == package.name
            for each in affected.ranges
        )


class _Result(Struct):
    vulns: list[Advisory] = []
    next_page_token: str = ""


class _Batch(Struct):
    results: list[_Result]


class Osv:
    """Looks packages up. What was learnt before a failure is kept, and `error` says what failed."""

    def __init__(self, url: str, cancel: Cancellation) -> None:
        self._url = url.rstrip("/")
        self._cancel = cancel
        self.error: str | None = None

    def advisories(self, packages: Sequence[Package]) -> list[list[Advisory]]:
        """Those of each package. With no version to ask about, only malware is of interest."""
        ids: list[set[str]] = [set() for _ in packages]
        try:
            for start in range(0, len(packages), BATCH_SIZE):
                end = start + BATCH_SIZE
                self._query(packages[start:end], ids[start:end])
        except OsvError as error:
            self.error = str(error)
        wanted = [
            sorted(each for each in found if package.version or each.startswith("MAL-"))
            for package, found in zip(packages, ids, strict=True)
        ]
        records = self._records({each for found in wanted for each in found})
        return [
            _distinct(records.get(each) or Advisory(each) for each in found) for found in wanted
        ]

    def _query(self, packages: Sequence[Package], ids: list[set[str]]) -> None:
        """Each query pages by itself, so later requests hold only those that have more."""
        tokens = dict.fromkeys(range(len(packages)), "")
        for _ in range(MOST_PAGES):
            queries = [_query_for(packages[index], token) for index, token in tokens.items()]
            results = self._ask("querybatch", _Batch, {"queries": queries}).results
            if len(results) != len(queries):
                raise OsvError(f"it answered {len(results)} of {len(queries)} queries")
            answered = dict(zip(tokens, results, strict=True))
            for index, result in answered.items():
                ids[index].update(advisory.id for advisory in result.vulns)
            tokens = {i: r.next_page_token for i, r in answered.items() if r.next_page_token}
            if not tokens:
                return
        raise OsvError(f"its answer ran past {MOST_PAGES} pages")

    def _records(self, ids: set[str]) -> dict[str, Advisory | None]:
        malware_first = sorted(ids, key=lambda each: (not each.startswith("MAL-"), each))
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            records = pool.map(self._record, malware_first[:MOST_RECORDS])
            return dict(zip(malware_first, records, strict=False))

    def _record(self, advisory_id: str) -> Advisory | None:
        if self.error:
            return None
        try:
            return self._ask(f"vulns/{quote(advisory_id, safe='')}", Advisory)
        except OsvError as error:
            self.error = str(error)
            return None

    def _ask(self, path: str, shape: type[Answer], body: object = None) -> Answer:
        headers = {"Content-Type": "application/json", "User-Agent": f"lookglass/{VERSION}"}
        data = None if body is None else msgspec.json.encode(body)
        pauses = list(_PAUSES)
        while True:
            self._cancel.check()
            try:
                request = Request(f"{self._url}/v1/{path}", data, headers)
                with urlopen(request, timeout=_TIMEOUT) as response:
                    return msgspec.json.decode(response.read(_LARGEST_ANSWER), type=shape)
            except HTTPError as error:
                error.close()
                if error.code not in _PASSING_FAULTS or not pauses:
                    raise OsvError(f"it answered with HTTP {error.code}") from error
                time.sleep(pauses.pop(0))
            except msgspec.DecodeError as error:
                raise OsvError("its answer was not in OSV's format") from error
            except (OSError, HTTPException, ValueError) as error:
                reason = getattr(error, "reason", error)
                raise OsvError(f"it could not be reached ({reason})") from error


def _query_for(package: Package, page_token: str) -> dict[str, object]:
    optional = {"version": package.version, "page_token": page_token}
    query: dict[str, object] = {"package": {"ecosystem": package.ecosystem, "name": package.name}}
    return query | {key: value for key, value in optional.items() if value}


def _distinct(advisories: Iterable[Advisory]) -> list[Advisory]:
    """Databases repeat each other's records. Of each group of aliases, keep the most telling."""
    seen: set[str] = set()
    kept = []
    for advisory in sorted(advisories, key=lambda each: (not each.is_malware, not each.rating)):
        names = {advisory.id, *advisory.aliases}
        if not advisory.withdrawn:
            if not names & seen:
                kept.append(advisory)
            seen |= names
    return kept
