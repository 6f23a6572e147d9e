"""The skills on this machine. One that has not changed since the last review is not scanned."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from lookglass.base.cancel import Cancellation
from lookglass.base.decoding import looks_like_text
from lookglass.base.lazy import kept
from lookglass.base.lenient import storable
from lookglass.engine import analyzer as engine
from lookglass.engine.nodes import digest
from lookglass.engine.runner import Run, RunOptions, analyze
from lookglass.engine.store import Store
from lookglass.review.result import Scan
from lookglass.review.scans import is_same_text, line_marks, scan_of
from lookglass.review.trace import entry_tokens
from lookglass.sessions.index import plain_path
from lookglass.skills.batches.batch import Batch
from lookglass.skills.bundle import Bundle
from lookglass.skills.formats.file_entry import FileEntry, is_manifest
from lookglass.skills.formats.limits import Budget
from lookglass.skills.observe.reach.extent import with_outside_files
from lookglass.skills.targets.folders import read_folder
from lookglass.skills.targets.loading import bundle_from_entries, surroundings_of
from lookglass.skills.targets.scan_item import ItemKind, ScanItem
from lookglass.skills.targets.temp_files import Unpacked, read_entries
from lookglass.text.secrets import screen

_FRONT_MATTER_BYTES = 8192
_NOT_LISTED = re.compile(rb"^disable-model-invocation:\s*true\b", re.MULTILINE)


class Scanned(Struct, frozen=True):
    name: str
    description: str
    scan: Scan


@engine.analyzer("skill-scan", "1.0")
def skill_scan(scanned: Scanned, context: engine.Context[None]) -> Scanned:
    """The verdict on an installed skill. The scanner's own workers reach it, and this keeps it."""
    return scanned


class Installed:
    """A skill, or a set of agent files, that is on disk now."""

    name: str
    scan: Scan
    tokens: int
    """About what it adds to the catalogue of each request."""

    def __init__(self, item: ScanItem, batch: Batch) -> None:
        """Its files are only hashed. Opening archives and documents is left to the workers."""
        self.item = item
        self.is_skill = item.kind is not ItemKind.AGENT_FILES
        self._job = batch.job
        self._listed = True
        content = sha256()
        texts = []
        for entry in _entries(item):
            texts += [entry] if item.tree and looks_like_text(entry.data) else []
            about = entry.path, entry.size, entry.executable, entry.gap, entry.content
            content.update(ascii(about).encode() + sha256(entry.data).digest())
            if is_manifest(entry.path) and _NOT_LISTED.search(entry.data[:_FRONT_MATTER_BYTES]):
                self._listed = False
        content.update(_outside_digest(item, texts, batch).encode())
        place = item.path if item.in_temp_file else item.location
        self.key = engine.Subject(
            f"installed:{digest(ascii((item.kind.value, place, item.members)))}",
            digest(content.hexdigest(), batch.settings_digest()),
        )

    def take(self, scanned: Scanned) -> None:
        self.name, self.scan = scanned.name, scanned.scan
        self.tokens = entry_tokens(scanned.name, scanned.description) if self._listed else 0

    @kept
    def instructions(self) -> str:
        """Read when asked for: few skills are ever used, and there may be thousands."""
        loaded = self._job.load(self.item, Cancellation(self._job.options.timeout))
        if not isinstance(loaded, Bundle) or not loaded.manifest:
            return ""
        data = next(file.data for file in loaded.files if file.path == loaded.manifest.path)
        # As a sync would have redacted it, so that it can be compared with a transcript's.
        return screen(data)[0].decode(errors="replace")

    @kept
    def marks(self) -> frozenset[int]:
        return line_marks(self.instructions)


def _outside_digest(item: ScanItem, texts: list[FileEntry], batch: Batch) -> str:
    """A verdict also rests on what the skill's texts lead to elsewhere in the target."""
    cancel = Cancellation(batch.job.options.timeout)
    bundle = bundle_from_entries(item, Unpacked(texts), cancel)
    surroundings = surroundings_of(item, bundle, batch.job.options, cancel)
    files = with_outside_files(bundle, surroundings, cancel).files
    return "".join(file.digest for file in files if file.outside)


def _entries(item: ScanItem) -> Iterable[FileEntry]:
    if item.in_temp_file:
        return read_entries(Path(item.location)).entries
    return read_folder(item.location, item.members, Budget(), lambda _: None)


def scan_installed(
    store: Store, batch: Batch, progress: Callable[[int, int], None]
) -> list[Installed]:
    """Every item of the batch, with its scan."""
    skills = [Installed(item, batch) for item in batch.items]
    options = batch.job.options
    # Advisories and the user's own rules change while a skill does not.
    reusable = not (options.osv or options.yara_rules_dir)
    due = list(_without_stored_scan(store, skills)) if reusable else skills
    batch.items = [skill.item for skill in due]
    lasting: dict[str, Scanned] = {}
    for done, (skill, report) in enumerate(zip(due, batch.reports(), strict=True), 1):
        name, description = map(storable, (report.name, report.description))
        skill.take(scanned := Scanned(name, description, scan_of(report)))
        if reusable and not (report.error or (options.timeout and report.cut_short)):
            lasting[skill.key.id] = scanned
        progress(done, len(due))
    if keys := [skill.key for skill in due if skill.key.id in lasting]:
        saving = RunOptions(purpose="review (skills)", revise="all")
        analyze(store, [skill_scan], keys, lambda _, id: lasting[id], saving)
    return skills


def _without_stored_scan(store: Store, skills: list[Installed]) -> Iterator[Installed]:
    run = Run(store, [skill_scan], RunOptions(revise="all", dry_run=True))
    with closing(run.process((skill.key for skill in skills), lambda *_: None)) as jobs:
        for skill, job in zip(skills, jobs, strict=True):
            if scanned := run.result(job, skill_scan):
                skill.take(scanned)
            else:
                yield skill


class SkillIndex:
    """Finds the installed skill that a transcript means."""

    def __init__(self, skills: list[Installed]) -> None:
        self._by_name: dict[str, list[Installed]] = defaultdict(list)
        for skill in skills:
            if skill.is_skill:
                for name in {skill.name.lower(), skill.item.name.lower()}:
                    self._by_name[name].append(skill)

    def find(self, name: str, path: str, marks: frozenset[int] | None = None) -> Installed | None:
        """Of several with the name: the one at that path, with that text, or nearest to it."""
        folder = plain_path(path).split("/")[:-1]
        # Claude Code calls a plugin's skill `plugin:skill`.
        plugin, _, own = name.lower().rpartition(":")
        found = self._by_name.get(name.lower()) or self._by_name.get(own, [])
        if len(found) < 2:
            return next(iter(found), None)

        def fit(skill: Installed) -> tuple[bool, bool, bool, int]:
            parts = plain_path(skill.item.location).split("/")
            same_text = marks is not None and is_same_text(marks, skill.marks)
            shared = sum(a == b for a, b in zip(parts[::-1], folder[::-1], strict=False))
            return parts == folder, same_text, bool(plugin) and plugin in parts, shared

        return max(found, key=fit)
