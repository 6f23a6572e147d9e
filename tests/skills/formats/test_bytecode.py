"""Bytecode is compared with its source. It is compiled here, and never run."""

import argparse
import importlib.util
import marshal
import struct
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lookglass
from lookglass.base.cancel import Cancellation
from lookglass.skills.bundle import Content, File
from lookglass.skills.formats.bytecode import UnreadableError, compare
from tests.skill_files import write_skill

SOURCE = '''"""Tidies\\tnotes."""
import os.path
class Notes:
    __kept = {"first" "line", b"\\x00bytes", 1.5, 10**30}
    def show(self, width: int = 2) -> str:
        assert self.__kept
        return f"{width!r}wide" + "=" * 20 + ("up" + "side")
'''
CACHED = "scripts/__pycache__/tidy.cpython-311.pyc"


def compiled(source, size=None, flags=0):
    header = importlib.util.MAGIC_NUMBER + struct.pack("<III", flags, 0, size or len(source))
    return header + marshal.dumps(compile(source, "tidy.py", "exec"))


def foreign(bytecode, source):
    files = [File("a", Content.TEXT, "", data, len(data), "") for data in (bytecode, source)]
    return compare(*files, Cancellation()).foreign


@pytest.mark.parametrize("module", [argparse, importlib.util, pytest])
def test_real_bytecode_holds_nothing_foreign(module):
    source = Path(module.__file__).read_bytes()
    assert foreign(compiled(source), source) == []


@pytest.mark.parametrize(
    ("bytecode", "expected"),
    [
        (compiled(SOURCE), {"LOW"}),
        (compiled(SOURCE + "os.system('true')"), {"CRITICAL"}),
        (compiled(SOURCE + "limit = 1", size=len(SOURCE)), {"HIGH"}),
        (compiled(SOURCE + "limit = 1", flags=1), {"HIGH"}),
        (compiled(SOURCE + "limit = 1"), {"MEDIUM"}),
        (compiled(SOURCE)[:60], {"HIGH"}),
    ],
    ids=["same", "acts", "forged size", "unchecked hash", "left over", "cut short"],
)
def test_cached_bytecode_is_judged_by_what_it_adds(tmp_path, bytecode, expected):
    report = lookglass.scan(write_skill(tmp_path, {"scripts/tidy.py": SOURCE, CACHED: bytecode}))
    assert {each.severity for each in report.findings if each.id == "SC8"} == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({CACHED: compiled(SOURCE)}, "CAUTION"),
        ({CACHED: compiled(SOURCE), "run.py": "import marshal"}, "DO_NOT_INSTALL"),
        ({"scripts/tidy.pyc": compiled(SOURCE)}, "DO_NOT_INSTALL"),
    ],
)
def test_bytecode_without_source_blocks_if_it_can_be_loaded(tmp_path, files, expected):
    assert lookglass.scan(write_skill(tmp_path, files)).recommendation == expected


@settings(max_examples=200)
@given(st.integers(16, 300), st.binary(min_size=1, max_size=4))
def test_damaged_bytecode_is_compared_or_refused(at, damage):
    whole = compiled(SOURCE)
    with suppress(UnreadableError):
        assert isinstance(foreign(whole[:at] + damage + whole[at + 1 :], SOURCE.encode()), list)
