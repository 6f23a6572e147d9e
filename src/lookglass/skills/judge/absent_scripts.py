"""Lists the scripts that a skill runs and that the scan does not have."""

from lookglass.skills.judge.evidence import Locator
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import AbsentScript, Impact
from lookglass.text.secrets import redact


def absent_scripts(skill: Skill) -> tuple[AbsentScript, ...]:
    """Those that rule out SAFE come first."""
    absent = sorted(
        skill.reach.absent, key=lambda each: (each.gap.impact is Impact.NONE, each.place)
    )
    locators = {path: Locator(skill.files[path]) for path in {each.place.file for each in absent}}
    return tuple(
        AbsentScript(redact(path), locators[place.file].locate(place), gap)
        for path, place, gap in absent
    )
