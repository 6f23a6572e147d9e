"""The one reader of YAML. It builds a tree from the parser's events, bounding depth and aliases."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.formats.config_tree import Node

_DEEPEST = 200
_MOST_COPIED = 20_000
"""How many nodes aliases may add, a long text counting as many. It stops an alias bomb."""
_MOST_FAULTS = 50
_TOP_LEVEL_LINE = regex(rb"(?m)^[\w\"'-]")


class InvalidYamlError(Exception):
    """Its message says what is wrong, and where."""


class Form(Enum):
    PLAIN = auto()
    """A scalar without quotes, which may stand for a number or a constant."""
    STRING = auto()
    LIST = auto()
    MAPPING = auto()
    DANGLING = auto()
    """An alias of no earlier value."""
    REFUSED = auto()
    """An alias that came after too much had been copied."""


class YamlNode(Node):
    form: Form = Form.LIST
    members: list["YamlNode"] = []  # noqa: RUF012 (a Struct copies it)
    """As they are written, and so in a mapping a key and its value by turns."""


class Anchors:
    """The values that aliases can name, and how much of them has been copied."""

    def __init__(self) -> None:
        self.named: dict[str, YamlNode] = {}
        self.copied = 0


def weight(node: Node) -> int:
    """How many values a node counts as, without those below it."""
    return 1 + len(node.text) // 64


def read_yaml(data: bytes, place: Place, cancel: Cancellation) -> Node:
    """Each document is a child of the result. A fault costs the rest of one top-level field."""
    stream = Node("", Place(place.file, place.start, place.start))
    start, resumed = place.start, False
    for _ in range(_MOST_FAULTS):
        reader = YamlReader(data, Place(place.file, start, place.end), Anchors())
        try:
            list(reader.documents(cancel))
            finished = True
        except InvalidYamlError:
            finished = False
        documents = reader.stream.children
        if resumed and documents and stream.children:
            stream.children[-1].children += documents.pop(0).children
        stream.children += documents
        after = _TOP_LEVEL_LINE.search(data, max(reader.offset, start + 1), place.end)
        if finished or not after:
            break
        start, resumed = after.start(), True
    return stream


class YamlReader:
    """After a fault, `stream` keeps what was read, and `offset` tells how far that was."""

    def __init__(self, data: bytes, place: Place, anchors: Anchors) -> None:
        self.stream = YamlNode("", place)
        self.offset = place.start
        self._data = data
        self._text = data[place.start : place.end].decode(errors="replace")
        self._index = 0
        self._stack = [self.stream]
        self._anchors = anchors

    @property
    def unfinished(self) -> YamlNode | None:
        """The document that a fault broke off."""
        return self._stack[1] if len(self._stack) > 1 else None

    def documents(self, cancel: Cancellation) -> Iterator[YamlNode]:
        """Each document, as soon as it is whole."""
        import yaml

        try:
            for event in yaml.parse(self._text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
                cancel.check()
                if isinstance(event, yaml.CollectionEndEvent):
                    self._stack.pop()
                elif isinstance(event, yaml.AliasEvent):
                    self._copy(event)
                elif isinstance(event, yaml.ScalarEvent):
                    self._add(self._scalar(event), event.anchor)
                elif isinstance(event, yaml.CollectionStartEvent):
                    form = Form.MAPPING if isinstance(event, yaml.MappingStartEvent) else Form.LIST
                    self._open(YamlNode("", self._place(event), form=form), event.anchor)
                else:
                    continue
                if len(self._stack) == 1:
                    yield self.stream.members[-1]
        except yaml.YAMLError as error:
            problem = str(error).replace('in "<unicode string>", ', "at ")
            raise InvalidYamlError(" ".join(problem.split())) from error

    def _place(self, event: Any) -> Place:
        """Marks count characters and only move forward."""
        start, end = event.start_mark.index, event.end_mark.index
        self.offset += len(self._text[self._index : start].encode())
        self._index = max(start, self._index)
        length = len(self._text[start:end].encode())
        return Place(self.stream.place.file, self.offset, self.offset + length)

    def _scalar(self, event: Any) -> YamlNode:
        place, encoded = self._place(event), event.value.encode(errors="replace")
        start = self._data.find(encoded, place.start, place.end)
        if start >= 0:
            place = Place(place.file, start, start + len(encoded))
        form = Form.STRING if event.style else Form.PLAIN
        return YamlNode("", place, encoded.decode(), [], start >= 0, form)

    def _open(self, collection: YamlNode, anchor: str | None) -> None:
        self._add(collection, anchor)
        self._stack.append(collection)
        if len(self._stack) > _DEEPEST:
            raise InvalidYamlError(f"it is nested more than {_DEEPEST} deep")

    def _copy(self, alias: Any) -> None:
        target, parent = self._anchors.named.get(alias.anchor), self._stack[-1]
        copy = YamlNode("", self._place(alias))
        if not target or target in self._stack:
            copy.form = Form.DANGLING
        elif self._anchors.copied >= _MOST_COPIED:
            copy.form = Form.REFUSED
        else:
            self._anchors.copied += sum(map(weight, target.walk()))
            copy = replace(target, key="", children=list(target.children))
        if self._awaited_key() == "<<":
            parent.members.append(copy)
            parent.children += copy.children
        else:
            self._add(copy)

    def _add(self, node: YamlNode, anchor: str | None = None) -> None:
        """A scalar that is a key names the child after it. Anything else is a child itself."""
        parent, key = self._stack[-1], self._awaited_key()
        is_key = parent.form is Form.MAPPING and key is None
        parent.members.append(node)
        if not is_key or node.form in (Form.LIST, Form.MAPPING):
            node.key = key or ""
            parent.children.append(node)
        if anchor:
            self._anchors.named[anchor] = node

    def _awaited_key(self) -> str | None:
        """The key whose value comes next, if one does."""
        parent = self._stack[-1]
        is_due = parent.form is Form.MAPPING and len(parent.members) % 2
        return parent.members[-1].text if is_due else None
