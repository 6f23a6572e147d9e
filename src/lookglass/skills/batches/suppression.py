"""Chooses the baselines that apply in a batch: the user's, and on request a skill's own."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lookglass.base.cancel import Cancellation
from lookglass.base.errors import LookglassError
from lookglass.base.user_files import read_own_file
from lookglass.base.wording import counted, first_few
from lookglass.skills.batches.job import OWN_FILE, SHIPPED_BASELINES
from lookglass.skills.judge.verdict import judge
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Report
from lookglass.skills.targets.loading import load_bundle
from lookglass.skills.targets.scan_item import ScanItem

if TYPE_CHECKING:
    from lookglass.skills.judge.baselines.matching import Suppressor


class Suppression:
    """The baseline modules are imported only when there is a baseline: most scans have none."""

    def __init__(self, path: Path | None, *, use_shipped: bool) -> None:
        self.text = b""
        """That of the user's baseline."""
        self._use_shipped = use_shipped
        self._users: Suppressor | None = None
        self._warnings: list[str] = []
        self._ignored: list[str] = []
        if path is not None:
            self.text = read_own_file(path, "write one with `lookglass baseline`")
            self._users = self._suppressor(str(path), self.text)

    def apply(self, item: ScanItem, report: Report, cancel: Cancellation) -> Report:
        if self._users:
            report = self._users.apply(report)
        for file in report.files:
            if file.path not in SHIPPED_BASELINES:
                continue
            if self._use_shipped and file.gap == OWN_FILE:
                report = self._apply_shipped(item, report, file.path, cancel)
            elif file.gap != OWN_FILE:
                self._ignored.append(report.path)
        return report

    def warnings(self, *, whole_catalogue: bool, resumed: bool = False) -> list[str]:
        """What the user should know once all reports are out."""
        warnings = list(self._warnings)
        if self._ignored:
            warnings.append(
                f"ignored the baseline shipped with {counted(len(self._ignored), 'skill')} "
                f"({first_few(self._ignored, 3)}); if you trust it, add --use-shipped-baseline"
            )
        # After a resumed scan, an unused entry may have been used before the interruption.
        if self._users and not resumed:
            warnings += self._users.warnings(whole_catalogue=whole_catalogue)
        return warnings

    def _apply_shipped(
        self, item: ScanItem, report: Report, name: str, cancel: Cancellation
    ) -> Report:
        files = load_bundle(item, ScanOptions(), cancel).files
        text = next((file.data for file in files if file.path == name), b"")
        try:
            suppressor = self._suppressor(f"{report.path}/{name}", text)
        except LookglassError as error:
            return judge(replace(report, error=str(error)))
        report = suppressor.apply(report)
        self._warnings += suppressor.warnings(whole_catalogue=False)
        return report

    def _suppressor(self, name: str, text: bytes) -> "Suppressor":
        from lookglass.skills.judge.baselines.file import parse_baseline
        from lookglass.skills.judge.baselines.matching import Suppressor, foreign_warning

        file = parse_baseline(name, text)
        self._warnings += foreign_warning(file)
        return Suppressor(file)
