"""Puts the server together, and runs it until its client leaves or it is told to stop."""

import asyncio
import logging
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from mcp.server import MCPServer

from lookglass.base.version import VERSION
from lookglass.render.inert import printable
from lookglass.server.lanes import Lanes
from lookglass.server.scan_tool import add_scan_tool
from lookglass.server.session_tools import SessionTools
from lookglass.server.settings import ScanAccess, ServerSettings, SessionAccess

_WAKE_SECONDS = 0.5
"""On Windows, Ctrl-C does not break off an endless wait."""


@contextmanager
def open_server(
    settings: ServerSettings, scans: ScanAccess, sessions: SessionAccess | None
) -> Iterator[MCPServer]:
    """Leaving the block cancels the calls under way, and waits until they have cleaned up."""
    server = MCPServer("lookglass", version=VERSION, log_level=None, subscriptions=False)
    # The session tools share one lane, so that a question asked during a sync sees all of it.
    with Lanes(settings.concurrency) as scan_lanes, Lanes(1) as session_lane:
        add_scan_tool(server, scans, scan_lanes, settings.result_chars)
        if sessions:
            SessionTools(sessions, session_lane, settings.result_chars).add_to(server)
        yield server


def run(serving: Coroutine[Any, Any, None]) -> None:
    """Serve from another thread, and keep this one for signals.

    A read of standard input cannot be interrupted, so the loop itself would not stop on Ctrl-C.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(_InertFormatter("%(levelname)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    ended: Future[None] = Future()

    def serve() -> None:
        try:
            ended.set_result(asyncio.run(serving))
        except BaseException as error:
            ended.set_exception(error)

    thread = threading.Thread(target=serve, name="lookglass-server", daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(_WAKE_SECONDS)
    try:
        ended.result()
    except* BrokenPipeError:
        pass  # The client left without waiting for its answer.


class _InertFormatter(logging.Formatter):
    """A logged error may quote a skill or a request."""

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))
