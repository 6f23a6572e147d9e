"""The manual's weights, points and verdicts are those that the judge uses."""

import re
from itertools import pairwise, product
from pathlib import Path

import pytest

from lookglass.skills.judge.verdict import CAUTION_UP_TO, SAFE_UP_TO, points, score_of, strength
from lookglass.skills.judge.weights import weight
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.report import Role, Severity
from lookglass.skills.rules.rule import Confidence
from tests.skills.judge.test_verdict import finding, verdict

DOCS = Path(__file__).parents[3] / "docs"
MEANT = Framing(Role.INSTRUCTION)
MENTIONS = [role for role in Role if not role.is_meant]
STANDINGS = {
    "It is meant": [
        (Framing(role), False) for role in Role if role.is_meant and role is not Role.DATA
    ],
    "Code in a data file": [(Framing(Role.DATA), False)],
    "Words in code or data": [(Framing(role), True) for role in (Role.CODE, Role.DATA)],
    "A mention, to judge by a word nearby or a file's name": [
        (Framing(role, is_proven=False), in_code) for role, in_code in product(MENTIONS, (0, 1))
    ],
    "A mention, as its grammar or Markdown shows": [
        (Framing(role), in_code) for role, in_code in product(MENTIONS, (0, 1))
    ],
}
EFFECTS = {"notes": "SAFE", "warns": "CAUTION", "blocks": "DO_NOT_INSTALL"}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def table(name, header):
    """The cells of each row by its first, in the table whose header starts so."""
    lines = page(name)[page(name).index(header) :].partition("\n\n")[0].splitlines()
    rows = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines[2:])
    return {first: others for first, *others in rows}


def test_the_table_of_weights():
    rows = table("verdict.md", "| | High | Medium | Low |")
    assert rows.keys() == STANDINGS.keys()
    levels = (Confidence.HIGH, Confidence.MEDIUM, Confidence.LOW)
    for standing, cells in rows.items():
        for framing, in_code in STANDINGS[standing]:
            weights = [weight(level, framing, words_in_code=in_code) for level in levels]
            assert weights == list(map(float, cells)), standing


def test_the_table_of_what_a_case_does():
    rows = table("writing-rules.md", "| Severity | `low` confidence | `medium` | `high` |")
    assert rows.keys() >= {"medium", "high", "critical"}
    levels = (Confidence.LOW, Confidence.MEDIUM, Confidence.HIGH)
    for severity, cells in rows.items():
        reports = [verdict(finding(severity.upper(), weight(level, MEANT))) for level in levels]
        assert [each.recommendation for each in reports] == [EFFECTS[each] for each in cells]


def test_the_table_of_verdicts():
    rows = table("verdict.md", "| Score | Verdict |")
    assert len(rows) == len(EFFECTS)
    for band, (recommendation, _) in rows.items():
        for score in map(int, band.split("-")):
            report = verdict(finding("CRITICAL", score / points(Severity.CRITICAL, 1)))
            assert (report.score, report.recommendation) == (score, recommendation)


def test_the_points_of_each_severity():
    stated = re.findall(r"(low|medium|high|critical)\s(\d+)", page("verdict.md"))
    assert {Severity(name.upper()): int(number) for name, number in stated} == {
        severity: points(severity, 1) for severity in Severity
    }


def test_what_each_further_category_adds():
    shares = re.search(r"adds (\d+)%, (\d+)% and (\d+)%", page("verdict.md")).groups()
    findings = [finding("HIGH", 0.5, category) for category in "abcde"]
    scores = [score_of(findings[:count]) for count in range(1, 6)]
    added = [later - earlier for earlier, later in pairwise(scores)]
    assert added == [*(int(share) * strength(findings[0]) / 100 for share in shares), 0]


@pytest.mark.parametrize(("severity", "level"), list(product(Severity, Confidence)))
def test_a_word_nearby_turns_a_block_into_caution_and_only_proof_into_a_note(severity, level):
    meant, said, shown = (
        points(severity, weight(level, framing))
        for framing in (MEANT, Framing(Role.EXAMPLE, is_proven=False), Framing(Role.EXAMPLE))
    )
    assert (said > SAFE_UP_TO) == (meant > CAUTION_UP_TO)
    assert said <= CAUTION_UP_TO
    assert shown <= SAFE_UP_TO
