"""Brings up to date what follows from a session's events: its span, title, copies and digest."""

import hashlib
import sqlite3
from collections.abc import Iterable

from lookglass.render.inert import one_line
from lookglass.sessions.entries import Title, decode_entry, encode
from lookglass.sessions.model import Author, Message

TITLE_LENGTH = 100
LOADER_VERSION = 1
"""Part of every digest. Raise it, and settle again, when the same rows load differently."""

# An event belongs to the first of the sessions that hold it, in an order that syncing cannot
# affect: the fullest snapshot of a response, a declared original, a main session, the older one.
# Claude Code's forks are as old as their parent, which is then taken to be the first that ended.
_MARK_COPIES = """
    UPDATE events SET copied = NOT copied
    WHERE session = :number AND copied != (NOT :original AND EXISTS (
        SELECT 1 FROM events AS twin
        JOIN sessions AS other ON other.number = twin.session
        JOIN sessions AS own ON own.number = :number
        WHERE twin.origin = events.origin AND twin.session != :number AND (
            other.original OR
            (-twin.tokens, other.parent IS NOT NULL, coalesce(other.created, other.started, 0),
             coalesce(other.ended, 0), other.id)
            < (-events.tokens, own.parent IS NOT NULL, coalesce(own.created, own.started, 0),
               coalesce(own.ended, 0), own.id))))
"""


def sharing_events_with(db: sqlite3.Connection, number: int) -> set[int]:
    """The sessions that hold a copy, or the original, of one of this session's events."""
    found = db.execute(
        """
        SELECT DISTINCT twin.session FROM events JOIN events AS twin USING (origin)
        WHERE events.session = :number AND twin.session != :number
        """,
        {"number": number},
    )
    return {other for (other,) in found}


def settle(db: sqlite3.Connection, numbers: Iterable[int]) -> int:
    """Call after the events of these sessions changed. Gives how many sessions now differ."""
    changed = set(numbers)
    db.executemany(
        """
        UPDATE sessions SET (started, ended) =
            (SELECT min(time), max(time) FROM events WHERE session = number)
        WHERE number = ?
        """,
        [(number,) for number in changed],
    )
    stale = changed | _pass_projects_down(db, changed)
    for number in changed.union(*(sharing_events_with(db, number) for number in changed)):
        for (original,) in db.execute("SELECT original FROM sessions WHERE number = ?", (number,)):
            if db.execute(_MARK_COPIES, {"number": number, "original": original}).rowcount:
                stale.add(number)
    return sum(_summarise(db, number) for number in stale)


def _pass_projects_down(db: sqlite3.Connection, parents: set[int]) -> set[int]:
    """A subagent may work in another folder, and may have been indexed before its parent."""
    moved: set[int] = set()
    waiting = sorted(parents)
    while waiting:
        children = db.execute(
            """
            SELECT parent.project, child.number
            FROM sessions AS parent JOIN sessions AS child ON child.parent = parent.id
            WHERE parent.number = ? AND parent.project NOT IN ('', child.project)
            """,
            (waiting.pop(),),
        ).fetchall()
        db.executemany("UPDATE sessions SET project = ? WHERE number = ?", children)
        waiting += [number for _, number in children if number not in moved]
        moved.update(number for _, number in children)
    return moved


def _summarise(db: sqlite3.Connection, number: int) -> bool:
    header = db.execute(
        "SELECT id, project, cwd, parent, path FROM sessions WHERE number = ?", (number,)
    ).fetchone()
    digest = hashlib.sha256(encode([LOADER_VERSION, header]))
    titles: list[Title] = []
    openings: dict[Author, str] = {}
    for kind, copied, leaks, body in db.execute(
        """
        SELECT kind, copied, CAST(leaks AS BLOB), CAST(body AS BLOB) FROM events
        WHERE id IN (SELECT id FROM events WHERE session = ?) ORDER BY id
        """,
        (number,),
    ):
        digest.update(b"%d%b" % (copied, leaks or b""))
        digest.update(body)
        if kind == "Title" or (kind == "Message" and Author.HUMAN not in openings):
            match decode_entry(body):
                case Title() as title:
                    titles.append(title)
                case Message(author=author, text=text):
                    openings.setdefault(author, text)
    names = [title.text for title in reversed(titles) if title_applies(db, number, title)]
    names += [openings.get(author, "") for author in (Author.HUMAN, Author.PARENT, Author.COMMAND)]
    name = next(filter(None, names), "")
    update = db.execute(
        "UPDATE sessions SET title = ?1, digest = ?2 WHERE number = ?3 AND digest != ?2",
        (one_line(name[: 4 * TITLE_LENGTH], TITLE_LENGTH), digest.hexdigest()[:32], number),
    )
    return update.rowcount > 0


def title_applies(db: sqlite3.Connection, number: int, title: Title) -> bool:
    find = "SELECT 1 FROM events WHERE session = ? AND key BETWEEN ? AND ?"
    bounds = (number, title.about, title.about + "\uffff")
    return not title.about or db.execute(find, bounds).fetchone() is not None
