import pytest

import lookglass

HEADER = "---\nname: notes\ndescription: Formats notes.\n---\n"


def listed(folder, text, **files):
    (folder / "SKILL.md").write_text(HEADER + text)
    for name, code in files.items():
        (folder / f"{name}.sh").write_text(code)
    return lookglass.scan(folder).capabilities


@pytest.mark.parametrize(
    ("code", "commands"),
    [
        ("$ tidy run\nok 12 notes\nFound 3 notes\n0", ["tidy"]),
        ("$ ls\nterraform destroy\ntidy --all", ["ls", "terraform", "tidy"]),
        ("tidy\nawait Promise.all([a])\nconst b = 1\nconsole.log('c')\nd_e = f", ["tidy"]),
        ("tidy\n1. Why is it so?\nThe notes are sorted (newest first)\nN", ["tidy"]),
        ("tidy --size <2k|14b> add|list|remove", ["tidy"]),
        ("while true; do tidy || break; done; exit 1", ["tidy"]),
        ("step() { tidy; step; }\nstep", ["tidy"]),
        ('run() { shift; "$@"; }\nrun label tidy', ["tidy"]),
        ("git() { :; }\ncommand git push", ["command", "git"]),
        ("import -window root a.png; 7z x a.7z; R --version", ["7z", "import", "r"]),
    ],
)
def test_only_programs_are_commands(tmp_path, code, commands):
    assert list(listed(tmp_path, f"```sh\n{code}\n```").commands) == commands


def test_a_function_from_another_script_is_no_command(tmp_path):
    assert listed(tmp_path, "", a="warn hello\ntidy", b="warn() { :; }").commands == ("tidy",)


def test_a_fence_in_a_block_quote_is_read_without_the_marks(tmp_path):
    found = listed(tmp_path, "> ```sh\n> tidy \\\n>   --all\n> sort > out.txt\n> ```")
    assert (found.commands, found.files) == (("sort", "tidy"), ("out.txt",))


def test_blanks_and_words_are_no_files_hosts_or_variables(tmp_path):
    found = listed(
        tmp_path,
        "```sh\nDraft -> review\ncat '<name>/a.txt' /path/to/b > $(mktemp)\n"
        "IFS=, curl https://PROJECT_ID.example.com/$N/$EUID/$REGION\n```",
    )
    assert found.files == ("*/a.txt", "/tmp/*")
    assert (found.hosts, found.variables) == (("*.example.com",), ("REGION",))
