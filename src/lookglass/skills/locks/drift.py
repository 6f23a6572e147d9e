"""Compares skills with what a lock file approved, and says what is new."""

import os
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from lookglass.skills.batches.job import OWN_FILE
from lookglass.skills.formats.limits import EXCLUDED
from lookglass.skills.locks.file import Approved, Lock, local_path, portable
from lookglass.skills.report import FileRecord, Report

_VERBS = {
    "hosts": "contacts",
    "commands": "runs",
    "files": "reads or writes",
    "variables": "reads the variable",
}


class Status(StrEnum):
    CHANGED = "changed"
    NEW = "new"
    REMOVED = "removed"


class Drift(Struct, frozen=True):
    path: str
    status: Status
    changes: tuple[str, ...] = ()
    """Such as `now contacts example.com`. What a skill gained comes first."""


class Scope:
    """The part of a lock that one command speaks of: the targets given, or else all of it."""

    def __init__(self, lock: Lock, path: Path, targets: Sequence[str]) -> None:
        self._lock = lock
        self._path = path
        self._given = targets
        self._named = [portable(target, path) for target in targets]

    def searches(self) -> Iterator[Sequence[str]]:
        """Lists of targets to scan. The empty one finds the installed skills."""
        if self._given:
            yield self._given
            return
        if present := [path for target in self._lock.targets if (path := self._find(target))]:
            yield present
        if self._covers_installed:
            yield []

    def drift(self, current: Mapping[str, Approved]) -> list[Drift]:
        approved = self._lock.skills
        found = [Drift(p, Status.REMOVED) for p in approved if self._holds(p) and p not in current]
        for place, now in current.items():
            if place not in approved:
                found.append(Drift(place, Status.NEW, tuple(_reach(now, None, ""))))
            elif approved[place].digest != now.digest:
                found.append(Drift(place, Status.CHANGED, tuple(_changes(approved[place], now))))
        return sorted(found, key=lambda drift: drift.path)

    def approving(self, current: Mapping[str, Approved]) -> Lock:
        """The lock with this part replaced."""
        kept = {
            place: skill for place, skill in self._lock.skills.items() if not self._holds(place)
        }
        targets = {*self._named, *filter(self._find, self._lock.targets)}
        if self._given:
            targets.update(self._lock.targets)
        return Lock(
            installed=self._covers_installed,
            targets=tuple(t for t in sorted(targets) if not any(_below(t, o) for o in targets)),
            skills=dict(sorted((kept | dict(current)).items())),
        )

    @property
    def _covers_installed(self) -> bool:
        return self._lock.installed or not (self._given or self._lock.targets)

    def _holds(self, place: str) -> bool:
        return not self._given or any(place == t or _below(place, t) for t in self._named)

    def _find(self, target: str) -> str | None:
        """What to scan for a recorded target, unless it has been deleted."""
        path = local_path(target, self._path)
        if path is None:
            return target
        return str(path) if os.path.exists(path) else None  # noqa: PTH110 (`Path`'s can raise)


def snapshot(report: Report) -> Approved:
    """What a lock records of a skill."""
    records = [file for file in report.files if _is_covered(file)]
    files = {file.path: file.digest for file in records}
    executables = tuple(file.path for file in records if file.executable)
    listing = ascii((sorted(files.items()), sorted(executables)))
    return Approved(
        name=report.name,
        digest=sha256(listing.encode()).hexdigest(),
        capabilities=report.capabilities,
        files=files,
        executables=executables,
    )


def _is_covered(file: FileRecord) -> bool:
    """The lock file may lie in the skill, and `.git` differs from one checkout to the next."""
    return file.gap not in (OWN_FILE, EXCLUDED) and file.path.partition("/")[0] != ".git"


def _below(place: str, folder: str) -> bool:
    return place.startswith((folder + "/", folder + "!/"))


def _changes(before: Approved, now: Approved) -> Iterator[str]:
    yield from _reach(now, before, "now ")
    if now.name != before.name:
        yield f"now calls itself {now.name}, not {before.name}"
    for path in sorted(now.files.keys() | before.files.keys()):
        if path.startswith("../") and (path in before.files) != (path in now.files):
            # It may be as it was, and only the target, or what a scan follows, is not.
            yield f"{'now' if path in now.files else 'no longer'} covers {path}, outside the skill"
        elif path not in before.files:
            yield f"added {path}"
        elif path not in now.files:
            yield f"removed {path}"
        elif now.files[path] != before.files[path]:
            yield f"edited {path}"
        elif (path in now.executables) != (path in before.executables):
            yield f"{path} is {'now' if path in now.executables else 'no longer'} executable"
    yield from _reach(before, now, "no longer ")


def _reach(skill: Approved, other: Approved | None, prefix: str) -> Iterator[str]:
    """What `skill` can reach and `other` cannot."""
    for kind, verb in _VERBS.items():
        known = set(getattr(other.capabilities, kind)) if other else set()
        yield from (
            f"{prefix}{verb} {x}" for x in getattr(skill.capabilities, kind) if x not in known
        )
