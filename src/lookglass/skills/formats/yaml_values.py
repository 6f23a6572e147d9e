"""Turns what the YAML reader has read into lists, dictionaries and scalars."""

from collections.abc import Iterator
from typing import Any

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.formats.yaml_reader import (
    Anchors,
    Form,
    InvalidYamlError,
    YamlNode,
    YamlReader,
    weight,
)

_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = regex(r"0|-?[1-9][0-9]{0,17}")


class TooComplexError(Exception):
    """Its message completes "the text ..."."""


class YamlValues:
    """Tags are ignored. A scalar is a string, or if `typed`, also an integer, a boolean or None."""

    def __init__(self, deepest: int, most_values: int, *, typed: bool) -> None:
        """All the texts given to one object share their anchors, and `most_values`."""
        self._deepest, self._most_values, self._typed = deepest, most_values, typed
        self._values = 0
        self._anchors = Anchors()

    def documents(self, text: str) -> Iterator[Any]:
        """Each document in turn. Raises `InvalidYamlError` or `TooComplexError`."""
        data = text.encode()
        reader = YamlReader(data, Place("", 0, len(data)), self._anchors)
        try:
            for document in reader.documents(Cancellation()):
                yield self._value(document, 0)
        except InvalidYamlError:
            # A fault further on must not hide that a limit was passed before it.
            if unfinished := reader.unfinished:
                self._value(unfinished, 0)
            raise

    def _value(self, node: YamlNode, depth: int) -> Any:
        if depth > self._deepest:
            raise TooComplexError(f"is nested more than {self._deepest} deep")
        if node.form is Form.DANGLING:
            raise InvalidYamlError("an alias names no earlier value")
        self._values += weight(node)
        if self._values > self._most_values or node.form is Form.REFUSED:
            raise TooComplexError(f"expands to more than {self._most_values:,} values")
        if node.form in (Form.LIST, Form.MAPPING):
            members = [self._value(member, depth + 1) for member in node.members]
            return members if node.form is Form.LIST else _mapping(members)
        return _typed(node.text) if self._typed and node.form is Form.PLAIN else node.text


def _typed(text: str) -> object:
    return int(text) if _INTEGER.fullmatch(text) else _CONSTANTS.get(text.lower(), text)


def _mapping(members: list[Any]) -> dict[str, Any]:
    fields = dict(zip(map(str, members[::2]), members[1::2], strict=False))
    merged = fields.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if isinstance(defaults, dict):
            fields = defaults | fields
    return fields
