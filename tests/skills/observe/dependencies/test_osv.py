"""`--osv`, against a loopback server that follows OSV's API documentation."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.skill_files import write_skill


def record(advisory, package, versions=None, **fields):
    affected = {"package": {"name": package, "ecosystem": "PyPI"}, "versions": versions or []}
    if versions is None:
        affected["ranges"] = [{"type": "ECOSYSTEM", "events": [{"introduced": "0"}]}]
    return {"id": advisory, "affected": [affected], **fields}


RECORDS = [
    record("PYSEC-1", "flawed", ["1.0"], aliases=["CVE-1"]),
    record("GHSA-1", "flawed", ["1.0"], aliases=["CVE-1"], database_specific={"severity": "LOW"}),
    record(
        "GHSA-2", "flawed", ["1.0"], summary="Runs code", database_specific={"severity": "CRITICAL"}
    ),
    record("GHSA-3", "flawed", ["1.0"], withdrawn="2025-01-01T00:00:00Z"),
    record("MAL-1", "hostile"),
    record("MAL-2", "chardet", ["9.9"]),
]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        queries = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["queries"]
        self.server.batches.append(queries)
        if self.server.faults:
            self.answer(*self.server.faults.pop(0))
        elif self.path != "/v1/querybatch" or len(queries) > 1000:
            self.answer(400, {"code": 3, "message": "too many queries"})
        else:
            self.answer(200, {"results": [self.page(query) for query in queries]})

    def page(self, query):
        """Two ids at a time, and nothing of a record but its id and date."""
        found = [
            {"id": each["id"], "modified": "2025-01-01T00:00:00Z"}
            for each in RECORDS
            for affected in each["affected"]
            if affected["package"] == query["package"]
            if "version" not in query
            or "ranges" in affected
            or query["version"] in affected["versions"]
        ]
        start = int(query.get("page_token", 0))
        more = {"next_page_token": str(start + 2)} if found[start + 2 :] else {}
        return {"vulns": found[start : start + 2], **more} if found else {}

    def do_GET(self):
        found = [each for each in self.server.records if self.path == f"/v1/vulns/{each['id']}"]
        self.answer(*((200, found[0]) if found else (404, {"code": 5})))

    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.batches, server.faults, server.records = [], [], RECORDS
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("LOOKGLASS_SCAN_OSV_URL", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


@pytest.fixture
def scan(lookglass, server, tmp_path):
    def run(requirements, flags=("--osv",)):
        skill = write_skill(tmp_path, {"requirements.txt": requirements})
        output = lookglass("scan", skill, "-f", "json", *flags).stdout
        report = json.loads(output)
        found = [json.dumps(issue) for issue in report["issues"] if issue["id"] == "SC4"]
        return report["risk_assessment"]["recommendation"], found, output

    return run


def test_nothing_is_sent_unless_asked(scan, server):
    assert scan("hostile==1.0", flags=())[:2] == ("SAFE", [])
    assert not server.batches


def test_pages_are_followed_and_repeated_records_merged(scan, server):
    verdict, (finding,), _ = scan("sound==1.0\nFlawed==1.0\n")
    assert verdict == "CAUTION"
    assert "flawed 1.0 has GHSA-2 (Runs code), and also GHSA-1" in finding
    assert "PYSEC-1" not in finding
    assert "GHSA-3" not in finding
    assert [len(batch) for batch in server.batches] == [2, 1]


@pytest.mark.parametrize(
    ("requirement", "expected"),
    [
        ("hostile", "DO_NOT_INSTALL"),
        ("chardet==9.9", "DO_NOT_INSTALL"),
        ("chardet", "SAFE"),
        ("flawed>=1", "SAFE"),
        ("flawed==2.0", "SAFE"),
    ],
)
def test_only_what_would_be_installed_counts(scan, requirement, expected):
    assert scan(requirement)[0] == expected


def test_many_packages_go_in_batches(scan, server):
    verdict, _, _ = scan("".join(f"p{n}==1\n" for n in range(1200)) + "hostile==1\n")
    assert verdict == "DO_NOT_INSTALL"
    assert [len(batch) for batch in server.batches] == [1000, 201]


def test_a_passing_fault_is_retried(scan, server):
    server.faults = [(429, {})]
    assert scan("hostile==1")[0] == "DO_NOT_INSTALL"


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ([(503, {})] * 3, "HTTP 503"),
        ([(400, {})], "HTTP 400"),
        ([(200, "a sign-in page")], "not in OSV's format"),
        ([(200, {"results": []})], "0 of 1 queries"),
        ([(200, {"results": [{"next_page_token": "again"}]})] * 30, "pages"),
    ],
)
def test_a_failed_look_up_is_disclosed(scan, server, faults, reason):
    server.faults = list(faults)
    verdict, _, output = scan("sound==1.0")
    assert verdict == "CAUTION"
    assert reason in output


def test_a_server_that_is_gone_is_disclosed(scan, server):
    server.shutdown()
    server.server_close()
    assert "could not be reached" in scan("sound==1.0")[2]


def test_an_id_is_reported_even_if_its_record_is_missing(scan, server):
    server.records = []
    verdict, (finding,), output = scan("hostile==1")
    assert verdict == "DO_NOT_INSTALL"
    assert "MAL-1" in finding
    assert "HTTP 404" in output
