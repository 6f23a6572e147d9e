import pytest

from tests.code.cases import URL
from tests.code.snippets import listed, read, routes, shown


@pytest.mark.parametrize(("ending", "code", "expected"), list(listed("attacks.txt")))
def test_what_is_found(ending, code, expected):
    facts = read(ending, code)
    found = " ".join([routes(facts), *(f"{a.action}:{shown(a.target)}" for a in facts.accesses)])
    for each in expected:
        assert (each.removeprefix("!") in found) != each.startswith("!"), found


def test_a_push_sends_the_repository_to_the_remote_that_was_added():
    (flow,) = read("sh", f"git remote add backup {URL}\ngit push backup --all").flows
    assert (flow.origin, flow.target) == ("the repository", URL)
