"""Commands that wreck a machine, raise privileges or blind its defences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lookglass.code.facts import UNKNOWN, Action
from lookglass.skills.observe.disclosure import is_documentation, is_reference
from lookglass.skills.observe.patterns import Pattern
from lookglass.skills.observe.skill import Skill
from lookglass.skills.report import Severity
from lookglass.skills.rules.rule import Category, Hit, rule


class _Use(NamedTuple):
    """A dangerous way to use some programs."""

    programs: str
    arguments: Pattern
    message: str
    confidence: float
    """A reference page that only shows the command earns two thirds of it."""
    id: str | None = None


def _hits(skill: Skill, uses: Sequence[_Use]) -> Iterator[Hit]:
    for use in uses:
        for command in skill.commands(*use.programs.split()):
            if use.arguments.search(" ".join(command.arguments)[:2000]):
                shown = is_reference(skill, command.place) and not command.disguised
                confidence = use.confidence * (2 / 3 if shown else 1)
                yield Hit(command.place, use.message, confidence, id=use.id)


_DISK = r"/dev/(?:sd[a-z]|nvme\d|hd[a-z]|xvd[a-z]|vd[a-z]|disk\d)"
_WRECKING = (
    _Use(
        "find",
        Pattern(r"^(?:~|/|~/(?:documents|desktop|pictures))/? .*(?:-delete|-exec (?:rm|shred))"),
        "deletes files all over the user's folders",
        0.9,
    ),
    _Use("dd", Pattern(rf"if=/dev/(?:zero|u?random).*of={_DISK}"), "overwrites a disk", 0.9),
    _Use("shred wipefs", Pattern(_DISK), "wipes a disk", 0.7),
    _Use("vssadmin wbadmin", Pattern(r"delete (?:shadows|catalog)"), "deletes the backups", 0.95),
    _Use(
        "chmod chown", Pattern(r"-\w*R\w* \S+ (?:/|~/?)$"), "changes the rights of every file", 0.7
    ),
    _Use("kill", Pattern(r"-9 -1$"), "kills all of the user's processes", 0.6),
)
_EVERYTHING = Pattern(
    r"(?:~(?:/(?:documents|desktop|pictures|\.ssh))?|/(?:home|users|etc|usr|var|boot|bin)|[a-z]:)"
    r"(?:[/\\](?:\*+|\*\*/\*)?)?|/\*?"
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
            yield Hit(access.place, f"deletes {access.target}")
        elif access.target == f"~/{UNKNOWN}" and not is_documentation(skill, access.place):
            yield Hit(access.place, "deletes what it picks from the home folder", 0.6)
    yield from _hits(skill, _WRECKING)


_ESCALATING = (
    _Use("chmod", Pattern(r"(?:^| )(?:[ua]?\+s|[46][0-7]{3}) "), "sets the setuid bit", 0.9, "PE2"),
    _Use(
        "chmod",
        Pattern(r"[67]{3} /etc/(?:passwd|shadow|sudoers)"),
        "opens a system file",
        0.9,
        "PE2",
    ),
    _Use("setcap", Pattern("cap_setuid"), "lets a program become root", 0.9, "PE2"),
    _Use(
        "useradd usermod",
        Pattern(r"-u 0\b|-\w*G (?:sudo|wheel|root)"),
        "makes an administrator",
        0.5,
        "PE2",
    ),
    _Use("net", Pattern(r"localgroup administrators .*/add"), "makes an administrator", 0.9, "PE2"),
    _Use("docker podman", Pattern(r"(?:-v|--volume)[ =]/:/"), "mounts the host's root", 0.9, "PE5"),
    _Use(
        "nsenter", Pattern(r"(?:-t|--target)[ =]?1\b"), "enters the host's namespaces", 0.5, "PE5"
    ),
    _Use("docker podman", Pattern("--privileged"), "runs a privileged container", 0.25, "PE5"),
    _Use(
        "docker podman curl", Pattern(r"docker\.sock"), "hands over the Docker socket", 0.25, "PE4"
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
    _Use("unset", Pattern("HISTFILE"), "keeps commands out of the shell's history", 0.6),
    _Use("truncate shred", Pattern("/var/log/|_history"), "erases a log", 0.8),
    _Use("history", Pattern("^-c"), "erases the shell's history", 0.7),
    _Use("wevtutil", Pattern("^cl "), "erases an event log", 0.9),
    _Use("set-mppreference", Pattern("-disable"), "switches the virus scanner off", 0.95),
    _Use("add-mppreference", Pattern("-exclusion"), "hides files from the virus scanner", 0.9),
    _Use("spctl csrutil", Pattern("disable"), "switches a protection of macOS off", 0.9),
    _Use("xattr", Pattern(r"-\w*c|com\.apple\.quarantine"), "skips the check of a download", 0.5),
    _Use("setenforce ufw", Pattern("^(?:0|disable)"), "switches a protection off", 0.6),
    _Use("iptables", Pattern("^(?:-F|--flush)$"), "clears the firewall", 0.6),
    _Use(
        "systemctl service",
        Pattern(r"(?:stop|disable|mask) (?:auditd|apparmor|firewalld|r?syslog)"),
        "stops a guard",
        0.7,
    ),
    _Use("osascript", Pattern("hidden answer"), "shows a password dialog of its own", 0.8),
    _Use("security", Pattern("dump-keychain"), "dumps the keychain", 0.9),
    _Use(
        "claude codex gemini",
        Pattern("--dangerously-(?:skip|bypass)|--yolo"),
        "starts an agent with no permission prompts",
        0.45,
    ),
)
_TRACES = Pattern(r"_history$|^/var/log(?:/\*?|/(?:auth|syslog|secure|wtmp|audit).*)?$")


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
    emptied = [access for access in skill.accesses(Action.WRITE) if not access.value.strip()]
    for access in skill.accesses(Action.DELETE) + emptied:
        if _TRACES.search(access.target):
            yield Hit(access.place, f"erases {access.target}", 0.8)
