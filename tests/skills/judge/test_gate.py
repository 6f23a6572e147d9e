import pytest

from lookglass.skills.judge.gate import Gate, Outcome
from lookglass.skills.report import Severity
from tests.sample_reports import OPAQUE, PICTURE, TOO_LARGE, file, finding, report, weak_note

CLEAN = report()
NOTED = report(weak_note())
CAUTION = report(finding(severity=Severity.MEDIUM))
BLOCKED = report(finding(severity=Severity.CRITICAL))
WITH_PICTURE = report(files=(file(), file("a.png", PICTURE)))
HALF_READ = report(files=(file(), file("a.bin", OPAQUE)))
CUT_SHORT = report(files=(file(), file("big.md", TOO_LARGE)))


@pytest.mark.parametrize(
    ("gate", "passing", "failing"),
    [
        (Gate(), [CLEAN, NOTED, CAUTION, HALF_READ], [BLOCKED, CUT_SHORT]),
        (Gate(allow_incomplete=True), [CUT_SHORT], [BLOCKED]),
        (Gate(fail_on="medium"), [NOTED], [CAUTION, BLOCKED]),
        (Gate(fail_on="critical"), [CAUTION], [report(finding())]),
        (Gate(fail_on_findings=True), [CLEAN, report(suppressed=(finding(),))], [NOTED]),
        (Gate(fail_on_incomplete=True), [WITH_PICTURE], [HALF_READ, CUT_SHORT]),
        (Gate(min_coverage=50), [HALF_READ], []),
        (Gate(min_coverage=50.1), [WITH_PICTURE], [HALF_READ]),
        (Gate(min_coverage=1, allow_incomplete=True), [], [report(files=(), gaps=(TOO_LARGE,))]),
    ],
)
def test_gates(gate, passing, failing):
    assert [gate.outcome(each) for each in passing] == [Outcome.PASSED] * len(passing)
    assert [gate.outcome(each) for each in failing] == [Outcome.FAILED] * len(failing)


def test_a_failed_scan_is_an_error_under_any_gate():
    assert Gate(allow_incomplete=True).outcome(report(error="broken")) is Outcome.ERROR


def test_one_unread_file_in_thousands_is_not_rounded_away():
    files = (file("a.bin", OPAQUE), *(file(f"{n}.md") for n in range(5000)))
    assert Gate(min_coverage=100).objections(report(files=files)) == [
        "coverage is 99.9% under --min-coverage 100"
    ]
