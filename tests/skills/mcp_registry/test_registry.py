import json

import pytest

from lookglass.skills.mcp_registry import checks
from tests.skills.targets.hosting import host_site

site = pytest.fixture(host_site)
DIGEST = "ab" * 32


def record(status="active", **changes):
    server = {
        "name": "com.example/notes",
        "version": "1.0.0",
        "repository": {"url": "https://example.com/notes", "source": "github"},
    }
    meta = {"io.modelcontextprotocol.registry/official": {"status": status}}
    return {"server": server | changes, "_meta": meta}


def package(kind="npm", identifier="notes", **fields):
    return record(packages=[{"registryType": kind, "identifier": identifier, **fields}])


@pytest.fixture
def check(lookglass, tmp_path):
    def run(listing, *flags):
        path = tmp_path / "listing.json"
        path.write_text(json.dumps(listing), encoding="utf-16")
        return lookglass("scan", path, "--mcp-registry", *flags)

    return run


@pytest.mark.parametrize(
    ("listing", "found"),
    [
        (package(version="1.2.3-rc.x"), None),
        (package("oci", "example.com:5000/notes:1.2"), None),
        (package("oci", f"example.com/notes@sha256:{DIGEST}"), None),
        (package("mcpb", "https://example.com/a.mcpb", fileSha256=DIGEST), None),
        (package(version="1", transport={"url": "http://localhost:{port}/mcp"}), None),
        (record()["server"], None),
        *(
            (package(version=v), "MCP-PACKAGE-VERSION")
            for v in (None, "latest", "^1.2", "1.x", "*")
        ),
        (package("oci", "example.com:5000/notes"), "MCP-PACKAGE-VERSION"),
        (package("oci", "example.com/notes:latest", version="1.0"), "MCP-PACKAGE-VERSION"),
        (package("mcpb", "https://example.com/a.mcpb"), "MCP-PACKAGE-SHA256"),
        (package(version="1", fileSha256="abc"), "MCP-PACKAGE-SHA256"),
        (record(remotes=[{"url": "http://localhost.example.com/mcp"}]), "MCP-PLAIN-HTTP"),
        (record("deprecated"), "MCP-OFFICIAL-STATUS"),
        (record(repository={}), "MCP-REPOSITORY"),
    ],
)
def test_each_check(check, listing, found):
    result = check(listing)

    assert [f["id"] for f in json.loads(result.stdout)["findings"]] == ([found] if found else [])
    assert result.exit_code == 0


def test_points_add_up_over_a_listing_and_decide_the_exit_code(check):
    result = check({"servers": [package(), record("deleted"), record("deprecated"), record()]})

    report = json.loads(result.stdout)
    assert (report["mcp_registry"], report["server_count"]) == (True, 4)
    assert (report["risk_score"], report["max_risk_score"], result.exit_code) == (70, 30, 1)
    assert [server["risk_score"] for server in report["servers"]] == [30, 20, 20, 0]
    assert len({snapshot["digest"] for snapshot in report["snapshots"]}) == 2
    assert report["findings"][0] == {
        "id": "MCP-PACKAGE-VERSION",
        "target": "com.example/notes",
        "message": "the package is not pinned to one version",
        "severity": "high",
        "evidence": "notes",
        "risk_score": 30,
    }


def test_the_gate_can_be_made_stricter(check):
    assert check(record("deleted"), "--fail-on", "medium").exit_code == 1
    assert check(record("deleted"), "--fail-on", "high").exit_code == 0
    assert check(record(repository=None), "--fail-on-findings").exit_code == 0


def test_a_registry_is_read_page_by_page_and_no_server_is_contacted(lookglass, site):
    def page(request):
        cursor = None if "cursor=a%2Fb%3A1" in request.path else "a/b:1"
        servers = [record(remotes=[{"url": f"{site.url}/mcp"}])]
        request.answer(
            json.dumps({"servers": servers, "metadata": {"nextCursor": cursor}}).encode()
        )

    site.pages["/v0.1/servers"] = page

    report = json.loads(lookglass("scan", site.url, "--mcp-registry", "-f", "json").stdout)

    assert (report["server_count"], len(site.requests)) == (2, 2)


def test_a_name_is_looked_up_in_the_official_registry(lookglass, site, monkeypatch):
    monkeypatch.setattr(checks, "OFFICIAL_REGISTRY", site.url)
    site.pages["/v0.1/servers/com.example%2Fnotes/versions/latest"] = json.dumps(record()).encode()

    known = lookglass("scan", "com.example/notes", "--mcp-registry")
    unknown = lookglass("scan", "com.example/other", "--mcp-registry")

    assert json.loads(known.stdout)["snapshots"][0]["status"] == "active"
    assert (unknown.exit_code, "404" in unknown.stderr) == (2, True)


def test_pages_without_end_are_an_error(lookglass, site):
    site.pages["/v0.1/servers"] = b'{"servers": [], "metadata": {"nextCursor": "again"}}'

    assert "do not end" in lookglass("scan", site.url, "--mcp-registry").stderr


@pytest.mark.parametrize(
    ("listing", "flags", "message"),
    [
        ({"servers": []}, [], "lists no server"),
        ({"mcpServers": {}}, [], "not a registry listing"),
        (record(packages="notes"), [], "not a registry listing"),
        ([1], [], "not a registry listing"),
        (record(), ["-f", "sarif"], "JSON only"),
        (record(), ["--recursive"], "does not apply"),
        (record(), ["another.json"], "one target"),
    ],
)
def test_bad_input_is_a_clear_error(check, listing, flags, message):
    result = check(listing, *flags)

    assert result.exit_code == 2
    assert message in result.stderr
