import base64
import os
import random
import tempfile
import threading

import pytest
from msgspec.structs import replace

from lookglass.base.cancel import Cancellation, CancelledError
from lookglass.base.errors import LookglassError
from lookglass.skills.formats import limits
from lookglass.skills.targets import remote_targets
from lookglass.skills.targets.ssrf_guard import PrivateAddressError
from lookglass.skills.targets.targets import open_targets
from tests.skills.targets.hosting import commit, git, host_site
from tests.skills.targets.makers import (
    SCRIPT,
    SKILL,
    bundles,
    files_of,
    found,
    gaps_of,
    load,
    write_files,
    zipped,
)

site = pytest.fixture(host_site)
ONE_SKILL = {"SKILL.md": SKILL, "scripts/run.sh": SCRIPT}
TWO_SKILLS = {"skills/a/SKILL.md": "A", "skills/a/run.sh": SCRIPT, "skills/b/SKILL.md": "B"}
REFS = "/team/kit.git/info/refs"


@pytest.fixture(autouse=True)
def leaves_no_temporary_files(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    yield
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("target", ["{url}/team/kit.git", "{url}/team/kit", "team/kit", "{file}"])
def test_a_repository_reads_the_same_as_its_folder(site, tmp_path, monkeypatch, target):
    repository = site.repository("team/kit", ONE_SKILL)
    monkeypatch.setattr(remote_targets, "GITHUB", site.url)
    target = target.format(url=site.url, file=repository.as_uri())

    bundle = load(target)

    assert bundle.files == load(write_files(tmp_path / "clean", ONE_SKILL)).files
    assert (bundle.name, bundle.source) == ("sample", target)


@pytest.mark.parametrize("ending", ["", ".git"])
def test_each_skill_of_a_repository_has_a_source_that_leads_back_to_it(site, ending):
    site.repository("team/kit", TWO_SKILLS | {"README.md": ""})

    targets, (first, second) = found(f"{site.url}/team/kit{ending}")

    assert (first.repository_path, second.repository_path) == ("skills/a", "skills/b")
    assert targets.other_files == 1
    assert load(second.source) == replace(second, folder="")


def test_a_browser_address_selects_a_ref_and_a_folder(site):
    repository = site.repository("team/kit", TWO_SKILLS)
    first = git(repository, "rev-parse", "HEAD")
    git(repository, "tag", "-a", "v1", "-m", "One")
    git(repository, "switch", "-c", "fix/typo")
    commit(repository, {"skills/a/SKILL.md": "Fixed"})
    expected = {
        "tree/fix/typo/skills/a": [b"Fixed", SCRIPT],
        "-/tree/v1/skills/b": [b"B"],
        f"tree/{first}/skills/b": [b"B"],
        f"tree/{first[:8]}/skills/a": [b"A", SCRIPT],
        "blob/main/skills/a/SKILL.md": [b"A", SCRIPT],
        "blob/main/skills/a/run.sh": [SCRIPT],
    }

    for view, contents in expected.items():
        assert [file.data for file in load(f"{site.url}/team/kit/{view}").files] == contents


@pytest.mark.skipif(os.name != "posix", reason="needs a shell and links")
def test_a_clone_runs_no_hook_filter_or_submodule_and_hides_no_file(site, home, monkeypatch):
    repository = write_files(site.root / "team/kit", ONE_SKILL)
    (repository / "key").symlink_to("../../.ssh")
    commit(repository, {".gitattributes": "* filter=mark export-ignore\n"})
    git(repository, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    git(repository, "commit", "-m", "Add a submodule")
    mark = f"touch {home}/ran"
    for hook in ("post-checkout", "reference-transaction"):
        write_files(home, {f"hooks/{hook}": f"#!/bin/sh\n{mark}\n"})
        (home / "hooks" / hook).chmod(0o755)
    config = f'[core]\nhooksPath = {home}/hooks\n[filter "mark"]\nsmudge = {mark}\n'
    write_files(home, {".gitconfig": config})
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(home / "ran"))

    bundle = load(f"{site.url}/team/kit.git")

    assert not (home / "ran").exists()
    assert files_of(bundle)["scripts/run.sh"].data == SCRIPT
    assert gaps_of(bundle) == {"key": "link_outside", "vendor": "submodule"}


def test_a_clone_leaves_the_history_out_and_is_capped(site, monkeypatch):
    repository = site.repository("team/kit", ONE_SKILL | {"a": random.Random(1).randbytes(99_000)})
    git(repository, "tag", "large")
    commit(repository, {"a": ""})
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 50_000)

    assert load(f"{site.url}/team/kit.git").name == "sample"
    with pytest.raises(LookglassError, match="larger than"):
        found(f"{site.url}/team/kit.git#large")


def test_a_repository_on_a_plain_web_server_is_read(site):
    records = site.repository("team/kit", ONE_SKILL) / ".git"
    git(records, "update-server-info")
    for path in filter(os.path.isfile, records.rglob("*")):
        site.pages[f"/plain.git/{path.relative_to(records).as_posix()}"] = path.read_bytes()

    assert load(f"{site.url}/plain.git").name == "sample"


def test_files_and_archives_are_downloaded(site):
    archive = zipped({f"kit-main/{path}": data for path, data in ONE_SKILL.items()})
    site.pages = {"/a/SKILL.md": SKILL.encode("utf-16"), "/kit.zip": archive, "/get": archive}
    site.redirect("/latest.zip", "/kit.zip")

    assert load(f"{site.url}/a/SKILL.md").manifest.fields["name"] == "sample"
    for path in ("kit.zip", "latest.zip", "get?slug=kit"):
        assert list(files_of(load(f"{site.url}/{path}"))) == list(ONE_SKILL)


def test_credentials_reach_their_own_address_and_no_report(site):
    site.pages["/cdn/SKILL.md"] = SKILL.encode()
    site.redirect("/SKILL.md", f"{site.url}/cdn/SKILL.md")

    bundle = load(site.url.replace("//", "//me:word@") + "/SKILL.md?signature=word")

    sent = [request.headers["Authorization"] for request in site.requests]
    assert sent == [f"Basic {base64.b64encode(b'me:word').decode()}", None]
    assert bundle.source == bundle.path == f"{site.url}/SKILL.md"


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("missing.zip", "answered 404"),
        ("missing.git", "not found"),
        ("login.md", "a web page"),
        ("circle.md", "too many times"),
        ("local.md", "not a web address"),
        ("cut.md", "broke off"),
        ("large.md", "larger than"),
        ("endless.md", "larger than"),
        ("team/kit/tree/nowhere", "no branch or tag `nowhere`"),
        ("team/kit/tree/main/nothing", "no `nothing` at main"),
        ("team/kit/tree/main/scripts", "no SKILL.md"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_the_next_step(site, monkeypatch, path, message):
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 99_000)
    if path.startswith("team"):
        site.repository("team/kit", ONE_SKILL)
    site.pages = {
        "/login.md": b"<!DOCTYPE html><title>Sign in</title>",
        "/cut.md": lambda request: request.answer(b"Tidy", Content_Length=99),
        "/large.md": lambda request: request.answer(b"", Content_Length=10**12),
        "/endless.md": lambda request: request.answer(b"x" * 10**6, Content_Length=None),
    }
    site.redirect("/circle.md", "/circle.md")
    site.redirect("/local.md", (site.root / "SKILL.md").as_uri())

    with pytest.raises(LookglassError, match=message) as caught:
        found(f"{site.url}/{path}")

    assert caught.value.hint


@pytest.mark.parametrize(("path", "stalled"), [("/a.zip", "/a.zip"), ("/team/kit.git", REFS)])
def test_a_stalled_server_meets_the_time_cap_and_cancellation(site, monkeypatch, path, stalled):
    site.stall(stalled)
    cancel = Cancellation()
    threading.Timer(0.1, cancel.cancel).start()

    with pytest.raises(CancelledError):
        open_targets([site.url + path], recursive=False, cancel=cancel).__enter__()
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0.1)
    with pytest.raises(LookglassError, match="took more than"):
        found(site.url + path)


def test_an_untrusted_caller_gets_nothing_of_this_machine(site, tmp_path):
    for targets in ([], [write_files(tmp_path / "a", ONE_SKILL)]):
        with pytest.raises(LookglassError):
            found(*targets, untrusted=True)
    for path in ("/SKILL.md", "/team/kit.git", "/team/kit"):
        with pytest.raises(PrivateAddressError):
            found(site.url + path, untrusted=True)

    assert not site.requests


@pytest.mark.parametrize(("path", "moved"), [("/a.md", "/a.md"), ("/team/kit.git", REFS)])
def test_an_untrusted_redirect_may_not_lead_inside(site, path, moved):
    site.redirect(moved, f"{site.url}/inside")

    with pytest.raises(PrivateAddressError):
        found(site.public_url + path, untrusted=True)

    assert len(site.requests) == 1


def test_git_itself_follows_no_untrusted_redirect(site):
    def redirect_only_git(request):
        if request.headers["User-Agent"].startswith("git/"):
            request.answer(b"", 302, Location=f"{site.url}/inside{request.path}")
        else:
            request.answer(b"", Content_Type="application/x-git-upload-pack-advertisement")

    site.pages[REFS] = redirect_only_git

    with pytest.raises(LookglassError, match="302"):
        found(f"{site.public_url}/team/kit.git", untrusted=True)

    assert not any("inside" in request.path for request in site.requests)


def test_an_untrusted_clone_follows_a_move_and_uses_none_of_the_users_git_settings(site, home):
    site.repository("team/new", TWO_SKILLS)
    site.redirect(REFS, "/team/new.git/info/refs?service=git-upload-pack")
    write_files(home, {".gitconfig": "[http]\nextraHeader = X-Private: yes\n"})

    assert len(bundles(f"{site.public_url}/team/kit.git", untrusted=True)) == 2
    assert not any("X-Private" in request.headers for request in site.requests)
