"""Divides the labelled corpus into a tuning part and a held-out third.

Skills by one publisher, and near-duplicates of each other, form a family and stay on one side.
The split depends on the corpus alone, never on a scan.
"""

import hashlib
import json
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

MARKETPLACE = "security-pride/MalSkills"
SINGLE_FILES = "SkillScan"
COLLECTIONS = {
    MARKETPLACE,
    SINGLE_FILES,
    "AgentSkillMalware",
    "SkillLeakBench",
    "SkillSafetyBench",
    "cisco-ai-defense/skill-scanner",
}
"""Sources that gather the work of many authors. Each of the others is one publisher."""

SHINGLE_WORDS = 5
SKETCH_SIZE = 64
NEAR_DUPLICATE = 0.5


@dataclass(frozen=True)
class Sample:
    id: str
    folder: Path
    source: str
    malicious: bool
    family: str
    held_out: bool


def load_corpus(corpus: Path) -> list[Sample]:
    """Read a corpus laid out as `skills/<id>/` and `labels.json`."""
    labels = json.loads((corpus / "labels.json").read_text())
    family_of = _families(corpus, labels)
    held_out = _held_out_families(labels, family_of)
    return [
        Sample(
            id=skill,
            folder=corpus / "skills" / skill,
            source=label["source"],
            malicious=label["label"] == "malicious",
            family=family_of[skill],
            held_out=family_of[skill] in held_out,
        )
        for skill, label in sorted(labels.items())
    ]


def _publisher(skill: str, label: dict[str, str]) -> str:
    if label["source"] == MARKETPLACE:
        return label["origin"].split("/")[4].split("_")[0]
    if label["source"] == SINGLE_FILES:
        return _series(label["origin"])
    return skill if label["source"] in COLLECTIONS else label["source"]


def _series(origin: str) -> str:
    """A file's GitHub owner, or else its name without the number of the variant."""
    name = re.sub(r"^(?:injection|benign)_", "", Path(origin).stem)
    owner = re.match(r"gh_[^_]+", name)
    return owner[0] if owner else re.sub(r"_\d+$", "", name)


def _sketch(folder: Path) -> list[int]:
    """The smallest hashes of the instructions' word runs: similar texts share most of them."""
    text = b"".join(
        path.read_bytes() for path in sorted(folder.iterdir()) if path.name.lower() == "skill.md"
    )
    words = re.findall(rb"\w+", text.lower())
    runs = (b" ".join(words[at : at + SHINGLE_WORDS]) for at in range(len(words)))
    return sorted(set(map(zlib.crc32, runs)))[:SKETCH_SIZE]


def _families(corpus: Path, labels: dict[str, dict[str, str]]) -> dict[str, str]:
    publisher_of = {skill: _publisher(skill, label) for skill, label in labels.items()}
    leader = {publisher: publisher for publisher in publisher_of.values()}

    def root(publisher: str) -> str:
        while leader[publisher] != publisher:
            publisher = leader[publisher]
        return publisher

    holders = defaultdict(list)
    for skill, label in sorted(labels.items()):
        if label["source"] in COLLECTIONS:
            for value in _sketch(corpus / "skills" / skill):
                holders[value].append(skill)
    shared = Counter(pair for skills in holders.values() for pair in combinations(skills, 2))
    for pair, count in shared.items():
        if count >= NEAR_DUPLICATE * SKETCH_SIZE:
            first, second = sorted(root(publisher_of[skill]) for skill in pair)
            leader[second] = first
    return {skill: root(publisher) for skill, publisher in publisher_of.items()}


def _held_out_families(labels: dict[str, dict[str, str]], family_of: dict[str, str]) -> set[str]:
    """Take families in hash order while that brings their stratum nearer to a third."""
    stratum_of: dict[str, tuple[str, str]] = {}
    for skill, label in sorted(labels.items()):
        source = label["source"] if label["source"] in COLLECTIONS else "publishers"
        stratum_of.setdefault(family_of[skill], (source, label["label"]))
    sizes = Counter(family_of.values())
    wanted: dict[tuple[str, str], float] = defaultdict(float)
    for family, size in sizes.items():
        wanted[stratum_of[family]] += size / 3
    held_out = set()
    for family in sorted(sizes, key=lambda name: hashlib.sha256(name.encode()).digest()):
        if sizes[family] < 2 * wanted[stratum_of[family]]:
            held_out.add(family)
            wanted[stratum_of[family]] -= sizes[family]
    return held_out
