"""How the command meets signals, closed pipes and terminals that lack a character."""

import errno
import io
import os
import signal
import sys
from pathlib import Path


class Terminated(KeyboardInterrupt):
    """A request to stop, which unwinds as Ctrl-C does."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.exit_code = 128 + number


def unwind_on_signals() -> None:
    """Make SIGTERM and SIGHUP raise, so that temporary folders and child processes are removed."""
    known = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name))
    # One that the caller ignores, as `nohup` does, stays ignored.
    numbers = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    stopping = False

    def stop(number: int, _frame: object) -> None:
        nonlocal stopping
        # `timeout` signals the process and then its group. A repeat must not break off clean-up.
        if not stopping:
            stopping = True
            raise Terminated(number)

    def restore() -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    for number in numbers:
        signal.signal(number, stop)
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=restore)


def escape_unencodable() -> None:
    """Have standard output spell out what it cannot encode, as standard error already does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has left."""
    if sys.platform == "win32" and error.filename is None:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Python flushes both streams as it exits, and would report the failure again."""
    with Path(os.devnull).open("wb") as nowhere:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:
                os.dup2(nowhere.fileno(), stream.fileno())
