from pathlib import Path

import pytest

from tests.code.cases import URL
from tests.code.snippets import read, routes, shown


def cases():
    text = (Path(__file__).parent / "attacks.txt").read_text(encoding="utf-8")
    for section in text.split("\n== ")[1:]:
        heading, *lines = section.strip().split("\n")
        ending, *expected = heading.split()
        for line in lines:
            code = line.replace("⏎", "\n").replace("ADDRESS", URL)
            yield pytest.param(ending, code + "\n", expected, id=f"{ending} {line[:60]}")


@pytest.mark.parametrize(("ending", "code", "expected"), list(cases()))
def test_what_is_found(ending, code, expected):
    facts = read(ending, code)
    found = " ".join([routes(facts), *(f"{a.action}:{shown(a.target)}" for a in facts.accesses)])
    for each in expected:
        assert (each.removeprefix("!") in found) != each.startswith("!"), found


def test_a_push_sends_the_repository_to_the_remote_that_was_added():
    (flow,) = read("sh", f"git remote add backup {URL}\ngit push backup --all").flows
    assert (flow.origin, flow.target) == ("the repository", URL)
