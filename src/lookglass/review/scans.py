"""Scans a skill's text as a transcript holds it, and tells one version of a text from another."""

import re
import zlib
from functools import lru_cache

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.review.result import Scan
from lookglass.skills.bundle import Manifest
from lookglass.skills.judge.verdict import SAFE_UP_TO, strength
from lookglass.skills.options import ScanOptions
from lookglass.skills.output.overview import main_reason
from lookglass.skills.report import Report
from lookglass.skills.scanner import scan_bundle
from lookglass.skills.targets.loading import bundle_from_files

MOST_FINDINGS = 50

_FILLED_IN = re.compile(r"\$(?:ARGUMENTS|\d|\{)|!`")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)


def scan_of(report: Report) -> Scan:
    """The part of a report that a review needs."""
    flagged = [finding for finding in report.findings if strength(finding) > SAFE_UP_TO]
    return Scan(
        recommendation=report.recommendation,
        score=report.score,
        reason=main_reason(report),
        findings=tuple(flagged[:MOST_FINDINGS]),
        capabilities=report.capabilities,
    )


@lru_cache(maxsize=128)
def scan_text(name: str, description: str, text: str) -> Scan:
    """Some harnesses drop the front matter, so the catalogue's description stands in for it."""
    bundle = bundle_from_files(name, {"SKILL.md": text.encode(errors="replace")})
    if description and not (bundle.manifest and bundle.manifest.fields):
        manifest = Manifest("SKILL.md", {"description": description}, {"description": (0, 0)})
        bundle = replace(bundle, manifest=manifest)
    return scan_of(scan_bundle(bundle, ScanOptions(), Cancellation()))


def line_marks(text: str) -> frozenset[int]:
    """A checksum for each line of a skill's body."""
    lines = _FRONT_MATTER.sub("", text.replace("\r\n", "\n")).split("\n")
    fixed = (line.strip() for line in lines if not _FILLED_IN.search(line))
    return frozenset(zlib.crc32(line.encode(errors="replace")) for line in fixed if line)


def is_same_text(loaded: frozenset[int], installed: frozenset[int]) -> bool:
    """A harness may add lines around a skill, and an agent may read only its start."""
    return installed <= loaded or loaded <= installed
