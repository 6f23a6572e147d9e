"""A web server on loopback that hosts files and, through Git's own backend, repositories."""

import os
import subprocess
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lookglass.skills.targets import ssrf_guard
from tests.skills.targets.makers import write_files

PUBLIC_HOST = "skills.example"


def git(folder, *arguments):
    identity = ["-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT).strip()


def commit(folder, files):
    write_files(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-b", "main", "--template=")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Change")
    return folder


class Site(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root = root
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.public_url = f"http://{PUBLIC_HOST}:{self.server_port}"
        self.pages = {}
        """By path, with or without its query: bytes, or a function that answers the request."""
        self.requests = []
        self.closing = threading.Event()

    def repository(self, name, files):
        return commit(self.root / name, files)

    def redirect(self, path, location):
        self.pages[path] = lambda request: request.answer(b"", 302, Location=location)

    def stall(self, path):
        self.pages[path] = lambda _request: self.closing.wait()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        path, _, query = self.path.partition("?")
        page = self.server.pages.get(self.path, self.server.pages.get(path))
        with suppress(ConnectionError):
            if callable(page):
                page(self)
            elif page is not None:
                self.answer(page)
            elif path.endswith(("/info/refs", "/git-upload-pack")):
                self._answer_as_git(path.replace(".git/", "/"), query)
            else:
                self.answer(b"", 404)

    do_POST = do_GET  # noqa: N815

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def _answer_as_git(self, path, query):
        variables = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "PATH": os.environ["PATH"],
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        ran = subprocess.run(
            ["git", "http-backend"], input=request, env=variables, capture_output=True
        )
        head, _, body = ran.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.answer(body, int(headers.pop("Status", "200")[:3]), **headers)

    def log_message(self, *_arguments):
        pass


def host_site(tmp_path, monkeypatch):
    """For a fixture. `PUBLIC_HOST` passes the address guard and leads to this server."""

    def resolve(host, guarded=ssrf_guard.public_addresses):
        if host not in (PUBLIC_HOST, "127.0.0.1"):
            pytest.fail(f"{host} is not this test's server")
        return ["127.0.0.1"] if host == PUBLIC_HOST else guarded(host)

    monkeypatch.setattr(ssrf_guard, "public_addresses", resolve)
    with Site(tmp_path / "site") as site:
        threading.Thread(target=site.serve_forever, args=[0.005], daemon=True).start()
        yield site
        site.closing.set()
        site.shutdown()
