"""The scan of one item, wherever it runs. Whatever goes wrong in it ends as a report."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, CancelledError
from lookglass.base.errors import LookglassError
from lookglass.skills.bundle import Bundle, Content, File, Surroundings
from lookglass.skills.judge.verdict import judge
from lookglass.skills.observe.reach.extent import with_outside_files
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Coverage, Gap, Impact, Report
from lookglass.skills.scanner import scan_bundle
from lookglass.skills.targets.loading import load_bundle, surroundings_of
from lookglass.skills.targets.scan_item import ItemKind, ScanItem
from lookglass.text.secrets import redact

OWN_FILE = Gap("own_file", "the baseline or lock file in use", Impact.NONE)
OVERDUE = Gap("runtime_limit", "the scan ignored its deadline and was stopped", Impact.FAILS_GATE)
CRASHED = "it crashed the process that was scanning it"

SHIPPED_BASELINES = (".lookglass-baseline.yaml", ".skillspector-baseline.yaml")

_Result = TypeVar("_Result")


class Job(Struct, frozen=True):
    options: ScanOptions
    own_files: tuple[str, ...] = ()
    """Digests of the user's baseline or lock file, which quote what a scan looks for."""
    trust_shipped_baseline: bool = False

    def run(self, item: ScanItem, cancel: Cancellation | None = None) -> Report:
        deadline = Cancellation(self.options.timeout, cancel)

        def load_and_scan() -> Report:
            bundle, surroundings = self._open(item, deadline)
            return scan_bundle(bundle, self.options, deadline, surroundings)

        return _or_report(item, load_and_scan)

    def load(self, item: ScanItem, cancel: Cancellation) -> Bundle | Report:
        """The item's files and those that it uses around it, or why there are none."""
        return _or_report(item, lambda: with_outside_files(*self._open(item, cancel), cancel))

    def scan(self, item: ScanItem, bundle: Bundle, cancel: Cancellation) -> Report:
        return _or_report(item, lambda: scan_bundle(bundle, self.options, cancel))

    def _open(self, item: ScanItem, cancel: Cancellation) -> tuple[Bundle, Surroundings | None]:
        bundle = load_bundle(item, self.options, cancel)
        bundle = replace(bundle, files=[self._screen(file) for file in bundle.files])
        return bundle, surroundings_of(item, bundle, self.options, cancel)

    def _screen(self, file: File) -> File:
        shipped = self.trust_shipped_baseline and file.path in SHIPPED_BASELINES
        if file.content is Content.TEXT and (shipped or file.digest in self.own_files):
            return replace(file, data=b"", format="text", coverage=Coverage.UNREAD, gap=OWN_FILE)
        return file


def unscanned(item: ScanItem, *, error: str | None = None, gap: Gap | None = None) -> Report:
    """The report of an item of which nothing is known."""
    report = Report(
        name=item.name,
        source=item.source,
        path=item.path,
        repository_path=item.repository_path,
        is_skill=item.kind is not ItemKind.AGENT_FILES,
        gaps=(gap,) if gap else (),
        error=error,
    )
    return judge(report)


def _or_report(item: ScanItem, work: Callable[[], _Result]) -> _Result | Report:
    try:
        return work()
    except CancelledError:
        raise
    except Exception as error:
        return unscanned(item, error=_describe(error))


def _describe(error: Exception) -> str:
    if isinstance(error, LookglassError):
        return str(error)
    # The text of an exception may quote the skill.
    return f"internal error, {type(error).__name__}: {redact(str(error))[:200]}"
