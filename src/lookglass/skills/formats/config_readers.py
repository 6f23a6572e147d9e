"""Lenient readers of JSON, TOML and INI.

The standard parsers give no positions, keep one of two equal keys and stop at the first fault.
An agent may be more forgiving than they are, so these take whatever can be read.
"""

import re
from collections.abc import Iterator

from lookglass.base.cancel import Cancellation
from lookglass.code.facts import Place
from lookglass.skills.formats.config_tree import Node

_QUOTED = rb""""(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?"""
_JSON_TOKEN = rb"(?s)//[^\n]*+|/\*.*?(?:\*/|\Z)|%s|[][{}:,]|[^][{}:,\s\"']++" % _QUOTED
_LONG_QUOTED = rb'"{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5}|\Z)' + rb"|'{3}.*?(?:'{3,5}|\Z)"
_TOML_TOKEN = rb"(?s)#[^\n]*+|%s|%s|[][{}=,\n]|[^][{}=,\s\"'#]++" % (_LONG_QUOTED, _QUOTED)
_INI_LINE = (
    rb"(?m)^[ \t]*+(?:\[(?P<section>[^]\n]*+)\][ \t]*+)?"
    rb"(?:(?:export[ \t]++)?(?P<key>[^\s=#;]++)(?:[ \t]*+=[ \t]*+|[ \t]++)"
    rb"(?P<value>(?:\\\n|[^\n])*+(?:\n[ \t]++https?://\S++)*+))?"
)
_ESCAPE = r"(?s)\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(\n\s*)|(.))"
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}

Token = re.Match[bytes]


def read_json(data: bytes, place: Place, cancel: Cancellation) -> Node:
    """Read JSON with comments, stray commas, repeated keys or a missing outer brace."""
    root = Node("", Place(place.file, place.start, place.start))
    tokens = _tokens(_JSON_TOKEN, (b"//", b"/*"), data, place, cancel)
    _read_values(root, "", tokens, b":", only_one=False)
    objects = [child for child in root.children if not child.key]
    root.children = [child for child in root.children if child.key]
    root.children += [member for child in objects for member in child.children]
    return root


def read_toml(data: bytes, place: Place, cancel: Cancellation) -> Node:
    """Read TOML. A table that is opened twice is added to."""
    table = root = Node("", Place(place.file, place.start, place.start))
    tables: dict[tuple[Node, str], Node] = {}
    tokens = _tokens(_TOML_TOKEN, (b"#",), data, place, cancel)
    keys: list[str] = []
    brackets = 0
    for token in tokens:
        here = Place(place.file, *token.span())
        if token[0] == b"[":
            brackets += 1
        elif token[0] == b"]" and keys:
            table = _descend(root, keys, tables, here)
            if brackets > 1:
                array, table = table, table.add("", here)
                tables[array, ""] = table
            keys = []
        elif token[0] == b"=" and keys:
            parent = _descend(table, keys[:-1], tables, here)
            _read_values(parent, keys[-1], tokens, b"=", only_one=True)
            keys = []
        elif token[0] == b"\n":
            keys, brackets = [], 0
        elif token[0][:1] in b"\"'":
            keys.append(_scalar(token, place.file).text)
        else:
            keys += filter(None, token[0].decode(errors="replace").split("."))
    return root


def read_ini(data: bytes, place: Place, cancel: Cancellation) -> Node:
    """Read git, pip and npm configuration or a `.env` file. Sections and keys are lower-cased."""
    section = root = Node("", Place(place.file, place.start, place.start))
    for line in re.compile(_INI_LINE).finditer(data, place.start, place.end):
        cancel.check()
        if line["section"]:
            name = re.split(rb"[\s.]", line["section"].strip())[0].decode(errors="replace")
            section = root.add(name.lower(), Place(place.file, *line.span("section")))
        if line["key"]:
            value, start = line["value"].rstrip(), line.start("value")
            if len(value) > 1 and value[0] == value[-1] and value[0] in b"\"'":
                value, start = value[1:-1], start + 1
            key = line["key"].decode(errors="replace").strip("\"'").lower()
            section.add(key, Place(place.file, start, start + len(value)), value.decode())
    return root


def _tokens(
    pattern: bytes, comments: tuple[bytes, ...], data: bytes, place: Place, cancel: Cancellation
) -> Iterator[Token]:
    for count, token in enumerate(re.compile(pattern).finditer(data, place.start, place.end)):
        if not count % 1024:
            cancel.check()
        if not token[0].startswith(comments):
            yield token


def _descend(node: Node, keys: list[str], tables: dict[tuple[Node, str], Node], at: Place) -> Node:
    """The table at a dotted name. On the way, an array of tables stands for its last item."""
    for key in keys:
        node = tables.get((node, ""), node)
        if (node, key) not in tables:
            tables[node, key] = node.add(key, at)
        node = tables[node, key]
    return node


def _read_values(
    parent: Node, key: str, tokens: Iterator[Token], assign: bytes, *, only_one: bool
) -> None:
    """Add values to `parent`. A scalar becomes a key when `assign` follows it."""
    stack = [parent]
    for token in tokens:
        symbol, siblings = token[0], stack[-1].children
        if symbol in (b"{", b"["):
            stack.append(stack[-1].add(key, Place(parent.place.file, *token.span())))
            key = ""
        elif symbol in (b"}", b"]"):
            if len(stack) > 1:
                stack.pop()
        elif symbol == assign:
            if siblings and not siblings[-1].key and not siblings[-1].children:
                key = siblings.pop().text
        elif symbol not in (b",", b"\n"):
            siblings.append(_scalar(token, parent.place.file, key))
            key = ""
        if only_one and len(stack) == 1:
            return


def _scalar(token: Token, file: str, key: str = "") -> Node:
    raw, start = token[0], token.start()
    quote = raw[:3] if raw[:3] in (b'"""', b"'''") else raw[:1] if raw[:1] in b"\"'" else b""
    raw = raw[len(quote) :].removesuffix(quote)
    place = Place(file, start + len(quote), start + len(quote) + len(raw))
    text = raw.decode(errors="replace")
    if quote[:1] != b'"' or "\\" not in text:
        return Node(key, place, text, [])
    # A pair of `\u` escapes may make one character, and a lone half must not make a bad string.
    units = re.sub(_ESCAPE, _unescape, text).encode("utf-16", "surrogatepass")
    return Node(key, place, units.decode("utf-16", "replace"), [], verbatim=False)


def _unescape(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16))
    return "" if escape[3] else _ESCAPED.get(escape[4], escape[4])
