"""What a server offers, and to whom."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from lookglass.base.errors import LookglassError
from lookglass.base.paths import expand_home
from lookglass.base.settings import Config
from lookglass.models.settings import ModelSettings
from lookglass.skills.judge.gate import Gate
from lookglass.skills.options import ScanOptions
from lookglass.skills.targets.scan_item import ScanItem

SCAN_SECONDS = 300.0
"""The deadline for each skill if none is set. Nobody is there to press Ctrl-C."""


class ServerSettings(Struct, frozen=True, kw_only=True):
    """The `[mcp]` section."""

    token: str = ""
    """What HTTP clients must send. It has no flag, since others can read a command line."""
    concurrency: Annotated[int, Meta(ge=1)] = 4
    """Scans under way at once. Further ones wait."""
    result_chars: Annotated[int, Meta(ge=20_000)] = 60_000
    """The size of one result, as JSON."""


@dataclass(frozen=True, kw_only=True)
class ScanAccess:
    options: ScanOptions
    gate: Gate
    models: ModelSettings | None
    folders: tuple[Path, ...] | None
    """Resolved. A client may scan these and public addresses. With None, all that the user may."""

    def locate(self, target: str) -> tuple[str, bool]:
        """What to open for a client's target, and whether it must be a public address."""
        if self.folders is None:
            return target, False
        typed = expand_home(target)
        # Even to look at a Windows share would connect to its host.
        if any(typed.drive.lower() in ("", folder.drive.lower()) for folder in self.folders):
            path = Path(os.path.realpath(typed))
            if self._offers(path) and (typed.is_absolute() or os.path.lexists(path)):
                return str(path), False
        return target, True

    def confine(self, item: ScanItem) -> None:
        """A search follows links to skills, and one may lead out of the folders on offer."""
        if self.folders is None or item.in_temp_file:
            return
        root = Path(item.location)
        for place in (root, *(root / Path(member).parent for member in item.members)):
            if not self._offers(Path(os.path.realpath(place))):
                raise LookglassError(
                    f"{item.path} links to a folder that this server does not offer",
                    "scan the other skills one by one, or add that folder with --allow-path",
                )

    def _offers(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.folders or ()))


@dataclass(frozen=True, kw_only=True)
class SessionAccess:
    config: Config
    origins: tuple[tuple[str, Path], ...]
    """The agents' folders to sync. Without any, the usual ones."""
    search: bool
    decisions: bool
