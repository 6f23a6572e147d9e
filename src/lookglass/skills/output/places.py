"""Where a finding lies in its repository, for the tools that show it beside the source."""

import posixpath

from msgspec.structs import replace

from lookglass.skills.bundle import ARCHIVE_SEPARATOR, archive_of
from lookglass.skills.report import Location, Origin, Report


def in_repository(report: Report, location: Location, origin: Origin | None = None) -> Location:
    """What has no lines of its own there is pinned to the top of the file that brought it."""
    package, packed, _ = f"{report.repository_path}/".partition(ARCHIVE_SEPARATOR)
    if packed:
        return Location(package)
    carrier = main_file(report) if origin else _archive(report, location)
    path = posixpath.normpath(posixpath.join(report.repository_path, carrier or location.file))
    return Location(path) if carrier else replace(location, file=path)


def main_file(report: Report) -> str:
    """The file that stands for the skill as a whole."""
    paths = [file.path for file in report.files] or ["SKILL.md"]
    return next((path for path in paths if path.lower() == "skill.md"), paths[0])


def true_place(report: Report, location: Location, origin: Origin | None) -> str:
    """Words to add to a message whose place `in_repository` had to move, or nothing."""
    if origin or _archive(report, location):
        source = f" of {origin.url}" if origin else ""
        return f" (in {location.file}:{location.start_line}{source})"
    return ""


def _archive(report: Report, location: Location) -> str | None:
    if ARCHIVE_SEPARATOR not in location.file:
        return None
    return archive_of(location.file, {file.path for file in report.files})
