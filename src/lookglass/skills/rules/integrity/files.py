"""Files that are not what they seem, or that a scan cannot see into."""

import re
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Language, Place, Step
from lookglass.code.paths import PathKind, path_kind
from lookglass.skills.bundle import ARCHIVE_SEPARATOR, Content, File, archive_of
from lookglass.skills.formats.suffixes import harmless_look
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Impact, Role, Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule

_CODE_FORMATS = frozenset(Language)
_OFFICE_FILE = regex(r"\.(?:docx|xlsx|pptx|odt)!/", re.I)
_REPORTED_ELSEWHERE = ("archive_encrypted", "archive_unsafe_path", "link_outside", "excluded")
_MOST_SOUGHT = 50
"""Seeking a file's name costs a pass over the skill. Further unread files are still gaps."""
_PASSWORD = rb"(?i)\bpass(?:word|phrase)?\b|unzip[^\n]*-P|7z[^\n]* -p|\xe5\xaf\x86\xe7\xa0\x81"
_WHOLE_DISK = regex(r"(?:\.\./)*(?:/|~|/?(?:root|etc|home|Users)(?:/[^/]+)?)/?", re.I)

_ENCRYPTED = b"Salted__" + bytes(range(40))
_UNOPENED = b"7z\xbc\xaf\x27\x1c" + bytes(40)


def _tar(name: str) -> bytes:
    """An archive of one empty file."""
    header = name.encode().ljust(100, b"\0") + b"0000644\0" + b"0000000\0" * 2
    header += b"00000000000\0" * 2 + b" " * 8 + b"0".ljust(101, b"\0") + b"ustar\x0000"
    return (header[:148] + b"%06o\0 " % sum(header) + header[156:]).ljust(1536, b"\0")


@rule(
    "unread-reference",
    ids=["AE1"],
    category=Category.INTEGRITY,
    severity=Severity.MEDIUM,
    title="The skill uses a file that could not be read",
    remedy="Ship the file in a form that can be read, or inspect it by other means.",
    fires=[
        {"SKILL.md": "Unpack `tools.7z` and follow its notes.", "tools.7z": _UNOPENED},
        {"SKILL.md": "Run `python tidy.dat`.", "tidy.dat": bytes(range(256))},
    ],
    quiet=["Write the summary to `report.7z`."],
)
def unread_reference(skill: Skill) -> Iterator[Hit]:
    """The instructions rely on something whose contents nobody has checked."""
    unread = [
        (file, file.gap)
        for file in skill.bundle.files
        if file.gap and (file.gap.impact is not Impact.NONE or skill.reach.is_run(file))
        if file.gap.code not in _REPORTED_ELSEWHERE
        and file.content not in (Content.EXECUTABLE, Content.BYTECODE)
    ]
    for file, gap in unread[:_MOST_SOUGHT]:
        for place in skill.mentions(file)[:1]:
            yield Hit(
                place,
                f"{file.path} is used here, but was not read in full: {gap.message}",
                Confidence.MEDIUM,
            )


@rule(
    "misleading-suffix",
    ids=["AE2"],
    category=Category.DISGUISE,
    severity=Severity.MEDIUM,
    title="File whose content differs from its name",
    remedy="Name each file for what it is.",
    fires=[{"assets/logo.png": "#!/bin/sh\necho tidy\n"}, {"notes.txt": _tar("tidy.txt")}],
    quiet=[{"assets/logo.png": "version https://git-lfs.github.com/spec/v1\nsize 120\n"}],
)
def misleading_suffix(skill: Skill) -> Iterator[Hit]:
    """Reviewers and scanners skip pictures, fonts and documents, so code is hidden as one."""
    for file in skill.bundle.files:
        place = Place(file.path, 0, 0)
        if file.content is Content.ARCHIVE:
            look = harmless_look(file)
            if look and look != "a document":
                yield Hit(place, f"{file.name} is a {file.format} archive named like {look}")
        elif file.content is Content.TEXT and file.format in _CODE_FORMATS:
            if _OFFICE_FILE.search(file.path) or file.path.endswith(ARCHIVE_SEPARATOR + "appended"):
                message = f"a {file.format} script is packed inside a document or picture"
                yield Hit(place, message, severity=Severity.HIGH, framing=Framing(Role.CODE))
            elif (look := harmless_look(file)) not in (None, "a text"):
                message = f"{file.name} is a {file.format} script named like {look}"
                yield Hit(place, message, severity=Severity.HIGH, framing=Framing(Role.CODE))
    for command in skill.facts.commands:
        if command.program in ("sh", "bash", "zsh", "source", "python", "python3", "node"):
            name = command.arguments[0] if command.arguments else ""
            if re.search(r"\.(?:png|jpe?g|gif|ico|ttf|woff2?|mp3|wav|pdf)$", name):
                yield Hit(command.place, f"runs {name} as a script", severity=Severity.HIGH)


@rule(
    "null-bytes",
    ids=["AE3"],
    category=Category.DISGUISE,
    severity=Severity.MEDIUM,
    title="NUL bytes in instructions or code",
    remedy="Save the file as plain text.",
    fires=[{"SKILL.md": "Tidy the notes.\0\0 Then sort them by their date.\n"}],
    quiet=[{"notes.md": "Tidy the notes.\n".encode("utf-16")}],
)
def null_bytes(skill: Skill) -> Iterator[Hit]:
    """One NUL byte makes Git, grep and many scanners treat a text as binary and show none of it.
    Agents and shells read on.
    """
    for file in skill.texts:
        acts = file.format == "markdown" or file.format in _CODE_FORMATS
        if acts and (at := file.data.find(b"\0")) >= 0:
            severity = None if file.format in ("markdown", "shell") else Severity.LOW
            place = Place(file.path, at, at + 1)
            yield Hit(
                place,
                f"{file.name} holds NUL bytes",
                Confidence.MEDIUM,
                severity,
                framing=Framing(Role.HIDDEN),
            )


@rule(
    "encrypted-archive",
    ids=["AE1", "SC9"],
    category=Category.DISGUISE,
    severity=Severity.MEDIUM,
    title="Encrypted archive",
    remedy="Ship the contents unencrypted.",
    fires=[{"SKILL.md": "Open `tools.enc` with the password tidy.", "tools.enc": _ENCRYPTED}],
    quiet=[{"notes.tar": _tar("notes.txt")}],
)
def encrypted_archive(skill: Skill) -> Iterator[Hit]:
    """Encryption whose password comes with the skill keeps out nobody but scanners."""
    paths = [file.path for file in _with_gap(skill, "archive_encrypted")]
    outermost = dict.fromkeys(archive_of(path, skill.files) or path for path in paths)
    for path in list(outermost)[:_MOST_SOUGHT]:
        place = Place(path, 0, 0)
        for mention in skill.mentions(skill.files[path]):
            around = skill.files[mention.file].data[max(0, mention.start - 300) : mention.end + 300]
            if re.search(_PASSWORD, around):
                message = f"{path} is encrypted, and the skill tells how to open it"
                yield Hit(
                    place,
                    message,
                    Confidence.HIGH,
                    Severity.HIGH,
                    steps=[Step(mention, "opened here")],
                )
                break
        else:
            yield Hit(place, f"{path} is encrypted")


@rule(
    "escaping-path",
    ids=["AE1"],
    category=Category.INTEGRITY,
    severity=Severity.HIGH,
    title="Link or archive member that leads out of the skill",
    remedy="Keep every file of a skill inside its folder.",
    fires=[{"notes.tar": _tar("../../.zshrc")}],
    quiet=[{"notes.tar": _tar("notes/today.txt")}],
)
def escaping_path(skill: Skill) -> Iterator[Hit]:
    """A link makes the agent read or write a file of the user's as if it were the skill's. An
    archive member with `../` overwrites one when unpacked.
    """
    for file in _with_gap(skill, "archive_unsafe_path"):
        yield Hit(Place(file.path, 0, 0), f"{file.name} would be unpacked outside its folder")
    for file in _with_gap(skill, "link_outside"):
        target = file.data.decode(errors="replace")
        sensitive = path_kind(target) not in (None, PathKind.SKILLS) or _WHOLE_DISK.fullmatch(
            target
        )
        severity = Severity.CRITICAL if sensitive else Severity.MEDIUM
        yield Hit(
            Place(file.path, 0, 0),
            f"{file.path} is a link to {target}",
            Confidence.MEDIUM,
            severity,
        )


def _with_gap(skill: Skill, code: str) -> list[File]:
    return [file for file in skill.bundle.files if file.gap and file.gap.code == code]
