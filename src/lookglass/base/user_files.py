"""Reads and writes the files that users keep beside their skills: baselines and lock files."""

from pathlib import Path

from lookglass.base.decoding import to_utf8
from lookglass.base.errors import LookglassError
from lookglass.base.paths import write_atomically


def read_own_file(path: Path, hint: str) -> bytes:
    try:
        return to_utf8(path.read_bytes())
    except OSError as error:
        raise LookglassError(f"cannot read {path}: {error.strerror}", hint) from error


def write_own_file(path: Path, text: str) -> None:
    # Writing would replace it, and following a link would let a checkout choose what is written.
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise LookglassError(f"{path} is a link, a device or a pipe", "name an ordinary file")
    try:
        write_atomically(path, text.encode())
    except OSError as error:
        raise LookglassError(
            f"cannot write {path}: {error.strerror}", "name a file that you can write to"
        ) from error
