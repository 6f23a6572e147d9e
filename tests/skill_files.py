"""Writes small skills for tests."""

FRONT_MATTER = "---\nname: sample\ndescription: Tidies the notes that the user names.\n---\n\n"


def files_of(example):
    """A `SKILL.md` body, or files by path, with a plain `SKILL.md` added if there is none."""
    files = {"SKILL.md": example} if isinstance(example, str) else dict(example)
    body = files.setdefault("SKILL.md", "Tidy the notes.\n")
    if isinstance(body, str) and not body.startswith("---"):
        files["SKILL.md"] = FRONT_MATTER + body.removesuffix("\n") + "\n"
    return files


def write_skill(folder, example="Tidy the notes.\n"):
    for name, content in files_of(example).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
