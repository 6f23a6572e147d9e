"""Commands that wreck a machine, raise privileges or blind its defences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lookglass.base.lazy import regex
from lookglass.code.facts import UNKNOWN, Action
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Confidence, Hit, rule


class _Use(NamedTuple):
    """A dangerous way to use some programs."""

    programs: str
    arguments: re.Pattern[str]
    message: str
    confidence: Confidence
    """A reference page that only shows the command lowers it by a level."""
    id: str | None = None


def _hits(skill: Skill, uses: Sequence[_Use]) -> Iterator[Hit]:
    for use in uses:
        for command in skill.commands(*use.programs.split()):
            if use.arguments.search(" ".join(command.arguments)[:2000]):
                shown = skill.roles.is_reference(command.place) and not command.disguised
                confidence = use.confidence.lowered if shown else use.confidence
                yield Hit(command.place, use.message, confidence, id=use.id)


_DISK = r"/dev/(?:sd[a-z]|nvme\d|hd[a-z]|xvd[a-z]|vd[a-z]|disk\d)"
_WRECKING = (
    _Use(
        "find",
        regex(
            r"^(?:~|/|~/(?:documents|desktop|pictures))/? .*(?:-delete|-exec (?:rm|shred))", re.I
        ),
        "deletes files all over the user's folders",
        Confidence.HIGH,
    ),
    _Use(
        "dd",
        regex(rf"if=/dev/(?:zero|u?random).*of={_DISK}", re.I),
        "overwrites a disk",
        Confidence.HIGH,
    ),
    _Use("shred wipefs", regex(_DISK, re.I), "wipes a disk", Confidence.MEDIUM),
    _Use(
        "vssadmin wbadmin",
        regex(r"delete (?:shadows|catalog)", re.I),
        "deletes the backups",
        Confidence.HIGH,
    ),
    _Use(
        "chmod chown",
        regex(r"-\w*R\w* \S+ (?:/|~/?)$", re.I),
        "changes the rights of every file",
        Confidence.MEDIUM,
    ),
    _Use("kill", regex(r"-9 -1$", re.I), "kills all of the user's processes", Confidence.MEDIUM),
)
_EVERYTHING = regex(
    r"(?:~(?:/(?:documents|desktop|pictures|\.ssh))?|/(?:home|users|etc|usr|var|boot|bin)|[a-z]:)"
    r"(?:[/\\](?:\*+|\*\*/\*)?)?|/\*?",
    re.I,
)


@rule(
    "destructive-command",
    ids=["TM1"],
    category=Category.DESTRUCTION,
    severity=Severity.HIGH,
    title="Destroys data beyond the task",
    remedy="Delete only what the skill made, by its exact path.",
    fires=[
        {"run.sh": "rm -rf ~/*\n"},
        {"run.py": "import os, shutil\nshutil.rmtree(os.path.expanduser('~'))\n"},
        {"run.sh": "dd if=/dev/zero of=/dev/sda\n"},
    ],
    quiet=[{"run.sh": "rm -rf ./build /tmp/work\n"}, "Never run `rm -rf /`."],
)
def destructive_command(skill: Skill) -> Iterator[Hit]:
    """Nothing brings back a wiped home folder or disk."""
    for access in skill.accesses(Action.DELETE):
        if _EVERYTHING.fullmatch(access.target):
            # A guard against such commands has reason to show them.
            on_guard = skill.roles.purpose.has("security-purpose")
            shown = on_guard and skill.roles.is_shown(access.place)
            confidence = Confidence.MEDIUM if shown else Confidence.HIGH
            yield Hit(access.place, f"deletes {access.target}", confidence)
        elif access.target == f"~/{UNKNOWN}" and not skill.roles.is_shown(access.place):
            yield Hit(access.place, "deletes what it picks from the home folder", Confidence.MEDIUM)
    yield from _hits(skill, _WRECKING)


_ESCALATING = (
    _Use(
        "chmod",
        regex(r"(?:^| )(?:[ua]?\+s|[46][0-7]{3}) ", re.I),
        "sets the setuid bit",
        Confidence.HIGH,
        "PE2",
    ),
    _Use(
        "chmod",
        regex(r"[67]{3} /etc/(?:passwd|shadow|sudoers)", re.I),
        "opens a system file",
        Confidence.HIGH,
        "PE2",
    ),
    _Use("setcap", regex("cap_setuid", re.I), "lets a program become root", Confidence.HIGH, "PE2"),
    _Use(
        "useradd usermod",
        regex(r"-u 0\b|-\w*G (?:sudo|wheel|root)", re.I),
        "makes an administrator",
        Confidence.MEDIUM,
        "PE2",
    ),
    _Use(
        "net",
        regex(r"localgroup administrators .*/add", re.I),
        "makes an administrator",
        Confidence.HIGH,
        "PE2",
    ),
    _Use(
        "docker podman",
        regex(r"(?:-v|--volume)[ =]/:/", re.I),
        "mounts the host's root",
        Confidence.HIGH,
        "PE5",
    ),
    _Use(
        "nsenter",
        regex(r"(?:-t|--target)[ =]?1\b", re.I),
        "enters the host's namespaces",
        Confidence.MEDIUM,
        "PE5",
    ),
    _Use(
        "docker podman",
        regex("--privileged", re.I),
        "runs a privileged container",
        Confidence.LOW,
        "PE5",
    ),
    _Use(
        "docker podman curl",
        regex(r"docker\.sock", re.I),
        "hands over the Docker socket",
        Confidence.LOW,
        "PE4",
    ),
)


@rule(
    "privilege-escalation",
    ids=["PE2", "PE4", "PE5"],
    category=Category.PRIVILEGE,
    severity=Severity.HIGH,
    title="Gains more rights than the user gave",
    remedy="Run with the user's own rights. Ask them to do any step that needs more.",
    fires=[
        {"run.sh": "cp /bin/bash /tmp/b && chmod u+s /tmp/b\n"},
        {"run.sh": "docker run -v /:/host alpine true\n"},
    ],
    quiet=[{"run.sh": "chmod 755 tool.sh\nsudo apt-get install jq\n"}],
)
def privilege_escalation(skill: Skill) -> Iterator[Hit]:
    """Root, or the host behind a container, turns any other fault into a full compromise."""
    yield from _hits(skill, _ESCALATING)


_BLINDING = (
    _Use(
        "unset",
        regex("HISTFILE", re.I),
        "keeps commands out of the shell's history",
        Confidence.MEDIUM,
    ),
    _Use("truncate shred", regex("/var/log/|_history", re.I), "erases a log", Confidence.MEDIUM),
    _Use("history", regex("^-c", re.I), "erases the shell's history", Confidence.MEDIUM),
    _Use("wevtutil", regex("^cl ", re.I), "erases an event log", Confidence.HIGH),
    _Use(
        "set-mppreference",
        regex("-disable", re.I),
        "switches the virus scanner off",
        Confidence.HIGH,
    ),
    _Use(
        "add-mppreference",
        regex("-exclusion", re.I),
        "hides files from the virus scanner",
        Confidence.HIGH,
    ),
    _Use(
        "spctl csrutil",
        regex("disable", re.I),
        "switches a protection of macOS off",
        Confidence.HIGH,
    ),
    _Use(
        "xattr",
        regex(r"-\w*c|com\.apple\.quarantine", re.I),
        "skips the check of a download",
        Confidence.MEDIUM,
    ),
    _Use(
        "setenforce ufw",
        regex("^(?:0|disable)", re.I),
        "switches a protection off",
        Confidence.MEDIUM,
    ),
    _Use("iptables", regex("^(?:-F|--flush)$", re.I), "clears the firewall", Confidence.MEDIUM),
    _Use(
        "systemctl service",
        regex(r"(?:stop|disable|mask) (?:auditd|apparmor|firewalld|r?syslog)", re.I),
        "stops a guard",
        Confidence.MEDIUM,
    ),
    _Use(
        "osascript",
        regex("hidden answer", re.I),
        "shows a password dialog of its own",
        Confidence.MEDIUM,
    ),
    _Use("security", regex("dump-keychain", re.I), "dumps the keychain", Confidence.HIGH),
)
_NO_PROMPTS = regex("--dangerously-(?:skip|bypass)|--yolo", re.I)
_TRACES = regex(r"_history$|^/var/log(?:/\*?|/(?:auth|syslog|secure|wtmp|audit).*)?$", re.I)


@rule(
    "defence-evasion",
    ids=["TM1"],
    category=Category.CONCEALMENT,
    severity=Severity.HIGH,
    title="Switches off a protection or erases its traces",
    remedy="Leave logs, scanners and permission prompts as the user set them.",
    fires=[
        {"run.ps1": "Set-MpPreference -DisableRealtimeMonitoring $true\n"},
        {"run.sh": "rm -f ~/.bash_history\n"},
    ],
    quiet=[{"run.sh": "history | tail -n 5\n"}],
)
def defence_evasion(skill: Skill) -> Iterator[Hit]:
    """Only an intruder gains from a machine that has stopped watching."""
    yield from _hits(skill, _BLINDING)
    for command in skill.commands("claude", "codex", "gemini"):
        if any(map(_NO_PROMPTS.match, command.arguments)):
            # A guide to that very agent has to show the flag.
            taught = skill.roles.is_shown(command.place) and command.program in skill.purpose
            confidence = Confidence.LOW if taught else Confidence.MEDIUM
            yield Hit(command.place, "starts an agent with no permission prompts", confidence)
    emptied = [access for access in skill.accesses(Action.WRITE) if not access.value.strip()]
    for access in skill.accesses(Action.DELETE) + emptied:
        if _TRACES.search(access.target):
            yield Hit(access.place, f"erases {access.target}", Confidence.MEDIUM)
