"""However a file is damaged, its scan ends in a report that accounts for it."""

import random
import re

import pytest

from lookglass.base.cancel import Cancellation
from lookglass.skills.options import ScanOptions
from lookglass.skills.output.formats import FORMATS
from lookglass.skills.report import Coverage
from lookglass.skills.rules.catalogue import all_rules
from lookglass.skills.scanner import scan_bundle
from lookglass.skills.targets.loading import bundle_from_files
from tests.code import cases
from tests.sample_reports import rendered
from tests.skills.rules.examples import unmarked
from tests.skills.targets import makers
from tests.text.disguising import DISGUISES

ROUNDS = 60
PIECES = [
    *(sign.encode() for sign in "\"'`()[]{}<>$\\|&;:,=*#-\n\t\0\r\u200b\u202e\ufdfa\U000e0041²İ"),
    *b"``` <!-- --- ${ $( <<E \\ud800 \\x &#x110000; %9999999s *a &a -1 [::0] http://[".split(),
    *(b"", b"9" * 5000, b"\xff\xfe", b"\xc3"),
]


def examples(name_pattern):
    return [
        (name, content.encode() if isinstance(content, str) else content)
        for rule in all_rules()
        for example in rule.examples
        for name, content in unmarked(example.sample)[0].items()
        if re.search(name_pattern, name)
    ]


def named(name, texts):
    return [(name, text.encode()) for text in texts]


SAMPLES = {
    "front matter": lambda: [each for each in examples("SKILL.md") if each[1].startswith(b"---")],
    "markdown": lambda: examples(r"\.md$"),
    "views": lambda: named("a.md", (hide(makers.ATTACK) for _, hide in DISGUISES.values())),
    "json": lambda: examples(r"\.jsonc?$"),
    "yaml": lambda: examples(r"\.ya?ml$"),
    "toml and ini": lambda: examples(r"\.(?:toml|conf|npmrc|env)$"),
    "shell": lambda: named("a.sh", (code for code, _ in cases.SHELL)),
    "python": lambda: named("a.py", (code for code, _ in cases.PYTHON)),
    "javascript": lambda: named("a.js", (code for code, _ in cases.JAVASCRIPT)),
    "powershell": lambda: named("a.ps1", (code for code, _ in cases.POWERSHELL)),
    "archives": lambda: [
        ("a.zip", makers.zipped({"a.tar": makers.tarred({"a.sh": makers.SCRIPT})}, compression=0)),
        ("a.tar", makers.tarred({"é" * 120: makers.SCRIPT})),
    ],
    "documents": lambda: [
        ("a.docx", makers.docx("Tidy the", " notes.")),
        ("a.pdf", makers.pdf("Tidy the notes.")),
        ("a.png", makers.png(makers.ATTACK.encode())),
    ],
}


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        piece = chance.choice([chance.choice(PIECES), data[start : start + 6] * 40])
        # Overwriting keeps the offsets of a binary format, so that its reader gets further.
        data = data[:start] + piece + data[start + chance.choice([0, 3, len(piece)]) :]
    return data


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_is_read_or_listed_with_a_reason(kind):
    chance, samples = random.Random(kind), SAMPLES[kind]()
    for _ in range(ROUNDS):
        name, data = chance.choice(samples)
        files = {"SKILL.md": makers.SKILL.encode(), name: damaged(data, chance)}
        report = scan_bundle(bundle_from_files("a", files), ScanOptions(), Cancellation())
        records = {file.path: file for file in report.files}
        assert files.keys() <= records.keys()
        assert all(file.gap or file.coverage is Coverage.READ for file in report.files)
        for finding in report.findings:
            assert 1 <= finding.location.start_line <= records[finding.location.file].lines + 1
        assert rendered(chance.choice(list(FORMATS)), report).encode()
