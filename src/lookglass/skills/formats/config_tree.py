"""The one form into which JSON, YAML, TOML and INI are read. Every value knows its place."""

from collections.abc import Iterator

from msgspec import Struct

from lookglass.code.facts import Place


class Node(Struct, eq=False):
    """A scalar, a list or a mapping. Repeated keys are all kept: readers differ on which wins."""

    key: str
    """Its key in the mapping around it. Items of a list have none."""
    place: Place
    """Of a scalar, its text without quotes. Of the others, where they begin."""
    text: str = ""
    children: list["Node"] = []
    verbatim: bool = True
    """Whether `text` stands in the source exactly as it is, with no escape or folding."""

    def select(self, *keys: str) -> list["Node"]:
        """All nodes at a path below this one. `*` stands for any key and any item."""
        nodes = [self]
        for key in keys:
            nodes = [child for node in nodes for child in node.children if key in ("*", child.key)]
        return nodes

    def get(self, *keys: str) -> str:
        """The text at a path, the last if it is repeated, or else the empty string."""
        nodes = self.select(*keys)
        return nodes[-1].text if nodes else ""

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def scalars(self) -> list["Node"]:
        """The nodes at or below this one that have text."""
        return [node for node in self.walk() if node.text]

    def add(self, key: str, place: Place, text: str = "", *, verbatim: bool = True) -> "Node":
        """Append a child and return it."""
        child = Node(key, place, text, [], verbatim)
        self.children.append(child)
        return child


def span_of(nodes: list[Node]) -> Place:
    """The place that covers all of some nodes."""
    places = [node.place for node in nodes]
    start, end = min(place.start for place in places), max(place.end for place in places)
    return Place(places[0].file, start, end)
