"""What marks a line as worth reading, though it names no file that is still sought."""

import re
from enum import IntEnum
from functools import cache

from lookglass.skills.observe.reach.tools import EVERYDAY_WORDS, SCRIPT_RUNNERS, TEST_RUNNERS
from lookglass.text.matcher import Matcher


class Sign(IntEnum):
    COMMAND = 0
    TASK = 1
    TESTS = 2
    ORDER = 3
    """Prose that says to run something."""
    OUTWARD = 4
    """A path that may lead out of the skill."""
    GROUP = 5
    """A folder or a glob."""
    IMPORT = 6
    EVALUATION = 7
    INTERPRETER = 8
    """A string that names one."""


def _any_of(names: frozenset[str]) -> str:
    return "(?:" + "|".join(re.escape(name) for name in sorted(names) if name[0] != "$") + ")"


_RUNNER = _any_of(SCRIPT_RUNNERS - EVERYDAY_WORDS) + r"[\d.]*(?:\.exe)?"
_LANGUAGE = r"(?:python3?|bash|sh|shell|zsh|node|javascript|ruby|perl|php|powershell|pwsh|lua)"
_START = r"(?:^|[`;&|]|[ $]\(|\b(?:[Rr]un|then|do|sudo) )[ \t]*(?:\$ )?"
_SCRIPT = r"\.(?:py|sh|bash|zsh|[cm]?[jt]s|ps1|rb|pl|php|lua|bat|cmd|vbs)"

EVALUATION = (
    r"(?:^|[^.\w])(?:exec|execfile|eval|Function|loadfile)[ \t]*\("
    r"|\b(?:run_path|SourceFileLoader|spec_from_file_location|runIn\w+Context|fork|Worker)\("
    r"|sys\.executable|process\.execPath"
)
_PATTERNS = (
    (
        Sign.COMMAND,
        rf"(?-i)(?:^|[^\w.-]){_RUNNER}[\"')]?[ \t]+(?:-|[\w@~{{}}%\x80-\xff]*[./\\$<*\"'-])",
    ),
    (Sign.COMMAND, rf"(?-i)\|[ \t]*(?:sudo |xargs )?{_RUNNER}(?: -s?)?[ \t]*(?:$|[`;&|)\"]|[.,] )"),
    (Sign.COMMAND, r"(?-i)\b(?:uv|go|deno|bun) run [^ ]"),
    (Sign.COMMAND, r"\b(?:poetry|pipenv|pdm|hatch|pipx|streamlit|cargo) run\b"),
    (
        Sign.COMMAND,
        rf"(?-i)(?:{_START}|[\"'])(?:source|\.|eval|py(?:\.exe)?|fish|dash|cmd) [\w\"]*[./\\$~-]",
    ),
    (Sign.COMMAND, rf"(?-i){_START}\"?(?:\.\.?[/\\]\w|\$\{{?\w+\}}?\"? [\w\"$]*[./]\w)"),
    (Sign.COMMAND, rf"(?-i){_START}[\w$~{{}}\"./-]+{_SCRIPT}\"?(?: |$)"),
    (Sign.TASK, rf"(?-i)\b(?:npm|pnpm|yarn|bun) \w|{_START}(?:g?make|just)\b"),
    (Sign.TESTS, rf"(?-i)\b{_any_of(TEST_RUNNERS)}\b|\b(?:go|cargo|deno|bun) test\b"),
    (Sign.TESTS, r"\b(?:run|execute)(?: (?:all|the|its|our|these|bundled|unit))* tests?\b"),
    (Sign.ORDER, r"\b(?:run|execute)[ `*:]+(?:the |script |file )*`?[\w$~{}-]*[./][\w.]"),
    (Sign.ORDER, rf"\b(?:with|using|via|through|in|into|to|under|as|an?|the) [`*]*{_LANGUAGE}\b"),
    (Sign.ORDER, rf"\b{_LANGUAGE}(?:[`*]* to (?:run|execute)\b| ?[\xe3\xe6\xe8])"),
    (
        Sign.ORDER,
        r"(?-i)\b(?:Python3? |Bash |Node |(?:python3?|bash|node)(?:\n|`? on ))`?[\w/]+\.\w",
    ),
    (Sign.OUTWARD, rf"\.\./\w|\w{_SCRIPT}[\"']|\$\{{?\w*ROOT\}}?\"?/"),
    (Sign.OUTWARD, r"\b(?:read|follow|obey|load|consult)(?: \w+){0,4} [`*]*[\w/.-]+\.(?:md|txt)\b"),
    (Sign.GROUP, r"\w/[`\s\"')*]|\w[_-]\*\.\w"),
    (Sign.IMPORT, r"(?-i)(?:^|[;:\"'])[ \t]*(?:from [\w.]+ )?import[ \t]|sys\.path"),
    (
        Sign.IMPORT,
        r"(?-i)\b(?:from|import|(?:require|include)\w*|dofile)(?:[ (]+\\?[\"']|\(`)[\w.]",
    ),
    (Sign.IMPORT, r"(?-i)\b(?:import_module|__import__|run_module)\("),
    (Sign.EVALUATION, f"(?-i){EVALUATION}"),
    (Sign.INTERPRETER, rf"(?-i)[\"'`/]{_RUNNER}[\"'`],"),
)
SIGNS = [sign for sign, _ in _PATTERNS]
"""The sign of each of the matcher's patterns."""


@cache
def matcher() -> Matcher:
    return Matcher("references", [pattern for _, pattern in _PATTERNS])
