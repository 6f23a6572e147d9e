"""The command as a real process: signals, closed pipes and narrow encodings."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.sessions.transcripts import Claude, write_all
from tests.skill_files import write_skill
from tests.skills.targets.hosting import host_site

PATIENCE = 120
COMMAND = [sys.executable, "-m", "lookglass"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@pytest.fixture
def site(tmp_path, monkeypatch):
    yield from host_site(tmp_path, monkeypatch)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where the command makes its temporary folders."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def stalled(site):
    """A repository whose clone never ends."""
    site.stall("/kit.git/info/refs")
    return f"{site.url}/kit.git"


@contextmanager
def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A shell's background job inherits an ignored SIGINT.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with psutil.Popen([*COMMAND, *map(str, arguments)], start_new_session=True, **pipes) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_cleans_up(process, scratch, stop, code):
    children = process.children(recursive=True)
    assert children
    assert list(scratch.iterdir())
    stop()
    assert process.wait(PATIENCE) == code
    assert not list(scratch.iterdir())
    until(lambda: all(map(gone, children)))
    assert b"Traceback" not in process.stderr.read()


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_removes_the_clone_and_stops_git(site, stalled, scratch, name, code):
    with started("scan", stalled) as process:
        until(lambda: site.requests)
        assert_cleans_up(process, scratch, lambda: process.send_signal(signal.Signals[name]), code)


@posix_only
def test_sigterm_to_the_whole_group_stops_workers_quietly(tmp_path, site, scratch, monkeypatch):
    for name in "ab":
        write_skill(tmp_path / "kit" / name, {"requirements.txt": "requests==2.0.0\n"})
    archive = shutil.make_archive(str(tmp_path / "kit"), "zip", tmp_path / "kit")
    site.stall("/v1/querybatch")
    monkeypatch.setenv("LOOKGLASS_SCAN_OSV_URL", site.url)
    with started("scan", archive, "--osv", "-j", 2) as process:
        until(lambda: site.requests)

        def as_timeout_does():
            process.terminate()
            os.killpg(process.pid, signal.SIGTERM)

        assert_cleans_up(process, scratch, as_timeout_does, 143)


@posix_only
@pytest.mark.parametrize("ending", ["signal", "end of input"])
def test_a_server_that_stops_cancels_its_scans(site, stalled, scratch, ending):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    call = {"name": "scan_skill", "arguments": {"target": stalled}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]
    with started("mcp") as process:
        for message in messages:
            process.stdin.write(json.dumps({"jsonrpc": "2.0"} | message).encode() + b"\n")
        process.stdin.flush()
        until(lambda: site.requests)
        stop, code = (process.terminate, 143) if ending == "signal" else (process.stdin.close, 0)
        assert_cleans_up(process, scratch, stop, code)


@pytest.mark.parametrize(
    "arguments", ["--version", "rules", "sessions usage -f json", "proposals list"]
)
def test_a_closed_pipe_is_no_crash_and_no_verdict(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, *arguments.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert ran.returncode == 141
    assert b"Error" not in ran.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_explained():
    with Path("/dev/full").open("wb") as full:
        ran = subprocess.run([*COMMAND, "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (
        2,
        b"error: the disk is full\n  next: free some space\n",
    )


@pytest.mark.parametrize("arguments", ["search snow", "usage --by project"])
def test_a_character_that_the_terminal_lacks_is_spelt_out(
    tmp_path, lookglass, monkeypatch, arguments
):
    chat = Claude(cwd="/home/dev/☃").prompt("Draw snow").reply("Done")
    lookglass("sessions", "sync", *write_all(tmp_path, chat))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    ran = subprocess.run([*COMMAND, "sessions", *arguments.split()], capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert rb"/home/dev/\u2603" in ran.stdout
