"""Compiles Hyperscan databases and keeps them on disk: compiling takes seconds, loading none."""

import hashlib
import platform
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from pathlib import Path

import hyperscan

from lookglass.base.paths import cache_dir, write_atomically
from lookglass.base.version import VERSION

KEPT_PER_NAME = 4
"""More than one, so that two installed versions do not evict each other on every run."""

_FLAGS = hyperscan.HS_FLAG_CASELESS | hyperscan.HS_FLAG_MULTILINE


class Form(Enum):
    """Patterns, or sets of strings, one to a line, which are reported singly or by the set."""

    PATTERNS = auto()
    STRINGS = auto()
    SETS = auto()


def load_database(
    name: str, patterns: Sequence[str], *, form: Form = Form.PATTERNS
) -> hyperscan.Database:
    """The database of these patterns, from the cache if a sound one is there."""
    key = hashlib.sha256(repr((VERSION, _machine(), _FLAGS, form.name)).encode())
    key.update("\0".join(patterns).encode())
    path = cache_dir() / "matchers" / name / f"{key.hexdigest()[:32]}.db"
    # Hyperscan verifies the length, the checksum and the platform of what it loads.
    with suppress(OSError, hyperscan.error):
        return hyperscan.loadb(path.read_bytes(), hyperscan.HS_MODE_BLOCK)
    try:
        is_literal = form is not Form.PATTERNS
        database = _compile_literals(patterns, form) if is_literal else _compile(patterns)
    except hyperscan.error as error:
        culprit = _culprit(patterns)
        raise ValueError(f"matcher {name}: cannot compile {culprit}: {error}") from error
    with suppress(OSError):
        write_atomically(path, hyperscan.dumpb(database))
        _prune(path.parent)
    return database


def _compile(patterns: Sequence[str]) -> hyperscan.Database:
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(
        expressions=[pattern.encode() for pattern in patterns],
        ids=list(range(len(patterns))),
        flags=[_FLAGS | (0 if each.isascii() else hyperscan.HS_FLAG_UTF8) for each in patterns],
    )
    return database


def _compile_literals(sets: Sequence[str], form: Form) -> hyperscan.Database:
    members = [(index, text) for index, texts in enumerate(sets) for text in texts.split("\n")]
    database = hyperscan.Database(mode=hyperscan.HS_MODE_BLOCK)
    database.compile(
        expressions=[text.encode() for _, text in members],
        # Without SINGLEMATCH, strings that share an id take seven times as long to compile.
        ids=[index if form is Form.SETS else at for at, (index, _) in enumerate(members)],
        flags=hyperscan.HS_FLAG_SINGLEMATCH if form is Form.SETS else 0,
        literal=True,
    )
    return database


def _culprit(patterns: Sequence[str]) -> str:
    for pattern in patterns:
        try:
            _compile([pattern])
        except hyperscan.error:
            return f"`{pattern}`"
    return "its patterns together"


@cache
def _machine() -> tuple[str, str]:
    """A database's description names the library's version and the CPU features it uses."""
    return platform.machine(), _compile(["a"]).info()


def _prune(folder: Path) -> None:
    oldest_first = sorted(folder.glob("*.db"), key=lambda path: path.stat().st_mtime_ns)
    for path in oldest_first[:-KEPT_PER_NAME]:
        path.unlink(missing_ok=True)
