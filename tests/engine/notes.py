"""A small domain for engine tests: each subject is a note, kept in the store beside the nodes."""

from msgspec import Struct

from lookglass.engine.analyzer import Asking, Context, Question, Subject, analyzer, ask
from lookglass.engine.nodes import digest
from lookglass.engine.results import newest
from lookglass.engine.runner import RunOptions, analyze
from lookglass.models.client import ModelClient
from lookglass.models.settings import ModelSettings


class Limits(Struct):
    shortest: int = 1


class Echo(Struct):
    text: str


@analyzer("words", "1.0", config=Limits())
def words(note: str, context: Context[Limits]) -> list[str]:
    """The words of a note."""
    return [word for word in note.split() if len(word) >= context.config.shortest]


@analyzer("count", "1.0", needs=[words])
def count(note: str, context: Context[None]) -> int:
    return len(context.result(words))


@analyzer("echo", "1.0", needs=[words], tier="cheap")
def echo(note: str, context: Context[None]) -> Asking[list[str | None]]:
    answers = yield from ask(Question("Repeat it.", word, Echo) for word in context.result(words))
    return [answer and answer.text for answer in answers]


def write_notes(store, **notes):
    with store.transaction() as db:
        db.execute("CREATE TABLE IF NOT EXISTS notes (id PRIMARY KEY, digest, text)")
        rows = [(name, digest(text), text) for name, text in notes.items()]
        db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", rows)


def load_note(store, name):
    return store.db.execute("SELECT text FROM notes WHERE id = ?", (name,)).fetchone()[0]


def analyze_notes(store, analyzers=(words, count), load=load_note, **options):
    subjects = map(Subject._make, store.db.execute("SELECT id, digest FROM notes ORDER BY id"))
    return analyze(store, analyzers, subjects, load, RunOptions(**options))


def values(store, of):
    return {stored.subject: stored.value for stored in newest(store, of)}


def rows(store, table):
    return store.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def analyze_with_model(store, analyzers=(words, echo), *, width=4, settings=(), **options):
    """As the command line does it: the run may use the whole limiter."""
    chosen = ModelSettings(**{"model": "openai/test", "concurrency": width, **dict(settings)})
    with ModelClient(chosen) as client:
        return analyze_notes(
            store, analyzers, models=client, **{"unit_concurrency": width, **options}
        )
