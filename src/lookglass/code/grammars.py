"""Syntax trees from tree-sitter. A grammar is imported when it is first needed."""

import importlib
import re
import time
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from lookglass.base.cancel import CancelledError, DeadlineError
from lookglass.code.run import LimitError, Run
from lookglass.text.matcher import character_start

if TYPE_CHECKING:
    from tree_sitter import Language, Node

LARGEST_SOURCE = 1 << 21
"""The most bytes that a native parser is given."""

_CHUNK = 1 << 10
# Recovery from errors can read the same text again and again. Honest code stays far below this.
_MOST_REREADS = 64
# It can also take quadratic time, in work that nothing counts. This is 40 times the usual pace.
_CPU_SECONDS, _CPU_SECONDS_PER_BYTE = 0.5, 1e-5

_INDENTATION = re.compile(rb"^(?:[ \t\f]|\\\n)++", re.M)
_MOST_INDENTATIONS = 300


def check_size(source: bytes) -> None:
    if len(source) > LARGEST_SOURCE:
        raise LimitError(f"it is larger than {LARGEST_SOURCE >> 20} MB")


def parse(grammar: str, source: bytes, run: Run) -> "Node":
    """Parse a text that is handed over in chunks, so that the work can be counted and stopped."""
    from tree_sitter import Parser

    check_size(source)
    # This grammar saves each open block's indentation in a buffer of fixed size, and overruns it.
    if grammar == "python" and len(set(_INDENTATION.findall(source))) > _MOST_INDENTATIONS:
        raise LimitError("it is nested too deeply")
    parser = Parser(_language(grammar))
    if len(source) <= _CHUNK:
        return parser.parse(source).root_node
    allowed = _MOST_REREADS * (len(source) // _CHUNK + 1)
    latest = time.thread_time() + _CPU_SECONDS + _CPU_SECONDS_PER_BYTE * len(source)
    stopped: list[Exception] = []

    def chunk(offset: int, _point: object) -> bytes:
        nonlocal allowed
        allowed -= 1
        try:
            run.cancel.check()
            if allowed < 0 or time.thread_time() > latest:
                raise LimitError("its syntax takes too long to work out")
        except (CancelledError, DeadlineError, LimitError) as error:
            stopped.append(error)
            return b""
        return source[offset : character_start(source, offset + _CHUNK)]

    root = parser.parse(chunk).root_node
    if stopped:
        raise stopped[0]
    return root


def errors(node: "Node") -> Iterator["Node"]:
    """The outermost parts of a tree that could not be parsed."""
    for child in node.children:
        if child.is_error:
            yield child
        elif child.has_error:
            yield from errors(child)


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    if grammar in ("typescript", "tsx"):
        module = importlib.import_module("tree_sitter_typescript")
        return Language(getattr(module, f"language_{grammar}")())
    return Language(importlib.import_module(f"tree_sitter_{grammar}").language())
