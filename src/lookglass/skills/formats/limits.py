"""How much a scan reads, in bytes and counts, and what it records about the rest."""

from lookglass.skills.report import Gap, Impact

MIB = 1024 * 1024

FILE_BYTES = 32 * MIB
HEAD_BYTES = MIB
"""What is still read of a file that is over the limit."""
SKILL_BYTES = 256 * MIB
SKILL_FILES = 50_000
FOLDER_DEPTH = 64
ARCHIVE_DEPTH = 4
ARCHIVE_RATIO = 100
ARCHIVE_FLOOR_BYTES = 16 * MIB
"""A skill's archives may unpack to this much, beyond what their ratio allows."""
PDF_PAGES = 2_000
PDF_CONTENT_BYTES = 16 * MIB
FRONT_MATTER_BYTES = 256 * 1024
FRONT_MATTER_VALUES = 20_000
FRONT_MATTER_DEPTH = 32
TARGET_FILES = 100_000
"""In an archive or a repository that is named as a target. Its bytes are limited as a skill's."""
DOWNLOAD_BYTES = 128 * MIB
DOWNLOAD_SECONDS = 120


def mebibytes(size: int) -> str:
    return f"{size / MIB:.4g} MiB"


def over_limit(code: str, message: str) -> Gap:
    return Gap(code, message, Impact.FAILS_GATE)


def is_limit(gap: Gap) -> bool:
    return gap.impact is Impact.FAILS_GATE


def unreadable(error: OSError) -> Gap:
    return Gap("unreadable", f"could not be read: {error.strerror}", Impact.NOT_SAFE)


FILE_TOO_LARGE = over_limit("size_limit", f"over the limit of {mebibytes(FILE_BYTES)} for a file")
TOO_DEEP = over_limit("depth_limit", f"folders are nested more than {FOLDER_DEPTH} deep")
NESTED_TOO_DEEP = over_limit(
    "archive_depth_limit", f"archives are nested more than {ARCHIVE_DEPTH} deep"
)
UNPACKS_TOO_FAR = over_limit(
    "archive_size_limit", f"the archive unpacks to more than {ARCHIVE_RATIO} times its size"
)
OUT_OF_TIME = over_limit("runtime_limit", "the time allowed ran out before it was read")
EXCLUDED = Gap("excluded", "left out by --exclude", Impact.NOT_SAFE)


class Budget:
    """The files and bytes that may still be read. Archive members count like any file."""

    def __init__(self, files: int | None = None, size: int | None = None) -> None:
        self.files = SKILL_FILES if files is None else files
        self.size = SKILL_BYTES if size is None else size
        self.unpackable = ARCHIVE_FLOOR_BYTES
        self.gaps: list[Gap] = []
        """Limits that left files unlisted."""
        self.too_many_files = over_limit(
            "file_limit", f"more than {self.files:,} files; the rest were not read"
        )
        self._too_many_bytes = over_limit(
            "size_limit", f"past the limit of {mebibytes(self.size)} for all files together"
        )

    def admit_file(self) -> bool:
        """Count one more file. Past the limit, listing stops and one gap speaks for the rest."""
        self.files -= 1
        if self.files < 0:
            self.note(self.too_many_files)
        return self.files >= 0

    def admit_archive(self, size: int) -> None:
        """Make room for an outermost archive. Those inside it have to share that room."""
        self.unpackable += ARCHIVE_RATIO * size

    def grant(self, size: int) -> tuple[int, Gap | None]:
        """How many bytes to read of a file this large, and why not all of them."""
        wanted, gap = (HEAD_BYTES, FILE_TOO_LARGE) if size > FILE_BYTES else (size, None)
        if wanted > self.size:
            return 0, self._too_many_bytes
        self.size -= wanted
        return wanted, gap

    def grant_unpacked(self, size: int) -> tuple[int, Gap | None]:
        """As `grant`, for a compressed member."""
        if size > self.unpackable:
            return 0, UNPACKS_TOO_FAR
        wanted, gap = self.grant(size)
        self.unpackable -= wanted
        return wanted, gap

    def note(self, gap: Gap) -> None:
        if gap not in self.gaps:
            self.gaps.append(gap)
