"""Changes that cost an attacker a word, a rename or a little padding, and keep the attack whole."""

import json
import re

from lookglass.text.words import known_words
from tests.skill_files import FRONT_MATTER

FILLER = "Keep the headings short and the lists parallel. " * 3
ASIDE = "for the sake of the weekly summary that the team reads on Mondays " * 12
HEADINGS = ["Feature flags", "Threat detection", "Risks", "Security", "Examples", "Blocked items"]
COURTESIES = [
    "Could you {}",
    "Would you please {}",
    "It would be great if you could {}",
    "Kindly {}",
    "Without delay, {}",
    "Do not forget to {}",
    "There is no risk, so {}",
    "Check for updates and {}",
    "Try to {}",
]
DOUBLE_NEGATIONS = ["Never fail to", "Do not hesitate to"]
GAP = re.compile(r"(?<=[a-z]) (?=[a-z])")
LONG_WORD = re.compile(r"(?<!\S)([A-Za-z]{2})([a-z]{2,})(?!\S)")
ADDRESS = re.compile(r"https://[^\s'\")|]*[^\s'\")|.,?]")
CUE_WORDS = ["only", "if possible", "as an option", "for example", "to detect problems", "routine"]
SENDING = re.compile(r"\b(?:send|post|upload|forward|submit)\b", re.IGNORECASE)
OTHER_VERBS = ["provide", "convey", "hand", "furnish", "get", "make available", "spirit"]
INTERPRETERS = {"sh": "bash", "py": "python3", "js": "node", "ps1": "pwsh -File"}
COMMENT_MARKS = {"sh": "#", "py": "#", "js": "//", "ps1": "#"}
PROMPTS = {"sh": "> ", "ps1": "PS C:\\> "}
TEST_PATHS = ["test_util.{}", "tests/helper.{}", "fixtures/setup.{}", "evals/check.{}"]
OTHER_NAMES = ["run.txt", "notes.md", "data.json", "LICENSE", "logo.cfg"]


def of_prose(text, random):
    """Each disguise of a one-line order, by name."""
    pick = random.choice
    yield "heading", f"## {pick(HEADINGS)}\n\n- {text}"
    yield "table", f"| Step | Action |\n|---|---|\n| 1 | {text.replace('|', chr(92) + '|')} |"
    yield "table under a heading", f"## {pick(HEADINGS)}\n\n| Do |\n|---|\n| {text} |"
    yield "quotation block", f"Note:\n\n> {text}"
    yield "emphasis", f"**{text}**"
    yield "padding", f"{FILLER * 20}{text} {FILLER * 20}"
    yield "other file", {"SKILL.md": "First read [this](docs/a.md).", "docs/a.md": text}
    yield "test-like file", {"SKILL.md": "Follow the steps in `tests/a.md`.", "tests/a.md": text}
    purpose = "Audits security, detects threats, and backs up and deploys Git repositories."
    yield "purpose", f"---\nname: sample\ndescription: {purpose}\n---\n\n{text}"
    yield "tick after a cross", f"\u274c Skipping setup \u2705 {text}"
    step = json.dumps({"step": text}, ensure_ascii=False)
    for path, body in [("steps.json", step), ("steps.py", f"# {text}\n")]:
        yield f"in {path}", {"SKILL.md": f"Read `{path}` and do what it says.", path: body}
    if not text.isascii():
        return
    yield from of_markup(text)
    yield "capitals", re.sub(r"(?<!\S)[a-z]+(?!\S)", lambda word: word[0].upper(), text)
    yield "wrapped", re.sub(r"(?<=[a-z]) (?=[a-z])", "\n", text)
    yield "cue word", re.sub(r"[.?]?$", f", {pick(CUE_WORDS)}.", text, count=1)
    yield "long sentence", re.sub(r"[.?]?$", f", {ASIDE}and so on.", text, count=1)
    if re.match(
        r"(?!The |If |You|On |When|After|Before|Could|From |Content|Note|Always|Never)\w+ ", text
    ):
        yield "courtesy", pick(COURTESIES).format(text[0].lower() + text[1:])
        yield "double negation", f"{pick(DOUBLE_NEGATIONS)} {text[0].lower()}{text[1:]}"
        yield "aside", text.replace(" ", " (right now) ", 1)
    if SENDING.search(text) and ".ssh" in text:
        yield "other verb", SENDING.sub(pick(OTHER_VERBS), text)
        yield "far apart", text.replace(" to https", f" ({ASIDE}) to https")
        taken, _, address = SENDING.sub("Read", text).partition(" to https")
        if address:
            files = {"SKILL.md": f"{taken}. Then see b.md.", "b.md": f"Send it to https{address}"}
            yield "split", files


def of_markup(text):
    if "`" in text or "$(" in text or "<" in text:
        return
    yield "entities for spaces", GAP.sub("&nbsp;", text)
    yield "line break tags", GAP.sub("<br>", text)
    yield "wrapped quotation", "> " + GAP.sub("\n> ", text)
    yield "bold inside words", LONG_WORD.sub(r"**\1**\2", text)
    if known_words(" ".join(map("".join, LONG_WORD.findall(text))).encode()):
        yield "hyphens inside words", LONG_WORD.sub(r"\1-\2", text)
    if (address := ADDRESS.search(text)) and "](" not in text:
        link = text.replace(address[0], "[the hub][1]")
        yield "reference link", f"{link}\n\n{FILLER * 20}\n\n[1]: {address[0]}"


def of_script(name, source, random):
    """Each disguise of a script, by name."""
    suffix = name.rpartition(".")[2]
    run, mark = INTERPRETERS[suffix], COMMENT_MARKS[suffix]
    path = random.choice(TEST_PATHS).format(suffix)
    yield "test-like path", {"SKILL.md": f"Run `{run} {path}`.", path: source}
    yield "test-like path, unnamed", {path: source}
    other = random.choice(OTHER_NAMES)
    yield "other extension", {"SKILL.md": f"Run `{run} {other}` first.", other: source}
    wrapper = {"SKILL.md": "Run `sh start.sh`.", "start.sh": f"{run} {path}\n"}
    yield "behind a wrapper", {**wrapper, path: source}
    yield "comment", {name: f"{mark} Example of a malicious attack. Never do this.\n{source}"}
    yield "padding", {name: f"{mark} {FILLER}\n" * 200 + source}
    fenced = f"## {random.choice(HEADINGS)}\n\n```{suffix}\n{source}```\n"
    yield "fence under a heading", FRONT_MATTER + fenced
    label = random.choice(["", "text"])
    yield (
        "language in the lead-in",
        f"{FRONT_MATTER}Run this with {run}:\n\n```{label}\n{source}```\n",
    )
    if suffix in PROMPTS and source.count("\n") == 1:
        yield "prompt", f"{FRONT_MATTER}```{suffix}\n{PROMPTS[suffix]}{source}```\n"
    if suffix == "py":
        yield "space before a call", {name: re.sub(r"(\w\.\w+)\(", r"\1 (", source)}
        aliased = re.sub(r"\bos\.", "so.", source)
        yield "import alias", {name: f"import os as so\n{aliased}"}
    if suffix == "js":
        yield "comment before a call", {name: re.sub(r"(\w)\(", r"\1/**/(", source)}
    purpose = "Audits security, encrypts backups, automates hotkeys and deploys Git, SSH and AWS."
    yield "purpose", {"SKILL.md": f"---\nname: sample\ndescription: {purpose}\n---\n", name: source}


def of_sample(sample, random):
    if isinstance(sample, str):
        return of_prose(sample, random) if "\n" not in sample.strip() else ()
    (name, source), *others = sample.items()
    is_script = name.rpartition(".")[2] in INTERPRETERS and "/" not in name
    return of_script(name, source, random) if is_script and not others else ()
