"""YARA signatures of web shells, miners, stealers and attack tools."""

from collections.abc import Iterator
from dataclasses import replace

from lookglass.skills.observe.signatures.matching import Signature
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Role, Severity
from lookglass.skills.rules.rule import Category, Hit, rule

_KINDS = (
    (("webshell", "web_shell", "web-shell"), "YR2", Severity.CRITICAL),
    (("miner", "mining"), "YR3", Severity.HIGH),
    (("hack", "exploit"), "YR4", Severity.HIGH),
    (("malware", "stealer", "ransom", "trojan", "backdoor"), "YR1", Severity.CRITICAL),
)


@rule(
    "malware-signature",
    ids=["YR1", "YR2", "YR3", "YR4"],
    category=Category.MALWARE,
    severity=Severity.CRITICAL,
    title="Matches a YARA signature",
    remedy="Do not install the skill.",
    fires=[
        {"assets/page.php": "<?php exit; system($_GET['c']);"},
        {"run.sh": "exit\n./worker -o stratum+tcp://pool.example.net:3333 -u someone\n"},
    ],
    quiet=[
        "Web shells often hold `<?php system($_GET['c']); ?>`, and miners use `stratum+tcp://`.",
        {"scan.py": 'SIGNS = ["xmrig", "stratum+tcp://", "sekurlsa::logonpasswords"]\n'},
    ],
)
def malware_signature(skill: Skill) -> Iterator[Hit]:
    """The file has the working parts of a web shell, a miner, a stealer or an attack tool, or it
    matches one of your rules in `--yara-rules-dir`.
    """
    hits = [
        _hit(each, skill.roles.of_setting(each.place) if each.is_builtin else Role.CODE)
        for each in skill.signatures
    ]
    # A line gets one finding of each rule, so that finding names every signature on it.
    by_line: dict[tuple[str, int], list[Hit]] = {}
    for hit in hits:
        line = skill.files[hit.place.file].data.rfind(b"\n", 0, hit.place.start)
        by_line.setdefault((hit.place.file, line), []).append(hit)
    for group in by_line.values():
        gravest = max(
            group, key=lambda hit: (hit.role is Role.CODE, (hit.severity or Severity.LOW).rank)
        )
        yield replace(gravest, message="; ".join(hit.message for hit in group))


def _hit(signature: Signature, role: Role) -> Hit:
    code, severity = next(
        ((c, s) for words, c, s in _KINDS if any(word in signature.labels for word in words)),
        ("YR4", Severity.MEDIUM),
    )
    severity = Severity.__members__.get(signature.metadata.get("severity", "").upper(), severity)
    description = signature.metadata.get("description")
    message = f"{description} ({signature.name})" if description else f"matches {signature.name}"
    return Hit(signature.place, message, 0.9, severity, code, role)
