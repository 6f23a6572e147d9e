"""Decides whether a provider's error is worth a retry, ends one request, or ends the run."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from lookglass.models.provider import (
    CallError,
    ConfigurationError,
    TransientError,
    UnreachableError,
)
from lookglass.render.inert import one_line

_CHECK_KEY = "check the provider's key or login"
_CHECK_MODEL = "check the model's name and the provider's address"
_CHECK_CREDIT = "check the account's credit and limits"

_HINT_BY_STATUS = {
    401: _CHECK_KEY,
    402: _CHECK_CREDIT,
    403: _CHECK_KEY,
    404: _CHECK_MODEL,
    405: _CHECK_MODEL,
}
# Several providers send these with 400 or 429, and the agent commands with no status at all.
_HINT_BY_WORDS = {
    r"api.key.{0,20}(not valid|invalid|expired)|(invalid|valid|incorrect) api.key": _CHECK_KEY,
    r"not logged in|/login|unauthori[sz]ed|auth method": _CHECK_KEY,
    r"(unknown|invalid|not a valid|selected) model|model.{0,60}(not.found|not exist)": _CHECK_MODEL,
    r"model (identifier is invalid|is not supported)": _CHECK_MODEL,
    r"insufficient_quota|credit balance|usage limit": _CHECK_CREDIT,
    r"unknown (option|argument)|unexpected argument": "update that command",
}
_FILTERED = re.compile(r"content.(filter|management|policy)|moderation|flagged", re.I)
_PASSING = re.compile(r"\b(429|50[0234]|529)\b|rate.limit|overloaded|timed out|disconnected", re.I)
_LENGTH = 1000


def fault(status: int | None, text: str, headers: Mapping[str, str] | None = None) -> Exception:
    """The error to raise for a failed request."""
    text = one_line(text, _LENGTH)
    message = f"HTTP {status}: {text}" if status else text
    if status and status >= 500 and status != 501:
        return TransientError(message, _retry_after(headers or {}))
    if _FILTERED.search(text):
        return CallError(f"the provider's filter refused the text ({message})")
    by_words = (hint for words, hint in _HINT_BY_WORDS.items() if re.search(words, text, re.I))
    if hint := _HINT_BY_STATUS.get(status or 0) or next(by_words, None):
        return ConfigurationError(message, hint)
    if status in (408, 409, 429) or (status is None and _PASSING.search(text)):
        return TransientError(message, _retry_after(headers or {}))
    return CallError(message)


def connection_fault(error: BaseException, host: str) -> Exception:
    """The error to raise when no reply came."""
    causes = [error]
    while cause := causes[-1].__cause__:
        causes.append(cause)
    never_connected = any("Connector" in type(cause).__name__ for cause in causes)
    kind = UnreachableError if never_connected else TransientError
    return kind(f"no reply from {host}: {causes[-1] or type(causes[-1]).__name__}")


def rejects(status: int, text: str, feature: str) -> bool:
    """Whether an endpoint turned a request down over a feature, given as a pattern."""
    return status in (400, 422, 500, 501) and bool(re.search(feature, text, re.I))


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "")
    try:
        seconds = float(value)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
        except ValueError:
            return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
