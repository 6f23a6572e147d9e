"""Results go to standard output or a file; warnings and progress go to standard error."""

import errno
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from lookglass.base.errors import LookglassError
from lookglass.base.json_values import json_value
from lookglass.render.inert import printable
from lookglass.render.pen import Pen, finished, standard_output_pen

_WIDTH_OFF_SCREEN = 120


def is_standard_output(output: Path | None) -> bool:
    return output is None or str(output) == "-"


@contextmanager
def destination(output: Path | None, *, append: bool = False) -> Iterator[TextIO]:
    """The stream that `-o` names."""
    if output is None or is_standard_output(output):
        yield sys.stdout
        return
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        stream = output.open(
            "a" if append else "w", encoding="utf-8", errors="replace", newline="\n"
        )
    except OSError as error:
        raise LookglassError(
            f"cannot write {output}: {error.strerror}", "give -o a path that you can write to"
        ) from error
    try:
        with stream:
            yield stream
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EFBIG):
            raise
        raise LookglassError(
            f"cannot write {output}: {error.strerror}", "free some space, or give -o another path"
        ) from error
    notify(f"Saved to {output}")


def write_text(text: str, output: Path | None) -> None:
    """Write a finished result."""
    with destination(output) as stream:
        stream.write(text if text.endswith("\n") else text + "\n")


def write_json(value: object, output: Path | None) -> None:
    """Write JSON in ASCII, so that no terminal obeys or hides a character of it."""
    write_text(json.dumps(json_value(value), indent=2), output)


def pen_for(output: Path | None) -> Pen:
    """The pen for lines that go to `output`. A file gets no colour."""
    if is_standard_output(output):
        return standard_output_pen(_WIDTH_OFF_SCREEN)
    return Pen(colour=False, width=_WIDTH_OFF_SCREEN)


def write_lines(lines: Iterable[str], output: Path | None) -> None:
    """Write what a pen has drawn."""
    write_text("".join(finished(lines)), output)


def notify(message: str) -> None:
    """Tell the user something that is not part of the result."""
    click.echo(printable(message), err=True)


def warn(message: str) -> None:
    """Report a problem that did not stop the command. Quoted text cannot start a line."""
    notify(f"warning: {message}".replace("\n", " "))
