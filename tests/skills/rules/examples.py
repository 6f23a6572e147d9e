"""The examples that rules declare, as skills."""

from lookglass.skills.rules.rule import LINE_MARK
from tests.skill_files import files_of


def unmarked(sample):
    """A sample's files without the mark, and the file and line on which the finding must stand."""
    files = files_of(sample)
    for name, content in files.items():
        if isinstance(content, str) and LINE_MARK in content:
            line = content.partition(LINE_MARK)[0].count("\n") + 1
            return files | {name: content.replace(LINE_MARK, "")}, (name, line)
    name = "SKILL.md" if isinstance(sample, str) else list(sample)[-1]
    return files, (name, len(files[name].splitlines()))
