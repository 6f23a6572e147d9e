"""Tells code that could take part in a flow from code that cannot, without parsing it.

The words come from the library's own tables, so a new model needs no entry here.
"""

import re
from collections.abc import Iterator
from functools import cache

from lookglass.base.lazy import regex
from lookglass.code.facts import PARSED, Action, Language
from lookglass.code.functions import words_of
from lookglass.code.paths import path_hints
from lookglass.text.matcher import Matcher

# These are named all over harmless code, so only their active members count.
_EVERYDAY_NAMES = """
    os sys urllib shutil pathlib Path asyncio yaml torch pandas pd bytes bytearray base64 codecs
    gzip zlib http https net dns keyboard platform uuid getpass psutil fs process String Buffer
    document navigator PIL tls vm got ws ssl requests socket importlib imp axios Bun Deno wget
    websocket
"""
_EVERYDAY = frozenset(_EVERYDAY_NAMES.split())
_SPACE = r"[\s\\]*"
_SHARED = (
    r"[\"'`]~[/\"'`]|\\x[4-7][0-9a-f]\\x[4-7]|\\u00[4-7]",
    r"\.(?:get|put|patch|request)\(\s*(?:['\"]\w+['\"],\s*)?f?[\"'`]https?://",
)
_REFLECTION = {
    Language.PYTHON: (
        r"__builtins__|\bbuiltins\b|sys\.modules|\bposix\b.*\bsystem|\bverify\s*=\s*False",
        r"\b(?:_p|cP)ickle\b|\.(?:get|put|patch|request)\([^()]*\bheaders\s*=|\bPath\s+as\b",
        # A declared encoding can spell any word with other bytes.
        r"#.*coding[:=][ \t]*(?:[^uU\s]|[uU][^tT]|[uU][tT][fF][-_]?[^-_8])",
        # Python reads full-width and mathematical letters in a name as plain ones.
        "[\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d6a3]",
    ),
    Language.JAVASCRIPT: (
        r"\b(?:globalThis|global|window|process|this)\s*\[|\bReflect\.get\b|[=,(]\s*globalThis\b",
        r"\b(?:require|import)\s*\(\s*(?:[^\"'\s]|[\"'][^\"']*[\"']\s*[^)\s])",
        r"[\"'](?:node:)?(?:https?|net|tls|vm|dns|zlib|got|ws)[\"']",
        r"\b(?:require|import)\s*\(\s*[\"'](?:https?:|/tmp)",
        r"\bBuffer(?:\.from)?\s*\((?:\s*\[|[^;]*(?:base64|hex)[\w]*[\"'`])",
        r"\}\s*=\s*process\b|\b(?:homedir|rmSync)\b|\baxios\b",
        # A comment may stand between any two parts of a call.
        r"[\w.] ?/\*[^\n*]*\*/ ?[.(]|\./\*",
    ),
}
_UNNAMED = regex(rb"://|`|[%q]x|\$\w++\(")
"""An address, a command in quotes, or a call through a variable."""
_QUOTED_PATH = rb"\(\s*[\"']([^\"'\n]+)[\"']"
# Each starts with a fixed word, which `re` finds much faster than a choice of words.
_OPEN = regex(rb"open" + _QUOTED_PATH + rb"(?:\s*,\s*[\"']([wax]))?")
_NODE_FILE = regex(rb"File(?:(?<=readFile)|(?<=writeFile)|(?<=appendFile))(?:Sync)?" + _QUOTED_PATH)


def selects(language: Language, source: bytes) -> bool:
    """Tell whether code names a source, a sink, a decoder or a way to reach one unnamed."""
    if language in _REFLECTION:
        return _matcher(language).occurs(source)
    if language in PARSED or language is Language.BATCH or _UNNAMED.search(source):
        return True
    from lookglass.code.lexical.dialect import dialect_of

    dialect = dialect_of(language)
    return not dialect.active.isdisjoint(
        words_of(source.lower() if dialect.ignores_case else source)
    )


def prepare() -> None:
    """Compile the patterns now, so that worker processes started later find them cached."""
    for language in _REFLECTION:
        _matcher(language).prepare()


def is_active(language: Language, name: str) -> bool:
    """Tell whether a library name is, or leads to, a function that the prefilter looks for."""
    return name in _active_prefixes(language)


def named_files(source: bytes) -> Iterator[tuple[tuple[int, int], Action, str]]:
    """Find the files that code opens by name, without parsing it."""
    found = [(match, bool(match[2])) for match in _OPEN.finditer(source)]
    for match in _NODE_FILE.finditer(source):
        found.append((match, not source.endswith(b"read", 0, match.start())))
    for match, writes in found:
        action = Action.WRITE if writes else Action.READ
        yield match.span(), action, match[1].decode(errors="replace")


def _active_names(language: Language) -> list[str]:
    from lookglass.code.library import data, execution, system, web  # noqa: F401 (they fill the table)
    from lookglass.code.library.table import FUNCTIONS, PROPERTIES, Weight

    entries = FUNCTIONS[language] | PROPERTIES[language]
    return [name for name, entry in entries.items() if entry.weight is not Weight.QUIET]


@cache
def _active_prefixes(language: Language) -> frozenset[str]:
    names = _active_names(language)
    roots = {name.partition(".")[0] for name in names}
    parents = {name.rpartition(".")[0] for name in names}
    return frozenset((roots | parents) - _EVERYDAY - {"pathlib.Path"} | set(names))


@cache
def _matcher(language: Language) -> Matcher:
    words, members = set[str](), dict[str, set[str]]()
    for name in _active_names(language):
        root, dot, rest = name.partition(".")
        if root == "pathlib":
            continue
        if not root:
            words.add(rf"\.{rest}{_SPACE}\(")
        elif root in _EVERYDAY and dot:
            members.setdefault(root, set()).add(re.escape(rest.partition(".")[0]))
            if "." in rest:
                words.add(rf"\b{re.escape(name.rpartition('.')[0])}\b")
        elif root in _EVERYDAY:
            words.add(rf"\b{root}{_SPACE}\(")
        elif not dot:
            words.add(rf"(?:^|[^.\w]){re.escape(root)}{_SPACE}(?:[(),;\]\"'#]|/[*/]|$)")
        elif root[0] != "<":
            words.add(rf"\b{re.escape(root)}\b")
    for root, leaves in members.items():
        choice = "|".join(sorted(leaves))
        words.add(rf"\b{root}(?:[\"']\))?{_SPACE}\.{_SPACE}(?:{choice})\b")
        if language is Language.PYTHON:
            words.add(
                rf"\bfrom\s+{root}\b[\w.]*\s+import\s+(?:\([\w\s,]*|[\w ,]*)(?:\b(?:{choice})\b|\*)"
            )
    if language is Language.PYTHON:
        roots = "|".join(sorted(set(members) - {"bytes", "bytearray", "Path", "pd", "pandas"}))
        words.add(
            rf"\b(?:{roots})(?:\s+as\b|\.__dict__)|(?:=|getattr\(|vars\()\s*(?:{roots})\s*(?:[,);]|$)"
        )
    patterns = [f"(?-i){word}" for word in (*sorted(words), *_REFLECTION[language])]
    return Matcher(f"code-{language}", [*patterns, *_SHARED, *path_hints()])
