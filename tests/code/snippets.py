"""Builds snippets, and sums up facts so that tests can compare them whole."""

import re
from pathlib import Path

import pytest

from lookglass.base.cancel import Cancellation
from lookglass.code.analysis import analyse
from lookglass.code.facts import UNKNOWN, Language, Place, Snippet
from tests.code.cases import URL

LANGUAGES = {
    "sh": Language.SHELL,
    "py": Language.PYTHON,
    "js": Language.JAVASCRIPT,
    "ts": Language.TYPESCRIPT,
    "ps1": Language.POWERSHELL,
}
FENCE = re.compile(rb"^ *```(\w+)\n(.*?)^ *```", re.M | re.S)


def snippets_of(files):
    for path, text in files.items():
        source = text.encode()
        if path.endswith(".md"):
            for fence in FENCE.finditer(source):
                yield Snippet(Place(path, *fence.span(2)), LANGUAGES[fence[1].decode()], fence[2])
        else:
            language = LANGUAGES[path.rpartition(".")[2]]
            yield Snippet(Place(path, 0, len(source)), language, source, whole_file=True)


def read_files(files, prefiltered=True):
    return analyse(list(snippets_of(files)), Cancellation(), prefiltered=prefiltered)


def read(ending, text, prefiltered=True):
    return read_files({f"main.{ending}": text}, prefiltered)


def routes(facts):
    """Each flow as `source>sink`, sorted, without those that only save a download."""
    found = {f"{flow.source}>{flow.sink}" for flow in facts.flows}
    return " ".join(sorted(found - {"download>file"}))


def shown(text):
    return text.replace(UNKNOWN, "?")


def listed(name):
    """The cases of a file in this folder: the language, the code and the rest of its heading."""
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    for section in text.split("\n== ")[1:]:
        heading, *lines = section.strip().split("\n")
        ending, *expected = heading.split()
        for line in lines:
            code = line.replace("⏎", "\n").replace("ADDRESS", URL)
            yield pytest.param(ending, code + "\n", expected, id=f"{ending} {line[:60]}")
