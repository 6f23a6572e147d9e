"""What a mishap cost, estimated from the recorded usage of the requests around it."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import astuple

from lookglass.base.lazy import kept
from lookglass.sessions.analyzers.signal import Waste
from lookglass.sessions.model import Event, Response, Session, ToolCall, Turn, Usage

CHARACTERS_PER_TOKEN = 4


def total(usages: Iterable[Usage]) -> Usage:
    """The sum of each count."""
    return Usage(*map(sum, zip(*map(astuple, usages), strict=True)))


def tokens_of(call: ToolCall) -> int:
    """About how many tokens a call's result added to the context."""
    return call.result_size // CHARACTERS_PER_TOKEN


def rework(rejected: Turn, redone: Turn) -> Waste:
    """What was done twice is at most the shorter of the two turns."""
    return _extra(min(rejected.own(Response), redone.own(Response), key=len), share=1)


def unfinished(turn: Turn) -> Waste:
    """The last request of a turn that came to nothing."""
    return _extra(turn.own(Response)[-1:], share=1)


class Requests:
    """Finds the request that made each call of a session."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @kept
    def _made_by(self) -> dict[int, Response]:
        made_by, latest = {}, None
        for event in self._session.all(Event):
            if isinstance(event, Response):
                latest = event
            elif latest and isinstance(event, ToolCall):
                made_by[event.position] = latest
        return made_by

    @kept
    def _calls(self) -> Counter[int]:
        return Counter(response.position for response in self._made_by.values())

    def behind(self, *calls: ToolCall) -> Waste:
        """The cost of making these calls. Calls that came in one response share it."""
        responses = [self._made_by[c.position] for c in calls if c.position in self._made_by]
        parts = [_extra([response], self._calls[response.position]) for response in responses]
        return Waste(total(part.usage for part in parts), parts[-1].model if parts else "")


def _extra(responses: list[Response], share: int) -> Waste:
    """A needless request reads the context once more. What it cached was due anyway."""
    usages = [response.usage for response in responses]
    cached = sum(usage.context for usage in usages if usage.context > usage.input)
    return Waste(
        Usage(
            input=(sum(usage.context for usage in usages) - cached) // share,
            cache_read=cached // share,
            output=sum(usage.output + usage.reasoning for usage in usages) // share,
        ),
        responses[-1].model if responses else "",
    )
