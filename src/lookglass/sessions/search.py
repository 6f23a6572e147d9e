"""Full-text search. Its index is slow to build, so that waits until the first search."""

import re
import sqlite3
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from lookglass.base.errors import LookglassError
from lookglass.base.json_values import Moment
from lookglass.engine.store import Store
from lookglass.render.inert import one_line
from lookglass.sessions.index import list_sessions, load_session
from lookglass.sessions.model import Compaction, Event, Message, Response, SkillLoad, ToolCall

# A row's id is its session's number and its event's position, so a session is one range of ids.
_POSITION_BITS = 32
_CREATE = """
    CREATE VIRTUAL TABLE IF NOT EXISTS search_text USING fts5(
        text, turn UNINDEXED, time UNINDEXED, speaker UNINDEXED,
        tokenize = 'unicode61 remove_diacritics 2')
"""
_TERM = re.compile(r'"([^"]+)"|(\S+)')
# Thai to Myanmar, Khmer, kana, Han and Hangul: words there are not set apart by spaces.
_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]")
_EXCERPT = 200


class Hit(msgspec.Struct):
    session: str
    project: str
    turn: int
    time: Moment | None
    speaker: str
    """The author of a message, or the name of a tool."""
    excerpt: str


def search(
    store: Store,
    query: str,
    *,
    project: str | None = None,
    harnesses: Collection[str] = (),
    limit: int = 20,
) -> list[Hit]:
    """The events that hold every word and "quoted phrase", best first. `word*` is a prefix."""
    typed = [phrase or word for phrase, word in _TERM.findall(one_line(query))]
    terms = [term for term in typed if any(map(str.isalnum, term))]
    if not terms:
        raise LookglassError("the query has no word to search for", "give letters or digits")
    _update_index(store)
    chosen = {info.id: info for info in list_sessions(store, project=project, harnesses=harnesses)}
    hits: list[Hit] = []
    for row, id in _matches(store.db, terms):
        if id in chosen:
            turn, time, speaker, text = store.db.execute(
                "SELECT turn, time, speaker, text FROM search_text WHERE rowid = ?", (row,)
            ).fetchone()
            hits.append(Hit(id, chosen[id].project, turn, time, speaker, _excerpt(text, terms)))
            if len(hits) == limit:
                break
    return hits


def drop_search_index(db: sqlite3.Connection) -> None:
    """Deleting rows would leave their words in the index's own tables."""
    db.execute("DROP TABLE IF EXISTS search_text")
    db.execute("DELETE FROM searchable")


def _matches(db: sqlite3.Connection, terms: list[str]) -> sqlite3.Cursor:
    values = [term.rstrip("*") for term in terms if _UNSPACED.search(term)]
    conditions = ["instr(text, ?)"] * len(values)
    if words := [_quoted(term) for term in terms if not _UNSPACED.search(term)]:
        conditions.append("search_text MATCH ?")
        values.append(" ".join(words))
    return db.execute(
        f"""
        SELECT search_text.rowid, sessions.id FROM search_text
        CROSS JOIN sessions ON number = search_text.rowid >> {_POSITION_BITS}
        WHERE {" AND ".join(conditions)} ORDER BY {"rank," if words else ""} time DESC, sessions.id
        """,
        values,
    )


def _quoted(term: str) -> str:
    """In quotes, nothing in a term is FTS5 syntax."""
    return '"' + term.replace('"', '""') + ('"*' if term.endswith("*") else '"')


def _excerpt(text: str, terms: list[str]) -> str:
    spellings = (r"\W{1,8}".join(re.findall(r"\w+", term)) for term in terms)
    found = re.search("|".join(spellings), text, re.IGNORECASE)
    start = max(0, found.start() - _EXCERPT // 3) if found else 0
    return ("…" if start else "") + one_line(text[start : start + 2 * _EXCERPT], _EXCERPT)


def _update_index(store: Store) -> None:
    store.db.execute(_CREATE)
    outdated = store.db.execute(
        """
        SELECT number, id FROM sessions LEFT JOIN searchable ON session = number
        WHERE searchable.digest IS NOT sessions.digest
        """
    )
    for number, id in outdated.fetchall():
        with store.transaction() as db:
            session, first = load_session(store, id), number << _POSITION_BITS
            span = (first, first + (1 << _POSITION_BITS) - 1)
            db.execute("DELETE FROM search_text WHERE rowid BETWEEN ? AND ?", span)
            db.executemany(
                "INSERT INTO search_text (rowid, turn, time, speaker, text) VALUES (?, ?, ?, ?, ?)",
                (
                    (first + event.position, event.turn, event.time, *said)
                    for event in session.own(Event)
                    if (said := _speaker_and_text(event))
                ),
            )
            db.execute("REPLACE INTO searchable VALUES (?, ?)", (number, session.digest))


def _speaker_and_text(event: Event) -> tuple[str, str] | None:
    match event:
        case Message():
            return event.author.value, event.text
        case ToolCall():
            return event.name, "\n".join([*_strings(event.arguments), event.result])
        case Compaction() if event.summary:
            return "summary", event.summary
        case SkillLoad():
            return "skill", f"{event.name}\n{event.text}"
        case Response() if event.error:
            return "error", event.error
    return None


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
