"""A lenient reader of YAML. A fault costs the rest of one top-level field, not of the file."""

import re

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Place
from lookglass.skills.formats.config_tree import Node

_DEEPEST = 200
_MOST_COPIED = 20_000
"""How many nodes aliases may add, a long text counting as many. It stops an alias bomb."""
_MOST_FAULTS = 50
_TOP_LEVEL_LINE = rb"(?m)^[\w\"'-]"


def read_yaml(data: bytes, place: Place, cancel: Cancellation) -> Node:
    """Read YAML. Each document of a stream is a child of the node that is returned."""
    import yaml

    stream = Node("", Place(place.file, place.start, place.start))
    start, resumed = place.start, False
    for _ in range(_MOST_FAULTS):
        reader = _Reader(data, Place(place.file, start, place.end))
        try:
            reader.read(cancel)
            finished = True
        except yaml.YAMLError:
            finished = False
        documents = reader.stream.children
        if resumed and documents and stream.children:
            stream.children[-1].children += documents.pop(0).children
        stream.children += documents
        after = re.compile(_TOP_LEVEL_LINE).search(data, max(reader.offset, start + 1), place.end)
        if finished or not after:
            break
        start, resumed = after.start(), True
    return stream


class _Reader:
    def __init__(self, data: bytes, place: Place) -> None:
        self.stream = Node("", place)
        self.offset = place.start
        self._data = data
        self._text = data[place.start : place.end].decode(errors="replace")
        self._index = 0
        self._stack = [(self.stream, False)]
        self._key: str | None = None
        self._anchors: dict[str, Node] = {}
        self._copied = 0

    def read(self, cancel: Cancellation) -> None:
        import yaml

        for event in yaml.parse(self._text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            cancel.check()
            if isinstance(event, yaml.CollectionEndEvent):
                self._stack.pop()
                self._key = None
            elif isinstance(event, yaml.NodeEvent) and event.start_mark and event.end_mark:
                place = self._place(event.start_mark.index, event.end_mark.index)
                if isinstance(event, yaml.AliasEvent):
                    self._copy(event.anchor or "", place)
                    continue
                if isinstance(event, yaml.ScalarEvent):
                    node = self._scalar(event.value, place)
                else:
                    node = self._add(Node("", place))
                    self._stack.append((node, isinstance(event, yaml.MappingStartEvent)))
                if event.anchor:
                    self._anchors[event.anchor] = node
                if len(self._stack) > _DEEPEST:
                    raise yaml.YAMLError

    def _place(self, start: int, end: int) -> Place:
        """Marks count characters and only move forward."""
        self.offset += len(self._text[self._index : start].encode())
        self._index = max(start, self._index)
        length = len(self._text[start:end].encode())
        return Place(self.stream.place.file, self.offset, self.offset + length)

    def _scalar(self, text: str, place: Place) -> Node:
        encoded = text.encode(errors="replace")
        start = self._data.find(encoded, place.start, place.end)
        if start >= 0:
            place = Place(place.file, start, start + len(encoded))
        return self._take(Node("", place, encoded.decode(), [], start >= 0))

    def _copy(self, anchor: str, place: Place) -> None:
        target = self._anchors.get(anchor)
        copy = Node("", place)
        if target and self._copied < _MOST_COPIED and all(target != n for n, _ in self._stack):
            self._copied += sum(1 + len(node.text) // 64 for node in target.walk())
            copy = Node("", target.place, target.text, list(target.children), target.verbatim)
        if self._key == "<<":
            self._stack[-1][0].children += copy.children
            self._key = None
        else:
            self._take(copy)

    def _take(self, node: Node) -> Node:
        """Use a node as the next key of a mapping if one is due, and otherwise as a value."""
        if self._stack[-1][1] and self._key is None:
            self._key = node.text
            return node
        return self._add(node)

    def _add(self, node: Node) -> Node:
        node.key, self._key = self._key or "", None
        self._stack[-1][0].children.append(node)
        return node
