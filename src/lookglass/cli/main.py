"""The `lookglass` command."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from lookglass.base.errors import LookglassError
from lookglass.base.garbage import collect_seldom
from lookglass.base.version import VERSION
from lookglass.cli import process
from lookglass.cli.lazy import LazyGroup
from lookglass.render.inert import printable

EXIT_ERROR = 2
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141


@contextmanager
def _delivering_output() -> Iterator[None]:
    """On a closed pipe click would exit with 1, which a script would take for a verdict."""
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if process.is_closed_pipe(error):
            code = EXIT_CLOSED_PIPE
        elif error.errno == errno.ENOSPC:
            click.echo("error: the disk is full\n  next: free some space", err=True)
            code = EXIT_ERROR
        else:
            raise
        process.discard_output()
        raise click.exceptions.Exit(code) from None


class _Root(LazyGroup):
    """Turns each expected failure into a message and an exit code."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Python ends a crash with 1, which a script would take for a verdict."""
        process.unwind_on_signals()
        process.escape_unencodable()
        collect_seldom()
        try:
            return super().__call__(*args, **kwargs)
        except Exception as error:
            import traceback

            click.echo(printable(traceback.format_exc()), err=True)
            click.echo("error: this is a fault in Lookglass; please report the above", err=True)
            raise SystemExit(EXIT_ERROR) from error

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _delivering_output():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _delivering_output():
            try:
                return super().invoke(ctx)
            except LookglassError as error:
                click.echo(f"error: {printable(error.message)}", err=True)
                if error.hint:
                    click.echo(f"  next: {printable(error.hint)}", err=True)
                ctx.exit(EXIT_ERROR)
            except process.Terminated as stop:
                ctx.exit(stop.exit_code)
            except KeyboardInterrupt:
                click.echo("interrupted", err=True)
                ctx.exit(EXIT_INTERRUPTED)


@click.group(
    "lookglass",
    cls=_Root,
    package="lookglass.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, "-v", "--version", message="Lookglass v%(version)s")
def main() -> None:
    """See what a coding agent loads and what it then does."""
