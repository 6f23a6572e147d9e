"""Makes untrusted text safe to show: it stays text in a terminal, in Markdown and in a sheet."""

import re

from lookglass.base.lazy import regex

# Controls, direction overrides, invisible characters, lone surrogates and tag characters.
HIDDEN = (
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u2028-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\U000e0000-\U000e01ef]"
)
# GitHub's and Azure's runners obey `##[command]` and `##vso[command]` anywhere in a log line.
_UNPRINTABLE = regex(HIDDEN + r"|\[(?:(?<=##\[)|(?<=##vso\[))")
_HIDDEN_RUN = regex(HIDDEN + "{4,}")
_MARKDOWN_SYNTAX = regex(r"[\\`*_{}\[\]<>()#+!|~&$@=:]|(?<=www)\.|^-|(?<=\d)\.(?!\S)", re.I)
_BACKTICKS = regex("`+")


def printable(text: str) -> str:
    """Spell out each character that a terminal would obey or hide. Line breaks and tabs stay."""
    return _UNPRINTABLE.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def abridged(text: str) -> str:
    """Printable text in which a long run of hidden characters is counted instead of spelt out."""
    return printable(_HIDDEN_RUN.sub(lambda run: f"<{len(run[0])} hidden characters>", text))


def one_line(text: str, limit: int | None = None) -> str:
    """Printable text on a single line, cut to `limit` characters."""
    line = " ".join(printable(text).split())
    return line if limit is None or len(line) <= limit else line[: limit - 1] + "…"


def markdown_text(text: str) -> str:
    """One line of Markdown that renders as exactly this text, without links or markup."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))


def markdown_code(text: str) -> str:
    """A code span, also for a table cell. Only in code does GitHub leave `@name` and `#1` alone."""
    # Parsers disagree on whether an escaped pipe ends a cell when a backslash precedes it.
    line = one_line(text).replace("|", "¦")
    fence = "`" * (_longest_backticks(line) + 1)
    return f"{fence} {line} {fence}" if "`" in line or not line else f"`{line}`"


def markdown_block(text: str) -> str:
    """A fenced block that nothing in the text can close."""
    fence = "`" * max(3, _longest_backticks(text) + 1)
    return f"{fence}text\n{printable(text)}\n{fence}"


def sheet_cell(text: str) -> str:
    """A CSV cell that no spreadsheet evaluates."""
    cell = one_line(text)
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def _longest_backticks(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)
