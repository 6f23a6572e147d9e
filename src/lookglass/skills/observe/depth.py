"""How closely each file was read."""

from collections import defaultdict

from lookglass.code.facts import PARSED, Facts, Reading
from lookglass.skills.bundle import Bundle, File
from lookglass.skills.report import Coverage, Depth

# A command that is found in one of these says little of the code around it.
_ONLY_QUOTE_COMMANDS = ("text", "html", "svg", "xml", "css", "csv", "sql", "terraform")


def depths_of(bundle: Bundle, facts: Facts) -> dict[str, Depth]:
    """By path. A file that holds several pieces of code gets the least depth among them."""
    readings = defaultdict(list)
    for reading in facts.readings:
        readings[reading.file].append(reading)
    stopped = {unparsed.place.file for unparsed in facts.unparsed if unparsed.limited}
    return {
        file.path: _depth(file, [] if file.path in stopped else readings[file.path])
        for file in bundle.files
    }


def _depth(file: File, readings: list[Reading]) -> Depth:
    if file.coverage is Coverage.UNREAD:
        return Depth.NOT_READ
    if any(reading.language not in PARSED for reading in readings):
        return Depth.CO_OCCURRENCE
    if any(each.whole_file or file.format not in _ONLY_QUOTE_COMMANDS for each in readings):
        return Depth.DATA_FLOW
    return Depth.TEXT
