import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lookglass.skills.formats.front_matter import read_manifest
from lookglass.skills.report import Impact


def read(front_matter):
    return read_manifest("SKILL.md", f"---\n{front_matter}---\nBody\n".encode())


@pytest.mark.parametrize(
    ("front_matter", "fields"),
    [
        ("name: a\ndescription: Use when: it rains\n", {"description": "Use when: it rains"}),
        ("name: a\nnote: x: y\ntools: [Read, Bash]\n", {"note": "x: y", "tools": ["Read", "Bash"]}),
        ("name:\ta\nmetadata:\n\tauthor: b\n", {"metadata": {"author": "b"}}),
        ("name: a\ndescription: >-\n  one\n  two\n", {"description": "one two"}),
        ("name: a\nhint: [file] [depth]\n", {"hint": "[file] [depth]"}),
        ("name: a\nglob: *.md\n", {"glob": "*.md"}),
        ("name: a\nnote: one: two\n  three\n", {"note": "one: two three"}),
        ('"name": a\nauto: false\nturns: 3\n', {"auto": False, "turns": 3}),
        ("name: a\nday: 2026-13-45\nversion: 1.10\n", {"day": "2026-13-45", "version": "1.10"}),
        ("name: a\nb: &b {x: 1}\nc: {<<: *b, y: 2}\n", {"b": {"x": 1}, "c": {"x": 1, "y": 2}}),
        ("name: a\nrun: !!python/name:os.system ''\n", {"run": ""}),
        ("name: a\nnote: bell \x07\n", {"note": "bell \x07"}),
        ("{name: a, b: c}\n", {"b": "c"}),
    ],
)
def test_fields_are_read_as_their_author_meant(front_matter, fields):
    manifest, gap = read(front_matter)

    assert manifest.fields == {"name": "a", **fields}
    assert manifest.spans.keys() == manifest.fields.keys()
    assert gap is None


@pytest.mark.parametrize("text", [b"", b"# Title\n", b"---\nname: never closed\n"])
def test_missing_front_matter_is_no_gap(text):
    manifest, gap = read_manifest("SKILL.md", text)

    assert (manifest.fields, manifest.end, gap) == ({}, 0, None)


def test_spans_and_the_body_are_in_bytes():
    text = "\n---\nname: café\nhooks:\n  Stop: x\n---\nBody\n".encode()

    manifest, _ = read_manifest("SKILL.md", text)

    assert text[slice(*manifest.spans["hooks"])] == b"hooks:\n  Stop: x\n"
    assert text[manifest.end :] == b"Body\n"


def alias_bomb():
    levels = (f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    return "l0: &l0 [x]\n" + "".join(levels)


@pytest.mark.parametrize(
    "front_matter",
    [alias_bomb(), "a: " + "[" * 500 + "]" * 500 + "\n", "a: b\n" * 60_000],
    ids=["aliases", "depth", "size"],
)
def test_a_bomb_is_refused(front_matter):
    manifest, gap = read(front_matter)

    assert gap.impact is Impact.FAILS_GATE
    assert len(repr(manifest.fields)) < 2 * len(front_matter)


def test_an_alias_to_itself_is_only_text():
    assert read("a: &a [*a]\n")[0].fields == {"a": "&a [*a]"}


words = st.text("abc :#-'\"[é\t", min_size=1, max_size=12)


@given(st.dictionaries(st.sampled_from(["name", "description", "a-b"]), words | st.lists(words)))
def test_valid_yaml_comes_back_as_it_was_written(fields):
    assert read(yaml.safe_dump(fields, allow_unicode=True))[0].fields == fields


@given(st.text("ab:- \n\t&*[]{}'\"|>#?!<\0é", max_size=60))
def test_any_front_matter_gives_fields(front_matter):
    manifest, gap = read(front_matter + "\n")

    assert gap is None
    assert all(isinstance(name, str) for name in manifest.fields)


def test_an_alias_is_followed_across_a_broken_field():
    text = b"---\nx: &words Takes notes.\nbroken: [\ndescription: *words\n---\n"
    assert read_manifest("SKILL.md", text)[0].fields["description"] == "Takes notes."


def test_depth_that_aliases_add_is_bounded_too():
    chain = "".join(f"a{n + 1}: &a{n + 1} {'[' * 30}*a{n}{']' * 30}\n" for n in range(3))
    _, gap = read_manifest("SKILL.md", f"---\na0: &a0 x\n{chain}---\n".encode())
    assert "nested more than 32 deep" in gap.message
