"""Reads the front matter of a `SKILL.md`, as leniently as agents do."""

import re
from typing import Any

from lookglass.base.lazy import regex
from lookglass.skills.bundle import Manifest
from lookglass.skills.formats import limits
from lookglass.skills.report import Gap

_OPENING = regex(rb"\s*---[ \t]*\n")
_CLOSING = regex(rb"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.M)
_KEY = regex(rb"""^["']?([\w\x80-\xff][^\n:"']{0,200})["']?:""", re.M)
# Most front matter is a few such lines, which spares the start-up cost of importing YAML.
_PLAIN_LINES = regex(rb"(?:[A-Za-z][\w-]*: +(?!(?i:true|false|null) *\n)[A-Za-z][^\n#\t]*\n|\n)*")
_INDENTING_TABS = regex(r"^\t+|(?<=:)\t", re.M)


def find_front_matter(text: bytes) -> tuple[int, int, int] | None:
    """Where its fields start and stop, and where the body starts."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING.search(text, opening.end())
    return (opening.end(), *closing.span()) if opening and closing else None


def read_manifest(path: str, text: bytes) -> tuple[Manifest, Gap | None]:
    """The fields of a skill's main file, and the limit that they passed, if any."""
    if not (found := find_front_matter(text)):
        return Manifest(path), None
    start, stop, body = found
    if stop - start > limits.FRONT_MATTER_BYTES:
        return Manifest(path), _refusal(f"is over {limits.FRONT_MATTER_BYTES // 1024} KiB")
    keys = list(_KEY.finditer(text, start, stop))
    ends = [key.start() for key in keys[1:]] + [stop]
    spans = {
        key[1].decode(errors="replace").strip(): (key.start(), end)
        for key, end in zip(keys, ends, strict=False)
    }
    pieces = {name: text[begin:end].decode() for name, (begin, end) in spans.items()}
    if _PLAIN_LINES.fullmatch(text, start, stop):
        fields, gap = {name: _as_written(piece) for name, piece in pieces.items()}, None
    else:
        fields, gap = _parse(text[start:stop].decode(), pieces)
    spans = {name: spans.get(name, (start, stop)) for name in fields}
    return Manifest(path, fields, spans, body), gap


def _parse(whole: str, pieces: dict[str, str]) -> tuple[dict[str, Any], Gap | None]:
    """Where the whole is not valid YAML, each field is read by itself, or else taken as text."""
    from lookglass.skills.formats.yaml_reader import InvalidYamlError
    from lookglass.skills.formats.yaml_values import TooComplexError, YamlValues

    values = YamlValues(limits.FRONT_MATTER_DEPTH, limits.FRONT_MATTER_VALUES, typed=True)

    def mapping(text: str) -> dict[str, Any] | None:
        try:
            first = next(values.documents(text), None)
        except InvalidYamlError:
            return None
        return first if isinstance(first, dict) else None

    try:
        fields = mapping(whole)
        if fields is not None:
            return fields, None
        fields = {}
        for name, piece in pieces.items():
            spaced = _INDENTING_TABS.sub(lambda tabs: "  " * len(tabs[0]), piece)
            fields[name] = (mapping(spaced) or {}).get(name, _as_written(piece))
    except TooComplexError as error:
        return {name: _as_written(piece) for name, piece in pieces.items()}, _refusal(str(error))
    return fields, None


def _as_written(piece: str) -> str:
    lines = piece.partition(":")[2].split("\n")
    return " ".join(filter(None, (line.strip(" \t") for line in lines)))


def _refusal(problem: str) -> Gap:
    return limits.over_limit("manifest_limit", f"the front matter {problem}")
