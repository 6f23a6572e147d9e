"""The lock file: what each approved skill held, and what it could reach."""

import json
import os
from pathlib import Path

import msgspec
from msgspec import Struct, field

from lookglass.base.errors import LookglassError
from lookglass.base.paths import expand_home
from lookglass.base.user_files import write_own_file
from lookglass.skills.report import Capabilities
from lookglass.skills.targets.remote_targets import without_credentials

LOCK_VERSION = 1


class Approved(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    digest: str
    """SHA-256 over `files` and `executables`."""
    capabilities: Capabilities = field(default_factory=Capabilities)
    files: dict[str, str]
    """The digest of each file, by path."""
    executables: tuple[str, ...] = ()


class Lock(Struct, frozen=True, kw_only=True):
    installed: bool = False
    """Whether it covers the skills installed for the user and the project."""
    targets: tuple[str, ...] = ()
    skills: dict[str, Approved]
    """By place. Places and targets are written by `portable`."""


def parse_lock(path: Path, text: bytes) -> Lock:
    hint = "restore it from version control, or delete it and run `lookglass lock TARGET`"
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LookglassError(f"{path} is not valid JSON: {error}", hint) from error
    if not isinstance(fields, dict) or "lookglass_lock" not in fields:
        raise LookglassError(f"{path} is not a Lookglass lock file", "give --lockfile another name")
    if str(version := fields["lookglass_lock"]) != str(LOCK_VERSION):
        raise LookglassError(
            f"{path} has lock version {version!r}, and this Lookglass reads {LOCK_VERSION}",
            "upgrade Lookglass",
        )
    try:
        return msgspec.convert(fields, Lock)
    except msgspec.ValidationError as error:
        raise LookglassError(f"{path} is not a valid lock file: {error}", hint) from error


def save_lock(lock: Lock, path: Path) -> None:
    fields = {"lookglass_lock": LOCK_VERSION, **msgspec.to_builtins(lock)}
    write_own_file(path, json.dumps(fields, indent=2) + "\n")


def portable(path: str, lock_path: Path) -> str:
    """A local path from the lock's folder or from home, so that it holds on another machine."""
    if not os.path.lexists(path.partition("!/")[0]):
        return without_credentials(path)
    # Not resolved: a symlinked skill is approved where the agent finds it.
    absolute, folder = (
        Path(os.path.normpath(Path(p).absolute())) for p in (path, lock_path.parent)
    )
    for mark, base in ((".", folder), ("~", Path.home())):
        if absolute.is_relative_to(base):
            return "/".join((mark, *absolute.relative_to(base).parts))
    return absolute.as_posix()


def local_path(target: str, lock_path: Path) -> Path | None:
    """The reverse of `portable`. None for a remote target."""
    if target.partition("/")[0] in (".", "~") or Path(target).is_absolute():
        return lock_path.parent / expand_home(target)
    return None
