"""Whatever a skill says, it stays text in every format."""

import json
import re

import pyromark
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lookglass.skills.output.formats import FORMATS
from tests.sample_reports import rendered, report, saturated

PIECES = [
    *"`|\\\n\r \t*_[]<>#%,:",
    "```",
    "\x1b[2J",
    "\x9b",
    "\u202e",
    "\U000e0041",
    "\udcff",
    "<script>",
    "<img src=x>",
    "[a](http://a.example)",
    "![a](http://a.example)",
    "::error::",
    "##[error]",
    "word " * 18,
]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)
few = settings(max_examples=30)
OUR_TAGS = {"p", "pre", "code", "strong", "ul", "li", "details", "summary", "h1", "h2", "h3", "h4"}
TABLE_TAGS = {"table", "thead", "tbody", "tr", "th", "td"}


def pages(name, text):
    skills = saturated(text), report(name=text, error=text)
    for shown in ([skills[0]], [skills[1]], skills):
        yield rendered(name, *shown, show_suppressed=True)


@pytest.mark.parametrize("name", FORMATS)
@few
@given(hostile)
@example("".join(PIECES))
def test_no_format_holds_a_character_that_a_terminal_or_runner_obeys(name, text):
    for page in pages(name, text):
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\udcff\U000e0041]|##\\[", page)


@pytest.mark.parametrize("name", ["terminal", "markdown"])
@few
@given(hostile)
@example("word " * 18 + "::error::" * 3)
def test_no_line_is_a_workflow_command(name, text):
    for page in pages(name, text):
        assert not re.search(r"(?m)^\s*::", page)


@few
@given(hostile)
def test_markdown_holds_only_our_own_markup(text):
    for page in pages("markdown", text):
        html = pyromark.html(page, options=pyromark.Options.ENABLE_TABLES)
        assert set(re.findall(r"</?(\w+)", html)) <= OUR_TAGS | TABLE_TAGS


@few
@given(hostile)
def test_each_annotation_is_one_command_with_our_own_properties(text):
    lines = rendered("github", saturated(text)).split("\n")[:-1]
    assert len(lines) == 4
    for line in lines:
        properties = re.match("::error (.*?)::", line)[1].split(",")
        keys = [part.partition("=")[0] for part in properties]
        assert keys in (
            ["file", "line", "endLine", "title"],
            ["file", "line", "endLine", "col", "endColumn", "title"],
        )


@few
@given(hostile)
def test_json_keeps_the_text_exactly(text):
    page = rendered("json", saturated(text))
    assert page.isascii()
    assert json.loads(page)["skill"]["name"] == text
