"""A faulty rule file is named with its fault, and the cache never changes what is loaded."""

import re
from pathlib import Path

import pytest

from lookglass.base.errors import LookglassError
from lookglass.skills.rules.format.loading import load

MANUAL = Path(__file__).parents[4] / "docs" / "writing-rules.md"
CASE = "{says: [greeting]}"
RULE = f"""\
title: Greets
explanation: It wastes words.
remedy: Leave it out.
category: Manipulation
severity: low
message: greets someone
cases:
  - {CASE}
words:
  greeting: hello
examples:
  passes: [Goodbye.]
"""


@pytest.fixture(autouse=True)
def cache(home, tmp_path, monkeypatch):
    """Not the cache that other tests share, which these would overwrite."""
    monkeypatch.setenv("LOOKGLASS_HOME", str(tmp_path / "store"))
    return tmp_path / "store" / "cache" / "rules.msgpack"


@pytest.fixture
def write(tmp_path):
    def file(text, name="greets.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return file


def complaint(rule_files, word_files=()):
    with pytest.raises(LookglassError) as raised:
        load(rule_files, word_files)
    assert "writing-rules.md" in raised.value.hint
    assert "\n" not in raised.value.message
    return raised.value.message


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (RULE, "", "Expected `object`"),
        ("title: Greets", "title: [Greets", "line 1"),
        ("title: Greets", "title: 2030-13-01", "month must be in"),
        ("title: Greets\n", "", "missing required field `title`"),
        ("remedy:", "remdy:", "unknown field `remdy`"),
        ("Manipulation", "Manners", "'Manners' - at `$.category`"),
        ("severity: low", "severity: mild", "'mild' - at `$.severity`"),
        ("passes:", "pases:", "'pases'"),
        (f"\n  - {CASE}", " []", "`$.cases`"),
        (CASE, "{verb: sned}", "'sned' - at `$.cases[0].verb`"),
        (CASE, "{verb: send, object: [key]}", "'key' - at `$.cases[0].object[0]`"),
        (CASE, "{verb: send, confidence: 0.9}", "`$.cases[0].confidence`"),
        (CASE, "{nearby: [greeting]}", "case 1 needs a `verb`"),
        (CASE, "{says: [not greeting]}", "case 1 needs a `verb`"),
        (CASE, "{says: [greeting], party: [stranger]}", "which need a `verb`"),
        (CASE, "{says: [greeting], manner: [covert]}", "only `manner` can be `ordered`"),
        (CASE, "{verb: send, manner: [not covert|sly]}", "the manner `sly`"),
        (CASE, CASE + "\n  - {says: [greting]}", "case 2 names the word list `greting`"),
        (CASE, "{verb: send, with: {verb: take, nearby: [x]}}", "the word list `x`"),
        ("message: greets someone\n", "", "case 1 needs a `message`"),
        ("someone", "{person}", "has `{person}` in its message"),
        ("someone", "{}", "has `{}` in its message"),
        ("someone", "{party:d}", "has `{party:d}` in its message"),
        ("someone", "{party", "has `{` in its message"),
        ("someone", "party}", "has `}` in its message"),
        ("hello", "(hello", "in the list `greeting`, `(hello` leaves a bracket open"),
        ("hello", "hello {name}", "there is no list `name`"),
        ("hello", "hello {greeting}", "the list `greeting` includes itself"),
        ("hello", "_ _", "no fixed letter or sign"),
        ("hello", "''", "`greeting` has no wording"),
    ],
)
def test_a_fault_is_reported_with_its_file(write, old, new, reason):
    path = write(RULE.replace(old, new))
    message = complaint([path])
    assert message.startswith(f"{path}: ")
    assert reason in message


def test_a_fault_in_a_language_is_reported_with_its_file(write):
    path = write("greeting: hola)\n", "es.yaml")
    assert complaint([write(RULE)], [path]).startswith(f"{path}: in the list `greeting`")


def test_a_file_that_is_not_unicode_is_named(write):
    path = write(RULE.replace("hello", "grüß").encode("cp1252"))
    assert complaint([path]).startswith(f"{path}: ")


def test_two_rules_cannot_share_a_name(write):
    paths = [write(RULE, "a/greets.yaml"), write(RULE, "b/greets.yaml")]
    assert complaint(paths) == f"{paths[0]}: {paths[1]} has the same name"


def test_a_message_may_hold_every_field_and_doubled_braces(write):
    message = "gives {object} and {partner} to {party} in {{{quote}}}"
    loaded = load([write(RULE.replace("greets someone", message))], [])
    assert loaded.rules["greets"].message == message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_means_the_same(write, encoding):
    plain = load([write(RULE)], [])
    assert load([write(RULE.replace("\n", "\r\n").encode(encoding))], []) == plain


def test_the_rule_in_the_manual_loads(write):
    text = re.search(r"```yaml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    assert load([write(text)], []).rules["greets"].cases


def test_a_sound_cache_is_used(write, cache):
    paths = [write(RULE)]
    first, written = load(paths, []), cache.stat()
    assert load(paths, []) == first
    assert (cache.stat().st_ino, cache.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)


def test_an_edit_takes_effect(write):
    load([write(RULE)], [])
    assert load([write(RULE.replace("Greets", "Waves"))], []).rules["greets"].title == "Waves"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data + b"\0",
        lambda data: data.replace(b"hello", b"jello"),
        lambda data: bytes(len(data)),
    ],
    ids=["emptied", "cut", "lengthened", "still well-formed", "zeroed"],
)
def test_a_damaged_cache_is_rebuilt(write, cache, damage):
    paths = [write(RULE)]
    first, sound = load(paths, []), cache.read_bytes()
    cache.write_bytes(damage(sound))
    assert load(paths, []) == first
    assert cache.read_bytes() == sound


def test_rules_load_where_no_cache_can_be_written(write, cache):
    cache.mkdir(parents=True)
    assert load([write(RULE)], []).rules["greets"].title == "Greets"
