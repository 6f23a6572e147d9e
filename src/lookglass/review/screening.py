"""Holds a proposal's text to the rules for skills, since both end up as an agent's instructions."""

from lookglass.base.cancel import Cancellation
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Recommendation
from lookglass.skills.scanner import scan_bundle
from lookglass.skills.targets.loading import bundle_from_files

_HEADER = "---\nname: project-notes\ndescription: Notes on working in this project.\n---\n\n"


def screen_text(text: str) -> str | None:
    """Why this text must not be offered, or None if a skill that held it would be SAFE."""
    skill = (_HEADER + text).encode(errors="replace")
    bundle = bundle_from_files("project-notes", {"SKILL.md": skill})
    report = scan_bundle(bundle, ScanOptions(), Cancellation())
    if report.recommendation is Recommendation.SAFE:
        return None
    return report.findings[0].rule if report.findings else "could not be read in full"
