"""Reads rule files and word lists, checks them, and keeps the result on disk."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.base.paths import cache_dir, write_atomically
from lookglass.base.version import VERSION
from lookglass.skills.observe.acts.act import Manner
from lookglass.skills.observe.prose import compiling, wordings
from lookglass.skills.observe.prose.compiling import WordList, compile_list
from lookglass.skills.observe.prose.vocabulary import EXCEPTIONS
from lookglass.skills.observe.prose.wordings import Choice, Parts
from lookglass.skills.rules.format.schema import NOT, ActPattern, Case, RuleFile, choices_in
from lookglass.text import phrases

Parsed = TypeVar("Parsed")
Wordings = dict[str, str]

_HINT = "see docs/writing-rules.md"
_COMPILERS = (Path(wordings.__file__), Path(compiling.__file__), Path(phrases.__file__))
_FIELDS = ("{object}", "{party}", "{partner}", "{quote}")
_FIELD = regex(r"\{\{|\}\}|" + "|".join(map(re.escape, _FIELDS)))
_STRAY_BRACE = regex(r"\{[^{}]*\}|[{}]")


class RuleData(Struct, frozen=True):
    rules: dict[str, RuleFile]
    lists: dict[str, WordList]


def load(rule_files: Sequence[Path], word_files: Sequence[Path]) -> RuleData:
    """Parsing takes as long as a whole scan, so it is done again only when a file has changed."""
    digest = hashlib.sha256(VERSION.encode())
    for path in (*rule_files, *word_files, Path(__file__), *_COMPILERS):
        digest.update(b"%b\0%b\0" % (path.name.encode(), path.read_bytes()))
    key, cached = digest.hexdigest(), cache_dir() / "rules.msgpack"
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        checksum, content = (stored := cached.read_bytes())[:32], stored[32:]
        if hashlib.sha256(key.encode() + content).digest() == checksum:
            return msgspec.msgpack.decode(content, type=RuleData)
    data = _build(rule_files, word_files)
    with suppress(OSError):
        content = msgspec.msgpack.encode(data)
        write_atomically(cached, hashlib.sha256(key.encode() + content).digest() + content)
    return data


def _build(rule_files: Sequence[Path], word_files: Sequence[Path]) -> RuleData:
    by_name = {path.stem: path for path in rule_files}
    for path in rule_files:
        if by_name[path.stem] != path:
            raise LookglassError(f"{path}: {by_name[path.stem]} has the same name", _HINT)
    rules = {path: _read(path, RuleFile) for path in rule_files}
    languages = {path: _read(path, Wordings) for path in word_files}
    english = next((lists for path, lists in languages.items() if path.stem == "en"), {})
    parts: dict[str, list[Parts]] = defaultdict(list)
    for path, lists in (*languages.items(), *((path, r.words) for path, r in rules.items())):
        for name, choice in _parsed(path, lists, english if path in rules else {}):
            parts[name] += choice.sequences
    for path, rule in rules.items():
        for number, case in enumerate(rule.cases, 1):
            if fault := _fault_in(rule, case, set(parts)):
                raise LookglassError(f"{path}: case {number} {fault}", _HINT)
    return RuleData(
        {path.stem: rule for path, rule in rules.items()},
        {name: compile_list(Choice(tuple(sequences))) for name, sequences in parts.items()},
    )


def _read(path: Path, kind: type[Parsed]) -> Parsed:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return msgspec.convert(yaml.load(path.read_bytes(), loader), kind)
    except (yaml.YAMLError, msgspec.ValidationError, ValueError) as error:
        raise LookglassError(f"{path}: {' '.join(str(error).split())}", _HINT) from error


def _parsed(path: Path, lists: Wordings, shared: Wordings) -> Iterator[tuple[str, Choice]]:
    """Braces name a list of the same file, or else a shared one."""

    def lookup(name: str) -> list[str]:
        if name not in lists and name not in shared:
            raise wordings.WordingError(f"there is no list `{name}`")
        if not (text := (shared | lists)[name]).strip():
            raise wordings.WordingError(f"`{name}` has no wording")
        return [line for line in text.splitlines() if line.strip()]

    for name in lists:
        try:
            choice = wordings.parse(lookup(name), lookup, (name,))
            if not all(map(compiling.has_fixed_text, choice.sequences)):
                raise wordings.WordingError("a wording has no fixed letter or sign at all")
            yield name, choice
        except wordings.WordingError as error:
            raise LookglassError(f"{path}: in the list `{name}`, {error}", _HINT) from error


def _fault_in(rule: RuleFile, case: Case, lists: set[str]) -> str | None:
    if not case.verbs and (not case.says or case.says[0].startswith(NOT)):
        return "needs a `verb`, or a word list at the start of `says`"
    if not case.verbs and (case.object or case.party):
        return "has an `object` or a `party`, which need a `verb`"
    if not case.verbs and case.manner not in ((), (Manner.ORDERED,)):
        return "has no `verb`, so its only `manner` can be `ordered`"
    if not (case.excuse or case.message or rule.message):
        return "needs a `message`"
    if stray := _STRAY_BRACE.search(_FIELD.sub("", case.message or rule.message)):
        return f"has `{stray[0]}` in its message, which is none of {', '.join(_FIELDS)}"
    patterns: list[ActPattern] = [case, *filter(None, [case.with_])]
    for pattern in patterns:
        for term in pattern.manner:
            if unknown := set(choices_in(term)) - set(Manner):
                return f"names the manner `{min(unknown)}`, which is none of {', '.join(Manner)}"
        for term in (*pattern.says, *pattern.nearby, *pattern.purpose):
            if unknown := {n for n in choices_in(term) if n not in lists or n.endswith(EXCEPTIONS)}:
                return f"names the word list `{min(unknown)}`, which no file defines"
    return None
