"""A review as one page."""

from collections import Counter

from lookglass.render.html.page import render_page
from lookglass.review import wording
from lookglass.review.result import Review
from lookglass.review.trace import FOLLOWING_TURNS
from lookglass.sessions.reports.details import Details
from lookglass.sessions.reports.html import values
from lookglass.skills.output.html import HELPERS
from lookglass.skills.output.overview import VERDICTS


def review_page(review: Review, details: Details) -> str:
    """The whole review, with the spend and the proposals of its sessions."""
    listed = [*review.skills, *review.agent_files]
    counts = Counter(map(wording.verdict, listed))
    return render_page(
        "review/templates/review.html",
        review=review,
        listed=listed,
        verdicts=[
            (name, counts[name]) for name in (*VERDICTS, wording.NOT_SCANNED) if counts[name]
        ],
        wording=wording,
        following_turns=FOLLOWING_TURNS,
        **HELPERS,
        **values(review.sessions, details),
    )
