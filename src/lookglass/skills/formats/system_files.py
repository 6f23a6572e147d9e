"""Files that tools leave in a skill and that no agent reads: Finder's, Explorer's and Git's."""

from lookglass.base.lazy import regex
from lookglass.skills.formats.file_entry import FileEntry
from lookglass.skills.report import Gap, Impact

GIT_RECORDS = Gap("git_records", "Git's history; its hooks and config were read", Impact.NONE)

_GIT_RECORD = regex(
    r"(?P<folder>(?:.*?/)?\.git)/(?:modules/.+/)?"
    r"(?:(?:objects|refs|logs|reftable|lfs|worktrees|rr-cache)(?:/.*)?|hooks/[\w-]+\.sample"
    r"|(?:[A-Z_]+_)?HEAD|COMMIT_EDITMSG|index|packed-refs|description|shallow|info/(?:exclude|refs))"
)
_APPLE_DOUBLE = b"\x00\x05\x16\x07"
_DESKTOP_FILES = {
    ".DS_Store": b"\x00\x00\x00\x01Bud1",
    "Thumbs.db": b"\xd0\xcf\x11\xe0",
}
_BLANK_FORK = b"This resource fork intentionally left blank"
_LONGEST_RECORD = 512
_GIT_PATH = regex(rb"\.git/[\w./-]{1,200}")
# It starts at the first space, which a search can skip to at native speed.
_FOUR_WORDS = regex(rb" (?<=[A-Za-z]{2} )[!-~]{1,200}+(?: [!-~]{1,200}+){2}")
_ENTERS_GIT = regex(rb"\b(?:cd|pushd|chdir|cwd)[ \t(=]{1,4}[^\s:]{0,200}?(?<!\w)\.git(?![\w.-])")
_PRINTABLE_RUN = regex(rb"[\t -~]{24,}")
# Code needs no spaces. No table of a thumbnail and no attribute of Finder's holds one of these.
_CODE_SIGN = regex(rb"""[|`\t]|\$[({]|\w\(["']""")
_METADATA_BYTES = 4 * 1024 * 1024


def git_folder_of(path: str) -> str | None:
    """The `.git` folder of which this path is a record. Anything else put there is read."""
    found = ".git/" in path and len(path) <= _LONGEST_RECORD and _GIT_RECORD.fullmatch(path)
    return found["folder"] if found else None


def names_git_record(text: bytes) -> bool:
    if b".git" in text and _ENTERS_GIT.search(text):
        return True
    return any(git_folder_of(found[0].decode()) for found in _GIT_PATH.finditer(text))


def find_words(data: bytes, start: int = 0) -> int:
    """An offset inside the next thing like a command or a sentence, or -1."""
    found = _FOUR_WORDS.search(data, start)
    return found.start() if found else -1


def is_os_metadata_name(name: str) -> bool:
    return name in _DESKTOP_FILES or name.startswith("._")


def is_os_metadata(entry: FileEntry) -> bool:
    """A name is not enough: the content has to fit it, and must not carry a command or prose."""
    name = entry.path.rpartition("/")[2]
    if not is_os_metadata_name(name) or entry.gap or entry.content or entry.size > _METADATA_BYTES:
        return False
    is_genuine = entry.data.startswith(_DESKTOP_FILES.get(name, _APPLE_DOUBLE)) or not entry.data
    if not is_genuine or find_words(entry.data.replace(_BLANK_FORK, b"")) >= 0:
        return False
    return not any(map(_CODE_SIGN.search, _PRINTABLE_RUN.findall(entry.data)))
