"""What a format needs to know besides the reports."""

import os
import time

from msgspec import Struct, field

from lookglass.base.errors import LookglassError
from lookglass.skills.judge.gate import Gate


def timestamp() -> str:
    """The present in UTC, or `SOURCE_DATE_EPOCH` where output has to be reproducible."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        moment = time.gmtime(int(fixed) if fixed else None)
    except (ValueError, OverflowError, OSError) as error:
        raise LookglassError(
            f"SOURCE_DATE_EPOCH is {fixed!r}", "set it to the seconds since 1970, or unset it"
        ) from error
    return time.strftime("%Y-%m-%dT%H:%M:%S+00:00", moment)


class Presentation(Struct, frozen=True, kw_only=True):
    several: bool = False
    """Whether to take the shape for many skills. Otherwise there is exactly one report."""
    gate: Gate = field(default_factory=Gate)
    scanned_at: str = field(default_factory=timestamp)
    other_files: int = 0
    """Files of a tree that are neither in a skill nor agent files."""
    settings_digest: str = ""
    """Equal for two scans that would give a skill the same result."""
    verbose: bool = False
    show_suppressed: bool = False
    colour: bool = False
    width: int = 100
