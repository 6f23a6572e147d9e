import pytest

from lookglass.base.errors import LookglassError
from lookglass.skills.targets.linked_sources import followable
from lookglass.skills.targets.remote_targets import Repository, parse_remote_target

HUB = "https://github.com/team/kit"
LAB = "https://gitlab.com/team/group/kit"


@pytest.mark.parametrize(
    ("target", "url", "ref"),
    [
        ("team/kit", HUB, ""),
        ("team/kit@v1.2", HUB, "v1.2"),
        ("team/kit.js", f"{HUB}.js", ""),
        ("github.com/team/kit", HUB, ""),
        (f"{HUB}/?tab=readme-ov-file#usage", HUB, ""),
        (f"{HUB}.js", f"{HUB}.js", ""),
        (f"git+{HUB}.git#v1", f"{HUB}.git", "v1"),
        (f"{HUB}/tree/fix/typo/skills/my%20skill", HUB, "fix/typo/skills/my skill"),
        (f"{HUB}/blob/main/a/SKILL.md#L3", HUB, "main/a/SKILL.md"),
        (f"{HUB}/commit/abc1234", HUB, "abc1234"),
        (f"{LAB}/-/tree/main/a?ref_type=heads", LAB, "main/a"),
        ("https://bitbucket.org/t/k/src/main/a/", "https://bitbucket.org/t/k", "main/a"),
        ("https://codeberg.org/t/k/src/branch/main/a", "https://codeberg.org/t/k", "main/a"),
        ("https://huggingface.co/spaces/t/k/tree/v/a", "https://huggingface.co/spaces/t/k", "v/a"),
        ("git@example.com:team/kit.git", "git@example.com:team/kit.git", ""),
        ("ssh://git@example.com/kit#v1", "ssh://git@example.com/kit", "v1"),
    ],
)
def test_a_repository_is_read_from_its_address(target, url, ref):
    (place,) = parse_remote_target(target, untrusted=False).candidates

    assert (place.url, place.ref) == (url, ref)


@pytest.mark.parametrize(
    "url",
    [
        "https://raw.githubusercontent.com/team/kit/main/src/a/SKILL.md",
        f"{HUB}/archive/refs/heads/main.zip",
        "https://example.com/a.skill?signature=x",
    ],
)
def test_a_file_is_downloaded(url):
    assert parse_remote_target(url, untrusted=False).candidates == (url,)


def test_an_address_that_could_be_either_is_tried_as_both():
    url = "https://example.com/team/kit"

    assert parse_remote_target(url, untrusted=False).candidates == (Repository(url), url)


@pytest.mark.parametrize(
    "target",
    [".", "/etc", "../a", "C:\\a", "file:///a", "git@example.com:a", "git://example.com/a", "-x"],
)
def test_an_untrusted_target_must_be_a_web_address(target):
    with pytest.raises(LookglassError, match="not a web address"):
        parse_remote_target(target, untrusted=True)


@pytest.mark.parametrize(
    "target", ["ext::sh -c true", "--upload-pack=x@a:b", "https://[", "http://a:b"]
)
def test_what_git_would_take_for_a_command_or_is_malformed_is_refused(target):
    with pytest.raises(LookglassError):
        parse_remote_target(target, untrusted=False)


@pytest.mark.parametrize(
    ("url", "allow", "deny", "follows"),
    [
        (HUB, [], [], True),
        (f"{HUB}/releases/download/v1/kit.zip", [], [], True),
        ("https://raw.githubusercontent.com/team/kit/main/install", [], [], True),
        (f"{HUB}/issues/1", [], [], False),
        (f"{HUB}/raw/main/logo.png", [], [], False),
        ("https://github.com/sponsors/team", [], [], False),
        ("https://github.com/$OWNER/kit", [], [], False),
        ("https://github.com.example.com/team/kit", [], [], False),
        ("https://github.com@example.com/team/kit", [], [], False),
        ("https://example.com/a.md", [], [], False),
        ("https://example.com/a.md", ["example.com"], [], True),
        (HUB, ["https://example.com"], [], False),
        ("https://example.com/teams/a.md", ["https://example.com/team"], [], False),
        ("https://example.com/team/%2e%2e/a.md", ["https://example.com/team/"], [], False),
        ("https://WWW.GitHub.com:443/Team/kit.git", [], [HUB], False),
        (HUB, [HUB], ["https://github.com/team"], False),
    ],
)
def test_which_references_are_followed(url, allow, deny, follows):
    assert (followable(url, allow, deny) is not None) is follows
