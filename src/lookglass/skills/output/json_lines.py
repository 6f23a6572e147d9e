"""One line of JSON per skill, written as it is finished. An interrupted file can be continued."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from lookglass.base.errors import LookglassError
from lookglass.skills.judge.gate import Outcome
from lookglass.skills.output import json_text
from lookglass.skills.output.json_report import entry_json
from lookglass.skills.output.presentation import Presentation
from lookglass.skills.report import Report
from lookglass.skills.targets.scan_item import ScanItem

_OPENING = b'{"settings_digest":'


def render(reports: Iterable[Report], presentation: Presentation) -> Iterator[str]:
    for report in reports:
        line = {"settings_digest": presentation.settings_digest, **entry_json(report, presentation)}
        yield json_text.compact(line)


def keep_finished(
    path: Path,
    items: Sequence[ScanItem],
    settings_digest: str,
    digest_of: Callable[[ScanItem], str],
) -> list[Outcome]:
    """Cut the file after the last line that still holds, and return the outcomes up to there.

    A line holds if it is whole, and is about the same bytes of the same item as a new scan
    would put in its place. A finished file therefore equals that of an uninterrupted scan.
    """
    outcomes = []
    try:
        with path.open("rb+") as file:
            if not _OPENING.startswith(file.read(len(_OPENING))):
                raise LookglassError(
                    f"{path} is not the jsonl output of a scan", "give -o another file"
                )
            end = file.seek(0)
            for item, line in zip(items, file, strict=False):
                outcome = _outcome(line, item, settings_digest, digest_of)
                if outcome is None:
                    break
                outcomes.append(outcome)
                end += len(line)
            file.truncate(end)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise LookglassError(
            f"cannot resume {path}: {error.strerror}", "give -o a file that you can write to"
        ) from error
    return outcomes


def _outcome(
    line: bytes, item: ScanItem, settings_digest: str, digest_of: Callable[[ScanItem], str]
) -> Outcome | None:
    try:
        entry = json.loads(line)
        settings, path, digest = entry["settings_digest"], entry["path"], entry["skill"]["digest"]
        passed = entry["gate"]["passed"]
    except (ValueError, KeyError, TypeError):
        return None
    if not line.endswith(b"\n"):
        return None
    if settings != settings_digest:
        raise LookglassError(
            "the file to resume was written with other options or by another version",
            "repeat the first command's options, or leave out --resume to start again",
        )
    # A skill that crashed or hung has no digest, and reading it here could do so again.
    if path != item.path or (digest and digest != digest_of(item)):
        return None
    return Outcome.ERROR if "error" in entry else Outcome.PASSED if passed else Outcome.FAILED
