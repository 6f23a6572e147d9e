"""Finds the files that a written path may mean, in the skill and in the tree around it.

The folder in which a command runs is seldom stated, so every reading that fits is taken. Otherwise
a harmless file of the same name could stand in for the one that runs.
"""

import posixpath
import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import translate
from operator import attrgetter

from lookglass.base.lazy import kept, regex
from lookglass.skills.bundle import Bundle, Content, File, Surroundings
from lookglass.skills.formats.symlinks import is_absolute, resolve_link

_OWN_FOLDER = regex(r"(?i)\$\w*(?:skill_?(?:dir|root|path|base|folder|home)|base_?dir|skill$)")
_VARIABLE = regex(r"\$\w+")
_PARTS_COMPARED = 6
_LONGEST_PATH = 1024
_COMPARISONS = 100_000
_COMPARISONS_PER_FILE = 20
"""How many paths may be held against globs: each glob can cost a pass over them all."""
_PATH = attrgetter("path")
_LAST = chr(sys.maxunicode)


class Paths:
    """Every path is relative to the skill. One that leads out of it starts with `..`."""

    def __init__(self, bundle: Bundle, surroundings: Surroundings | None) -> None:
        self.files = {file.path: file for file in bundle.files}
        self.added: list[File] = []
        """The files that were taken from the surroundings."""
        self._own = [file for file in bundle.files if not file.outside]
        self._outside = [file.path for file in bundle.files if file.outside]
        self._own_names = {bundle.name, posixpath.basename(bundle.path)}
        self._surroundings = surroundings
        self._folder = bundle.folder.split("/") if bundle.folder else []
        self._above = ["/".join([".."] * n) for n in range(1, len(self._folder) + 1)]
        self._taken: set[object] = set()
        self._holders: dict[str, list[str]] = {}
        self._listings: dict[str, list[str]] = {}
        self._comparisons = _COMPARISONS + _COMPARISONS_PER_FILE * len(self._own)

    @property
    def is_spent(self) -> bool:
        """Whether so many globs were matched that further ones are not."""
        return self._comparisons < 0

    def find(
        self, written: str, origin: str, folder: str, *, outside: bool, purpose: object = None
    ) -> list[File]:
        """The files at a path as seen from `origin`, the file that holds it, after `cd folder`.

        For one purpose a glob gives its files once, however often it is repeated.
        """
        found = []
        for path in self.readings(written, origin, folder, outside=outside):
            if "*" in path or "?" in path:
                found += self._matching(path, outside=outside) if self._takes(path, purpose) else []
            elif file := self.at(path, outside=outside):
                found.append(file)
        return found

    def readings(self, written: str, origin: str, folder: str, *, outside: bool) -> list[str]:
        """The paths that it may stand for, whether or not they exist."""
        if len(written) > _LONGEST_PATH:
            return []
        anchor, rest = _split(written)
        if folder and not anchor:
            moved = self.readings(f"{folder}/{written}", origin, "", outside=outside)
            return list(dict.fromkeys(moved + self.readings(written, origin, "", outside=outside)))
        here = origin.rpartition("/")[0]
        paths = [rest, f"{here}/{rest}"] if here else [rest]
        if outside and not _OWN_FOLDER.match(anchor) and (anchor or not rest.startswith("..")):
            rest = posixpath.normpath(rest)
            tails = _endings(rest)[1:-1] if anchor in ("/", "~", "$HOME") else []
            for each in (rest, *tails):
                paths += (f"{base}/{each}" for base in self._holding(each.partition("/")[0]))
            paths += tails
        return list(dict.fromkeys(map(self._normal, paths)))

    def _holding(self, name: str) -> list[str]:
        """The folders above the skill in which a path with this first part may lie."""
        if name not in self._holders:
            is_open = name in (".", "..") or "*" in name or not self._surroundings
            self._holders[name] = [
                base
                for base in self._above
                if is_open or (self._surroundings and self._surroundings.holds(f"{base}/{name}"))
            ]
        return self._holders[name]

    def at(self, path: str, *, outside: bool) -> File | None:
        file = self.files.get(path)
        if file is None and outside and self._surroundings and not self._leaves_target(path):
            for each in self._surroundings.read(path):
                self.files[each.path] = each
                self.added.append(each)
            file = self.files.get(path)
        if file and file.outside and not outside:
            return None
        if self._links and (file is None or file.content is Content.LINK):
            return self.files.get(resolve_link(path, self._links) or "", file)
        return file

    def by_ending(self, written: str, purpose: object) -> list[File] | None:
        """The skill's files whose paths end most like this one: it may be installed anywhere.

        For one purpose each group is given once, so that many files of one name cost no more.
        """
        if not self.has_name(written.rpartition("/")[2]):
            return None
        ending = next(each for each in _endings(written.lower()) if each in self._by_ending)
        files = self._by_ending[ending]
        return files if len(files) == 1 or self._takes(ending, purpose) else []

    def has_name(self, name: str) -> bool:
        return name.lower() in self._by_ending

    def below(self, written: str, origin: str, folder: str, *, outside: bool) -> Iterator[File]:
        """The files at or below a path."""
        for path in self.readings(written, origin, folder, outside=outside):
            yield from self._matching("*" if path == "." else f"{path}/*", outside=outside)

    def climbs_out(self, written: str, origin: str, folder: str) -> bool:
        """Whether `..` leads it out of the target, wherever it starts from."""
        written = f"{folder}/{written}" if folder and not _split(written)[0] else written
        anchor, rest = _split(written)
        if ".." not in rest or anchor in ("/", "~", "$HOME"):
            return False
        if self._own_names.intersection(posixpath.normpath(rest).lstrip("./").split("/")[:-1]):
            return self.by_ending(rest, None) is None
        return all(map(self._leaves_target, self.readings(written, origin, "", outside=False)))

    def _leaves_target(self, path: str) -> bool:
        return path.split("/").count("..") > len(self._folder)

    def _normal(self, path: str) -> str:
        """The shortest way there: `../notes/x` is `x` to the skill in `notes`."""
        if "./" not in path and "//" not in path and not path.endswith((".", "/")):
            return path or "."
        path = posixpath.normpath(path)
        if not path.startswith("../") or self._leaves_target(path):
            return path
        parts = path.split("/")
        ups = parts.count("..")
        while ups and len(parts) > ups and parts[ups] == self._folder[-ups]:
            del parts[ups - 1 : ups + 1]
            ups -= 1
        return "/".join(parts) or "."

    def _takes(self, group: str, purpose: object) -> bool:
        known = len(self._taken)
        self._taken.add((group, purpose))
        return len(self._taken) > known

    def _matching(self, glob: str, *, outside: bool) -> list[File]:
        start = re.split(r"[*?]", glob)[0]
        if glob.startswith(".."):
            folder = start.rpartition("/")[0]
            paths = self._around(folder) if outside and folder not in self._above else []
        else:
            first, last = (
                bisect_left(self._own, each, key=_PATH) for each in (start, start + _LAST)
            )
            paths = [] if self.is_spent else [file.path for file in self._own[first:last]]
        self._comparisons -= len(paths)
        if not paths or self.is_spent:
            return []
        fits = re.compile(translate(glob.replace("**/", "*").replace("[", "[[]"))).match
        return [file for path in paths if fits(path) and (file := self.at(path, outside=outside))]

    def _around(self, folder: str) -> list[str]:
        if folder not in self._listings and not (self.is_spent or self._leaves_target(folder)):
            paths = self._surroundings.below(folder) if self._surroundings else self._outside
            self._comparisons -= len(self._outside)
            self._listings[folder] = sorted(path for path in paths if path.startswith(f"{folder}/"))
        return self._listings.get(folder, [])

    @kept
    def _by_ending(self) -> dict[str, list[File]]:
        """In lower case, since macOS and Windows ignore it."""
        by_ending = defaultdict(list)
        for file in self._own:
            for ending in _endings(file.path.lower()):
                by_ending[ending].append(file)
        return dict(by_ending)

    @kept
    def _links(self) -> dict[str, str]:
        links = (file for file in self._own if file.content is Content.LINK)
        return {file.path: file.data.decode(errors="replace") for file in links}


def is_blank(written: str) -> bool:
    """Whether a path is all wildcards and variables, as in the permission `Bash(python *)`."""
    return not _split(written)[1].strip("*?./")


def is_on_the_machine(written: str) -> bool:
    """Whether a path starts from the root or from the home folder."""
    return _split(written)[0] in ("/", "~", "$HOME")


def _split(written: str) -> tuple[str, str]:
    """The variable or root that a path starts from, if any, and the rest as a glob."""
    anchor, rest = "", written
    if written.startswith(("$", "~")):
        anchor, _, rest = written.partition("/")
        anchor = "~" if anchor[0] == "~" else anchor
    elif is_absolute(written):
        anchor, rest = "/", written.partition("/")[2]
    if "$" in rest:
        rest = _VARIABLE.sub("*", rest)
    return anchor, rest.lstrip("/")


def _endings(path: str) -> list[str]:
    """The last few parts of a path, the most specific first."""
    parts = path.split("/")[-_PARTS_COMPARED:]
    return ["/".join(parts[start:]) for start in range(len(parts))]
