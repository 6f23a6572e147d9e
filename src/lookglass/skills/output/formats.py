"""The table of report formats. Each module defines `render`, and is imported when it is used."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from msgspec import Struct

from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report


class Format(Struct, frozen=True):
    module: str
    streams: bool = False
    """Whether it yields each skill's result as it arrives, and keeps none."""


FORMATS = {
    "terminal": Format("terminal"),
    "json": Format("json_report"),
    "jsonl": Format("json_lines", streams=True),
    "markdown": Format("markdown"),
    "html": Format("html"),
    "sarif": Format("sarif"),
    "github": Format("annotations", streams=True),
}


def render(name: str, reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    """The text of a report, in pieces that each end a line."""
    module = import_module(f"{__package__}.{FORMATS[name].module}")
    pieces: Iterator[str] = module.render(reports, presentation)
    return pieces
