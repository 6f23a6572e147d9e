"""Scans on a Dask cluster. Files are read here and sent along, so no disk need be shared."""

import pickle
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, CancelledError, DeadlineError
from lookglass.base.errors import LookglassError
from lookglass.base.paths import cache_dir, expand_home, write_atomically
from lookglass.base.processes import cluster_client
from lookglass.base.version import VERSION
from lookglass.skills.batches.job import CRASHED, Job, unscanned
from lookglass.skills.bundle import Bundle
from lookglass.skills.report import Report
from lookglass.skills.scanner import warm_up
from lookglass.skills.targets.scan_item import ScanItem

PARCEL_SKILLS = 16
"""A task costs the scheduler about as much as a scan costs a worker, so skills travel together."""
PARCEL_BYTES = 4 * 1024 * 1024
SECONDS_WITHOUT_WORKERS = 120

Parcel = list[tuple[ScanItem, Bundle | Report]]


def scan_on_cluster(
    address: str, job: Job, items: Iterable[ScanItem], cancel: Cancellation
) -> Generator[Report, None, None]:
    """Yield each item's report in order. Dask itself redoes the work of a lost worker."""
    try:
        with cluster_client(address) as client:
            yield from _Run(client, job, cancel).reports(_parcels(job, items, cancel))
    except (LookglassError, CancelledError, DeadlineError):
        raise
    except Exception as error:  # Dask has many ways to say that a peer is gone or unfit.
        raise LookglassError(
            f"the cluster could not run the scan: {type(error).__name__}: {error}",
            f"check that the scheduler is up, and that every machine has Lookglass {VERSION}",
        ) from error


class _Run:
    def __init__(self, client: Any, job: Job, cancel: Cancellation) -> None:
        self._pending: deque[tuple[Parcel, Any]] = deque()
        self._client = client
        self._job = job
        self._cancel = cancel
        self._rule_files = _read_rules(job.options.yara_rules_dir)

    def reports(self, parcels: Iterable[Parcel]) -> Iterator[Report]:
        for parcel in parcels:
            self._pending.append((parcel, self._submit(parcel)))
            while len(self._pending) > 2 * max(1, self._threads()):
                yield from self._collect()
        while self._pending:
            yield from self._collect()

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    def _submit(self, parcel: Parcel) -> Any:
        # Part of the task and not scattered: data that lives only on a worker is lost with it.
        payload = pickle.dumps((self._job, self._rule_files, parcel))
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(_scan_parcel, VERSION, payload, pure=False)

    def _collect(self) -> Iterator[Report]:
        """The reports of the oldest parcel."""
        parcel, future = self._pending.popleft()
        if (reports := self._result(future)) is not None:
            yield from reports
            return
        # Dask blames every task that a dying worker held, so each suspect is tried alone.
        for _, other in self._pending:
            self._wait(other)
        for item, loaded in parcel:
            alone = self._result(self._submit([(item, loaded)]))
            yield alone[0] if alone else unscanned(item, error=CRASHED)

    def _result(self, future: Any) -> list[Report] | None:
        """None if the task kept killing its workers."""
        from distributed import KilledWorker

        self._wait(future)
        try:
            reports: list[Report] = future.result()
        except KilledWorker:
            return None
        return reports

    def _wait(self, future: Any) -> None:
        last_seen = time.monotonic()
        while not future.done():
            self._cancel.check()
            try:
                future.exception(timeout=1)
            except TimeoutError:
                if self._threads():
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > SECONDS_WITHOUT_WORKERS:
                raise LookglassError(
                    f"the cluster has had no worker for {SECONDS_WITHOUT_WORKERS} seconds",
                    "start some with `dask worker ADDRESS`, which also restarts those that die",
                )


def _parcels(job: Job, items: Iterable[ScanItem], cancel: Cancellation) -> Iterator[Parcel]:
    parcel: Parcel = []
    size = 0
    for item in items:
        loaded = job.load(item, Cancellation(job.options.timeout, cancel))
        parcel.append((item, loaded))
        if isinstance(loaded, Bundle):
            size += sum(len(file.data) for file in loaded.files)
        if len(parcel) == PARCEL_SKILLS or size > PARCEL_BYTES:
            yield parcel
            parcel, size = [], 0
    if parcel:
        yield parcel


def _scan_parcel(version: str, payload: bytes) -> list[Report]:
    """Runs on a worker. Another version would find other things, or misread the payload."""
    if version != VERSION:
        raise LookglassError(
            f"a worker has Lookglass {VERSION}", f"install Lookglass {version} on every worker"
        )
    warm_up()
    job, rule_files, parcel = pickle.loads(payload)
    if rule_files:
        job = replace(job, options=replace(job.options, yara_rules_dir=_write_rules(rule_files)))
    return [
        job.scan(item, loaded, Cancellation(job.options.timeout))
        if isinstance(loaded, Bundle)
        else loaded
        for item, loaded in parcel
    ]


def _read_rules(folder: str | None) -> dict[str, bytes]:
    if not folder:
        return {}
    root = expand_home(folder)
    paths = (p for p in sorted(root.rglob("*")) if ".yar" in p.suffix.lower() and p.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _write_rules(files: dict[str, bytes]) -> str:
    folder = cache_dir() / "sent-rules" / sha256(ascii(files).encode()).hexdigest()
    for name, data in files.items():
        if not (folder / name).exists():
            write_atomically(folder / name, data)
    return str(folder)
