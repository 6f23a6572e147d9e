"""Shows progress on one line of standard error, if that is a terminal."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lookglass.render.cells import cells, head, padded
from lookglass.render.pen import flat

_BAR_CELLS = 30
_REDRAW_SECONDS = 0.1


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that replaces the line. It is wiped when the block ends."""
    drawn = 0

    def show(text: str) -> None:
        nonlocal drawn
        if sys.stderr.isatty():
            # A line that wraps could not be drawn over.
            line = head(flat(text), _columns() - 1)
            sys.stderr.write(f"\r{padded(line, drawn)}" + ("" if line else "\r"))
            sys.stderr.flush()
            drawn = cells(line)

    try:
        yield show
    finally:
        show("")


@contextmanager
def progress_bar(label: str, total: int, start: int = 0) -> Iterator[Callable[[int], None]]:
    """Gives a function to tell how much is done. It has no thread, so the process may fork."""
    began = drawn = time.monotonic()
    full, empty = "━─" if (sys.stderr.encoding or "").lower().startswith("utf") else "#-"
    with status_line() as show:

        def draw(done: int, remaining: str) -> None:
            bar = (full * (_BAR_CELLS * done // total)).ljust(_BAR_CELLS, empty)
            show(f"{label} {bar} {done:,}/{total:,} {remaining}")

        def advance(done: int) -> None:
            nonlocal drawn
            now = time.monotonic()
            if done > start and now - drawn > _REDRAW_SECONDS:
                minutes, seconds = divmod(int((now - began) * (total - done) / (done - start)), 60)
                draw(done, f"{minutes}:{seconds:02} left")
                drawn = now

        draw(start, "")
        yield advance


def _columns() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
