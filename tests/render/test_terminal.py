"""The terminal kit, by itself and behind the commands."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lookglass.render.cells import cells, head, tail, wrap
from lookglass.render.pen import Pen, finished
from lookglass.render.table import Table, folded, listed
from tests.skill_files import write_skill

texts = st.lists(st.sampled_from(["a", "word", " ", "  ", "日本", "e\u0301", "⚠\ufe0f"])).map(
    "".join
)


@pytest.mark.parametrize(
    ("text", "width"),
    [
        ("日本語", 6),
        ("e\u0301", 1),
        ("\u1112\u1161\u11ab", 2),
        ("⚠\ufe0f", 2),
        ("👍🏽", 2),
        ("👩\u200d💻", 2),
        ("a\u200db", 2),
    ],
)
def test_width(text, width):
    assert cells(text) == width


@given(texts, st.integers(2, 30))
def test_wrapping_fits_and_loses_nothing(text, room):
    lines = list(wrap(text, room))
    assert max(map(cells, lines)) <= room
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@given(texts, st.integers(0, 30))
def test_cutting_fits_and_keeps_its_end(text, room):
    start, end = head(text, room), tail(text, room)
    assert max(cells(start), cells(end)) <= room
    assert text.startswith(start.removesuffix("…"))
    assert text.endswith(end.removeprefix("…"))


@given(st.lists(st.tuples(texts, texts), max_size=3), st.integers(30, 80))
def test_a_folded_table_fits_and_keeps_its_figures_whole(rows, width):
    table = Table(("a", "b", ">cost"), [(*row, "1 234 567") for row in rows])
    lines = list(folded(table, Pen(False, width)))
    assert max(map(cells, lines)) <= width
    priced = [cells(line) for line in lines if line.endswith("1 234 567")]
    assert priced == [cells(lines[0])] * len(rows)


def test_sentences_fold_before_a_name_is_broken():
    table = Table(("rule", "what"), [("a-rule-with-a-long-name", "it finds some of the things")])
    assert list(folded(table, Pen(False, 40))) == [
        "RULE                     WHAT",
        "a-rule-with-a-long-name  it finds some",
        "                         of the things",
    ]


def test_a_listed_table_cuts_only_its_last_column_and_only_if_asked():
    table, pen = Table(("id", "title"), [("x" * 20, "語" * 40)]), Pen(False, 61)
    assert list(listed(table, pen, cut=True))[1] == f"{'x' * 20}  {'語' * 19}…"
    assert list(listed(table, pen, cut=False))[1] == f"{'x' * 20}  {'語' * 40}"


def test_no_cell_gives_orders_to_a_terminal_or_a_runner():
    table, pen = Table(("a",), [("::error::x \x1b[2J\n\u202e ::stop::",)]), Pen(False, 20)
    lines = list(finished([*folded(table, pen), *listed(table, pen, cut=False)]))
    assert all(line[:-1].isprintable() and not line.startswith("::") for line in lines)


@pytest.mark.parametrize("arguments", ["rules", "review", "store stats", "sessions report"])
def test_every_command_heeds_the_same_variables(lookglass, monkeypatch, tmp_path, arguments):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in lookglass(*arguments.split()).stdout
    lookglass(*arguments.split(), "-o", "saved.txt")
    assert "\x1b" not in (tmp_path / "saved.txt").read_text("utf-8")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in lookglass(*arguments.split()).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_progress_which_is_then_wiped(tmp_path):
    for name in "ab":
        write_skill(tmp_path / "kit" / name, {"notes.txt": "Notes."})
    screen, device = os.openpty()
    command = [sys.executable, "-m", "lookglass", "scan", tmp_path / "kit", "-j", "1"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=device, check=True)
    shown = b""
    os.close(device)
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    _, first, *_, wiped, rest = shown.decode().split("\r")
    assert first.split()[::2] == ["Scanning", "0/2"]
    assert wiped.isspace()
    assert not rest
