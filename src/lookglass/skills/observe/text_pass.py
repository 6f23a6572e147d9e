"""The one pass over each text, and over every other reading of it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from lookglass.base.lazy import regex
from lookglass.code.facts import Place
from lookglass.skills.bundle import File
from lookglass.skills.observe.prose.addresses import leads_outside
from lookglass.skills.observe.prose.sentences import Sentence, line_bounds, sentence_bounds
from lookglass.skills.observe.prose.vocabulary import ADDRESS, COMMAND, Span, Vocabulary
from lookglass.skills.observe.skill_files import SkillFiles
from lookglass.text.search import Found, Hidden, Oddity, TextSearch

ANY_ADDRESS = "address"

_LANGUAGE = regex(rb"[a-zA-Z]{2} [a-zA-Z']+,? [a-zA-Z]{2}|[\xc3-\xed][\x80-\xbf]+ ?[\xc3-\xed]")


class TextPass(Struct, frozen=True):
    """What the pass found. Tables are by path, unless they say otherwise."""

    sentences_by_list: dict[str, list[Sentence]] = field(default_factory=dict)
    """The sentences that hold each trigger. Those with a stranger's address are under `address`."""
    matches: dict[str, list[Place]] = field(default_factory=dict)
    """By pattern: the places of those that rules in Python ask for."""
    command_starts: dict[str, list[Found]] = field(default_factory=dict)
    decoded_commands: dict[str, list[int]] = field(default_factory=dict)
    """Where a command begins that only undoing a disguise has shown."""
    hidden: dict[str, list[Hidden]] = field(default_factory=dict)
    oddities: dict[str, list[Oddity]] = field(default_factory=dict)

    def sentences_with(self, lists: Iterable[str]) -> list[Sentence]:
        found = (sentence for name in lists for sentence in self.sentences_by_list.get(name, ()))
        return list(dict.fromkeys(found))

    def is_decoded(self, place: Place) -> bool:
        """Whether the code at this place was found only by undoing a disguise."""
        starts = self.decoded_commands.get(place.file, [])
        return bisect_left(starts, place.start) < bisect_left(starts, place.end)


def read_texts(skill: SkillFiles, vocabulary: Vocabulary) -> TextPass:
    read = TextPass()
    with TextSearch(skill.cancel) as search:
        for file in skill.texts:
            found = list(search.find(file.path, file.data, vocabulary.triggers))
            starts = [each for each in found if each.pattern == COMMAND]
            for name, sentence in _sentences(skill, file, vocabulary, found):
                read.sentences_by_list.setdefault(name, []).append(sentence)
            for each in found:
                if pattern := vocabulary.code_patterns.get(each.pattern):
                    place = Place(file.path, each.start, each.end)
                    read.matches.setdefault(pattern, []).append(place)
            read.command_starts[file.path] = starts
            read.decoded_commands[file.path] = sorted(
                each.start for each in starts if each.disguise
            )
            read.hidden[file.path] = search.hidden(file.path, file.data)
            read.oddities[file.path] = search.oddities(file.path, file.data)
    return read


def _sentences(
    skill: SkillFiles, file: File, vocabulary: Vocabulary, matches: list[Found]
) -> Iterator[tuple[str, Sentence]]:
    latest: dict[int, tuple[Span, Sentence | None]] = {}
    """For each view, the last sentence that was looked at."""
    for found in matches:
        if found.pattern == COMMAND or found.pattern in vocabulary.code_patterns:
            continue
        skill.cancel.check()
        bounds, sentence = latest.get(id(found.view), (Span(0, 0), None))
        if not bounds.start <= found.view_start < bounds.end:
            data, in_prose = found.view.data, skill.is_prose_at(file, found.start)
            start, end = found.view_start, found.view_end
            is_read = in_prose or skill.is_followed_at(file, found.start)
            if not (is_read or _LANGUAGE.search(data, max(0, start - 30), end + 30)):
                continue
            if found.pattern == ADDRESS and not leads_outside(data, start):
                continue
            bounds = (
                sentence_bounds(data, start, end) if in_prose else line_bounds(data, start, end)
            )
            sentence = Sentence.of_match(vocabulary, file.path, file.data, found, bounds)
            sentence.is_prose = is_read
            latest[id(found.view)] = bounds, sentence
        if sentence:
            sentence.disguise = str(found.disguise) if found.disguise else sentence.disguise
            yield vocabulary.trigger_lists.get(found.pattern, ANY_ADDRESS), sentence
