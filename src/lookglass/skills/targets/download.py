"""Downloads a file under caps on size and time."""

import base64
import socket
import string
import threading
from concurrent.futures import Future, wait
from contextlib import suppress
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib import request
from urllib.parse import quote, unquote, urljoin

from msgspec import Struct

from lookglass.base.errors import LookglassError
from lookglass.base.version import VERSION
from lookglass.skills.targets import ssrf_guard
from lookglass.skills.targets.fetch_context import POLL_SECONDS, FetchContext
from lookglass.skills.targets.remote_targets import split_url

_MAX_REDIRECTS = 5
_REDIRECTS = (301, 302, 303, 307, 308)
_SILENCE_SECONDS = 30
_CHUNK = 1 << 16


class Download(Struct, frozen=True):
    url: str
    """After redirects."""
    headers: Message
    data: bytes


def download(url: str, context: FetchContext, headers: dict[str, str] | None = None) -> Download:
    """The transfer has a thread of its own, so that no stalling server can outlast the limits."""
    transfer = _Transfer(context, headers or {})
    result: Future[Download] = Future()

    def run() -> None:
        try:
            result.set_result(transfer.follow(url))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([result], POLL_SECONDS).done:
            context.check(0)
        return result.result()
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        problem = getattr(reason, "strerror", None) or str(reason)
        raise LookglassError(problem, "check the address and your connection") from error
    finally:
        transfer.close()


class _Transfer(request.AbstractHTTPHandler):
    """Speaks HTTP and HTTPS alone. An untrusted address gets no proxy, which would resolve it."""

    def __init__(self, context: FetchContext, headers: dict[str, str]) -> None:
        super().__init__()
        self._context = context
        self._headers = {"User-Agent": f"lookglass/{VERSION}", **headers}
        self._sockets: list[socket.socket] = []
        self._closed = False

    def follow(self, url: str) -> Download:
        opener = request.OpenerDirector()
        opener.add_handler(self)
        if not self._context.untrusted:
            opener.add_handler(request.ProxyHandler())
        for _ in range(_MAX_REDIRECTS + 1):
            with opener.open(self._request(url), timeout=_SILENCE_SECONDS) as response:
                if response.status not in _REDIRECTS or "Location" not in response.headers:
                    return Download(url, response.headers, self._body(response))
                following = urljoin(url, response.headers["Location"])
            if (split_url(url).scheme, split_url(following).scheme) == ("https", "http"):
                raise LookglassError("it redirects from https to http", "ask for a secure address")
            url = following
        raise LookglassError("it redirects too many times", "pass the address that it ends at")

    def close(self) -> None:
        self._closed = True
        for connection in self._sockets:
            with suppress(OSError), connection:
                connection.shutdown(socket.SHUT_RDWR)

    def _request(self, url: str) -> request.Request:
        parts, headers = split_url(url), dict(self._headers)
        login, _, host = parts.netloc.rpartition("@")
        if login:
            headers["Authorization"] = f"Basic {base64.b64encode(unquote(login).encode()).decode()}"
        path = quote(f"{parts.path}?{parts.query}".rstrip("?"), safe=string.punctuation)
        return request.Request(f"{parts.scheme}://{host}{path}", headers=headers)

    def _body(self, response: HTTPResponse) -> bytes:
        if response.status != 200:
            hint = "check the address; if it needs a login, fetch it yourself and scan the copy"
            raise LookglassError(f"the server answered {response.status}", hint)
        self._context.check(response.length or 0)
        body = bytearray()
        while chunk := response.read(_CHUNK):
            body += chunk
            self._context.check(len(body))
        if response.length:
            raise LookglassError("the transfer broke off", "try again")
        return bytes(body)

    def http_open(self, message: request.Request) -> HTTPResponse:
        return self._open(HTTPConnection, message)

    def https_open(self, message: request.Request) -> HTTPResponse:
        return self._open(HTTPSConnection, message)

    def _open(self, kind: type[HTTPConnection], message: request.Request) -> HTTPResponse:
        def connection(host: str, **options: Any) -> HTTPConnection:
            made = kind(host, **options)
            made._create_connection = self._connect  # type: ignore[attr-defined]
            return made

        return self.do_open(connection, message)

    def _connect(self, address: tuple[str, int], timeout: float, _source: None) -> socket.socket:
        """Every connection is made here, those after a redirect too."""
        host, port = address
        failure: OSError = ConnectionAbortedError()
        for peer in ssrf_guard.public_addresses(host) if self._context.untrusted else [host]:
            if self._closed:
                break
            try:
                connection = socket.create_connection((peer, port), timeout)
            except OSError as error:
                failure = error
            else:
                # TLS takes the socket over, so a copy is kept by which to end the connection.
                self._sockets.append(connection.dup())
                if self._closed:
                    self.close()
                return connection
        raise failure
