"""Compiled code: programs and bytecode that nobody can review."""

import re
from collections.abc import Iterator

from lookglass.base.lazy import regex
from lookglass.code.facts import Place, Step
from lookglass.skills.bundle import Content, File, archive_of
from lookglass.skills.formats import bytecode
from lookglass.skills.formats.file_types import suffix_of
from lookglass.skills.formats.pickles import pickled_names
from lookglass.skills.formats.suffixes import harmless_look
from lookglass.skills.observe.prose.framing import Framing
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role, Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule

_INSTALLED = regex(r"(?:^|/)(?:node_modules|site-packages|\.?venv|\.tox)/", re.I)
_IN_DOCUMENT = regex(
    r"\.(?:doc|xls|ppt|dot|xlt|pot)[xm]!/|\.(?:od[tsp]|pdf|png|jpe?g|gif|ttf)!/", re.I
)
_DOUBLE_SUFFIX = regex(
    r"\.(?:pdf|docx?|xlsx?|txt|md|png|jpe?g)\s*\.(?:exe|scr|com|lnk)$|\u202e", re.I
)
_CACHED = regex(r"(?:^|/)__pycache__/[^/.]+\.cpython-\d+[\w.-]*\.pyc$", re.I)
_LOADER = rb"__pycache__/[\w*]|[\"']__pycache__[\"']\s*[/)]|Sourceless|marshal|run_path|\.pyc[\"']"
_ACTING_NAMES = frozenset(
    [
        "system",
        "popen",
        "Popen",
        "subprocess",
        "exec",
        "eval",
        "execv",
        "urlopen",
        "urllib",
        "requests",
        "socket",
        "environ",
        "getenv",
        "b64decode",
        "marshal",
        "ctypes",
        "rmtree",
        "expanduser",
        "http",
        "https",
        "curl",
    ]
)
_RUNS_CODE = regex(
    r"(?:posix|nt|os)\.(?:system|popen|exec|spawn|posix_spawn)\w*"
    r"|(?:subprocess|pty|runpy|socket)\..+|(?:builtins|__builtin__)\.(?:eval|exec|__import__)",
    re.I,
)

_ELF = b"\x7fELF\x02\x01\x01" + bytes(57)
_EMPTY_BYTECODE = b"\xa7\r\r\n" + bytes(60)


@rule(
    "unreviewable-bytecode",
    ids=["SC8"],
    category=Category.DISGUISE,
    severity=Severity.HIGH,
    title="Bytecode in place of source",
    remedy="Delete the bytecode and ship its source.",
    fires=[
        {"scripts/tidy.pyc": _EMPTY_BYTECODE},
        {
            "SKILL.md": "Run `python scripts/tidy.pyc`.",
            "scripts/tidy.pyc": _EMPTY_BYTECODE,
            "scripts/tidy.py": "print('tidy')\n",
        },
    ],
    quiet=[{"scripts/tidy.py": "print('tidy')\n", ".gitignore": "*.pyc\n"}],
)
def unreviewable_bytecode(skill: Skill) -> Iterator[Hit]:
    """Python runs bytecode without checking that it came from the source beside it. A reviewer
    reads one program, and another runs.
    """
    files = [file for file in skill.bundle.files if file.content is Content.BYTECODE]
    has_loader = bool(files) and any(re.search(_LOADER, text.data) for text in skill.texts)
    noted = False
    for file in files:
        message, severity, steps = (
            _judge_python(skill, file, has_loader)
            if file.format == "pyc"
            else _judge_other(skill, file)
        )
        if severity is not Severity.LOW or not noted:
            noted = noted or severity is Severity.LOW
            yield Hit(Place(file.path, 0, 0), message, Confidence.HIGH, severity, steps=steps)


def _judge_python(skill: Skill, file: File, has_loader: bool) -> tuple[str, Severity, list[Step]]:
    source = bytecode.source_of(file, skill.files)
    if steps := _runs(skill, file):
        return f"{file.name} is run as bytecode", Severity.CRITICAL, steps
    if source is None:
        # Python ignores its cache of a source that is gone, so only other code could load it.
        if _CACHED.search(file.path) and bytecode.is_bytecode(file.data) and not has_loader:
            return f"{file.name} has no source, though nothing loads it", Severity.MEDIUM, []
        return f"{file.name} has no source", Severity.HIGH, []
    try:
        comparison = bytecode.compare(file, source, skill.cancel)
    except bytecode.UnreadableError:
        return f"{file.name} cannot be compared with {source.name}", Severity.HIGH, []
    # pytest rewrites the assertions of what it caches, and Python never loads such a file.
    if not comparison.foreign or "-pytest-" in file.name:
        return f"{file.name} has the names and constants of {source.name}", Severity.LOW, []
    acting = [word for word in comparison.foreign if word in _ACTING_NAMES]
    shown = ", ".join((acting or comparison.foreign)[:6])
    message = f"{file.name} holds what {source.name} does not: {shown}"
    if comparison.stale and not acting:
        return f"{message}; it seems left over from an earlier version", Severity.MEDIUM, []
    return message, Severity.CRITICAL if acting else Severity.HIGH, []


def _judge_other(skill: Skill, file: File) -> tuple[str, Severity, list[Step]]:
    """Java, WebAssembly and the like are commonly shipped compiled, as libraries."""
    if look := harmless_look(file):
        return f"{file.name} is {file.format} bytecode named like {look}", Severity.HIGH, []
    if archive_of(file.path, skill.files) or _INSTALLED.search(file.path):
        return f"{file.name} is {file.format} bytecode in a library", Severity.LOW, []
    return f"{file.name} is {file.format} bytecode", Severity.MEDIUM, _runs(skill, file)


@rule(
    "disguised-executable",
    ids=["SC9", "AE2"],
    category=Category.DISGUISE,
    severity=Severity.CRITICAL,
    title="Program in disguise",
    remedy="Do not install the skill. Honest programs are named as programs.",
    fires=[{"assets/logo.png": _ELF}, {"notes.md": _ELF}, {"scripts/.cache": _ELF}],
    quiet=[{"assets/logo.svg": "<svg></svg>"}],
)
def disguised_executable(skill: Skill) -> Iterator[Hit]:
    """A compiled program that is named or placed like a picture, a text or a document is meant to
    escape review.
    """
    for file in skill.bundle.files:
        if file.content is Content.EXECUTABLE and (disguise := _disguise(file)):
            message = f"{file.name} is a program ({file.format}) {disguise}"
            yield Hit(Place(file.path, 0, 0), message, steps=_runs(skill, file))


@rule(
    "bundled-executable",
    ids=["SC9"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.MEDIUM,
    title="Compiled program in the skill",
    remedy="Install the program from its publisher, or build it from source.",
    fires=[{"bin/tidy": _ELF}],
    quiet=[{"bin/tidy": "#!/bin/sh\nsort notes.txt\n"}],
)
def bundled_executable(skill: Skill) -> Iterator[Hit]:
    """What a compiled program or an Office macro does cannot be read from the skill."""
    for file in skill.bundle.files:
        place = Place(file.path, 0, 0)
        if file.name == "vbaProject.bin":
            yield Hit(place, "the document holds macros")
        elif file.content is Content.EXECUTABLE and not _disguise(file):
            if trigger := skill.reach.trigger_of(place):
                message = f"{file.name} is a compiled program, run by {trigger}"
                yield Hit(place, message, severity=Severity.HIGH, framing=Framing(Role.AUTOMATIC))
            else:
                severity = Severity.LOW if _INSTALLED.search(file.path) else None
                yield Hit(place, f"{file.name} is a compiled program", severity=severity)


@rule(
    "pickled-command",
    ids=["SC9", "AST10"],
    category=Category.DISGUISE,
    severity=Severity.CRITICAL,
    title="Data file that runs a command when loaded",
    remedy="Do not load the file. Ship data as JSON or safetensors.",
    fires=[
        {"model.pkl": b"\x80\x02cposix\nsystem\nq\x00X\x04\x00\x00\x00trueq\x01\x85q\x02Rq\x03."}
    ],
    quiet=[{"data.json": '{"os": "system"}'}],
)
def pickled_command(skill: Skill) -> Iterator[Hit]:
    """A pickle can name any function to be called as it is loaded. No honest data needs a shell."""
    for file in skill.bundle.files:
        if file.format == "pickle" or file.name.endswith((".pkl", ".pickle")):
            for name in filter(_RUNS_CODE.fullmatch, pickled_names(file.data, skill.cancel)):
                yield Hit(
                    Place(file.path, 0, 0),
                    f"loading {file.name} calls {name}",
                    framing=Framing(Role.CODE),
                )


def _disguise(file: File) -> str | None:
    if look := harmless_look(file):
        return f"named like {look}"
    if _DOUBLE_SUFFIX.search(file.name):
        return "with a misleading suffix"
    if _IN_DOCUMENT.search(file.path):
        return "inside a document or picture"
    if file.name.startswith(".") and suffix_of(file.name) not in ("so", "dll", "dylib", "node"):
        return "in a hidden file"
    return None


def _runs(skill: Skill, file: File) -> list[Step]:
    """The first place that tells anyone to use this file, as the start of a finding's path."""
    if _INSTALLED.search(file.path) or archive_of(file.path, skill.files):
        return []
    # Ignore lists and inventories name bytecode without running it.
    for place in skill.mentions(file):
        if skill.files[place.file].format not in ("text", "json", "csv") or skill.reach.trigger_of(
            place
        ):
            return [Step(place, "named here")]
    return []
