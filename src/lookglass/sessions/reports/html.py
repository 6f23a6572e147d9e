"""The summary as one page."""

from datetime import tzinfo

from lookglass.render.html.page import render_page
from lookglass.render.inert import one_line
from lookglass.sessions.prices import built_in_prices
from lookglass.sessions.reports.details import Details
from lookglass.sessions.reports.layout import facts
from lookglass.sessions.reports.summary import Summary
from lookglass.sessions.usage import UNKNOWN, Spend

_NAME_LENGTH = 200


def to_html(summary: Summary, details: Details, zone: tzinfo | None = None) -> str:
    """The whole report."""
    return render_page("sessions/reports/templates/report.html", **values(summary, details, zone))


def values(summary: Summary, details: Details, zone: tzinfo | None = None) -> dict[str, object]:
    """What the macros in `sections.html` need."""
    return {
        "summary": summary,
        "details": details,
        "zone": zone,
        "facts": facts,
        "prices_dated": built_in_prices().date,
        "chart": _chart(summary),
    }


def _chart(summary: Summary) -> dict[str, object]:
    days = [
        {"day": day} | _amounts(spend) for day, spend in summary.by_day.items() if day != UNKNOWN
    ]
    slices = [
        {"names": _names(each.harness, each.project, each.model, each.request)}
        | _amounts(each.spend)
        for each in summary.slices
    ]
    return {"days": days, "slices": slices}


def _names(*names: str) -> list[str]:
    return [one_line(name, _NAME_LENGTH) or UNKNOWN for name in names]


def _amounts(spend: Spend) -> dict[str, object]:
    return {"dollars": round(spend.dollars or 0, 6), "equivalents": round(spend.equivalents)}
