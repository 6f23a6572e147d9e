"""Compiles YARA rules, and keeps the result in memory and on disk."""

import hashlib
import io
import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lookglass.base.decoding import to_utf8
from lookglass.base.errors import LookglassError
from lookglass.base.paths import cache_dir, expand_home, write_atomically
from lookglass.text.matcher import Matcher

if TYPE_CHECKING:
    import yara_x

BUILTIN = Path(__file__).with_name("builtin.yar")

_SUFFIXES = (".yar", ".yara")
_KEY = r'\$key\d+ = "([^"\\]+)"(.*)'

Sources = tuple[tuple[str, str], ...]
"""The name and the text of each file of rules."""


@cache
def prefilter(*, prose: bool) -> Matcher:
    """Matches every file that one of our own rules could match, and few others."""
    patterns = set()
    for text in BUILTIN.read_text(encoding="utf-8").split("\nrule ")[1:]:
        if "in_prose" in text or not prose:
            for key, modifiers in re.findall(_KEY, text):
                letters = [re.escape(letter) for letter in key]
                patterns.add((r"\x00?" if "wide" in modifiers else "").join(letters))
    return Matcher("signatures-in-prose" if prose else "signatures", sorted(patterns))


@cache
def builtin_rules() -> "yara_x.Rules":
    """Our own rules."""
    return _load("builtin", ((BUILTIN.name, BUILTIN.read_text(encoding="utf-8")),), BUILTIN.parent)


def user_rules(folder: str) -> "yara_x.Rules":
    """The rules in and below a folder. Raises `LookglassError` if any cannot be used."""
    root = expand_home(folder)
    paths = sorted(p for p in root.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file())
    if not paths:
        problem = "holds no .yar or .yara file" if root.is_dir() else "is not a folder"
        raise LookglassError(f"{folder} {problem}", "pass --yara-rules-dir a folder of YARA rules")
    try:
        sources = tuple(
            (path.relative_to(root).as_posix(), to_utf8(path.read_bytes()).decode())
            for path in paths
        )
    except OSError as error:
        raise LookglassError(
            f"cannot read {error.filename}: {error.strerror}", "check its permissions"
        ) from error
    return _load("user", sources, root)


@lru_cache(maxsize=4)
def _load(name: str, sources: Sources, root: Path) -> "yara_x.Rules":
    import yara_x

    if any(re.search(r'(?m)^\s*include\s+"', text) for _, text in sources):
        return _compile(sources, root)  # An included file may change without our knowing.
    key = hashlib.sha256(repr(sources).encode()).digest()
    path = cache_dir() / "signatures" / f"{name}.bin"
    # YARA-X refuses what another version wrote, and the checksum catches damage.
    with suppress(OSError, ValueError):
        stored = path.read_bytes()
        if stored[:32] == hashlib.sha256(key + stored[32:]).digest():
            return yara_x.Rules.deserialize_from(io.BytesIO(stored[32:]))
    rules, buffer = _compile(sources, root), io.BytesIO()
    rules.serialize_into(buffer)
    with suppress(OSError):
        write_atomically(path, hashlib.sha256(key + buffer.getvalue()).digest() + buffer.getvalue())
    return rules


def _compile(sources: Sources, root: Path) -> "yara_x.Rules":
    import yara_x

    compiler = yara_x.Compiler(relaxed_re_syntax=True)
    compiler.add_include_dir(str(root))
    for name, text in sources:
        compiler.new_namespace(name)
        try:
            compiler.add_source(text, origin=name)
        except yara_x.CompileError as error:
            problem = " ".join(line.strip() for line in str(error).splitlines()[:2])
            raise LookglassError(
                f"the YARA rules in {root / name} do not compile: {problem}",
                "correct that file, or move it out of the folder",
            ) from error
    return compiler.build()
