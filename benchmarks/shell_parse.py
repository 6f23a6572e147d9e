"""Checks the reading of shell code against `bash -n`, which parses and runs nothing.

    python -m benchmarks.shell_parse CORPUS [--list]

Of the shell scripts and shell fences that bash accepts, it counts those in which Lookglass sees a
syntax error, and those in which it misses a command that is added where bash would run it.
"""

import argparse
import random
import re
import subprocess
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lookglass.base.cancel import Cancellation
from lookglass.code.analysis import analyse
from lookglass.code.facts import Facts, Language, Place, Snippet

CANARY = "lookglass-canary"
TRIED_LINES = 4
FENCE = re.compile(
    r"^[ \t]*(`{3,}|~{3,})[ \t]*(?:sh|bash|zsh|shell|console)\b[^\n]*\n(.*?)^[ \t]*\1", re.M | re.S
)
SHEBANG = re.compile(r"#![^\n]*\b(?:ba|da|z|k)?sh\b")


def bash_accepts(code: str) -> bool:
    """A warning counts as a refusal: it tells of a here-document that is still open."""
    checked = subprocess.run(
        ["bash", "--noprofile", "--norc", "-O", "extglob", "-n"],
        input=code.encode(),
        capture_output=True,
        env={"PATH": "/usr/local/bin:/usr/bin:/bin"},
        check=False,
    )
    return checked.returncode == 0 and not checked.stderr


def read(code: str, whole_file: bool) -> Facts:
    source = code.encode()
    snippet = Snippet(Place("code", 0, len(source)), Language.SHELL, source, whole_file=whole_file)
    return analyse([snippet], Cancellation())


def with_canaries(code: str) -> tuple[str, set[str]]:
    """Add a command at the end, and after some of the lines that end a top-level statement."""
    lines = code.split("\n")
    tried = random.Random(code).sample(range(1, len(lines)), min(TRIED_LINES, len(lines) - 1))
    ends = [at for at in tried if is_complete("\n".join(lines[:at]))]
    for at in sorted([*ends, len(lines)], reverse=True):
        lines[at:at] = ["", f"{CANARY}-{at}"] if at == len(lines) else [f"{CANARY}-{at}"]
    return "\n".join(lines) + "\n", {line for line in lines if line.startswith(CANARY)}


def is_complete(code: str) -> bool:
    return not code.endswith("\\") and bash_accepts(code + "\n")


def faults(code: str, whole_file: bool) -> list[str]:
    """What goes wrong with code that bash accepts."""
    found = []
    if any(not each.limited for each in read(code, whole_file=True).unparsed):
        found.append("syntax error")
    marked, canaries = with_canaries(code)
    if not canaries <= {command.program for command in read(marked, whole_file).commands}:
        found.append("canary unseen")
    return found


def shell_code(corpus: Path) -> Iterator[tuple[Path, str, str]]:
    """Each distinct script and fence, with its file and its kind."""
    seen = set()
    for path in sorted(corpus.rglob("*")):
        if path.is_symlink() or not path.is_file():
            continue
        text = path.read_bytes().decode(errors="replace")
        if path.suffix in (".sh", ".bash", ".zsh") or SHEBANG.match(text):
            found = [("scripts", text)]
        elif path.suffix == ".md":
            found = [("fences", textwrap.dedent(fence[2])) for fence in FENCE.finditer(text)]
        else:
            continue
        for each in found:
            if each not in seen:
                seen.add(each)
                yield path, *each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--list", action="store_true", help="name the file of each fault")
    options = parser.parse_args()
    counts = Counter[tuple[str, str]]()
    for path, kind, code in shell_code(options.corpus):
        counts[kind, "found"] += 1
        if bash_accepts(code):
            counts[kind, "bash accepts"] += 1
            for fault in faults(code, whole_file=kind == "scripts"):
                counts[kind, fault] += 1
                if options.list:
                    print(f"{fault}: {path}")
    columns = ("found", "bash accepts", "syntax error", "canary unseen")
    print(" " * 8 + "".join(f"{column:>15}" for column in columns))
    for kind in ("scripts", "fences"):
        print(f"{kind:8}" + "".join(f"{counts[kind, column]:15,}" for column in columns))


if __name__ == "__main__":
    main()
