"""Each test decides the interleaving itself: the server holds calls until they are released."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lookglass.base.cancel import Cancellation, CancelledError
from lookglass.base.errors import LookglassError
from lookglass.engine.analyzer import Question, analyzer, ask
from lookglass.engine.store import open_store
from lookglass.models.client import OUTAGE, ModelClient
from lookglass.models.limiter import the_limiter
from lookglass.models.settings import ModelSettings
from tests.engine.notes import (
    Echo,
    analyze_notes,
    analyze_with_model,
    echo,
    load_note,
    rows,
    values,
    words,
    write_notes,
)
from tests.models.server import PATIENCE, Http

TWENTY = " ".join(f"w{number}" for number in range(20))


@pytest.fixture
def start(server):
    """Start a run in another thread. The server holds its calls."""
    server.hold = True

    def run(*arguments, path=None, **options):
        with open_store(path) as store:
            return analyze_with_model(store, *arguments, **options)

    with ThreadPoolExecutor(4) as threads:
        yield lambda *arguments, **options: threads.submit(run, *arguments, **options)
        server.release_all()


def answers(store):
    return store.db.execute("SELECT count(*) FROM nodes WHERE kind = 'answer'").fetchone()[0]


def wait_until(condition):
    pause = threading.Event()
    assert any(condition() or pause.wait(0.005) for _ in range(PATIENCE * 200))


@pytest.mark.parametrize(
    "notes", [{"one": TWENTY}, {word: word for word in TWENTY.split()}], ids=["one", "many"]
)
def test_one_subject_or_many_fill_the_limiter_and_never_exceed_it(store, server, start, notes):
    write_notes(store, **notes)
    run = start(width=5)
    for released in range(15):
        server.wait_for(5 + released)[released].release()
    server.release_all()
    assert run.result().units.answered == answers(store) == len(server.calls) == 20
    assert server.peak == 5
    assert values(store, echo) == {name: text.split() for name, text in notes.items()}


def test_the_analyzers_of_one_subject_overlap(store, server, start):
    @analyzer("other", "1.0", tier="mid")
    def other(note, context):
        yield from ask([Question("Shout it.", note, Echo)])

    write_notes(store, one="word")
    start([words, echo, other])
    assert {call.system[:5] for call in server.wait_for(2)} == {"Repea", "Shout"}


def test_answers_keep_their_order_whatever_order_they_come_in(store, server, start):
    write_notes(store, one="a b c")
    run = start()
    for done, call in enumerate(sorted(server.wait_for(3), key=lambda call: call.data)[::-1], 1):
        call.release()
        wait_until(lambda done=done: answers(store) == done)
    run.result()
    assert values(store, echo) == {"one": ["a", "b", "c"]}


def test_overlapping_runs_share_the_one_gate(server, start, tmp_path):
    runs = []
    for name, width in (("a", 3), ("b", 3), ("c", 9)):
        with open_store(tmp_path / name) as store:
            write_notes(store, one=TWENTY.replace("w", name))
        runs.append(start(path=tmp_path / name, width=width))
        server.wait_for(3)
    wait_until(lambda: len(the_limiter().flights) == 5 + 5 + 17)
    for released in range(10):
        server.wait_for(3 + released)[released].release()
    server.wait_for(13)
    assert server.peak == 3
    server.release_all()
    assert [run.result().units.answered for run in runs] == [20, 20, 20]


def test_the_library_asks_one_at_a_time_and_in_order(store, server):
    write_notes(store, one="a b c", two="d e")
    with ModelClient(ModelSettings(model="openai/test", concurrency=8)) as client:
        analyze_notes(store, [words, echo], models=client)
    assert ([call.data for call in server.calls], server.peak) == (list("abcde"), 1)


def test_back_off_frees_its_lane(store, server, start):
    wait = Http(429, headers={"Retry-After": "200"})
    server.respond = lambda call: wait if call.data == "a" else {"text": call.data}
    write_notes(store, one="a b c")
    stop = Cancellation()
    run = start(width=2, cancellation=stop)
    next(call for call in server.wait_for(2) if call.data == "a").release()
    assert server.wait_for(3)[2].data == "c"
    assert server.active == 2
    stop.cancel()
    with pytest.raises(CancelledError):
        run.result()


def test_deterministic_work_holds_no_lane_and_stalls_no_call(store, server, start):
    loading, go_on = threading.Event(), threading.Event()

    def slow_load(store, name):
        if name == "two":
            loading.set()
            assert go_on.wait(PATIENCE)
        return load_note(store, name)

    write_notes(store, one="a b c d", two="e")
    run = start(width=3, load=slow_load)
    assert loading.wait(PATIENCE)
    server.wait_for(3)[0].release()
    server.wait_for(4)
    assert server.active == 3
    go_on.set()
    server.release_all()
    assert run.result().units.answered == 5


def test_a_shared_unit_is_asked_once_while_in_flight(store, server, start):
    write_notes(store, one="shared", two="shared shared last")
    run = start()
    assert {call.data for call in server.wait_for(2)} == {"shared", "last"}
    server.release_all()
    units = run.result().units
    assert (units.answered, units.reused, len(server.calls), answers(store)) == (2, 2, 2, 2)
    assert values(store, echo) == {"one": ["shared"], "two": ["shared", "shared", "last"]}
    assert start().result().usage.calls == 0


def test_overlapping_runs_share_a_unit_in_flight(server, start, tmp_path):
    runs = []
    for count, name in enumerate("ab", 2):
        with open_store(tmp_path / name) as store:
            write_notes(store, one=f"shared {name}")
        runs.append(start(path=tmp_path / name))
        server.wait_for(count)
    server.release_all()
    assert [run.result().usage.calls for run in runs] == [2, 1]


def test_a_bad_key_costs_at_most_one_width(store, server, start):
    server.script(Http(401, "wrong key"))
    write_notes(store, **{word: f"{word}a {word}b" for word in TWENTY.split()})
    run = start(width=4)
    server.wait_for(4)
    server.release_all()
    with pytest.raises(LookglassError, match="HTTP 401: wrong key"):
        run.result()
    assert (len(server.calls), rows(store, "failures")) == (4, 4)


def test_calls_in_flight_finish_after_a_configuration_fault(store, server, start):
    server.respond = lambda call: Http(404) if call.data == "w0" else {"text": call.data}
    write_notes(store, one=TWENTY)
    run = start(width=4)
    next(call for call in server.wait_for(4) if call.data == "w0").release()
    wait_until(lambda: rows(store, "failures"))
    server.release_all()
    with pytest.raises(LookglassError, match="HTTP 404"):
        run.result()
    assert (len(server.calls), answers(store), rows(store, "failures")) == (4, 3, 1)


def test_an_outage_ends_the_run(store, server):
    server.script(Http(503))
    write_notes(store, one=TWENTY)
    with pytest.raises(LookglassError, match="keeps failing"):
        analyze_with_model(store, width=1, settings={"retries": 1})
    assert len(server.calls) == 2 * OUTAGE


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("INT", "interrupted"), ("KILL", "unfinished")])
def test_after_a_signal_only_what_is_missing_is_paid_for(store, server, name, status):
    write_notes(store, one=TWENTY)
    server.hold = True
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from lookglass.engine.store import open_store\n"
        "from tests.engine.notes import analyze_with_model\n"
        "with open_store() as store: analyze_with_model(store)"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stderr=subprocess.PIPE) as run:
        for released in range(6):
            server.wait_for(4 + released)[released].release()
        server.wait_for(10)
        wait_until(lambda: answers(store) == 6)
        run.send_signal(getattr(signal, f"SIG{name}"))
        run.communicate()
    server.release_all()
    assert store.db.execute("SELECT status FROM runs").fetchall() == [(status,)]
    assert analyze_with_model(store).usage.calls == 14
    assert (answers(store), values(store, echo)) == (20, {"one": TWENTY.split()})


def test_of_100_000_units_only_a_window_is_pending(store, server, start):
    planned = []

    @analyzer("endless", "1.0", tier="cheap")
    def endless(note, context):
        def plan():
            for number in range(100_000):
                planned.append(number)
                yield Question("Repeat it.", str(number), Echo)

        yield from ask(plan())

    write_notes(store, **{word: word for word in TWENTY.split()})
    stop, loaded = Cancellation(), []
    run = start([endless], width=4, cancellation=stop, load=lambda _, name: loaded.append(name))
    for released in range(10):
        server.wait_for(4 + released)[released].release()
    wait_until(lambda: answers(store) == 10 and len(planned) >= 17)
    stop.cancel()
    with pytest.raises(CancelledError):
        run.result()
    assert (len(planned), len(loaded)) == (10 + 7, 1)
