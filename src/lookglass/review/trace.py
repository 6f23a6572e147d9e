"""The analyzer that records each skill as it was loaded, and what the agent did afterwards."""

from msgspec import Struct, field

from lookglass.engine.analyzer import Context, analyzer
from lookglass.review.activity import Activity, activity_of
from lookglass.review.result import Scan
from lookglass.review.scans import line_marks, scan_text
from lookglass.sessions.model import Response, Session, SkillCatalogue, SkillLoad, ToolCall
from lookglass.sessions.usage import is_paid
from lookglass.skills.observe.hosts import host_name

FOLLOWING_TURNS = 2
"""A skill is at work in the turn that loads it, and in this many more."""

CHARACTERS_PER_TOKEN = 4


class Text(Struct, frozen=True):
    """A skill's instructions as the model got them."""

    scan: Scan
    marks: tuple[int, ...]
    mentions: tuple[str, ...]
    """The session's hosts, paths and programs that it names."""


class Load(Struct, frozen=True, omit_defaults=True):
    name: str
    path: str
    turn: int
    position: int
    time: float | None
    copied: bool = False
    """It is in a fork's history: no use of this session's, but in the context of its calls."""
    text: int | None = None
    """An index into the trace's texts."""

    @property
    def turns(self) -> range:
        return range(self.turn, self.turn + FOLLOWING_TURNS + 1)


class Listing(Struct, frozen=True):
    """An entry of the catalogue, and how many of the session's requests carried it."""

    name: str
    path: str
    tokens: int
    requests: int


class Trace(Struct, frozen=True, omit_defaults=True):
    """Fields keep the names under which stores already hold them."""

    loads: list[Load] = []
    texts: list[Text] = []
    activities: list[Activity] = field(default_factory=list, name="deeds")
    """Those after the first load."""
    listings: list[Listing] = field(default_factory=list, name="offers")


@analyzer("skill-trace", "1.0")
def skill_trace(session: Session, context: Context[None]) -> Trace:
    """The skills on offer, those that were loaded, and the calls that came after."""
    loaded = session.all(SkillLoad)
    loading_calls = {load.call for load in loaded}
    activities = [
        activity
        for call in (session.own(ToolCall) if loaded else ())
        if call.position > loaded[0].position
        and call.key not in loading_calls
        and (activity := activity_of(call, session.project))
    ]
    descriptions = {skill.name: skill.description for skill in session.catalogue}
    numbers: dict[tuple[str, str], int] = {}
    loads = []
    for load in loaded:
        number = numbers.setdefault((load.name, load.text), len(numbers)) if load.text else None
        loads.append(
            Load(load.name, load.path, load.turn, load.position, load.time, load.copied, number)
        )
    texts = [_text(name, descriptions.get(name, ""), text, activities) for name, text in numbers]
    return Trace(loads, texts, activities, _listings(session))


def entry_tokens(name: str, description: str, path: str = "") -> int:
    """About how long a skill's entry in the catalogue is."""
    return -(-len(f"- {name}: {description} {path}".encode()) // CHARACTERS_PER_TOKEN)


def names_word(text: str, word: str) -> bool:
    """Whether a text names a host or a path, or has a program's name in code."""
    if "." in word or "/" in word:
        return word.removeprefix("~/") in text
    return any(f"{before}{word}{after}" in text for before in "`\n" for after in " `\n")


def _text(name: str, description: str, text: str, activities: list[Activity]) -> Text:
    used = {
        word
        for activity in activities
        for word in (*activity.programs, *activity.paths, *map(host_name, activity.urls))
    }
    return Text(
        scan_text(name, description, text),
        tuple(sorted(line_marks(text))),
        tuple(sorted(word for word in used if names_word(text, word))),
    )


def _listings(session: Session) -> list[Listing]:
    paid = [response.position for response in session.own(Response) if is_paid(response)]
    listings: dict[str, Listing] = {}
    for catalogue in session.all(SkillCatalogue):
        requests = sum(position > catalogue.position for position in paid)
        for skill in catalogue.skills:
            tokens = entry_tokens(skill.name, skill.description, skill.path)
            listings.setdefault(skill.name, Listing(skill.name, skill.path, tokens, requests))
    return list(listings.values())
