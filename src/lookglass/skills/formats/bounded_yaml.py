"""Builds plain data from YAML's events, so that aliases and depth can be bounded as it goes."""

from collections.abc import Iterator
from typing import Any

import yaml

from lookglass.base.lazy import regex
from lookglass.skills.formats import limits

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = regex(r"0|-?[1-9][0-9]{0,17}")
_CHARACTERS_PER_VALUE = 64


class TooComplexError(Exception):
    """Its message completes "the front matter ..."."""


class BoundedYaml:
    """Tags are ignored, and a scalar is a string, an integer, a boolean or None."""

    def __init__(self) -> None:
        self._values = 0
        self._anchors: dict[str | None, tuple[Any, int]] = {}
        self._events: Iterator[Any] = iter(())

    def mapping(self, text: str) -> dict[str, Any] | None:
        """The text's first document, or None if that is not a valid mapping."""
        self._events = yaml.parse(text, _LOADER)
        try:
            first = next((e for e in self._events if isinstance(e, yaml.NodeEvent)), None)
            if not isinstance(first, yaml.MappingStartEvent):
                return None
            fields: dict[str, Any] = self._value(first, 0)
        except yaml.YAMLError:
            return None
        return fields

    def _value(self, event: Any, depth: int) -> Any:
        if depth > limits.FRONT_MATTER_DEPTH:
            raise TooComplexError(f"is nested more than {limits.FRONT_MATTER_DEPTH} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise yaml.YAMLError
            value, weight = self._anchors[event.anchor]
            self._count(weight)
            return value
        before = self._values
        self._count(1)
        if isinstance(event, yaml.ScalarEvent):
            self._count(len(event.value) // _CHARACTERS_PER_VALUE)
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = list(self._children(depth))
        else:
            value = _mapping(self._children(depth))
        self._anchors[event.anchor] = value, self._values - before
        return value

    def _children(self, depth: int) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._value(event, depth + 1)

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > limits.FRONT_MATTER_VALUES:
            raise TooComplexError(f"expands to more than {limits.FRONT_MATTER_VALUES:,} values")


def _scalar(event: yaml.ScalarEvent) -> object:
    text: str = event.value
    if event.style:
        return text
    return int(text) if _INTEGER.fullmatch(text) else _CONSTANTS.get(text.lower(), text)


def _mapping(children: Iterator[Any]) -> dict[str, Any]:
    fields = {str(key): value for key, value in zip(children, children, strict=False)}
    merged = fields.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if isinstance(defaults, dict):
            fields = defaults | fields
    return fields
