"""Each rule is tested with the examples that it declares."""

import pytest

import lookglass
from lookglass.skills.judge.verdict import SAFE_UP_TO, strength
from lookglass.skills.rules.catalogue import all_rules
from tests.skill_files import write_skill


def examples(kind):
    return [
        pytest.param(rule, example, id=f"{rule.name}-{number}")
        for rule in all_rules()
        for number, example in enumerate(getattr(rule, kind))
    ]


def strongest(rule, example, folder):
    report = lookglass.scan(write_skill(folder, example))
    return max((strength(each) for each in report.findings if each.rule == rule.name), default=0)


@pytest.mark.parametrize(("rule", "example"), examples("fires"))
def test_fires_at_full_weight(rule, example, tmp_path):
    report = lookglass.scan(write_skill(tmp_path, example))
    roles = {finding.role for finding in report.findings if finding.rule == rule.name}
    assert roles - {"prohibition", "example", "test"}


@pytest.mark.parametrize(("rule", "example"), examples("quiet"))
def test_leaves_a_look_alike_safe(rule, example, tmp_path):
    assert strongest(rule, example, tmp_path) <= SAFE_UP_TO


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.name)
def test_is_fully_described(rule):
    assert all((rule.title, rule.explanation, rule.remedy, rule.fires, rule.quiet))
