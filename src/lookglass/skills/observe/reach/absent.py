"""Which scripts that are run but not there are worth naming, and which of them rule out SAFE."""

from lookglass.base.lazy import regex
from lookglass.skills.formats.file_types import is_script_name, suffix_of
from lookglass.skills.observe.reach.paths import is_on_the_machine
from lookglass.skills.observe.reach.reference import Reference
from lookglass.skills.report import Gap, Impact

_MISSING = Gap("script_missing", "run by the skill, but not shipped with it", Impact.NONE)
_ELSEWHERE = Gap("script_outside", "run by the skill from elsewhere on the machine", Impact.NONE)
_AUTOMATIC = "runs by itself, but is not in what was scanned"
_MISSING_AUTOMATIC = Gap("script_missing", _AUTOMATIC, Impact.NOT_SAFE)
_ELSEWHERE_AUTOMATIC = Gap("script_outside", _AUTOMATIC, Impact.NOT_SAFE)
_CLIMBS_OUT = Gap(
    "script_outside", "run from outside the target; scan a folder that holds both", Impact.NOT_SAFE
)

_NO_SCRIPT = regex(
    r"(?i)^\$?/?:|:/|^\$/|[*?=]|\$\w*$|(?:^|/)(?:node|next|vue|nuxt|three|d3|react|express|chart)\.js$"
    # What the system and package managers install, and settings that a shell sources.
    r"|^/(?:usr|s?bin|etc|dev|opt/homebrew)/|(?:^|/)(?:node_modules|\.?v?env|\.nvm|\.cargo)/"
    r"|/activate(?:\.\w+)?$|(?:^|/)\.(?:env[\w.]*|\w+rc|\w*profile)$"
)


def is_installed(path: str) -> bool:
    return "node_modules/.bin/" in path or "env/bin/" in path or "env/Scripts/" in path


def is_script_path(reference: Reference) -> bool:
    """Whether a word that is run names a script, as opposed to prose or an installed program."""
    path = reference.path
    if not reference.certain or _NO_SCRIPT.search(path) or not path[-1].isalnum():
        return False
    if is_script_name(path):
        return True
    is_path = path.startswith(("./", "../", "$", "~/"))
    return is_path and (reference.language is not None or not suffix_of(path))


def gap_for(path: str, *, automatic: bool, climbs_out: bool) -> Gap:
    """Honest skills often run the user's own scripts, but seldom unasked or by way of `..`."""
    if climbs_out:
        return _CLIMBS_OUT
    if is_on_the_machine(path):
        return _ELSEWHERE_AUTOMATIC if automatic else _ELSEWHERE
    return _MISSING_AUTOMATIC if automatic else _MISSING
