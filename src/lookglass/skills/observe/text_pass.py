"""The one pass over each text, and over every other reading of it."""

from dataclasses import dataclass, field

from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.text.matcher import Matcher
from lookglass.text.search import Found, Hidden, Oddity, TextSearch


@dataclass(frozen=True)
class TextPass:
    """What the pass found, by path."""

    triggers: dict[str, list[Found]] = field(default_factory=dict)
    command_starts: dict[str, list[Found]] = field(default_factory=dict)
    decoded_commands: dict[str, list[int]] = field(default_factory=dict)
    """Where a command begins that only undoing a disguise has shown."""
    hidden: dict[str, list[Hidden]] = field(default_factory=dict)
    oddities: dict[str, list[Oddity]] = field(default_factory=dict)


def read_texts(skill: SkillFiles, matcher: Matcher) -> TextPass:
    """The matcher's first pattern finds commands, and the others are the triggers of rules."""
    read = TextPass()
    with TextSearch(skill.cancel) as search:
        for file in skill.texts:
            found = list(search.find(file.path, file.data, matcher))
            starts = [each for each in found if each.pattern == 0]
            read.triggers[file.path] = [each for each in found if each.pattern]
            read.command_starts[file.path] = starts
            read.decoded_commands[file.path] = sorted(
                each.start for each in starts if each.disguise
            )
            read.hidden[file.path] = search.hidden(file.path, file.data)
            read.oddities[file.path] = search.oddities(file.path, file.data)
    return read
