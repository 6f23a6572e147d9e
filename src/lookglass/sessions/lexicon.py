"""The terms learnt from all sessions, and those of them that the user has muted."""

import time
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from lookglass.base.errors import LookglassError
from lookglass.base.lenient import storable
from lookglass.engine.results import newest
from lookglass.engine.store import Store
from lookglass.sessions.analyzers.judged.sentiment import Term, lexicon_matches, lexicon_terms


class Entry(Struct, frozen=True):
    term: str
    feeling: str
    """Empty for a term that was muted and has not been learnt."""
    language: str
    turns: int
    """The prompts that it was matched in by the last analysis."""
    muted: bool


def active_terms(store: Store) -> dict[str, str]:
    """The feeling of each term that is to be matched."""
    muted = _muted(store)
    return {name: term.feeling for name, term in _learnt(store).items() if name not in muted}


def list_terms(store: Store) -> list[Entry]:
    """Every learnt or muted term, the most often matched first."""
    muted = _muted(store)
    terms = {name: Term(name, "", "") for name in muted} | _learnt(store)
    turns = Counter(s.label for stored in newest(store, lexicon_matches) for s in stored.value)
    entries = [
        Entry(name, term.feeling, term.language, turns[name], name in muted)
        for name, term in terms.items()
    ]
    return sorted(entries, key=lambda entry: (-entry.turns, entry.term))


def mute(store: Store, terms: Iterable[str]) -> None:
    """Stop matching these terms, also if they are only learnt later."""
    rows = [(_spelling(term), time.time()) for term in terms]
    with store.transaction() as db:
        db.executemany("INSERT OR IGNORE INTO muted_terms VALUES (?, ?)", rows)


def unmute(store: Store, terms: Iterable[str]) -> None:
    """Match these terms again."""
    with store.transaction() as db:
        for term in dict.fromkeys(map(_spelling, terms)):
            if not db.execute("DELETE FROM muted_terms WHERE term = ?", (term,)).rowcount:
                raise LookglassError(f"`{term}` is not muted", "see `lookglass lexicon list`")


def _spelling(term: str) -> str:
    spelling = " ".join(term.replace("’", "'").casefold().split())
    if not spelling:
        raise LookglassError("a term is empty", "give a word from `lookglass lexicon list`")
    return storable(spelling)


def _learnt(store: Store) -> dict[str, Term]:
    return {term.term: term for stored in newest(store, lexicon_terms) for term in stored.value}


def _muted(store: Store) -> set[str]:
    return {term for (term,) in store.db.execute("SELECT term FROM muted_terms")}
