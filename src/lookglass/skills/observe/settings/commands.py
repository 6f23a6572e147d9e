"""Turns values of structured files into code that can be read."""

import shlex

from msgspec import Struct

from lookglass.code.facts import Language, Snippet
from lookglass.skills.formats.config_tree import Node, span_of


class Automatic(Struct, frozen=True):
    """A command that runs without anyone asking for it."""

    snippet: Snippet
    trigger: str
    """What runs it, such as `the SessionStart hook`."""


def snippet_of(
    command: Node, arguments: list[Node] | None = None, language: Language = Language.SHELL
) -> Snippet | None:
    """The command in a string, or in a list of words, with any arguments that are given apart."""
    if command.text and not arguments:
        return Snippet(command.place, language, command.text.encode(), command.verbatim)
    listed = [
        word for word in (*command.children, *(arguments or ())) if word.text and not word.key
    ]
    if not listed:
        return None
    line = " ".join([command.text, *(_quote(word.text) for word in listed)]).strip()
    place = span_of([command, *listed] if command.text else listed)
    return Snippet(place, language, line.encode(), verbatim=False)


def arguments_for(command: Node, commands: list[Node], arguments: list[Node]) -> list[Node]:
    """Of a repeated key a reader takes the first or the last, so only those get the arguments."""
    return arguments if command in (commands[0], commands[-1]) else []


def _quote(word: str) -> str:
    """Agents expand `${NAME}` in an argument, so a path that holds one must keep its meaning."""
    plain = "${" in word and not any(mark in word for mark in " \"'`();|&<>\n\\")
    return f'"{word}"' if plain else shlex.quote(word)
