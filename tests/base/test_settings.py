import pickle
from pathlib import Path

import pytest
from msgspec import Struct

from lookglass.base.errors import LookglassError, MissingExtraError
from lookglass.base.paths import config_dir
from lookglass.base.settings import Config
from lookglass.models.settings import ModelSettings
from lookglass.skills.judge.gate import Gate
from lookglass.skills.options import ScanOptions


class Demo(Struct):
    size: int = 1
    name: str = "default"
    loud: bool = False


@pytest.fixture
def config(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "given.toml").write_bytes(text.encode(encoding))
        return Config.load(tmp_path / "given.toml")

    return load


def test_the_sample_of_version_1_opens():
    sample = Config.load(Path(__file__).parents[1] / "formats" / "config-1.toml")
    assert sample.section("models", ModelSettings).model == "openai/example-model"


def test_flags_beat_variables_which_beat_the_file(config, monkeypatch):
    loaded = config('[demo]\nsize = 2\nname = "file"')
    assert loaded.section("demo", Demo) == Demo(2, "file")
    monkeypatch.setenv("LOOKGLASS_DEMO_SIZE", "3")
    monkeypatch.setenv("LOOKGLASS_DEMO_LOUD", "true")
    assert loaded.section("demo", Demo, size=None) == Demo(3, "file", True)
    assert loaded.section("demo", Demo, size=0, loud=False) == Demo(0, "file", False)


def test_the_users_file_is_read_and_the_current_folders_is_not(tmp_path, monkeypatch):
    (tmp_path / "lookglass.toml").write_text("[demo]\nsize = 2")
    monkeypatch.chdir(tmp_path)
    assert Config.load().section("demo", Demo) == Demo()
    (config_dir() / "lookglass.toml").write_text("[demo]\nsize = 3")
    assert Config.load().section("demo", Demo).size == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(config, encoding):
    assert config('[demo]\r\nname = "café"\r\n', encoding).section("demo", Demo).name == "café"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[demo", "is not valid TOML"),
        ("version = 2", "config version 2"),
        ("a = " + "[" * 5000, "is not valid TOML"),
        ('[gates]\nfail_on = "low"', r"unknown section \[gates\]; write \[gate\]"),
        ("[Scan]", r"write \[scan\]"),
        ("size = 2", "`size` in .* is outside any section"),
        ("[demo]\nsise = 2", "no setting `sise`; use one of size, name, loud"),
        ('[demo]\nsize = "big"', r"a setting of \[demo\] is wrong: .*size"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_file_gets_a_cause_and_a_next_step(config, text, complaint):
    with pytest.raises(LookglassError, match=complaint) as raised:
        config(text).section("demo", Demo)
    assert raised.value.hint


def test_text_stands_for_a_list_a_switch_or_a_choice(config, monkeypatch):
    loaded = config('[gate]\nfail_on = "HIGH"\n[scan]\nexclude = "vendor"')
    assert loaded.section("scan", ScanOptions).exclude == ("vendor",)
    monkeypatch.setenv("LOOKGLASS_SCAN_EXCLUDE", "*.min.js, docs/*")
    monkeypatch.setenv("LOOKGLASS_GATE_FAIL_ON_FINDINGS", "Yes")
    assert loaded.section("scan", ScanOptions).exclude == ("*.min.js", "docs/*")
    assert loaded.section("gate", Gate) == Gate(fail_on="high", fail_on_findings=True)


@pytest.mark.parametrize("seconds", ["0", "-1", "nan"])
def test_a_deadline_lies_ahead(config, seconds):
    with pytest.raises(LookglassError, match="timeout"):
        config(f"[scan]\ntimeout = {seconds}").section("scan", ScanOptions)


def test_a_version_in_quotes_is_the_same_version(config):
    assert config('version = "1"\n[demo]\nsize = 2').section("demo", Demo).size == 2


def test_a_missing_file(tmp_path):
    with pytest.raises(LookglassError, match=r"cannot read .*--config"):
        Config.load(tmp_path / "absent.toml")


def test_an_error_survives_the_trip_from_a_worker_process():
    error = pickle.loads(pickle.dumps(MissingExtraError.for_feature("the server", "mcp")))
    assert type(error) is MissingExtraError
    assert str(error).startswith("the server needs the `mcp` extra; install it")
