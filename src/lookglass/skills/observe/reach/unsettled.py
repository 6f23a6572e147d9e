"""The files that nothing has led to yet. Only lines that name one of them need to be read."""

from collections.abc import Iterable, Iterator

from lookglass.base.lazy import regex
from lookglass.skills.bundle import File

NAME_BYTES = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-"
_ONLY_NAMES = bytes(byte if byte in NAME_BYTES else 32 for byte in range(256))
_WORD = regex(rb"[\w.+-]*[\w+-]")
_MOST_SEARCHES = 24
"""For more names than this, one pass over all the words of a text costs less."""


class Unsettled:
    """Files by a word that any reference to them holds."""

    def __init__(self, files: Iterable[tuple[bytes, File]]) -> None:
        self._paths: dict[bytes, set[str]] = {}
        self._words: dict[str, set[bytes]] = {}
        for word, file in files:
            if word:
                self._paths.setdefault(word, set()).add(file.path)
                self._words.setdefault(file.path, set()).add(word)

    def __bool__(self) -> bool:
        return bool(self._paths)

    def any_of(self, words: Iterable[bytes]) -> bool:
        return not self._paths.keys().isdisjoint(words)

    def settle(self, file: File) -> None:
        for word in self._words.pop(file.path, ()):
            self._paths[word].remove(file.path)
            if not self._paths[word]:
                del self._paths[word]

    def find(self, data: bytes) -> Iterator[tuple[int, int]]:
        """Where a text holds one of the words. A file that is settled meanwhile drops out."""
        present: Iterable[bytes] = self._paths
        if len(self._paths) > _MOST_SEARCHES:
            spaced = data.translate(_ONLY_NAMES) + b" "
            present = set(filter(self._paths.__contains__, spaced.replace(b". ", b" ").split()))
        if len(words := sorted(present)) > _MOST_SEARCHES:
            yield from (found.span() for found in _WORD.finditer(data) if found[0] in self._paths)
            return
        for word in words:
            at = data.find(word)
            while at >= 0 and word in self._paths:
                end = at + len(word)
                if not data[end : end + 1].isalnum() and not data[max(0, at - 1) : at].isalnum():
                    yield at, end
                at = data.find(word, end)


def name_of(file: File) -> bytes:
    """The end of its name that is plain ASCII, and so stands unescaped in any text."""
    name = file.name.encode(errors="replace")
    return name[len(name.rstrip(NAME_BYTES)) :].rstrip(b".")


def module_of(file: File) -> bytes:
    """The last word of the name by which it is imported."""
    folder, _, name = file.path.rpartition("/")
    stem = name.partition(".")[0]
    stem = folder.rpartition("/")[2] if stem in ("__init__", "__main__", "index") else stem
    return stem.rpartition("-")[2].encode(errors="replace")
