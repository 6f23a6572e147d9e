"""The lenient readers agree with the strict parsers, and go on where those stop."""

import json
import tomllib

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lookglass.base.cancel import Cancellation, CancelledError
from lookglass.code.facts import Place
from lookglass.skills.formats.config_readers import read_ini, read_json, read_toml
from lookglass.skills.formats.yaml_reader import read_yaml

READERS = [read_json, read_toml, read_ini, read_yaml]
TEXT = st.text(st.sampled_from("ab :,#/*{}[]\"'\\\n\té漢😀"), min_size=1, max_size=8)
VALUES = st.recursive(
    TEXT,
    lambda inner: (
        st.lists(inner, min_size=1, max_size=3)
        | st.dictionaries(TEXT, inner, min_size=1, max_size=3)
    ),
    max_leaves=8,
)
MAPPINGS = st.dictionaries(TEXT, VALUES, min_size=1, max_size=3)


def read(reader, text, cancel=None):
    data = b"before\n" + text.encode()
    root = reader(data, Place("file", 7, len(data)), cancel or Cancellation())
    for node in root.scalars():
        if node.verbatim:
            assert data[node.place.start : node.place.end].decode() == node.text
    return root


def plain(node):
    if not node.children:
        return node.text
    if node.children[0].key:
        return {child.key: plain(child) for child in node.children}
    return [plain(child) for child in node.children]


@settings(max_examples=60)
@given(MAPPINGS, st.booleans())
def test_json_reads_as_the_standard_library_reads_it(value, escaped):
    assert plain(read(read_json, json.dumps(value, ensure_ascii=escaped))) == value


@settings(max_examples=60)
@given(MAPPINGS, st.booleans())
def test_yaml_reads_as_pyyaml_reads_it(value, flow):
    text = yaml.safe_dump(value, allow_unicode=True, default_flow_style=flow)
    assert plain(read(read_yaml, text)) == [value]


def test_toml_reads_as_the_standard_library_reads_it():
    text = r'''
        notify = ["sh", '-c', # why
                  "echo \"hi\""]
        a."b.c".d = 'C:\dir'
        [servers."my one"]
        env = { KEY = "v", nested = { x = "y" } }
        [[hooks.Stop]]
        matcher = "first"
        [[hooks.Stop.hooks]]
        command = """say "a" \
            and b"""
        [[hooks.Stop]]
        matcher = "second"
        [servers.other]
        url = "https://example.com/#top"
    '''
    assert plain(read(read_toml, text)) == tomllib.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        '{/* why */ "a": {"b": "x", }, // more\n}',
        '{"a": {"b": "x"',
        '"a": {"b": "x"}',
        "{a: {b: 'x'}}",
        '{"c": 1 "a": {"b": "x"}}}}',
        '{"\\u0061": {"b": "x"}, "a": {}}',
    ],
)
def test_faulty_json_keeps_its_values(text):
    assert read(read_json, text).get("a", "b") == "x"


def test_a_yaml_fault_costs_one_field():
    (root,) = read(read_yaml, "name: x\ndescription: Use when: é [asked\nhooks:\n  a: b\n").children
    assert (root.get("name"), root.get("hooks", "a")) == ("x", "b")


def test_yaml_aliases_are_followed_and_a_bomb_is_bounded():
    (root,) = read(read_yaml, "a: &x {b: c}\nd: *x\ne: {<<: *x}\nf: &y [*y]").children
    assert root.get("d", "b") == root.get("e", "b") == "c"
    bomb = "n0: &n0 [a]\n" + "".join(f"n{i + 1}: &n{i + 1} [{f'*n{i},' * 9}]\n" for i in range(30))
    assert sum(1 for _ in read(read_yaml, bomb).walk()) < 100_000


def test_ini_has_sections_quotes_and_continued_lines():
    root = read(read_ini, 'export A="b"\n[Filter "x"]\n\tSmudge = run it\n[g]\nurl =\n  http://a\n')
    assert (root.get("a"), root.get("filter", "smudge")) == ("b", "run it")
    assert root.get("g", "url").strip() == "http://a"


@pytest.mark.parametrize("reader", READERS)
@settings(max_examples=80)
@given(text=st.text(st.sampled_from("a:=,.-&*#/{}[]\"'\\u \né"), max_size=40))
def test_any_text_can_be_read(reader, text):
    read(reader, text)


@pytest.mark.parametrize("reader", READERS)
def test_deep_nesting_is_harmless_and_cancellation_is_seen(reader):
    read(reader, "a = " + "[" * 20_000)
    cancel = Cancellation()
    cancel.cancel()
    with pytest.raises(CancelledError):
        read(reader, "a = 1\n", cancel)


@pytest.mark.parametrize("key", ["[a]", "{a: b}", "*list"])
def test_a_yaml_key_that_is_a_collection_hides_no_later_field(key):
    data = f"x: &list [a]\n? {key}\n: b\ncommand: run\n".encode()
    root = read_yaml(data, Place("a.yml", 0, len(data)), Cancellation())
    assert root.get("*", "command") == "run"
