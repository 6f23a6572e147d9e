"""The report as one page."""

from collections.abc import Iterable, Iterator

from lookglass.render.html.page import render_page
from lookglass.skills.output import overview
from lookglass.skills.output.diagnostic import qualifiers
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report

HELPERS = {"overview": overview, "qualifiers": qualifiers}
"""What the macros in `findings.html` need."""


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    yield render_page(
        f"skills/output/templates/{'skills' if presentation.several else 'skill'}.html",
        reports=overview.ranked(reports),
        presentation=presentation,
        **HELPERS,
    )
