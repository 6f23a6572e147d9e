"""Applies YARA rules to the files of a skill."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from lookglass.code.facts import Place
from lookglass.skills.bundle import Content, File
from lookglass.skills.observe.reach import Reach
from lookglass.skills.observe.signatures.rulesets import builtin_rules, prefilter, user_rules
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.skills.report import Gap, Impact

if TYPE_CHECKING:
    import yara_x

_SECONDS_PER_FILE = 10
_MATCHES_PER_PATTERN = 1000
_OPENED_OR_INERT = (Content.MEDIA, Content.ARCHIVE, Content.DOCUMENT, Content.LINK)
_DETECTION_RULES = (".yar", ".yara", ".rules", ".sigma")


class Signature(Struct, frozen=True):
    """A rule that matched a file."""

    name: str
    place: Place
    metadata: dict[str, str]
    labels: str
    """Its category, tags and file name, in lower case: all that says what kind of rule it is."""
    is_builtin: bool = True
    is_shown: bool = False
    """It stands in a block of `SKILL.md`, which may be a command or a specimen."""


def match_signatures(
    skill: SkillFiles, reach: Reach, folder: str | None
) -> tuple[list[Signature], list[Gap]]:
    """Apply our rules and those in the user's folder, which see every file."""
    gaps: list[Gap] = []
    found = list(_match_builtin(skill, reach, gaps))
    if folder:
        files = (file for file in skill.bundle.files if file.data)
        matched = _match(user_rules(folder), files, skill, gaps)
        found += (replace(each, is_builtin=False) for each in matched)
    return found, gaps


def _match_builtin(skill: SkillFiles, reach: Reach, gaps: list[Gap]) -> Iterator[Signature]:
    """YARA is not even imported unless some file holds a key string of some rule."""
    manifest = skill.bundle.manifest

    def is_prose(file: File) -> bool:
        return file.format == "markdown" and not reach.is_code(file)

    def holds_commands(file: File) -> bool:
        return not is_prose(file) or (manifest is not None and file.path == manifest.path)

    files = [
        file
        for file in skill.bundle.files
        if file.content not in _OPENED_OR_INERT
        and not file.path.endswith(_DETECTION_RULES)
        and prefilter(prose=not holds_commands(file)).present(file.data, skill.cancel)
    ]
    for signature in _match(builtin_rules(), files, skill, gaps) if files else ():
        file = skill.files[signature.place.file]
        if "in_prose" in signature.metadata or not is_prose(file):
            yield signature
        elif holds_commands(file) and skill.outline(file).fence_at(signature.place.start):
            yield replace(signature, is_shown=True)


def _match(
    rules: "yara_x.Rules", files: Iterable[File], skill: SkillFiles, gaps: list[Gap]
) -> Iterator[Signature]:
    import yara_x

    scanner = yara_x.Scanner(rules)
    scanner.set_timeout(_SECONDS_PER_FILE)
    scanner.max_matches_per_pattern(_MATCHES_PER_PATTERN)
    scanner.console_log(lambda _message: None)
    found = []
    try:
        for file in files:
            skill.cancel.check()
            try:
                found += [_signature(rule, file) for rule in scanner.scan(file.data).matching_rules]
            except (yara_x.TimeoutError, yara_x.ScanError) as error:
                message = f"YARA did not finish {file.path}: {error}"
                gaps.append(Gap("runtime_limit", message, Impact.FAILS_GATE))
    finally:
        # A scanner must be freed by the thread that made it, which a traceback would prevent.
        del scanner
    return iter(found)


def _signature(rule: "yara_x.Rule", file: File) -> Signature:
    firsts = [pattern.matches[0] for pattern in rule.patterns if pattern.matches]
    longest = max(firsts, key=lambda match: match.length, default=None)
    start, length = (longest.offset, longest.length) if longest else (0, 0)
    metadata = {key.lower(): str(value) for key, value in rule.metadata}
    labels = " ".join((metadata.get("category", ""), *rule.tags, rule.namespace)).lower()
    return Signature(rule.identifier, Place(file.path, start, start + length), metadata, labels)
