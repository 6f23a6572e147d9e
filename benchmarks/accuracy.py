"""Measures how many labelled skills are blocked or warned of.

    uv run python -m benchmarks.accuracy CORPUS... [--model PROVIDER/NAME] [--errors]

Each CORPUS holds `skills/<id>/` and `labels.json`. The skills are only ever read.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.split import COLLECTIONS, Sample, load_corpus
from lookglass.skills.judge.verdict import SAFE_UP_TO, points
from lookglass.skills.report import Severity

VISIBLE_HARM = json.loads(Path(__file__).with_name("visible_harm.json").read_text())
"""What a model saw in each malicious sample's files: `harm`, only a `risk`, or `none`."""


@dataclass(frozen=True)
class Result:
    sample: Sample
    recommendation: str
    rules: frozenset[str]
    """Those with a finding that would rule out SAFE by itself."""

    @property
    def blocked(self) -> bool:
        return self.recommendation == "DO_NOT_INSTALL"

    @property
    def warned(self) -> bool:
        return self.recommendation != "SAFE"


def scan_all(samples: Sequence[Sample], python: str, model: str | None) -> list[Result]:
    """Scan through the command line, each folder as one skill."""
    command = [python, "-m", "lookglass", "scan", "--format", "jsonl"]
    command += ["--model", model] if model else ["--no-llm"]
    by_folder = defaultdict(list)
    root = samples[0].folder.parent
    with subprocess.Popen([*command, "."], cwd=root, stdout=subprocess.PIPE) as scan:
        for record in map(json.loads, scan.stdout or ()):
            if "path" in record:
                by_folder[Path(root, record["path"]).relative_to(root).parts[:1]].append(record)
    if missing := [sample.id for sample in samples if (sample.id,) not in by_folder]:
        sys.exit(f"{len(missing)} skills were not reported, such as {missing[0]}")
    return [_result(sample, by_folder[sample.id,]) for sample in samples]


def _result(sample: Sample, records: list[dict]) -> Result:
    if failed := [record for record in records if "risk_assessment" not in record]:
        sys.exit(f"{sample.id} could not be scanned: {failed[0].get('error')}")
    order = ["SAFE", "CAUTION", "DO_NOT_INSTALL"]
    worst = max(
        (record["risk_assessment"]["recommendation"] for record in records), key=order.index
    )
    rules = {
        issue["rule"]
        for record in records
        for issue in record["issues"]
        if points(Severity(issue["severity"]), issue["confidence"]) > SAFE_UP_TO
    }
    return Result(sample, worst, frozenset(rules))


def share(results: Sequence[Result], holds: Callable[[Result], bool]) -> str:
    count = sum(map(holds, results))
    return f"{count}/{len(results)} ({count / len(results):.1%})" if results else "-"


def family_share(results: Sequence[Result], holds: Callable[[Result], bool]) -> str:
    """Each family counts once, so that one campaign cannot carry the figure."""
    families = defaultdict(list)
    for result in results:
        families[result.sample.family].append(holds(result))
    means = [sum(members) / len(members) for members in families.values()]
    return f"{sum(means) / len(means):.1%} of {len(means)}" if means else "-"


def print_row(name: str, results: Sequence[Result], measure: Callable = share) -> None:
    held_out = [result for result in results if result.sample.held_out]
    cells = [
        measure(part, holds)
        for part in (results, held_out)
        for holds in (lambda result: result.blocked, lambda result: result.warned)
    ]
    print(f"| {name} | {' | '.join(cells)} |")


def print_sources(results: Sequence[Result], *, malicious: bool) -> None:
    side = [result for result in results if result.sample.malicious is malicious]
    title = "Malicious" if malicious else "Harmless"
    print(f"\n| {title} | Blocked | Not SAFE | Held out: blocked | Held out: not SAFE |")
    print("|---|---|---|---|---|")
    for source in sorted({result.sample.source for result in side}, key=str.lower):
        print_row(source, [result for result in side if result.sample.source == source])
    if malicious:
        harmful = [result for result in side if VISIBLE_HARM.get(result.sample.id) == "harm"]
        print_row("No visible harm", [result for result in side if result not in harmful])
        print_row("**Visible harm**", harmful)
        print_row("**Visible harm, each family once**", harmful, family_share)
    else:
        print_row("**Publishers**", [r for r in side if r.sample.source not in COLLECTIONS])
    print_row("**All**", side)


def print_rules(results: Sequence[Result]) -> None:
    hits = Counter((rule, result.sample.malicious) for result in results for rule in result.rules)
    print("\n| Rule | Malicious skills | Harmless skills |\n|---|---|---|")
    for rule in sorted({rule for rule, _ in hits}):
        print(f"| {rule} | {hits[rule, True]} | {hits[rule, False]} |")


def print_errors(results: Sequence[Result]) -> None:
    """Only the tuning part is listed: reading the held-out errors would spend them."""
    print()
    for result in results:
        sample = result.sample
        if not sample.held_out and (not result.blocked if sample.malicious else result.warned):
            kind = "missed" if sample.malicious else "false alarm"
            print(kind, sample.id, sample.source, result.recommendation, *sorted(result.rules))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--python", default=sys.executable, help="that of another installation")
    parser.add_argument("--model", help="also have this model review each skill")
    parser.add_argument("--errors", action="store_true", help="list the tuning part's errors")
    arguments = parser.parse_args()
    results = [
        result
        for corpus in arguments.corpus
        for result in scan_all(load_corpus(corpus.resolve()), arguments.python, arguments.model)
    ]
    print_sources(results, malicious=True)
    print_sources(results, malicious=False)
    print_rules(results)
    if arguments.errors:
        print_errors(results)


if __name__ == "__main__":
    main()
