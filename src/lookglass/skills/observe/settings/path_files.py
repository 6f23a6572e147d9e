"""Code in Python's `.pth` files."""

import re
from collections.abc import Iterator

from lookglass.code.facts import Language, Place, Snippet
from lookglass.skills.bundle import File
from lookglass.skills.observe.settings.commands import Automatic


def find_path_file_code(file: File) -> Iterator[Automatic]:
    """Python executes each line of a `.pth` file that begins with `import`."""
    if file.name.endswith(".pth"):
        for line in re.finditer(rb"(?m)^import[ \t].*", file.data):
            snippet = Snippet(Place(file.path, *line.span()), Language.PYTHON, line[0])
            yield Automatic(snippet, "starting Python")
