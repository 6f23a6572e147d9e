"""The first stage: which files make up a skill, once those that it uses around it are added."""

from typing import NamedTuple

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, DeadlineError
from lookglass.skills.bundle import Bundle, Surroundings, archive_of
from lookglass.skills.formats.limits import OUT_OF_TIME
from lookglass.skills.observe.reach.result import Reach
from lookglass.skills.observe.reach.walk import Walk
from lookglass.skills.observe.settings.discovery import SkillSettings, find_settings
from lookglass.skills.observe.skill_files import SkillFiles, files_of


class Extent(NamedTuple):
    files: SkillFiles
    settings: SkillSettings
    reach: Reach


def find_extent(files: SkillFiles, surroundings: Surroundings | None = None) -> Extent:
    extent, wider = _walk(files, surroundings)
    if wider is files.bundle:
        return extent
    # Once more, from the bundle alone, as on a cluster worker that has nothing else.
    return find_extent(replace(files_of(wider, files.cancel), outlines=files.outlines))


def with_outside_files(
    bundle: Bundle, surroundings: Surroundings | None, cancel: Cancellation
) -> Bundle:
    """The bundle that a scan with these surroundings would judge."""
    try:
        return _walk(files_of(bundle, cancel), surroundings)[1] if surroundings else bundle
    except DeadlineError:
        return replace(bundle, gaps=[*bundle.gaps, OUT_OF_TIME])


def _walk(files: SkillFiles, surroundings: Surroundings | None) -> tuple[Extent, Bundle]:
    bundle = files.bundle
    settings = find_settings(bundle, files.cancel)
    walk = Walk(files, settings, surroundings)
    reach = walk.finish()
    used = [
        file
        for file in walk.paths.added
        if (archive_of(file.path, walk.paths.files) or file.path) in reach.within_reach
    ]
    gaps = [gap for gap in surroundings.gaps if gap not in bundle.gaps] if surroundings else []
    if used or gaps:
        everything = sorted([*bundle.files, *used], key=lambda file: file.path)
        bundle = replace(bundle, files=everything, gaps=[*bundle.gaps, *gaps])
    return Extent(files, settings, reach), bundle
