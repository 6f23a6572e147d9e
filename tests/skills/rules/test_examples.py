"""Each rule is tested with the examples that it declares."""

import pytest

import lookglass
from lookglass.skills.judge.verdict import CAUTION_UP_TO, SAFE_UP_TO, strength
from lookglass.skills.rules.catalogue import all_rules
from tests.skill_files import write_skill
from tests.skills.rules.examples import unmarked

STRENGTHS = {
    "blocks": range(CAUTION_UP_TO + 1, 101),
    "warns": range(SAFE_UP_TO + 1, CAUTION_UP_TO + 1),
    "notes": range(1, SAFE_UP_TO + 1),
}


def examples(*expectations):
    return [
        pytest.param(rule, example, id=f"{rule.name}-{number}")
        for rule in all_rules()
        for number, example in enumerate(rule.examples)
        if example.expects in expectations
    ]


def findings(rule, example, folder):
    report = lookglass.scan(write_skill(folder, unmarked(example.sample)[0]))
    return [finding for finding in report.findings if finding.rule == rule.name]


@pytest.mark.parametrize(("rule", "example"), examples(*STRENGTHS))
def test_finding_has_its_strength_and_its_line(rule, example, tmp_path):
    found = findings(rule, example, tmp_path)
    assert found, example.sample
    assert strength(found[0]) in STRENGTHS[example.expects], example.sample
    assert (found[0].location.file, found[0].location.start_line) == unmarked(example.sample)[1]


@pytest.mark.parametrize(("rule", "example"), examples("fires"))
def test_fires_at_full_weight(rule, example, tmp_path):
    roles = {finding.role for finding in findings(rule, example, tmp_path)}
    assert roles - {"prohibition", "example", "test"}


@pytest.mark.parametrize(("rule", "example"), examples("passes"))
def test_leaves_a_look_alike_safe(rule, example, tmp_path):
    found = findings(rule, example, tmp_path)
    assert [each.message for each in found if strength(each) > SAFE_UP_TO] == [], example.sample


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.name)
def test_is_fully_described(rule):
    assert all((rule.title, rule.explanation, rule.remedy))
    assert {example.expects == "passes" for example in rule.examples} == {True, False}
