import html

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lookglass.render.inert import markdown_block, markdown_text, one_line, printable, sheet_cell

MARKUP = st.lists(
    st.sampled_from([*"`*_[]()<>#!|~&\\-+=1. \n", "```", "<b>", "&lt;", "a", "https://example.com"])
).map("".join)


def test_what_a_terminal_would_obey_or_hide_is_spelled_out():
    assert printable("a\x1b[2J\r\u202e\u200b\U000e0041\ud800") == (
        "a<U+001B>[2J<U+000D><U+202E><U+200B><U+E0041><U+D800>"
    )


def test_ordinary_text_stays():
    text = "café\t中文 مرحبا 👨\u200d👩\u200d👧\n"
    assert printable(text) == text


def test_one_line():
    assert one_line(" a\n\tb  c ") == "a b c"
    assert (one_line("abcd", 4), one_line("abcde", 4)) == ("abcd", "abc…")


@given(MARKUP.filter(str.strip))
def test_markdown_text_renders_as_itself(text):
    rendered = pyromark.html(markdown_text(text))
    assert rendered == f"<p>{html.escape(one_line(text))}</p>\n"


@given(MARKUP)
def test_nothing_closes_a_block(text):
    rendered = pyromark.html(markdown_block(text))
    assert rendered == f'<pre><code class="language-text">{html.escape(text)}\n</code></pre>\n'


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_formula_stays_text(formula):
    assert sheet_cell(f"\t {formula}") == f"'{formula}"
    assert sheet_cell(f"a{formula}") == f"a{formula}"
