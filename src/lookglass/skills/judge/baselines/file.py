"""The baseline file: findings that someone has looked at and accepted, each with a reason."""

import json
from datetime import date
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from lookglass.base.errors import LookglassError
from lookglass.base.user_files import read_own_file, write_own_file
from lookglass.skills.formats.yaml_reader import InvalidYamlError
from lookglass.skills.formats.yaml_values import TooComplexError, YamlValues

BASELINE_VERSION = 1

_DEEPEST = 8
_MOST_REPEATED = 20_000
"""How many values aliases may add."""
_SPELLINGS = {"rule_id": "id", "rule": "id", "file": "path"}
_UNSET = ("", "~", "null", None)
_HINT = "correct it as shown in docs/baselines.md"


class Glob(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Accepts every finding that matches all the globs given."""

    id: str | None = None
    path: str | None = None
    message: str | None = None
    skill: str | None = None
    reason: str
    expires: date | None = None

    def __post_init__(self) -> None:
        if not (self.id or self.path or self.message):
            raise ValueError("a rule needs an `id`, a `path` or a `message`")


class Accepted(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Accepts one piece of evidence. `rule` and `file` are only there for the reader."""

    fingerprint: str
    rule: str = ""
    file: str = ""
    skill: str | None = None
    only_mentioned: bool = False
    """It was an example, a warning or the like, and is not accepted once it becomes an order."""
    reason: str
    expires: date | None = None


class Baseline(Struct, frozen=True, forbid_unknown_fields=True):
    rules: tuple[Glob, ...] = ()
    fingerprints: tuple[Accepted, ...] = ()


class BaselineFile(Struct, frozen=True):
    name: str
    baseline: Baseline
    text: bytes
    foreign_fingerprints: int = 0
    """Those written by SkillSpector, which no other scanner can recompute."""


def load_baseline(path: Path) -> BaselineFile:
    return parse_baseline(str(path), read_own_file(path, "write one with `lookglass baseline`"))


def parse_baseline(name: str, text: bytes) -> BaselineFile:
    """Read our format or SkillSpector's, as YAML or JSON."""
    fields = _mapping(_document(name, text.decode()))
    if not isinstance(fields, dict):
        raise LookglassError(
            f"{name} is not a baseline: it has no `rules` or `fingerprints`", _HINT
        )
    version = fields.pop("lookglass_baseline", None)
    if version is not None and str(version) != str(BASELINE_VERSION):
        raise LookglassError(
            f"{name} has baseline version {version}, and this Lookglass reads {BASELINE_VERSION}",
            "upgrade Lookglass",
        )
    fields.pop("scanner_version", None)
    # SkillSpector asks for a reason only from its version 2.
    lenient = str(fields.pop("version", 1)) == "1" and version is None
    foreign = 0
    if isinstance(rules := fields.get("rules"), list):
        default = {"reason": "no reason given"} if lenient else {}
        fields["rules"] = [_rule(entry, default) for entry in rules]
    if isinstance(entries := fields.get("fingerprints"), list):
        ours = [_mapping(e) for e in entries if not (isinstance(e, dict) and "hash" in e)]
        fields["fingerprints"], foreign = ours, len(entries) - len(ours)
    try:
        return BaselineFile(name, msgspec.convert(fields, Baseline, strict=False), text, foreign)
    except msgspec.ValidationError as error:
        problem = str(error).replace("RFC3339 encoded date", "date; write it as YYYY-MM-DD")
        raise LookglassError(f"{name} is not a valid baseline: {problem}", _HINT) from error


def dump_baseline(baseline: Baseline, *, as_json: bool) -> str:
    fields = {"lookglass_baseline": BASELINE_VERSION, **msgspec.to_builtins(baseline)}
    if as_json:
        return json.dumps(fields, indent=2) + "\n"
    return yaml.safe_dump(fields, sort_keys=False, width=100)


def save_baseline(baseline: Baseline, path: Path, *, as_json: bool) -> None:
    write_own_file(path, dump_baseline(baseline, as_json=as_json))


def _document(name: str, text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        pass
    # Every scalar stays a string, so that `reason: no` is not a boolean.
    values = YamlValues(_DEEPEST, len(text) + _MOST_REPEATED, typed=False)
    try:
        document, *more = list(values.documents(text)) or [None]
    except TooComplexError as error:
        problem = "is nested too deeply, or repeats too much, to be a baseline"
        raise LookglassError(f"{name} {problem}", _HINT) from error
    except InvalidYamlError as error:
        raise LookglassError(
            f"{name} is not valid YAML or JSON: {error}",
            "indent with spaces, and quote text that starts with `*` or holds `: `",
        ) from error
    if more:
        raise LookglassError(f"{name} holds several YAML documents", "join them into one")
    return document or {}


def _mapping(value: Any) -> Any:
    """Drop the keys that are left blank. What is not a mapping is left for validation to name."""
    if not isinstance(value, dict):
        return value
    stripped = ((key, v.strip() if isinstance(v, str) else v) for key, v in value.items())
    return {key: item for key, item in stripped if item not in _UNSET}


def _rule(entry: Any, default: dict[str, str]) -> Any:
    if not isinstance(entry, dict):
        return entry
    return default | {_SPELLINGS.get(key, key): value for key, value in _mapping(entry).items()}
