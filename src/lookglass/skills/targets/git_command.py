"""Runs Git in an empty repository of our own, under caps on size and time."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from lookglass.base.errors import LookglassError
from lookglass.base.lazy import regex
from lookglass.render.inert import one_line
from lookglass.skills.targets import ssrf_guard
from lookglass.skills.targets.fetch_context import POLL_SECONDS, FetchContext
from lookglass.skills.targets.remote_targets import split_url, without_credentials

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "fetch.unpackLimit=1",
    "gc.auto=0",
    "maintenance.auto=false",
    "transfer.bundleURI=false",
)
_VARIABLES = {
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "GIT_ALLOC_LIMIT": "512m",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "LC_ALL": "C",
}
# Git sets these for a hook, and they would point our commands at the user's own repository.
_REPOSITORY_VARIABLE = regex(
    r"GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE"
    r"|QUARANTINE_PATH|(?:ALTERNATE_)?OBJECT_DIRECTOR(?:Y|IES))"
)
_HARMLESS_VARIABLES = ("PATH", "SYSTEMROOT", "GIT_EXEC_PATH", "GIT_SSL_CAINFO", "SSL_CERT_FILE")
_PINNING_VERSION = (2, 37)
_SERVICE = "/info/refs?service=git-upload-pack"


class GitError(LookglassError):
    """Git failed, in its own words."""


class Git:
    """The user's own targets are fetched with their credentials and proxy. Others get neither."""

    def __init__(self, folder: Path, url: str, context: FetchContext) -> None:
        self.url = url
        self.context = context
        self._folder = folder
        self._settings = list(_SETTINGS)
        self._environment = _environment(folder, context.untrusted)
        if context.untrusted:
            self._pin_to_public_address()
        self.run("init", "--quiet", "--bare", "--template=")

    def run(self, *arguments: str, stdin: bytes = b"", capped: bool = True) -> bytes:
        """Output goes to files, so that the one cap on the folder covers it too."""
        given, output, errors = (self._folder / name for name in ("stdin", "stdout", "stderr"))
        given.write_bytes(stdin)
        settings = [part for setting in self._settings for part in ("-c", setting)]
        with given.open("rb") as reads, output.open("wb") as writes, errors.open("wb") as complains:
            try:
                process = subprocess.Popen(
                    ["git", "--git-dir=repository", *settings, *arguments],
                    cwd=self._folder,
                    env=self._environment,
                    stdin=reads,
                    stdout=writes,
                    stderr=complains,
                    start_new_session=True,
                )
            except FileNotFoundError as error:
                hint = "install Git, or download the repository as a zip and scan that"
                raise GitError("Git is not installed", hint) from error
            self._wait(process, capped)
        if process.returncode:
            hint = "check the address; a private repository needs your Git credentials or SSH key"
            raise GitError(_complaint(errors.read_bytes()), hint)
        return output.read_bytes()

    def _wait(self, process: subprocess.Popen[bytes], capped: bool) -> None:
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
                self.context.check(_size_of(self._folder) if capped else 0)
        finally:
            if process.returncode is None:
                _kill_with_children(process)

    def _pin_to_public_address(self) -> None:
        """Follow redirects under our own guard. Git then gets one checked address, and no more."""
        from lookglass.skills.targets.download import download

        version = re.findall(rb"\d+", self.run("version"))[:2]
        if tuple(map(int, version)) < _PINNING_VERSION:
            raise GitError(
                "this Git cannot be held to a checked address", "install Git 2.37 or later"
            )
        answer = download(self.url + _SERVICE, self.context, {"Git-Protocol": "version=2"})
        parts = split_url(answer.url)
        host = parts.hostname or ""
        is_repository = "git-upload-pack" in answer.headers.get_content_type()
        if not (
            is_repository and answer.url.endswith(_SERVICE) and re.fullmatch(r"[a-z0-9.:-]+", host)
        ):
            raise GitError("it is not a Git repository", "check the address")
        # Rebuilt from its parts, so that Git cannot read another host into it.
        port = parts.port or (443 if parts.scheme == "https" else 80)
        path = parts.path.removesuffix(_SERVICE.partition("?")[0])
        self.url = f"{parts.scheme}://{_bracketed(host)}:{port}{path}"
        peers = ",".join(map(_bracketed, ssrf_guard.public_addresses(host)))
        self._settings.append("http.followRedirects=false")
        if ":" not in host:
            self._settings.append(f"http.curloptResolve={host}:{port}:{peers}")


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _environment(folder: Path, untrusted: bool) -> dict[str, str]:
    if untrusted:
        kept = {name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ}
        kept |= {"HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
    else:
        kept = {k: v for k, v in os.environ.items() if not _REPOSITORY_VARIABLE.fullmatch(k)}
    protocols = "http:https" if untrusted else "http:https:ssh:git:file"
    return kept | _VARIABLES | {"GIT_ALLOW_PROTOCOL": protocols}


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # Git renames its temporary files as it goes.
                size += Path(parent, name).stat().st_size
    return size


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _complaint(output: bytes) -> str:
    lines = output.decode(errors="replace").splitlines() or ["Git failed"]
    line = next((line for line in lines if line.startswith("fatal: ")), lines[-1])
    if "could not read Username" in line:
        return "it does not exist, or needs a login"
    words = map(without_credentials, line.removeprefix("fatal: ").split())
    return one_line(" ".join(words), 300)
