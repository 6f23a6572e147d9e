"""`lookglass mcp`: offer Lookglass to an agent as tools."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from lookglass.base.errors import MissingExtraError
from lookglass.cli.model_options import model_options
from lookglass.cli.options import config_option
from lookglass.cli.output import notify
from lookglass.cli.session_options import from_option
from lookglass.server.settings import SCAN_SECONDS, ScanAccess, ServerSettings, SessionAccess
from lookglass.sessions.sync import parse_origin
from lookglass.skills.judge.gate import Gate
from lookglass.skills.options import ScanOptions


@click.command("mcp")
@click.option(
    "-t",
    "--transport",
    type=click.Choice(["stdio", "http"], case_sensitive=False),
    default="stdio",
    show_default=True,
    help="Standard input and output, or streamable HTTP.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks one."
)
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A further name by which clients reach the server. Repeatable.",
)
@click.option(
    "--allow-path",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Scan local paths in this folder only. Repeatable.  [default: stdio any, HTTP none]",
)
@click.option(
    "--allow-sessions/--no-sessions",
    default=None,
    help="Offer sync, usage and proposals.  [default: over stdio only]",
)
@click.option("--allow-search", is_flag=True, help="Let clients search your transcripts.")
@click.option("--allow-decisions", is_flag=True, help="Let clients accept and reject proposals.")
@from_option
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help=f"The time allowed for each skill.  [default: {SCAN_SECONDS:g}]",
)
@model_options
@config_option
def command(transport: str, host: str, port: int, **flags: Any) -> None:
    """Serve scans, usage and proposals to an agent over MCP.

    HTTP on any address but loopback needs a token in LOOKGLASS_MCP_TOKEN.
    """
    if find_spec("mcp") is None:
        raise MissingExtraError.for_feature("the MCP server", "mcp")
    remote = transport == "http"
    if not remote:
        _refuse_http_options()
    settings = flags["config"].section("mcp", ServerSettings)
    scans, sessions = _scan_access(flags, remote), _session_access(flags, remote)

    from lookglass.server.app import open_server, run
    from lookglass.server.http import Listener

    if remote:
        with (
            Listener(host, port, flags["allow_host"], settings.token) as listener,
            open_server(settings, scans, sessions) as server,
        ):
            notify(f"Serving MCP at {listener.url}")
            run(listener.serve(server))
    else:
        with open_server(settings, scans, sessions) as server:
            notify("Serving MCP on standard input and output")
            run(server.run_stdio_async())


def _refuse_http_options() -> None:
    source = click.get_current_context().get_parameter_source
    for name in ("host", "port", "allow_host"):
        if source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} needs --transport http")


def _scan_access(flags: dict[str, Any], remote: bool) -> ScanAccess:
    options = flags["config"].section("scan", ScanOptions, timeout=flags["timeout"])
    return ScanAccess(
        options=replace(options, timeout=options.timeout or SCAN_SECONDS),
        gate=flags["config"].section("gate", Gate),
        models=flags["models"],
        folders=flags["allow_path"] if remote or flags["allow_path"] else None,
    )


def _session_access(flags: dict[str, Any], remote: bool) -> SessionAccess | None:
    offered = not remote if flags["allow_sessions"] is None else flags["allow_sessions"]
    search, decisions = flags["allow_search"], flags["allow_decisions"]
    origins = tuple(map(parse_origin, flags["origins"]))
    if offered:
        return SessionAccess(
            config=flags["config"], origins=origins, search=search, decisions=decisions
        )
    if search or decisions or origins:
        raise click.UsageError("--allow-search, --allow-decisions and --from need --allow-sessions")
    return None
