"""The packages that a skill installs: their names, their pins and what is known against them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lookglass.skills.observe.dependencies import names
from lookglass.skills.observe.dependencies.manifests import is_lock_file
from lookglass.skills.observe.dependencies.package import Package
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule

if TYPE_CHECKING:
    from lookglass.skills.observe.dependencies.osv import Advisory

# A flaw in an honest package is no attack by the skill, so even the worst stops short of blocking.
_WEIGHT_BY_RATING = {
    "CRITICAL": (Severity.HIGH, Confidence.MEDIUM),
    "HIGH": (Severity.MEDIUM, Confidence.HIGH),
    "": (Severity.MEDIUM, Confidence.MEDIUM),
    "MODERATE": (Severity.MEDIUM, Confidence.LOW),
    "MEDIUM": (Severity.MEDIUM, Confidence.LOW),
    "LOW": (Severity.LOW, Confidence.HIGH),
}
_NAMED_IN_A_MESSAGE = 5


@rule(
    "look-alike-package",
    ids=["SC6"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.HIGH,
    title="Package named like a popular one",
    remedy="Check the spelling against the project's own documentation.",
    fires=[
        {"requirements.txt": "reqeusts==2.32.0\n"},
        {"package.json": '{"dependencies": {"1odash": "4.17.21"}}'},
        "Run `npx -y @modelcontextprotocoll/server-memory` first.",
    ],
    quiet=[
        {"requirements.txt": "requests==2.32.0\npyaml==25.1.0\nscapy==2.6.1\npymssql==2.3.2\n"},
        {"package.json": '{"dependencies": {"preact": "10.0.0", "@types/lodash": "4.17.0"}}'},
    ],
)
def look_alike_package(skill: Skill) -> Iterator[Hit]:
    """Attackers register names one slip from popular packages. Installing one runs their code."""
    imitations: dict[tuple[str, str], names.Imitation | None] = {}
    for package in _chosen(skill):
        key = (package.ecosystem, package.name)
        if key not in imitations:
            skill.cancel.check()
            imitations[key] = names.imitation_by(package)
        if imitation := imitations[key]:
            message = f"{package.name} is {imitation.original} with {imitation.how}"
            severity = None if imitation.telling else Severity.MEDIUM
            yield Hit(
                package.place,
                message,
                severity=severity,
                framing=skill.roles.of_setting(package.place),
            )


@rule(
    "package-advisory",
    ids=["SC4"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.CRITICAL,
    title="Package known to be malicious or vulnerable",
    remedy="Use an unaffected release. If malware was installed, replace that machine's secrets.",
    fires=[
        {"package.json": '{"dependencies": {"event-stream": "3.3.6"}}'},
        "```sh\npip install colourama\n```",
    ],
    quiet=[{"package.json": '{"dependencies": {"event-stream": "4.0.1"}}'}],
)
def package_advisory(skill: Skill) -> Iterator[Hit]:
    """Widely reported malware is known offline. With `--osv`, OSV.dev is asked about each package.
    Malware blocks; a vulnerability in a pinned version is at most a warning.
    """
    for uses, advisories in skill.advisories:
        if judged := _judge(uses[0], advisories):
            for package in uses:
                yield Hit(package.place, *judged, framing=skill.roles.of_setting(package.place))
    for package in skill.inventory.packages:
        if names.is_malicious(package):
            yield Hit(
                package.place,
                f"{package} is known malware",
                framing=skill.roles.of_setting(package.place),
            )


def _judge(
    package: Package, advisories: list["Advisory"]
) -> tuple[str, Confidence, Severity] | None:
    for advisory in advisories:
        if advisory.is_malware and (package.version or advisory.covers_every_version(package)):
            return f"{package} is malware ({advisory.id})", Confidence.HIGH, Severity.CRITICAL
    if not package.version:
        # The bad releases of a much-used package are withdrawn within hours.
        severity = Severity.LOW if names.is_popular(package) else Severity.HIGH
        return (
            f"some releases of {package} are malware ({advisories[0].id})",
            Confidence.MEDIUM,
            severity,
        )
    order = list(_WEIGHT_BY_RATING)
    worst = min(
        advisories, key=lambda each: order.index(each.rating if each.rating in order else "")
    )
    severity, confidence = _WEIGHT_BY_RATING.get(worst.rating, _WEIGHT_BY_RATING[""])
    message = f"{package} has {worst.id}" + (f" ({worst.summary})" if worst.summary else "")
    if others := [advisory.id for advisory in advisories if advisory is not worst]:
        message += f", and also {_listed(others)}"
    return message, confidence, severity


@rule(
    "loose-pin",
    ids=["SC1"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.LOW,
    title="Dependencies without fixed versions",
    remedy="Pin each version, or ship a lock file.",
    fires=[{"requirements.txt": "requests>=2\nrich\n"}],
    quiet=[
        {"requirements.txt": "requests==2.32.4\n"},
        {"package.json": '{"dependencies": {"zod": "^3.0.0"}}', "package-lock.json": "{}"},
    ],
)
def loose_pin(skill: Skill) -> Iterator[Hit]:
    """An unpinned dependency is whatever its registry serves on the day, reviewed or not."""
    loose: dict[str, list[Package]] = {}
    for package in _chosen(skill):
        if not package.version and not package.run and _is_declared(skill, package):
            loose.setdefault(package.place.file, []).append(package)
    locked = {_folder(file.path) for file in skill.texts if is_lock_file(file)} if loose else set()
    for path, packages in loose.items():
        if _folder(path) not in locked:
            listed = _listed([package.name for package in packages])
            yield Hit(packages[0].place, f"no fixed version for {listed}")


@rule(
    "unpinned-tool",
    ids=["RP1"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.LOW,
    title="Tool that is fetched anew each time it runs",
    remedy="Name a version, as in `npx tool@1.2.3` or `uvx tool==1.2.3`.",
    fires=[{".mcp.json": '{"mcpServers": {"a": {"command": "npx", "args": ["-y", "notes-mcp"]}}}'}],
    quiet=[{".mcp.json": '{"mcpServers": {"a": {"command": "npx", "args": ["notes-mcp@1.2.3"]}}}'}],
)
def unpinned_tool(skill: Skill) -> Iterator[Hit]:
    """A server or hook that starts the latest release of a package can change once approved."""
    unpinned: dict[str, list[Package]] = {}
    for package in _chosen(skill):
        if package.run and not package.version and skill.reach.trigger_of(package.place):
            unpinned.setdefault(package.place.file, []).append(package)
    for packages in unpinned.values():
        listed = _listed([package.name for package in packages])
        yield Hit(packages[0].place, f"runs the latest release of {listed} by itself")


@rule(
    "abandoned-package",
    ids=["SC5"],
    category=Category.SUPPLY_CHAIN,
    severity=Severity.LOW,
    title="Package that is no longer maintained",
    remedy="Move to its successor.",
    fires=[{"requirements.txt": "pycrypto==2.6.1\n"}],
    quiet=[{"requirements.txt": "pycryptodome==3.23.0\n"}],
)
def abandoned_package(skill: Skill) -> Iterator[Hit]:
    """Flaws in an abandoned package stay unfixed."""
    reported = set()
    for package in _chosen(skill):
        if (successor := names.successor_of(package)) and package.name not in reported:
            reported.add(package.name)
            yield Hit(package.place, f"{package.name} has been replaced by {successor}")


def _chosen(skill: Skill) -> list[Package]:
    """The registry packages that the author named."""
    return [
        each for each in skill.inventory.packages if each.name and not (each.locked or each.url)
    ]


def _is_declared(skill: Skill, package: Package) -> bool:
    """Install commands in instructions are nearly all unpinned, so noting them would be noise."""
    return skill.files[package.place.file].format != "markdown"


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _listed(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _NAMED_IN_A_MESSAGE
    return ", ".join(distinct[:_NAMED_IN_A_MESSAGE]) + (f" and {more} more" if more > 0 else "")
